"""The demo club's season: weekly drop-in nights in a series, a Keizer, and a league's divisions."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from games.players.models import Member
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.shepherds_and_wolf.game import DRAWN_START
from tournaments.actions import (
    control,
    divisions,
    entries,
    events,
    repeats,
    replies,
    rounds,
    wishes,
)
from tournaments.actions.series import save_series
from tournaments.actions.timetable import set_start
from tournaments.forms.kinds import KINDS
from tournaments.models import Pyramid, Repeat, Series, Tournament

NIGHTS_PLAYED, KEIZER_ROUNDS = 3, 5
A_MATCH = timedelta(minutes=20)


@dataclass
class DemoSeason:
    organiser: Member
    field: list[Member]
    chance: Random
    # Plays out an event's tables, or at most that many of them.
    enter_results: Callable[[Tournament, datetime, int | None], None]

    def barn_nights(self, now: datetime) -> None:
        """The last is on now, and the next will create itself."""
        series = Series(name="Barn Grand Prix", best=2, takes_repeats=True, events_planned=6)
        for weeks_ago in range(NIGHTS_PLAYED, -1, -1):
            start = now.replace(minute=0, second=0, microsecond=0) - timedelta(weeks_ago * 7, 3600)
            name = f"Barn Night, {start.day} {start:%b %Y}" if weeks_ago else "Barn Night"
            night = self._new("night", name, start - timedelta(days=1))
            save_series(series, {night: 1}, self.organiser, start)
            set_start(night, start, self.organiser, start - timedelta(days=1))
            *early, late = self.chance.sample(self.field, 10)
            entries.take_register(night.pk, early, [], self.organiser, start)
            rounds.start_round(night.pk, 1, self.organiser, start)
            self.enter_results(night, start + A_MATCH, None)
            entries.take_register(night.pk, [late], early[:1], self.organiser, start + A_MATCH)
            self.enter_results(night, start + 2 * A_MATCH, 3)
            if weeks_ago:
                control.finish_early(night.pk, self.organiser, start + 2 * A_MATCH)
                self.enter_results(night, start + 3 * A_MATCH, None)
        repeats.set_repeat(night.pk, Repeat.Every.WEEK, [], self.organiser, now)

    def keizer(self, now: datetime) -> None:
        start = now - timedelta(weeks=KEIZER_ROUNDS, days=-2)
        season = self._new("season", "Club Championship", start)
        entries.join_several(season.pk, self.field, self.organiser, start)
        for number in range(1, KEIZER_ROUNDS + 1):
            night = start + timedelta(weeks=number - 1)
            excused, *others = self.chance.sample(self.field, len(self.field))
            come, gone = others[2 + number % 2 :], [excused, *others[: 2 + number % 2]]
            wishes.request_bye(season.pk, excused, number, True, self.organiser, night)
            entries.take_register(season.pk, come, gone, self.organiser, night)
            rounds.start_round(season.pk, number, self.organiser, night)
            self.enter_results(season, night + A_MATCH, None)

    def replies_for_the_next_night(self, now: datetime) -> None:
        season = Tournament.objects.get(name="Club Championship")
        for number, member in enumerate(self.field[:6]):
            replies.reply(season.pk, member, number > 0, now)

    def league_in_divisions(self, now: datetime) -> None:
        league = self._new("league", "Spring League", now)
        entries.join_several(league.pk, self.field, self.organiser, now)
        groups = {each: 1 + 2 * at // len(self.field) for at, each in enumerate(self.field)}
        divisions.split(league.pk, Pyramid(name=league.name), groups, self.organiser, now)

    def _new(self, kind: str, name: str, now: datetime) -> Tournament:
        event = Tournament(name=name, game=ShepherdsAndWolf.key, **KINDS[kind].settings)
        event.place = "" if event.online else "The barn"
        event.options = [] if event.system.has_rounds else [DRAWN_START.key]
        return events.create(event, self.organiser, now)
