"""The steps and checks of `test_any_order.py` in a team event, with those that only teams have."""

from collections import Counter
from functools import partial

import pytest
from django.db.models import Q
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, run_state_machine_as_test

from tests.site.test_any_order import Club, has_rounds, pick, picks, step
from tests.support.club import new_member
from tests.support.events import TeamHall
from tournaments.actions.encounters import call_up
from tournaments.actions.line_ups import give_line_up
from tournaments.actions.teams import Squad, save_team, withdraw_team
from tournaments.models import Board, Encounter, Team
from tournaments.queries.teams import squad_of


class TeamClub(Club):
    # Nobody enters or checks in by themselves.
    join = check_in = strike_out = record_a_friendly = answer_a_friendly = None

    @initialize(entered=st.integers(3, 4), is_started=st.booleans())
    def announce(self, entered, is_started):
        self.hall = TeamHall(self.organisers[0], "ABCD"[:entered], **self.event)
        self.pk = self.hall.pk
        if is_started:
            self.hall.start()

    def teams(self):
        return Team.objects.order_by("pk")

    @step(team=picks, who=picks, dropped=picks)
    def change_squad(self, team, who, dropped):
        team, new = pick(self.teams(), team), pick(self.members(), who)
        kept = [each.member for at, each in enumerate(squad_of(team)) if at != dropped]
        captain = new if new.login else None
        save_team(
            self.pk, team.pk, Squad(team.name, [new, *kept], captain), self.organisers[0], self.now
        )

    @step(team=picks, first=picks, second=picks)
    def line_up(self, team, first, second):
        team = pick(self.teams(), team)
        players = [pick([*(each.pk for each in squad_of(team)), None], n) for n in (first, second)]
        give_line_up(team.pk, players, team.captain or self.organisers[0], self.now)

    @has_rounds
    @step(board=picks, is_first=st.booleans())
    def call_up(self, board, is_first):
        board = pick(Board.objects.order_by("-pk"), board % 4)
        team = board.encounter.first if is_first else board.encounter.second
        seated = {pk for row in board.encounter.boards.values_list("first", "second") for pk in row}
        reserve = pick((each for each in squad_of(team) if each.pk not in seated), 0)
        call_up(board.encounter_id, team.pk, board.number, reserve.pk, self.organisers[0], self.now)

    @step(team=picks)
    def withdraw_team(self, team):
        team = pick(self.teams(), team)
        withdraw_team(self.pk, team.pk, not team.is_withdrawn, self.organisers[0], self.now)

    @invariant()
    def the_entry_limit_holds(self):
        self.steps += 1
        assert not self.hall.tournament.entries.filter(squad=None).exists()

    @invariant()
    def each_full_board_is_one_table_of_the_right_teams(self):
        expected = []
        for board in Board.objects.select_related("encounter", "first", "second"):
            encounter = board.encounter
            for entry, team in ((board.first, encounter.first), (board.second, encounter.second)):
                assert entry is None or entry.squad == team
            if board.first and board.second:
                seats = [board.first.member, board.second.member][:: 1 if board.number % 2 else -1]
                expected.append((encounter.round_id, " – ".join(map(str, seats))))
        assert sorted((each.round_id, str(each.match)) for each in self.tables()) == sorted(
            expected
        )
        seats = self.tables().values_list("round", "match__participants__member")
        assert len(seats) == len(set(seats))

    @invariant()
    def the_table_equals_a_recomputation(self):
        points, board_points, by_member = Counter(), Counter(), self._points_by_hand()
        for entry in self.hall.tournament.entries.all():
            board_points[entry.team] += by_member[entry.member_id]
        for encounter in Encounter.objects.all():
            if encounter.rest == "bye":
                points[encounter.first.name] += 1
                board_points[encounter.first.name] += 1
            elif encounter.second and (scores := self._score(encounter)):
                for team, own in zip((encounter.first, encounter.second), scores, strict=True):
                    points[team.name] += 2 * (own > sum(scores) / 2) + (0 < own == sum(scores) / 2)
        table = self.hall.table()
        assert +Counter({name: own for name, _rank, own, _boards in table}) == +points
        assert +Counter({name: own for name, _rank, _points, own in table}) == +board_points
        ranks = {each.name: each.final_rank for each in self.teams() if each.final_rank}
        is_finished = self.hall.tournament.status == "finished"
        assert ranks.items() <= ({row[:2] for row in table} if is_finished else set())

    def _score(self, encounter):
        """None until it is over."""
        scores = [0, 0]
        for board in encounter.boards.all():
            if not (board.first and board.second):
                scores = [scores[0] + bool(board.first), scores[1] + bool(board.second)]
                continue
            seated = Q(round=encounter.round, match__participants__member=board.first.member)
            match = self.tables().get(seated).match
            if match.is_playing:
                return None
            pair = sorted(
                match.participants.all(), key=lambda each: each.member != board.first.member
            )
            for at, (own, other) in enumerate((pair, pair[::-1]) if match.status != "void" else ()):
                lead = 1 if other.forfeited else own.game_points - other.game_points
                scores[at] += 0 if own.forfeited else (lead > 0) + (lead == 0) / 2
        return scores


@pytest.mark.slow
def test_whatever_the_order(organiser):
    for name in ("Ann", "Bob", "Cat"):
        new_member(name)
    done = Counter()
    few = settings(max_examples=4, stateful_step_count=30, suppress_health_check=list(HealthCheck))
    wanted = {"change_squad", "line_up", "call_up", "withdraw_team", "correct", "pair"}
    for number, event in enumerate([{"rounds_planned": 2}, {"format": "round-robin"}] * 5):
        machine = seed(number)(partial(TeamClub, [organiser], event, done))
        run_state_machine_as_test(machine, settings=few)
        # One seed may have a step refused every time.
        if number and wanted <= set(done):
            break
    assert wanted <= set(done)
