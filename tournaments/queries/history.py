"""Reads a tournament's rows into the plain values that pairing and standings work on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from games.play.models import Match, Participant
from games.rules.matches import opponents_beaten
from games.rules.verdicts import Verdict
from tournaments.models import Bye, Entry, Placing, Round, Table, Tournament
from tournaments.pairing import knockout
from tournaments.pairing.situation import exchanged
from tournaments.queries.lists import numbered_entries
from tournaments.standings.cards import Card, Event, Kind, Line, without
from tournaments.standings.ranking import Standing, after_knockout, with_last
from tournaments.standings.tiebreaks import Figure

# Many times faster than calling the class.
KINDS = {each.value: each for each in Kind}


class Seated(NamedTuple):
    number: int
    position: int
    rank: int | None
    game_points: float
    score: int | None
    forfeited: bool


class Meeting(NamedTuple):
    """One table's match."""

    table_id: int
    round: int
    slot: int
    pair: int
    pairs_allowed: int
    status: str
    players: list[Seated]

    @property
    def is_level(self) -> bool:
        return (
            self.status == Match.Status.FINISHED and len({each.rank for each in self.players}) == 1
        )


@dataclass(frozen=True)
class Row:
    entry: Entry
    standing: Standing


class History:
    """A tournament as it stands, in a fixed number of queries. Make a new one after a change."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def read(self) -> "History":
        """Make all its queries now, so that the working out can wait until a lock is released."""
        has_rounds = self.tournament.system.has_rounds
        _read = self.rounds, self.entries, has_rounds and self.meetings, self._byes
        return self

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return numbered_entries(self.tournament)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.all())

    @cached_property
    def knockout_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.is_knockout]

    @cached_property
    def meetings(self) -> list[Meeting]:
        return self.meetings_at(Q(match__table__round__tournament=self.tournament))

    def meetings_at(self, tables: Q) -> list[Meeting]:
        """`tables` chooses among participants."""
        numbers = {entry.member_id: number for number, entry in self.entries.items()}
        table = ("pk", "round__number", "slot", "pair", "pairs_allowed")
        seat = ("member_id", "position", "rank", "game_points", "score", "forfeited")
        rows = Participant.objects.filter(tables)
        fields = [*(f"match__table__{name}" for name in table), "match__status", *seat]
        seated = defaultdict(list)
        for row in rows.order_by("match__table__pair", "match_id", "position").values_list(*fields):
            seated[row[:6]].append(Seated(numbers[row[6]], *row[7:]))
        return [Meeting._make((*key, players)) for key, players in seated.items()]

    @cached_property
    def _byes(self) -> list[tuple[int | None, int, str, float]]:
        byes = Bye.objects.filter(round__tournament=self.tournament)
        return list(byes.values_list("entry__number", "round__number", "kind", "share"))

    @cached_property
    def cards(self) -> dict[int, Card]:
        """Every round of every stage, without play-offs."""
        if self.tournament.system.has_rounds:
            return self._cards(self.meetings)
        return {number: stored_card(entry) for number, entry in self.entries.items()}

    @cached_property
    def provisional(self) -> dict[int, Verdict]:
        """Of the adjourned matches, by table id."""
        adjourned = Table.objects.filter(
            round__tournament=self.tournament, match__provisional__isnull=False
        )
        rows = adjourned.values_list("pk", "match__provisional")
        return {pk: Verdict.load(result) for pk, result in rows}

    @cached_property
    def cards_to_pair_on(self) -> dict[int, Card]:
        """With each adjourned match as if it had ended in its provisional result."""
        if not self.provisional:
            return self.cards
        return self._cards(
            [_as_if(each, self.provisional.get(each.table_id)) for each in self.meetings]
        )

    def _cards(self, meetings: Sequence[Meeting]) -> dict[int, Card]:
        lines = {
            (player.number, meeting.round): line
            for meeting in meetings
            if meeting.pair == 0
            for player, line in zip(meeting.players, self.lines_of(meeting), strict=True)
        }
        tournament = self.tournament
        at_stake = tournament.rules.legs * (tournament.table_size - 1)
        for number, round_, kind, share in self._byes:
            line = Line(Kind(kind), share * tournament.win_points, share * at_stake, share=share)
            lines[number or 0, round_] = line
        absent = Line(Kind.ABSENT)
        return {
            number: Card(
                number, tuple(lines.get((number, each.number), absent) for each in self.rounds)
            )
            for number in self.entries
        }

    @cached_property
    def struck_out(self) -> set[int]:
        return {number for number, entry in self.entries.items() if entry.is_struck_out}

    def counted(self, cards: Mapping[int, Card]) -> dict[int, Card]:
        """What the points and tie-breaks are counted over, which is not a top cut."""
        if len(self.tournament.stages) == 1 and not self.struck_out:
            return dict(cards)
        last = self.tournament.rounds_planned
        main = {number: Card(number, card.lines[:last]) for number, card in cards.items()}
        return without(main, self.struck_out) if self.struck_out else main

    @cached_property
    def event(self) -> Event:
        tournament = self.tournament
        return Event(self.counted(self.cards), tournament.win_points, tournament.system.cycles > 0)

    @cached_property
    def rows(self) -> dict[int, Row]:
        """The standings, by starting number."""
        return {row.standing.card.number: row for row in self.standings()}

    def standings_so_far(self) -> list[Row]:
        """None until it has begun."""
        return self.standings() if self.rounds or self.tournament.is_from_sheet else []

    def standings(self, tiebreaks: Sequence[str] | None = None) -> list[Row]:
        if self.tournament.is_from_sheet:
            return self._as_placed
        ranked = self.ranked(self.event, tiebreaks)
        if self.struck_out:
            ranked = with_last(ranked, self.struck_out)
        if self.bracket:
            ranked = after_knockout(
                ranked,
                knockout.progress(self.bracket),
                len(self.tournament.stages) > 1,
                knockout.no_shows(self.bracket),
            )
        return [Row(self.entries[each.card.number], each) for each in ranked]

    @cached_property
    def _as_placed(self) -> list[Row]:
        placings = Placing.objects.filter(entry__tournament=self.tournament)
        given = placings.select_related("entry__member").order_by("rank", "entry__number")
        for each in given:
            each.entry.tournament = self.tournament
        return [
            Row(
                e.entry,
                Standing(e.rank, Card(e.entry.number or 0), {}, total=Figure(e.points or 0)),
            )
            for e in given
        ]

    def ranked(self, event: Event, tiebreaks: Sequence[str] | None = None) -> list[Standing]:
        """By the first stage alone."""
        tournament = self.tournament
        order = tournament.tiebreak_order if tiebreaks is None else tiebreaks
        return tournament.system.standings(event, order, tournament)

    def seeds_from(self, pool: Sequence[int]) -> tuple[int, ...]:
        if self.tournament.system.is_bracket:
            return tuple(pool)
        order = (each.card.number for each in self.ranked(self.event))
        eligible = set(pool)
        return tuple(number for number in order if number in eligible)[: self.tournament.cut]

    @cached_property
    def seeds(self) -> tuple[int, ...]:
        first = self.knockout_rounds[0]
        return exchanged(self.seeds_from(first.pool), first.swaps)

    @cached_property
    def knockout_ties(self) -> dict[tuple[int, int], list[Meeting]]:
        """By round of the knockout, from 0, and slot: the match and then its play-offs."""
        index = {each.number: place for place, each in enumerate(self.knockout_rounds)}
        ties = defaultdict(list)
        for meeting in self.meetings if index else ():
            if meeting.round in index:
                ties[index[meeting.round], meeting.slot].append(meeting)
        return dict(ties)

    @cached_property
    def finishes(self) -> dict[tuple[int, int], knockout.Finish]:
        found = {}
        for key, meetings in self.knockout_ties.items():
            deciding = next(
                (each for each in meetings if each.pair == deciding_pair(meetings)), None
            )
            if deciding and deciding.status in (Match.Status.FINISHED, Match.Status.FORFEITED):
                present = [each for each in deciding.players if not each.forfeited]
                present.sort(key=lambda each: (each.rank, self._seed_of(each.number)))
                players = frozenset(each.number for each in deciding.players)
                found[key] = knockout.Finish(players, tuple(each.number for each in present))
        return found

    @cached_property
    def bracket(self) -> list[list[knockout.Tie]]:
        if not self.knockout_rounds:
            return []
        tournament = self.tournament
        shape = knockout.bracket_for(len(self.seeds), tournament.table_size, tournament.third_place)
        return knockout.resolve(shape, self.seeds, self.finishes)

    def _seed_of(self, number: int) -> int:
        return self.seeds.index(number) if number in self.seeds else len(self.seeds)

    def lines_of(self, meeting: Meeting) -> Iterator[Line]:
        players, tournament = meeting.players, self.tournament
        beaten = opponents_beaten([player.rank or 0 for player in players])
        for player, won in zip(players, beaten, strict=True):
            others = [other for other in players if other is not player]
            share = 0.0
            if meeting.status == Match.Status.PLAYING:
                kind = Kind.IN_PLAY
            elif meeting.status in (Match.Status.VOID, Match.Status.ABORTED):
                kind = Kind.VOID
            elif player.forfeited:
                kind = Kind.FORFEIT_LOSS
            else:
                share = won / len(others)
                met = [other for other in others if not other.forfeited]
                kind, others = (Kind.PLAYED, met) if met else (Kind.FORFEIT_WIN, others)
                # An arbiter's 0–0 or ½–0, which only a TRF can give.
                if met and 1 < self._legs > player.game_points + met[0].game_points:
                    share = player.game_points / self._legs
            is_on_games = tournament.scoring == Tournament.Scoring.GAME
            points = player.game_points if is_on_games else round(share * self._win_points, 6)
            opponents = tuple(other.number for other in others)
            yield Line(
                kind, points, player.game_points, opponents, player.position, share, player.score
            )

    @cached_property
    def _legs(self) -> int:
        return self.tournament.rules.legs

    @cached_property
    def _win_points(self) -> float:
        return self.tournament.win_points


def stored_card(entry: Entry) -> Card:
    lines = (
        Line(KINDS[kind], points, game_points, tuple(opponents), *rest)
        for _table, kind, points, game_points, opponents, *rest in entry.results
    )
    return Card(entry.number or 0, tuple(lines))


def _as_if(meeting: Meeting, verdict: Verdict | None) -> Meeting:
    if verdict is None:
        return meeting
    players = [
        player._replace(rank=each.rank, game_points=each.game_points, score=each.score)
        for player, each in zip(meeting.players, verdict.placings, strict=True)
    ]
    return meeting._replace(status=Match.Status.FINISHED, players=players)


def deciding_pair(meetings: Sequence[Meeting]) -> int:
    """Which pair of legs settles a knockout tie. It may be one that has not been played yet."""
    for meeting in meetings:
        if not meeting.is_level or meeting.pair >= meetings[0].pairs_allowed:
            return meeting.pair
    return len(meetings)
