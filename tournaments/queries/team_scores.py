"""The teams' table of any event: a team event's own, or the scores of its players' teams."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.players.names import fold
from tournaments.models import Entry, Tournament
from tournaments.queries.history import History, Row
from tournaments.queries.teams import Teams
from tournaments.standings.cards import Kind
from tournaments.standings.teams import team_scores


class TeamPlace(NamedTuple):
    name: str
    rank: int
    points: float
    board_points: float
    # Those who have played for it, or whose points count.
    entries: Sequence[Entry]
    tiebreaks: Sequence[tuple[str, float]] = ()
    is_placed: bool = True


def team_places(history: History) -> list[TeamPlace]:
    if not history.rounds:
        return []
    if not history.tournament.team_boards:
        return scores_of(history.standings(), history.tournament.team_best)
    played = defaultdict(list)
    for number, entry in history.entries.items():
        if history.cards[number].of_kind(Kind.PLAYED, Kind.FORFEIT_WIN):
            played[entry.squad_id].append(entry)
    return [
        TeamPlace(
            row.team.name,
            row.standing.rank,
            row.standing.points,
            row.board_points,
            played[row.team.pk],
            [(name, each.value) for name, each in row.standing.tiebreaks.items()],
            row.standing.is_placed,
        )
        for row in Teams(history).standings
    ]


def scores_of_sections(sections: Iterable[History], best: int) -> list[TeamPlace]:
    """Someone who has changed section counts once, where they scored more."""
    played = (each for each in sections if each.rounds)
    counted = (e for e in played if e.tournament.status != Tournament.Status.CANCELLED)
    rows = sorted(
        (r for each in counted for r in each.standings()), key=lambda r: r.standing.points
    )
    return scores_of({row.entry.member_id: row for row in rows}.values(), best)


def scores_of(rows: Iterable[Row], best: int) -> list[TeamPlace]:
    entries: dict[int, Entry] = {}
    names: dict[str, str] = {}
    points: dict[str, dict[int, float]] = defaultdict(dict)
    for row in rows:
        if (entry := row.entry).team:
            entries[entry.pk] = entry
            names.setdefault(key := fold(entry.team), entry.team)
            points[key][entry.pk] = row.standing.points
    return [
        TeamPlace(names[key], rank, total, total, [entries[each] for each in players])
        for key, rank, total, players in team_scores(points, best)
    ]
