from datetime import date, timedelta
from random import Random

import pytest

from games.rules.catalogue import rules_for
from games.rules.contract import Action
from games.rules.shepherds_and_wolf.solver import value_of, winning_moves
from games.study import actions, puzzles
from games.study.analysis import position_from
from games.study.lessons import LESSONS
from games.study.models import Puzzle
from games.study.queries import accuracy_by_role
from tests.support.club import new_match, play, play_leg

THROWN = ["@e5", "a1-b2", "e5-g3", "b2-a3", "g3-e5", "c1-b2", "e5-g3", "e1-d2", "g3-e1"]
# Only a1-b2 would have barred the way.
MISSED = ["@c5", "c1-d2", "c5-a3", "e1-f2", "a3-c1"]


@pytest.fixture
def finished(ann, bob):
    match = new_match(ann, bob)
    play(match, *THROWN)
    play_leg(match, ann)
    return match


def verdict(client, position):
    return client.get("/analysis/verdict/", {"position": position})


def test_a_review_finds_the_move_that_threw_the_win_away(client, finished):
    context = client.get(f"/matches/{finished.pk}/legs/1/review/").context
    [(number, who, played, better)] = context["slips"]
    winners = [step["winner"] for step in context["study"]["steps"]]
    assert winners == ["shepherds"] * number + ["wolf"] * (len(THROWN) + 1 - number)
    assert (who.name, played) == ("Ann", THROWN[number - 1])
    line = context["study"]["lines"][number]
    assert line[0]["move"] == better
    assert position_from(line[-1]["position"], "standard").winner() == 1


def test_accuracy_is_counted_once_by_role(finished, bob):
    for _ in range(2):
        actions.sweep()
    by_role = {row["role"]: (row["percent"], row["moves"]) for row in accuracy_by_role(bob)}
    assert by_role["Shepherds"] == (0, 1)
    assert by_role["Wolf"][1] >= 1


def test_nothing_is_served_until_the_match_is_over(client, ann, bob):
    match = new_match(ann, bob, rated=False, pace="untimed")
    play(match, *THROWN[:4])
    on_the_board = "a3,c1,e1,g1 g3 w"
    assert "winner" not in verdict(client, on_the_board).text
    assert (
        client.get("/puzzles/answer/", {"position": on_the_board, "move": "g3-e5"}).status_code
        == 403
    )
    for nearby in ("a3,c1,e1,g1 e5 s", "b2,c1,e1,g1 g3 s"):
        assert "winner" not in verdict(client, nearby).text
    assert "winner" in verdict(client, "a1,c1,e1,g1 c7 s").text
    play(match, *THROWN[4:])
    assert client.get(f"/matches/{match.pk}/legs/1/review/").status_code == 403


def test_nothing_is_served_to_a_member_in_a_live_rated_game(client, finished, ann, cat):
    new_match(ann, cat, game="wooly-bully")
    client.force_login(ann)
    review = f"/matches/{finished.pk}/legs/1/review/"
    for path in ("/analysis/", "/analysis/verdict/", "/puzzles/", "/puzzles/answer/", review):
        assert client.get(path).status_code == 403, path


def test_a_mistyped_position_is_kept_and_explained(client, organiser):
    page = client.get("/analysis/", {"position": "a1,c1,e1,<b> c7 s"})
    assert page.status_code == 400
    assert "is not a square" in page.text
    assert 'value="a1,c1,e1,&lt;b&gt; c7 s"' in page.text


def test_a_missed_only_move_becomes_a_puzzle_and_then_a_days(ann, bob):
    match = new_match(ann, bob)
    play(match, *MISSED)
    play_leg(match, ann)
    actions.sweep()
    found = Puzzle.objects.exclude(game=None).last()
    days = [actions.puzzle_of(date(2026, 3, 1) + timedelta(days=n % 4)).position for n in range(8)]
    assert days[:4] == days[4:]
    assert len(set(days)) == 4
    assert found.position in days


@pytest.mark.parametrize("stride", [1, 2])
def test_a_puzzle_has_one_answer_and_every_other_is_refuted(stride):
    drawn = [puzzles.draw_puzzle(stride, Random(seed)) for seed in range(15)]
    assert {each.to_move for each in drawn} == {1, 2}
    for position in drawn:
        answers = {move: puzzles.answer(position, move) for move in position.moves}
        assert [move for move in answers if answers[move]["is_right"]] == winning_moves(position)
        for answer in answers.values():
            end = position_from(
                answer["steps"][-1]["position"], ["one-step", "standard"][stride - 1]
            )
            assert (value_of(end).winner == position.to_move) == answer["is_right"]


@pytest.mark.parametrize("game", LESSONS)
def test_every_step_of_a_lesson_can_be_done_and_most_can_be_got_wrong(game):
    rules, outcomes = rules_for(game), []
    for step in LESSONS[game]:
        moves = rules.legal_moves(step.state, step.seat)
        outcomes.append(
            {step.is_done(rules.apply(step.state, Action(step.seat, m))) for m in moves}
        )
    assert all(True in each for each in outcomes)
    assert sum(False in each for each in outcomes) >= len(outcomes) - 2


def test_a_drawn_start_cannot_be_looked_up_by_its_players(client, ann, bob):
    start = new_match(ann, bob, rated=False, options=["drawn-start"]).games.get().deal["start"]
    client.force_login(ann)
    for position in (start, "a1,c1,e1,g1 c7 s"):
        assert "winner" not in verdict(client, position).text
