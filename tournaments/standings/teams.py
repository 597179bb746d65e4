"""Teams' cards and table from their boards, and team scores in an individual event."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.rules.matches import ranks_of
from tournaments.standings.cards import Card, Event, Kind, Line
from tournaments.standings.ranking import Standing, rank
from tournaments.standings.tiebreaks import Figure

BOARD_POINTS, BOARD_COUNT = "BP", "BC"
EMPTY = Line(Kind.FORFEIT_LOSS)


class Scheme(NamedTuple):
    boards: int
    win: float = 2
    draw: float = 1
    is_round_robin: bool = False


class Fixture(NamedTuple):
    """An encounter, or a team's round off. Teams and players are their starting numbers."""

    round: int
    teams: tuple[int, ...]
    # For each board, each team's player or None.
    boards: tuple[tuple[int | None, ...], ...] = ()
    rest: Kind = Kind.REST


def board_lines(fixture: Fixture, cards: Mapping[int, Card]) -> list[list[Line]]:
    """For each of its two teams, by board."""
    return [
        [cards[player].lines[fixture.round - 1] if player else EMPTY for player in side]
        for side in zip(*fixture.boards, strict=True)
    ]


class TeamTable:
    def __init__(
        self,
        teams: Iterable[int],
        rounds: int,
        fixtures: Iterable[Fixture],
        cards: Mapping[int, Card],
        scheme: Scheme,
    ) -> None:
        self._scheme = scheme
        lines = {team: [Line(Kind.ABSENT)] * rounds for team in teams}
        self._counts = dict.fromkeys(lines, 0.0)
        for fixture in fixtures:
            sides = board_lines(fixture, cards) or [self._unplayed(fixture.rest)]
            for seat, (team, own) in enumerate(zip(fixture.teams, sides, strict=True)):
                lines[team][fixture.round - 1] = self._line(fixture, seat, sides)
                # FIDE counts a bye as a win on every board here, so that it never helps.
                scored = (1 if each.kind is Kind.BYE else each.share for each in own)
                self._counts[team] += sum(at * each for at, each in enumerate(scored, start=1))
        # A card's points are match points, and its game points are board points.
        self.cards = {team: Card(team, tuple(own)) for team, own in lines.items()}

    def standings(self) -> list[Standing]:
        """By match points, board points, direct encounter, and then the lower board count."""
        ranked = rank(
            Event(self.cards, self._scheme.win, self._scheme.is_round_robin), ["GP", "DE"]
        )
        counts = [self._counts[each.card.number] for each in ranked]
        places = ranks_of(
            [(-each.rank, -count) for each, count in zip(ranked, counts, strict=True)]
        )
        standings = (
            replace(
                each,
                rank=place,
                tiebreaks={
                    BOARD_POINTS: each.tiebreaks["GP"],
                    "DE": each.tiebreaks["DE"],
                    BOARD_COUNT: Figure(count),
                },
            )
            for each, place, count in zip(ranked, places, counts, strict=True)
        )
        return sorted(standings, key=lambda each: (each.rank, each.card.number))

    def _unplayed(self, rest: Kind) -> list[Line]:
        return [Line(rest, share=0.5 if rest is Kind.BYE else 0)] * self._scheme.boards

    def _line(self, fixture: Fixture, seat: int, sides: Sequence[Sequence[Line]]) -> Line:
        scheme, scored = self._scheme, sum(each.share for each in sides[seat])
        if len(sides) == 1:
            is_bye = fixture.rest is Kind.BYE
            return Line(fixture.rest, scheme.draw * is_bye, scored, share=0.5 * is_bye)
        conceded = sum(each.share for each in sides[1 - seat])
        kinds = {each.kind for side in sides for each in side}
        share = 1 if scored > conceded else 0.5 if scored == conceded > 0 else 0
        if Kind.IN_PLAY in kinds:
            kind, share = Kind.IN_PLAY, 0
        elif Kind.PLAYED in kinds or (scored and conceded):
            kind = Kind.PLAYED
        elif scored:
            kind = Kind.FORFEIT_WIN
        else:
            kind = Kind.VOID if Kind.VOID in kinds and not conceded else Kind.FORFEIT_LOSS
        points = {1: scheme.win, 0.5: scheme.draw, 0: 0}[share]
        return Line(kind, points, scored, (fixture.teams[1 - seat],), seat + 1, share)


class BestOnBoard(NamedTuple):
    board: int
    players: list[int]
    points: float
    matches: int


def best_on_boards(fixtures: Iterable[Fixture], cards: Mapping[int, Card]) -> list[BestOnBoard]:
    """The most points from matches that were played on that board, and then the fewest matches."""
    shares: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for fixture in fixtures:
        for board, players in enumerate(fixture.boards, start=1):
            for player in filter(None, players):
                if (line := cards[player].lines[fixture.round - 1]).kind is Kind.PLAYED:
                    shares[board][player].append(line.share)
    found = []
    for board, scored in sorted(shares.items()):
        merits = {player: (sum(own), -len(own)) for player, own in scored.items()}
        best = max(merits.values())
        leaders = sorted(player for player, merit in merits.items() if merit == best)
        found.append(BestOnBoard(board, leaders, best[0], -best[1]))
    return found


class TeamScore(NamedTuple):
    team: str
    rank: int
    points: float
    # Those whose points count, best first.
    players: list[int]


def team_scores(teams: Mapping[str, Mapping[int, float]], best: int) -> list[TeamScore]:
    """From each team's players' points. Best first, and level teams share a rank."""
    counted = {
        team: sorted(own, key=lambda player: -own[player])[:best] for team, own in teams.items()
    }
    totals = [round(sum(teams[team][each] for each in own), 6) for team, own in counted.items()]
    scores = map(TeamScore, counted, ranks_of(totals), totals, counted.values())
    return sorted(scores, key=lambda each: (each.rank, each.team))
