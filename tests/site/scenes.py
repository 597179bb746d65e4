"""A small club, and the situations that the table of notices starts from."""

from datetime import timedelta

from games.play.actions import appeals, casual, challenges, proposals
from games.play.models import CasualResult, Challenge
from games.players.actions import accounts, roster
from games.players.models import Club, Member
from games.rules.verdicts import read_verdict
from sheepclub.membership import standing
from tests.support import bookings
from tests.support.bookings import AT, DAY, HOUR, agree, booked, come, offer, sweep
from tests.support.club import (
    GAME,
    NOW,
    PASSWORD,
    WOLF_WINS,
    new_match,
    new_member,
    play,
    play_leg,
)
from tests.support.events import Hall, TeamHall
from tests.support.tables import SCRIPTED, WOOLY_BULLY, new_table, send
from tournaments.actions import adjourning, control, drafts, entries, results, timetable
from tournaments.actions.divisions import split
from tournaments.actions.imports import import_trf
from tournaments.actions.striking_out import strike_out
from tournaments.files.trf_reader import read_trf
from tournaments.forms.desk import verdict_for
from tournaments.models import Draft, Pyramid, Table

GRACE = timedelta(minutes=10)
SLOW = {"pace": "days", "base_time": DAY}
STOP = {"do": "stop"}


def legs(text):
    return read_verdict(text, 2, 2)


