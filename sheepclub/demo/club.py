"""The demo club's members and its past few weeks."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction

from games.bots.catalogue import bots_for
from games.chat.actions import writing
from games.live.models import Announcement
from games.notices.actions import news
from games.notices.models import NewsItem, Notice
from games.play.actions import challenges, proposals
from games.play.actions.availability import set_availability
from games.play.actions.openings import create_matches, open_match
from games.play.actions.results import decide
from games.play.models import Challenge, Match, Terms
from games.play.suggestions import suggestions
from games.players.actions import accounts, roster
from games.players.actions.club import found_club
from games.players.models import Club, Member
from games.ratings.actions.seasons import close_season
from games.ratings.models import Season
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.shepherds_and_wolf.game import DRAWN_START
from games.rules.verdicts import read_verdict
from games.rules.wooly_bully import WoolyBully
from games.study import actions as study
from sheepclub.demo.identity import make_it_their_own
from sheepclub.demo.members import ORGANISER, OTHERS, REGULARS, WITHOUT_LOGIN
from sheepclub.demo.players import on_a_real_board, play_out
from sheepclub.demo.records import import_roll_of_honour
from sheepclub.demo.season import DemoSeason
from sheepclub.demo.teams import DemoTeams
from tournaments.actions import entries, events, results, rounds, timetable
from tournaments.actions.adjourning import adjourn
from tournaments.actions.corrections import correct_ratings
from tournaments.actions.striking_out import strike_out
from tournaments.models import Table, Tournament

GAME = ShepherdsAndWolf.key
SEASON_WEEKS = 10
AN_EVENING = [(GAME, 2)] * 14 + [(WoolyBully.key, 3), (WoolyBully.key, 4)]
OTHERS_AN_EVENING = 6


@dataclass(frozen=True)
class Login:
    name: str
    password: str
    part: str


@transaction.atomic
def fill_demo(now: datetime) -> list[Login]:
    """All or nothing, so that an interrupted demo leaves the site empty."""
    password = f"wool-{secrets.token_hex(4)}"
    demo = Demo(password, founded := now - timedelta(weeks=SEASON_WEEKS + 2))
    make_it_their_own(demo.organiser)
    import_roll_of_honour(demo.regulars, demo.organiser, founded)
    demo.over_the_board(founded + timedelta(days=1))
    demo.club_night("Shearing Cup", demo.members[:7], now - timedelta(days=14))
    demo.board_knockout(now - timedelta(days=12))
    demo.round_robin_with_a_leaver(now - timedelta(days=11))
    demo.friendlies(now - timedelta(days=10))
    demo.wooly_bully(now - timedelta(days=3))
    demo.swiss_in_the_hall("Lambing Night Swiss", demo.everyone, now - timedelta(days=7), 3)
    nights = DemoSeason(demo.organiser, demo.everyone[7:21], demo.chance, demo.enter_results)
    nights.keizer(now)
    nights.replies_for_the_next_night(now)
    nights.barn_nights(now)
    nights.league_in_divisions(now)
    teams = DemoTeams(demo.organiser, demo.members[21:41], demo.chance, demo.enter_results)
    teams.match_against_neighbours(now - timedelta(days=6))
    teams.schools_cup(demo.members[2], now - timedelta(days=5))
    teams.team_league(demo.members[1], now - timedelta(hours=2))
    season = Season(
        name="Shearing Season",
        first_day=founded.date(),
        last_day=(now - timedelta(days=8)).date(),
    )
    close_season(season, demo.organiser, now)
    demo.evening_in_the_hall(now)
    demo.open_in_the_hall(now)
    demo.tonight(now)
    demo.league(now)
    demo.against_the_bots(now)
    study.sweep()
    # No page was open to hear of any of it.
    Announcement.objects.all().delete()
    Notice.objects.filter(created_at__lt=now - timedelta(days=2)).delete()
    return [
        Login(ORGANISER, password, "organiser: can play Beat the Bots alone"),
        Login(demo.members[1].name, password, "member: has two slow games on, and captains a team"),
        Login(demo.members[2].name, password, "member: an opponent in both, and a helper"),
    ]


class Demo:
    def __init__(self, password: str, founded: datetime) -> None:
        self.chance = Random(1)
        self.organiser = found_club(Club(name="High Pasture Demo Club"), ORGANISER, "", password)
        self.members = [self.organiser]
        # Hashed once, because each hash takes a third of a second.
        hashed = make_password(password)
        for name in [*REGULARS, *OTHERS][1:]:
            self.members.append(Member(name=name, password=hashed, joined_at=founded))
            accounts.save_login(self.members[-1])
        accounts.change_details(self.members[4], self.members[4].name, "", "America/Toronto")
        self.regulars = self.members[: len(REGULARS)]
        self.visitors = [roster.add_member(name, self.organiser, founded) for name in WITHOUT_LOGIN]
        self.everyone = [*self.members, *self.visitors]
        self.skills = defaultdict(
            int, {e.pk: REGULARS.get(e.name, e.pk % 3) for e in self.everyone}
        )

    def over_the_board(self, start: datetime) -> None:
        others = self.everyone[len(self.regulars) :]
        for week in range(SEASON_WEEKS):
            present = [*self.regulars, *self.chance.sample(others, OTHERS_AN_EVENING)]
            for index, (game, seats) in enumerate(AN_EVENING):
                table = self.chance.sample(present, seats)
                terms = Match(game=game, pace=Terms.Pace.UNTIMED)
                played_at = start + timedelta(weeks=week, minutes=10 * index)
                [match] = create_matches(terms, [table], played_at, online=False)
                skills = [self.skills[member.pk] for member in table]
                decide(match.pk, on_a_real_board(match, skills, self.chance), played_at)

    def against_the_bots(self, now: datetime) -> None:
        text = "Sign in as the organiser, press Start round 1, and play three rounds alone."
        cup = Tournament(name="Beat the Bots", game=GAME, rounds_planned=3, description=text)
        cup.rated = False
        cup.round_break = cup.leg_interval = timedelta(seconds=10)
        self._announce(cup, [self.organiser], now)
        for bot in (bots_for(GAME) * 2)[:7]:
            entries.add_bot(cup.pk, bot.key, self.organiser, now)

    def club_night(self, name: str, field: list[Member], now: datetime) -> None:
        tournament = self._announce(Tournament(name=name, game=GAME, rounds_planned=3), field, now)
        for number in range(1, tournament.rounds_planned + 1):
            rounds.start_round(tournament.pk, number, self.organiser, now)
            tables = tournament.rounds.get(number=number).tables.all()
            now = max(play_out(table.match, self.skills, now, self.chance) for table in tables)
            rounds.sweep(now)
            now += tournament.round_break

    def board_knockout(self, now: datetime) -> None:
        cup = Tournament(name="Crook and Lantern Cup", game=GAME, venue="board", format="knockout")
        cup.third_place = cup.quicker_win = True
        self._announce(cup, [*self.regulars[:3], *self.regulars[-2:], *self.visitors[:2]], now)
        for number in (1, 2, 3):
            rounds.start_round(cup.pk, number, self.organiser, now + timedelta(minutes=20 * number))
            self.enter_results(cup, now + timedelta(minutes=20 * number + 15))

    def enter_results(self, tournament: Tournament, now: datetime, most: int | None = None) -> None:
        in_play = Table.objects.filter(round__tournament=tournament, match__status="playing")
        for table in in_play[:most]:
            skills = [self.skills[each.member_id] for each in table.match.participants.all()]
            verdict = on_a_real_board(table.match, skills, self.chance)
            results.set_result(table.pk, verdict, table.stamp, self.organiser, now)

    def swiss_in_the_hall(
        self, name: str, field: list[Member], now: datetime, played: int, planned: int = 3
    ) -> Tournament:
        swiss = Tournament(name=name, game=GAME, venue="board", rounds_planned=planned)
        swiss.starts_rounds_itself, swiss.options = False, [DRAWN_START.key]
        self._announce(swiss, field, now)
        for number in range(1, played + 1):
            rounds.start_round(swiss.pk, number, self.organiser, now)
            self.enter_results(swiss, now := now + swiss.round_length)
        return swiss

    def open_in_the_hall(self, now: datetime) -> None:
        """Half-way through a round, for the results sheet, the projector and the printer."""
        field = [*self.everyone[3:30], *self.everyone[-6:]]
        swiss = self.swiss_in_the_hall("High Pasture Open", field, now - timedelta(hours=2), 2, 5)
        rounds.start_round(swiss.pk, 3, self.organiser, now - timedelta(minutes=10))
        self.enter_results(swiss, now, most=7)
        self._mishaps(swiss, now)

    def _mishaps(self, swiss: Tournament, now: datetime) -> None:
        """A dispute, an adjourned match, and an old result corrected for the ratings."""
        tables = Table.objects.filter(round__tournament=swiss)
        in_play = tables.filter(match__status="playing")
        disputed, adjourned, *_rest = in_play.exclude(match__participants__member__login=None)
        for member, text in zip(results.names_at(disputed), ("2-0", "1-1"), strict=True):
            results.report(disputed.pk, read_verdict(text, 2, 2), member, now)
        level = read_verdict("1-1", 2, 2)
        adjourn(adjourned.pk, level, adjourned.stamp, self.organiser, now)
        old = tables.filter(round__number=1, match__participants__game_points=2)[0]
        correct_ratings(old.pk, level, old.stamp, self.organiser, now)

    def round_robin_with_a_leaver(self, now: datetime) -> None:
        cup = Tournament(name="Fleece All-Play-All", game=GAME, venue="board", format="round-robin")
        cup.starts_rounds_itself = False
        self._announce(cup, [*self.regulars[3:6], leaver := self.visitors[2]], now)
        for number in (1, 2, 3):
            rounds.start_round(cup.pk, number, self.organiser, now)
            self.enter_results(cup, now := now + cup.round_length)
            if number == 1:
                entries.leave(cup.pk, leaver, self.organiser, now)
                strike_out(cup.pk, leaver, True, self.organiser, now)

    def evening_in_the_hall(self, now: datetime) -> None:
        evening = Tournament(
            name="Wooly Bully Evening", game=WoolyBully.key, venue="board", table_size=4
        )
        evening.rounds_planned, evening.starts_rounds_itself = 3, False
        self._announce(evening, self.everyone[30:-6], now - timedelta(hours=1))
        rounds.start_round(evening.pk, 1, self.organiser, now - timedelta(minutes=45))
        self.enter_results(evening, now - timedelta(minutes=15))
        rounds.start_round(evening.pk, 2, self.organiser, now - timedelta(minutes=10))
        self.enter_results(evening, now, most=1)

    def friendlies(self, now: datetime) -> None:
        for _ in range(3):
            host, guest = self.chance.sample(self.regulars, 2)
            match = self._agree(Challenge(game=GAME, variant="one-step"), host, guest, now)
            now = play_out(match, self.skills, now, self.chance)

    def wooly_bully(self, now: datetime) -> None:
        terms = Challenge(game=WoolyBully.key, base_time=WoolyBully.usual_clock.base)
        for seats in (4, 3, 2, 4):
            match = open_match(terms, self.chance.sample(self.regulars, seats), now)
            now = play_out(match, self.skills, now, self.chance)
        terms.variant = "lone-wolf"
        for member in self.chance.sample(self.regulars, 3):
            play_out(challenges.play_alone(terms, member, now), self.skills, now, self.chance)

    def tonight(self, now: datetime) -> None:
        tonight = Tournament(
            name="Club Night Swiss",
            game=GAME,
            rounds_planned=3,
            description="Sign in as two members in two browsers, and play each other.",
        )
        self._announce(tonight, self.members[1:3], now)
        slow = Challenge(game=GAME, pace=Terms.Pace.DAYS, base_time=timedelta(days=7))
        earlier = now - timedelta(hours=3)
        match = self._agree(slow, self.members[1], self.members[2], earlier)
        moves_first = match.participants.get(member=self.members[1]).position == 2
        play_out(match, self.skills, earlier, self.chance, moves=4 if moves_first else 3)
        challenges.challenge(slow, self.members[4], [], now)
        slow.game = WoolyBully.key
        play_out(open_match(slow, self.members[:3], earlier), self.skills, earlier, self.chance, 10)

    def league(self, now: datetime) -> None:
        league = Tournament(name="Winter League", game=GAME, format="round-robin", window_days=7)
        league.grace, start = (
            timedelta(minutes=10),
            (now - timedelta(days=1)).replace(minute=0, second=0, microsecond=0),
        )
        for number, member in enumerate(self.members[2:7]):
            days = [day for day in range(7) if day != number]
            hours = [24 * day + hour for day in days for hour in range(15 + number, 23)]
            set_availability(member, hours, [], start)
        self._announce(league, self.members[1:7], start - timedelta(days=3))
        times = timetable.repeating(league, timetable.Times(start), timedelta(days=7), range(1, 6))
        timetable.lay_out(league.pk, times, self.organiser, start - timedelta(days=2))
        rounds.sweep(start)
        evening = (now + timedelta(days=2)).replace(hour=19, minute=30, second=0, microsecond=0)
        for table in Table.objects.filter(round__tournament=league):
            players = [each.member for each in table.match.participants.all()]
            guest, host = sorted(players, key=self.members.index)
            note = "After supper suits me best."
            best = suggestions(table.match.bookings.get(), players, now)
            offer = proposals.offer(table.match_id, host.pk, 1, [e.at for e in best], note, start)
            writing.say(table.match_id, host.pk, "demo-1", start, phrase="hello")
            writing.say(
                table.match_id, host.pk, "demo-2", start, "Shall we play leg two the same night?"
            )
            if guest != self.members[1]:
                proposals.accept(offer[-1].pk, guest.pk, now)
        for item in (
            NewsItem(title="This is a demo", text="Every member and every result is invented."),
            NewsItem(title="The Winter League has begun", text="Five rounds, one a week."),
            NewsItem(title="Club night", happens_at=evening + timedelta(days=3), place="The barn"),
        ):
            news.post(item, self.organiser, start)
        hint = NewsItem(title="Paint your usual week", text="It is under your account.")
        hint.audience, hint.audience_name = f"event:{league.pk}", league.name
        news.post(hint, self.organiser, start)

    def _announce(self, tournament: Tournament, field: list[Member], now: datetime) -> Tournament:
        events.create(tournament, self.organiser, now)
        for member in field:
            entries.join(tournament.pk, member, member, now)
        return tournament

    def _agree(self, terms: Terms, host: Member, guest: Member, now: datetime) -> Match:
        offer = challenges.challenge(terms, host, [guest], now)
        match = challenges.accept(offer.pk, guest, now)
        assert match is not None
        return match
