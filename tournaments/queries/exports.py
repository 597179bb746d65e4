from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules.errors import Refused, quoted
from games.sheets.writing import write_csv
from tournaments.files.trf import Player, Report
from tournaments.files.trf_writer import write_trf
from tournaments.models import ByeRequest, Tournament
from tournaments.pairing.situation import System
from tournaments.queries.history import History
from tournaments.standings.tiebreaks import TIEBREAKS, TWO_PLAYERS_ONLY


def check_tiebreaks(tournament: Tournament, names: Sequence[str]) -> None:
    for name in names:
        if name not in TIEBREAKS:
            raise Refused(
                _("There is no tie-break %(name)s. They are: %(known)s.")
                % {"name": quoted(name), "known": ", ".join(TIEBREAKS)}
            )
        if name in TWO_PLAYERS_ONLY and tournament.table_size > 2:
            raise Refused(
                _("Sonneborn-Berger and direct encounter are for two-player events only.")
            )


def as_trf(tournament: Tournament) -> str:
    """The Swiss or round robin without its top cut, or a knockout without its play-offs."""
    history = History(tournament)
    if tournament.table_size > 2:
        raise Refused(_("A TRF can only hold two-player matches."))
    if not history.entries:
        raise Refused(_("Players get their starting numbers when round 1 starts."))
    paired, planned = (
        len(history.rounds),
        min(tournament.main_rounds, tournament.rounds_total) or tournament.rounds_total,
    )
    asked = ByeRequest.objects.filter(entry__tournament=tournament, round__gt=paired)
    requests = {
        (number, index): tournament.requested_bye_share if share is None else share
        for number, index, share in asked.values_list("entry__number", "round", "share")
        if number
    }
    if tournament.is_swiss and paired < planned:
        requests |= {
            (n, paired + 1): 0.0 for n, each in history.entries.items() if not each.is_playing
        }
    cards = history.event.cards
    report = Report(
        tournament.name,
        System(tournament.format),
        tuple(
            Player(each.member.name, each.rating, cards[n]) for n, each in history.entries.items()
        ),
        planned,
        1 if tournament.is_knockout else tournament.bye_share,
        history.rounds[0].started_at.date() if history.rounds else None,
        requests,
    )
    return write_trf(
        report, {row.standing.card.number: row.standing.rank for row in history.standings()}
    )


def as_csv(tournament: Tournament, tiebreaks: Sequence[str]) -> str:
    rows: list[list[object]] = [["Rank", "Number", "Name", "Team", "Points", *tiebreaks]]
    for row in History(tournament).standings(tiebreaks):
        entry, standing = row.entry, row.standing
        figures = (figure.value for figure in standing.tiebreaks.values())
        rows.append(
            [standing.rank, entry.number, str(entry), entry.team, standing.card.points, *figures]
        )
    return write_csv(rows)
