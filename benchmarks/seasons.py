"""A season's Keizer and series, for the pages that show them."""

from random import Random

from django.utils import timezone

from games.play.models import Match, Participant
from games.players.models import Member
from tournaments.actions import events, rounds
from tournaments.actions.progress import settle
from tournaments.models import Entry, Series, Tournament

GAME = "shepherds-and-wolf"
ROUNDS = 30


def play_rounds(event: Tournament, count: int) -> None:
    """Whoever sits first wins."""
    now = timezone.now()
    for number in range(1, count + 1):
        rounds.start_round(event.pk, number, None, now)
        playing = Match.objects.filter(status="playing")
        for position in (1, 2):
            Participant.objects.filter(match__in=playing, position=position).update(
                rank=position, game_points=4 - 2 * position
            )
        playing.update(status="finished", ended_at=now)
        settle(event.pk, now)


def fill_season(field: list[Member]) -> None:
    """Everyone plays every round of the Keizer, and is placed in every event of the series."""
    chance, now = Random(1), timezone.now()
    keizer = Tournament(name="Keizer", game=GAME, venue="board", format="keizer", rated=False)
    events.create(keizer, None, now)
    Entry.objects.bulk_create(Entry(tournament=keizer, member=m, checked_in=True) for m in field)
    play_rounds(keizer, ROUNDS)
    series = Series.objects.create(
        name="Series", slug="series", best=20, events_planned=ROUNDS + 3, created_at=now
    )
    for _ in range(ROUNDS):
        night = Tournament(name="Night", game=GAME, status="finished", ended_at=now)
        series.events.create(tournament=events.create(night, None, now))
        Entry.objects.bulk_create(
            Entry(tournament=night, member=each, number=at, final_rank=at, has_played=True)
            for at, each in enumerate(chance.sample(field, len(field)), start=1)
        )