class Scene:
    """Olive and Pat organise. Every step returns the scene, so that steps can be chained."""

    def __init__(self, organiser):
        self.olive, self.pat = organiser, new_member("Pat")
        Member.objects.filter(pk=self.pat.pk).update(is_organiser=True)
        self.four = [new_member(name) for name in ("Ann", "Bob", "Cat", "Dee")]
        self.ann, self.bob, self.cat, self.dee = self.four

    def newcomer(self):
        Club.objects.update(joining="approval")
        self.eve = accounts.sign_up("Eve", "", PASSWORD, NOW)
        return self

    def asks_for_approval(self):
        Club.objects.update(joining="approval")
        return self

    def without_login(self, email=""):
        self.walter = roster.add_member("Walter", self.olive, NOW)
        Member.objects.filter(pk=self.walter.pk).update(email=email)
        return self

    def with_email(self):
        Member.objects.filter(pk=self.ann.pk).update(email="ann@example.org")
        return self

    def suspended(self):
        standing.suspend(self.ann, self.olive, NOW)
        return self

    def recorded(self):
        terms = CasualResult(game=GAME)
        self.result = casual.record(terms, self.ann, [self.bob], legs("2-0"), NOW, NOW)
        return self

    def challenged(self):
        self.offer = challenges.challenge(Challenge(game=GAME), self.ann, [self.bob], NOW)
        return self

    def challenged_for_later(self):
        self.offer = offer(self.ann, self.bob)
        return self

    def table_offered(self):
        """To Bob, who has accepted, and to Cat."""
        terms = Challenge(game=WOOLY_BULLY)
        self.offer = challenges.challenge(terms, self.ann, [self.bob, self.cat], NOW, 3)
        challenges.accept(self.offer.pk, self.bob, NOW)
        return self

    def friendly(self, *written, **terms):
        """Bob is the wolf."""
        self.match = new_match(self.ann, self.bob, **terms)
        play(self.match, *written)
        return self

    def played(self):
        self.friendly()
        for _leg in range(2):
            play_leg(self.match, self.ann)
        return self

    def slow_second_leg(self):
        """Ann is the wolf, and one move from winning."""
        self.friendly(*WOLF_WINS, **SLOW)
        sweep(self.match.next_leg_at, self.match)
        play(self.match, *WOLF_WINS[:2], now=self.match.games.last().started_at)
        return self

    def one_has_stopped(self):
        """Ann has. Bob is the last who has not."""
        self.match = new_table(self.ann, self.bob, deal=SCRIPTED | {"colours": "rb"})
        send(self.match, self.ann, STOP)
        return self

    def booked(self):
        self.match = booked(self.ann, self.bob)
        return self

    def proposed(self, leg=1):
        self.proposal = proposals.propose(self.match.pk, self.ann.pk, leg, AT + DAY, "", NOW)
        return self

    def leg_two_booked(self):
        agree(self.match, AT + DAY, leg=2)
        return self

    def leg_one_played(self):
        bookings.start(self.match, AT, self.ann, self.bob)
        play_leg(self.match, self.ann, AT)
        return self

    def ann_waits(self, at=AT):
        sweep(at)
        come(self.match, at, self.ann)
        return self

    def bob_missed_it(self):
        self.ann_waits()
        sweep(AT + GRACE, self.match)
        return self

    def appealed(self):
        appeals.appeal(self.match.pk, self.bob, "No bus", AT + HOUR)
        return self

    def event(self, players=4, **settings):
        """In a Swiss of four, Ann meets Cat. In a knockout or round robin, Dee."""
        self.hall = Hall(self.olive, 0, **settings)
        self.pk = self.hall.pk
        for member in self.four[:players]:
            self.hall.enter(member)
        return self

    def teams(self, **settings):
        """On one board, Ann and her reserve Bob meet Cat. Dee is their captain."""
        self.hall = TeamHall(self.olive, "", 1, format="double-round-robin", **settings)
        self.pk, self.hall.members = self.hall.pk, {each.name: each for each in self.four}
        self.rams = self.hall.save("Rams", "Ann", "Bob", captain=self.dee)
        self.hall.save("Ewes", "Cat")
        return self

    def weekly(self):
        times = {number: timetable.Times(AT + 7 * DAY * number) for number in (1, 2)}
        timetable.lay_out(self.pk, times, self.olive, NOW)
        return self

    def season_played(self):
        groups = dict(zip(self.four, (1, 1, 2, 2), strict=True))
        for each in split(self.pk, Pyramid(name="Old"), groups, self.olive, NOW).divisions:
            self.hall.pk = each.pk
            self.hall.start()
            self.hall.score(self.hall.tables()[0], "2-0")
        return self

    def drafted(self):
        drafts.preview(self.pk, self.olive)
        self.stamp = Draft.objects.get().stamp
        return self

    def checked_in(self, *names):
        for name in names:
            self.hall.do(entries.check_in, name, True)
        return self

    def opened(self):
        self.hall.start()
        return self

    def started(self):
        self.opened()
        self.match = self.table.match
        return self

    @property
    def table(self):
        """Ann's latest."""
        return Table.objects.filter(match__participants__member=self.ann).latest("pk")

    @property
    def first_table(self):
        return self.hall.table_of("Ann", 1)

    def verdict(self, text):
        return verdict_for(self.table.match, text)

    def scored(self, text):
        self.hall.score(self.table, text)
        return self

    def won_by(self, *names):
        for name in names:
            self.hall.wins(name)
        return self

    def reported(self, text="2-0"):
        results.report(self.table.pk, self.verdict(text), self.ann, NOW)
        return self

    def moved(self):
        play(self.match, *WOLF_WINS[:2])
        return self

    def adjourned(self):
        adjourning.adjourn(self.table.pk, legs("1-1"), self.table.stamp, self.olive, NOW)
        return self

    def dee_left(self):
        entries.leave(self.pk, self.dee, self.dee, NOW)
        return self

    def dee_struck_out(self):
        strike_out(self.pk, self.dee, True, self.olive, NOW)
        return self

    def laid_out(self):
        timetable.lay_out(self.pk, {1: timetable.Times(AT)}, self.olive, NOW)
        return self

    def timed(self):
        agree(self.match, AT)
        return self

    def paused(self):
        control.pause(self.pk, self.olive, NOW)
        return self

    def imported(self):
        lines = [f"001    {n}      {name:<33}" for n, name in ((1, "Ann"), (2, "Bob"))]
        self.pk = import_trf(read_trf("\n".join(lines).encode()), "old", self.olive, NOW).pk
        return self

    def edited(self, **changes):
        tournament = self.hall.tournament
        vars(tournament).update(changes)
        return tournament
