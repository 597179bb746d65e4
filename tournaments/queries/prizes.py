"""Who has each prize of an event or a series, or would if it ended now."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.players.models import Member
from tournaments.models import Award, Prize, Tournament
from tournaments.queries.history import History
from tournaments.queries.series import SeriesTable
from tournaments.queries.team_scores import team_places
from tournaments.standings.prizes import Contender, Offer, Reason, allocate

# What settles a series' ties, which has no one figure.
BETTER_PLACES = "PLACES"


class PrizeRow(NamedTuple):
    prize: Prize
    # Not saved, until the end.
    awards: Sequence[Award]
    reason: Reason

    @property
    def winners(self) -> list[str]:
        return list(dict.fromkeys(each.team or str(each.member) for each in self.awards))


class Field(NamedTuple):
    contenders: Sequence[Contender]
    # By a contender's key: each member, with their team if it is one that contends.
    people: Mapping[int, Sequence[tuple[Member, str]]]
    ratings: Mapping[int, float | None] = {}


def event_prizes(history: History) -> list[PrizeRow]:
    tournament = history.tournament
    if tournament.is_over or not history.rounds:
        return stored(tournament.prizes.all())
    return due_in_event(history)


def series_prizes(table: SeriesTable) -> list[PrizeRow]:
    return stored(table.series.prizes.all()) if table.is_over else due_in_series(table)


def stored(prizes: QuerySet[Prize]) -> list[PrizeRow]:
    awards = Prefetch("awards", Award.objects.select_related("member"))
    listed = prizes.select_related("category").prefetch_related(awards)
    return [PrizeRow(each, list(each.awards.all()), Reason(*each.reason)) for each in listed]


def prize_list_of(sections: Sequence[Tournament]) -> list[Prize]:
    """As one list, in which a prize that several of them give stands once."""
    listed: dict[tuple[object, int], Prize] = {}
    for section in sections:
        seen: Counter[object] = Counter()
        for prize in section.prizes.all():
            seen[kind := (prize.name, prize.category_id, prize.is_for_teams)] += 1
            listed.setdefault((kind, seen[kind]), prize)
    return list(listed.values())


def due_in_event(history: History) -> list[PrizeRow]:
    tournament = history.tournament
    prizes = list(tournament.prizes.select_related("category"))
    rows = []
    for is_for_teams, field in ((False, _players), (True, _teams)):
        if alike := [each for each in prizes if each.is_for_teams == is_for_teams]:
            rows += _allocated(alike, field(history), tournament.one_prize_each)
    return sorted(rows, key=lambda row: row.prize.pk)


def due_in_series(table: SeriesTable) -> list[PrizeRow]:
    if not (prizes := list(table.series.prizes.select_related("category"))):
        return []
    rows = [row for row in table.rows if row.place.rank and not row.member.bot]
    contenders = [
        Contender(
            row.member.pk, rank := row.place.rank or 0, row.place.points, [(BETTER_PLACES, rank)]
        )
        for row in rows
    ]
    field = Field(contenders, {row.member.pk: [(row.member, "")] for row in rows}, table.ratings)
    return _allocated(prizes, field, table.series.one_prize_each)


def _players(history: History) -> Field:
    rows = [
        row for row in history.standings() if row.standing.is_placed and not row.entry.member.bot
    ]
    rows = [row for row in rows if not row.entry.is_struck_out]
    knocked_out = set(history.seeds) if history.bracket else set()
    contenders = [
        Contender(
            row.entry.member_id,
            row.standing.rank,
            None if row.entry.number in knocked_out else row.standing.points,
            [(name, each.value) for name, each in row.standing.tiebreaks.items()],
        )
        for row in rows
    ]
    people = {row.entry.member_id: [(row.entry.member, "")] for row in rows}
    return Field(contenders, people, {row.entry.member_id: row.entry.rating for row in rows})


def _teams(history: History) -> Field:
    places = dict(enumerate(each for each in team_places(history) if each.is_placed))
    return Field(
        [Contender(key, each.rank, each.points, each.tiebreaks) for key, each in places.items()],
        {
            key: [(entry.member, each.name) for entry in each.entries]
            for key, each in places.items()
        },
    )


def _allocated(prizes: Sequence[Prize], field: Field, one_each: bool) -> list[PrizeRow]:
    categories = {each.category for each in prizes if each.category}
    eligible = {each.pk: each.among(field.ratings) for each in categories}
    offers = [Offer(each.category_id, eligible.get(each.category_id or 0)) for each in prizes]
    return [
        PrizeRow(
            prize,
            [
                Award(prize=prize, member=member, team=team, is_own=not reason.is_taken_in)
                for key in winners
                for member, team in field.people[key]
            ],
            reason,
        )
        for prize, (winners, reason) in zip(
            prizes, allocate(offers, field.contenders, one_each), strict=True
        )
    ]
