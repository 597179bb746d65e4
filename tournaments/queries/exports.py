from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.players.models import Category
from games.rules.errors import Refused, quoted
from games.sheets.writing import write_csv
from tournaments.models import Tournament
from tournaments.queries.categories import rows_in
from tournaments.queries.history import History
from tournaments.queries.team_scores import scores_of_sections, team_places
from tournaments.queries.trf_export import as_trf
from tournaments.standings.tiebreaks import TIEBREAKS, TWO_PLAYERS_ONLY

__all__ = ["as_csv", "as_trf", "check_tiebreaks", "teams_as_csv"]


def check_tiebreaks(tournament: Tournament, names: Sequence[str]) -> None:
    system = tournament.system
    if not (
        system.takes_tiebreaks
        or system.is_bracket
        or list(names) in ([], system.usual_tiebreaks(""))
    ):
        text = _("The format “%(format)s” has its own order, and takes no tie-breaks.")
        raise Refused(text % {"format": tournament.get_format_display()})
    for name in names if system.takes_tiebreaks or system.is_bracket else ():
        if name not in TIEBREAKS:
            raise Refused(
                _("There is no tie-break %(name)s. They are: %(known)s.")
                % {"name": quoted(name), "known": ", ".join(TIEBREAKS)}
            )
        if name in TWO_PLAYERS_ONLY and tournament.table_size > 2:
            raise Refused(
                _("Sonneborn-Berger and direct encounter are for two-player events only.")
            )


def as_csv(
    tournament: Tournament, tiebreaks: Sequence[str], category: Category | None = None
) -> str:
    rows: list[list[object]] = [["Rank", "Number", "Name", "Team", "Points", *tiebreaks]]
    for row in rows_in(category, History(tournament).standings(tiebreaks)):
        entry, standing = row.entry, row.standing
        figures = (figure.value for figure in standing.tiebreaks.values())
        rows.append(
            [
                standing.rank,
                entry.number,
                str(entry),
                entry.team,
                round(standing.points, 6),
                *figures,
            ]
        )
    return write_csv(rows)


def teams_as_csv(tournament: Tournament, of_every_section: bool = False) -> str:
    if of_every_section and tournament.festival_id:
        places = scores_of_sections(map(History, tournament.sections), tournament.team_best)
    else:
        places = team_places(History(tournament))
    rows = ([each.rank, each.name, each.points, each.board_points] for each in places)
    return write_csv([["Rank", "Team", "Points", "Board points"], *rows])
