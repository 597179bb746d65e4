"""Members and organisers act in any order, and what must always hold is checked after each step.

A new action that changes entries, results or members needs a rule here.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.notices.models import Notice
from games.play.actions import casual
from games.play.models import CasualResult, Match
from games.players.actions.roster import add_member
from games.players.models import Member
from games.ratings.models import Rating
from games.rules.elo import Elo, Strength
from games.rules.errors import Refused
from games.rules.verdicts import read_verdict
from sheepclub.membership import merging, standing
from tests.support.club import GAME, new_member
from tests.support.events import Hall
from tests.support.notices import dead_links
from tests.support.tables import WOOLY_BULLY
from tournaments.actions import adjourning, control, corrections, entries, nights, results, rounds
from tournaments.actions.striking_out import strike_out
from tournaments.formats.catalogue import FORMATS
from tournaments.forms.desk import verdict_for
from tournaments.models import Bye, Entry, Report, Table
from tournaments.queries.history import History

EVENTS = [
    {"entry_limit": 4, "needs_check_in": True, "rounds_planned": 2},
    {"entry_limit": 5, "rounds_planned": 3},
    {"entry_limit": 4, "format": "round-robin"},
    {"entry_limit": 4, "format": "knockout", "third_place": True},
    {"entry_limit": 6, "format": "keizer", "needs_check_in": True},
    {"entry_limit": 6, "format": "drop-in", "pairs_itself": True, "round_length": timedelta()},
    {"entry_limit": 6, "format": "double-round-robin"},
    {"entry_limit": 4, "game": WOOLY_BULLY, "table_size": 4, "rounds_planned": 2},
]
RESULTS = {
    2: ["2-0", "0-2", "1-1"],
    3: ["9 5 1", "1 9 9", "5 1 9"],
    4: ["9 5 3 1", "1 9 9 3", "3 1 5 9"],
}
SCORES_OF_TWO = ["9 1", "1 9", "5 5"]
# Any number picks one of whatever there is to pick from.
picks = st.integers(0, 11)


def pick(choices, number):
    if not (choices := list(choices)):
        raise Refused("There is nothing to do it to.")
    return choices[number % len(choices)]


def step(**arguments):
    """A rule that may be refused, which must then change nothing that an invariant sees."""

    def decorate(act):
        def attempt(self, **chosen):
            self.now += timedelta(minutes=1)
            with suppress(Refused):
                act(self, **chosen)
                self.done[act.__name__] += 1

        attempt.__name__ = act.__name__
        return rule(**arguments)(attempt)

    return decorate


in_play = precondition(lambda club: club.tables(match__status="playing").exists())
is_reported = precondition(lambda _club: Report.objects.exists())
has_rounds = precondition(lambda club: club.tables().exists())
is_late = precondition(lambda club: club.steps > 12)


class Club(RuleBasedStateMachine):
    def __init__(self, organisers, event, done):
        super().__init__()
        self.event = event
        self.organisers, self.done, self.now = organisers, done, timezone.now()
        self.steps, self.disputed, self.opened = 0, set(), set()
        self.start_again = transaction.savepoint()
        cache.clear()

    def teardown(self):
        transaction.savepoint_rollback(self.start_again)

    @initialize(entered=st.integers(3, 6), is_started=st.booleans())
    def announce(self, entered, is_started):
        self.hall = Hall(self.organisers[0], 0, **self.event)
        self.pk = self.hall.pk
        for member in self.members()[:entered]:
            self.hall.enter(member)
        for member in self.members()[1:entered]:
            entries.check_in(self.pk, member, True, member, self.now)
        if is_started:
            self.hall.start()

    def members(self):
        return list(Member.objects.active().filter(is_organiser=False).order_by("pk"))

    def tables(self, **filters):
        return Table.objects.filter(round__tournament=self.pk, **filters).order_by("pk")

    def verdict(self, table, number, *more):
        match = table.match
        usual = SCORES_OF_TWO if (match.players, match.legs) == (2, 1) else RESULTS[match.players]
        return verdict_for(match, pick([*usual, *more], number))

    def asker(self, member, number):
        return pick([member, *self.organisers] if member.login else self.organisers, number)

    @step(who=picks, by=picks)
    def join(self, who, by):
        member = pick(self.members(), who)
        entries.join(self.pk, member, self.asker(member, by), self.now)

    @precondition(lambda club: club.hall.tournament.is_checking_in(club.tables().exists()))
    @step(who=picks, is_here=st.booleans())
    def check_in(self, who, is_here):
        member = pick(self.members(), who)
        entries.check_in(self.pk, member, is_here, member, self.now)

    @step(who=picks, by=picks)
    def withdraw(self, who, by):
        member = pick(self.members(), who)
        entries.leave(self.pk, member, self.asker(member, by), self.now)

    @precondition(lambda club: not club.hall.tournament.rounds.filter(ended_at=None).exists())
    @step(by=picks)
    def pair(self, by):
        number = self.hall.tournament.rounds.count() + 1
        rounds.start_round(self.pk, number, pick(self.organisers, by), self.now)

    @precondition(lambda club: not club.hall.tournament.system.has_rounds)
    @step(one=picks, other=picks)
    def seat_by_hand(self, one, other):
        players = [pick(self.members(), number) for number in (one, other)]
        nights.seat_by_hand(self.pk, players, self.organisers[0], self.now)

    @in_play
    @step(table=picks, who=picks, result=picks)
    def report(self, table, who, result):
        table = pick(self.tables(match__status="playing"), table)
        by = pick(results.names_at(table), who)
        results.report(table.pk, self.verdict(table, result), by, self.now)

    @is_reported
    @step(report=picks, who=picks)
    def dispute(self, report, who):
        table = pick(Report.objects.order_by("pk"), report).table
        results.dispute(table.pk, pick(results.names_at(table), who), self.now)

    @is_reported
    @step(report=picks, who=picks)
    def confirm(self, report, who):
        sent = pick(Report.objects.order_by("pk"), report)
        by = pick(results.names_at(sent.table), who)
        results.report(sent.table_id, sent.verdict, by, self.now)

    @in_play
    @step(result=picks, by=picks)
    def enter_the_rest(self, result, by):
        for number, table in enumerate(self.tables(match__status="playing")):
            self._rule(table, self.verdict(table, result + number), by)

    @has_rounds
    @step(table=picks, result=picks, by=picks)
    def correct(self, table, result, by):
        table = pick(self.tables(), table)
        forfeits = ["+-", "--"] if table.match.legs == 2 else []
        self._rule(table, self.verdict(table, result, "void", *forfeits), by)

    def _rule(self, table, verdict, by):
        results.set_result(table.pk, verdict, table.stamp, pick(self.organisers, by), self.now)
        self.disputed.discard(table.match_id)

    @has_rounds
    @step(table=picks, result=picks)
    def correct_ratings(self, table, result):
        table = pick(self.tables(match__status="finished"), table)
        verdict = self.verdict(table, result, "void")
        corrections.correct_ratings(table.pk, verdict, table.stamp, self.organisers[0], self.now)

    @in_play
    @step(table=picks, result=picks)
    def adjourn(self, table, result):
        table = pick(self.tables(match__status="playing"), table)
        verdict = None if table.match.provisional else self.verdict(table, result)
        adjourning.adjourn(table.pk, verdict, table.stamp, self.organisers[0], self.now)

    @precondition(lambda club: club.hall.tournament.is_round_robin and club.tables().exists())
    @step(who=picks)
    def strike_out(self, who):
        entry = pick(self.hall.tournament.entries.exclude(number=None), who)
        entries.leave(self.pk, entry.member, self.organisers[0], self.now)
        strike_out(self.pk, entry.member, not entry.is_struck_out, self.organisers[0], self.now)

    @has_rounds
    @step(by=picks)
    def undo(self, by):
        latest = self.hall.tournament.rounds.last()
        reports = dict(Report.objects.filter(table__round=latest).values_list("pk", "table__match"))
        rounds.undo_round(self.pk, latest.pk, pick(self.organisers, by), self.now, reports)
        self.disputed -= set(reports.values())

    @is_late
    @step(by=picks)
    def cancel(self, by):
        control.cancel(self.pk, pick(self.organisers, by), self.now)
        self.disputed.clear()

    @step(who=picks, other=picks, result=picks)
    def record_a_friendly(self, who, other, result):
        by = pick((each for each in self.members() if each.login), who)
        opponent = pick((each for each in self.members() if each != by), other)
        verdict = read_verdict(pick(RESULTS[2], result), 2, 2)
        casual.record(CasualResult(game=GAME), by, [opponent], verdict, self.now, self.now)

    @precondition(lambda _club: CasualResult.objects.exists())
    @step(result=picks, by=picks, is_right=st.booleans())
    def answer_a_friendly(self, result, by, is_right):
        waiting = pick(CasualResult.objects.all(), result)
        answer = casual.confirm if is_right else casual.reject
        answer(waiting.pk, self.asker(waiting.members[1], by), self.now)

    @step(kept=picks, duplicate=picks)
    def merge(self, kept, duplicate):
        waiting = CasualResult.objects.count()
        members = self.members()
        merging.merge(pick(members, kept), pick(members, duplicate), self.organisers[0], self.now)
        assert CasualResult.objects.count() == waiting

    @is_late
    @step(who=picks)
    def leave_the_club(self, who):
        member = pick(self.members(), who)
        name = member.name
        standing.anonymise(member, member, self.now)
        said = [*map(str, Notice.objects.all()), *(text for _by, text in self.hall.log())]
        assert not [text for text in said if re.search(rf"\b{name}\b", text)]

    @invariant()
    def the_entry_limit_holds(self):
        self.steps += 1
        tournament = self.hall.tournament
        assert tournament.entries.filter(status="playing").count() <= tournament.entry_limit

    @invariant()
    def nobody_is_at_two_tables(self):
        seated = self.tables(match__status="playing", match__provisional__isnull=True)
        members = list(seated.values_list("match__participants__member", flat=True))
        assert len(members) == len(set(members)) or self.hall.tournament.system.has_rounds

    @invariant()
    def only_an_organiser_settles_a_dispute(self):
        open_now = Report.objects.exclude(disputed_by=None).filter(table__match__status="playing")
        matches = set(open_now.values_list("table__match", flat=True))
        # A correction in a knockout takes away the tables that followed from it.
        still_seated = set(self.tables().values_list("match", flat=True))
        assert self.disputed & still_seated <= matches
        self.disputed = matches

    @invariant()
    def ratings_equal_a_recomputation(self):
        strengths, elo = {}, Elo()
        rated = Match.objects.exclude(status="playing").filter(rated=True)
        for match in rated.order_by("ended_at", "rated_result"):
            verdict = match.rated_verdict or match.verdict
            if verdict and verdict.placings and not verdict.absent:
                keys = [(match.game, each.member_id) for each in match.participants.all()]
                before = [strengths.get(key, Strength(1500)) for key in keys]
                after = elo.rate(before, [p.game_points for p in verdict.placings], match.legs)
                strengths |= zip(keys, after, strict=True)
        stored = Rating.objects.exclude(results=0).values_list("ladder__game", "member", "value")
        assert {(game, member): value for game, member, value in stored} == pytest.approx(
            {key: each.rating for key, each in strengths.items()}
        )

    @invariant()
    def standings_equal_a_recomputation(self):
        tournament = self.hall.tournament
        rows = History(tournament).standings()
        is_finished = tournament.status == "finished"
        assert [row.entry.final_rank for row in rows] == [
            row.standing.rank if is_finished and row.standing.is_placed else None for row in rows
        ]
        if tournament.game == GAME and not tournament.is_knockout:
            points = {row.entry.member_id: row.standing.card.points for row in rows}
            assert +Counter(points) == +self._points_by_hand()

    def _points_by_hand(self):
        points = Counter()
        struck_out = Entry.objects.filter(is_struck_out=True).values("member")
        decided = self.tables(match__status__in=("finished", "forfeited"))
        for table in decided.exclude(match__participants__member__in=struck_out):
            for own, other in (pair := list(table.match.participants.all()), pair[::-1]):
                lead = 1 if other.forfeited else own.game_points - other.game_points
                points[own.member_id] += 0 if own.forfeited else (lead > 0) + (lead == 0) / 2
        for member, share in Bye.objects.values_list("entry__member", "share"):
            points[member] += share
        return points

    @invariant()
    def every_notice_leads_to_a_page_that_its_reader_can_open(self):
        # Pages are slow, so one is opened again only when something has been taken away.
        there = (self.tables().count(), Member.objects.count(), self.hall.tournament.status)
        notices = Notice.objects.select_related("member")
        unopened = {(each.path, each.member.is_organiser, there): each for each in notices}
        assert not dead_links(each for key, each in unopened.items() if key not in self.opened)
        self.opened |= set(unopened)


def test_it_plays_every_format():
    assert {each.get("format", "swiss") for each in EVENTS} == set(FORMATS)


@pytest.mark.slow
def test_whatever_the_order(organiser):
    second = new_member("Pat")
    second.is_organiser = True
    second.save()
    for name in ("Ann", "Bob", "Cat", "Dee", "Eve", "Fay", "Gus"):
        new_member(name)
    add_member("Walter", organiser, timezone.now())
    done = Counter()
    few = settings(max_examples=3, stateful_step_count=25, suppress_health_check=list(HealthCheck))
    for event in EVENTS:
        run_state_machine_as_test(partial(Club, [organiser, second], event, done), settings=few)
    steps = {name for name, each in vars(Club).items() if hasattr(each, "hypothesis_stateful_rule")}
    # Nearly every kind of step was taken, and not refused.
    assert len(steps - set(done)) <= 3, steps - set(done)
