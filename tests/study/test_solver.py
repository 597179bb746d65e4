import json
from random import Random

import pytest
from django.core.management import CommandError

from benchmarks.bots import recursive_solver
from games.play.actions.deadlines import sweep
from games.rules.catalogue import rules_for
from games.rules.records import replay, write_record
from games.rules.shepherds_and_wolf.board import DARK_SQUARES, SHEPHERDS, WOLF, Position
from games.rules.shepherds_and_wolf.drawn_starts import can_arise, can_be_won_blind
from games.rules.shepherds_and_wolf.notation import read_position
from games.rules.shepherds_and_wolf.solver import value_of, winning_moves
from tests.support.club import GAME, current_game, new_match, play
from tests.support.commands import as_json
from tests.support.paths import reference


def test_the_reference_positions():
    for line in reference("shepherds-and-wolf/solved.jsonl").read_text().splitlines():
        case = json.loads(line)
        asked = ("analyse", case.pop("position"), "--variant", case.pop("variant"))
        assert as_json(*asked) == case


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.slow
def test_late_positions_agree_with_plain_recursion(stride):
    chance, score = Random(stride), recursive_solver(stride)
    for _ in range(500):
        shepherds = tuple(sorted(chance.sample(DARK_SQUARES[14:], 4)))
        wolf = chance.choice([each for each in DARK_SQUARES[4:] if each not in shepherds])
        for side in (SHEPHERDS, WOLF):
            value = value_of(Position(frozenset(shepherds), wolf, side, stride))
            assert value.worth_to(SHEPHERDS) == score(shepherds, wolf, side)


def test_the_shepherds_win_from_every_start():
    for wolf in DARK_SQUARES[4:]:
        plies = [value_of(Position(wolf=wolf, to_move=SHEPHERDS, stride=n)) for n in (2, 1)]
        assert plies == [(SHEPHERDS, 19 if wolf // 8 % 2 else 15), (SHEPHERDS, 43)]


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["a1,c1,e1 c7 s"], "four shepherds, not 3"),
        (["a1,c1,e1,g1 c1 s"], "Two pieces stand on c1"),
        (["a1,c1,e1,g2 c7 s"], "g2 is a light square"),
        (["a3,c3,e3,g3 c1 w"], "won when it landed"),
        (["a1,c1,e1,g1 c7 x"], "s or w"),
        ([""], "is not a position"),
        (["a1,c1,e1,g1 c7 s", "--variant", "big"], "no variant 'big'"),
    ],
)
def test_a_bad_position_is_told_its_fault(arguments, fault):
    with pytest.raises(CommandError, match=fault):
        as_json("analyse", *arguments)


def test_the_usual_start_can_be_won_by_heart_and_a_walled_in_wolf_cannot_arise():
    assert can_be_won_blind(read_position("a1,c1,e1,g1 c7 s", 2))
    assert not can_arise(read_position("a1,c1,b6,d6 c7 s", 2))


@pytest.mark.parametrize("variant", ["standard", "one-step"])
def test_a_drawn_start_is_won_but_only_with_care(variant):
    rules, chance = rules_for(GAME), Random(4)
    setups = [rules.deal(variant, 2, ("drawn-start",), chance) for _ in range(12)]
    assert len({each.deal["start"] for each in setups}) > 9
    for setup in setups:
        position = rules.start(setup).position
        assert 1 <= len(winning_moves(position)) <= 2 < len(position.moves) - 2
        assert not can_be_won_blind(position)
        assert replay(write_record(rules, setup, [])).setup.deal == setup.deal


def test_both_legs_begin_from_the_one_drawn_start(ann, bob):
    match = new_match(ann, bob, options=["drawn-start"])
    while not match.next_leg_at:
        game = current_game(match)
        play(match, match.rules.legal_moves(game.state(), game.turn)[0])
    sweep(match.next_leg_at)
    first, second = match.games.all()
    assert first.deal == second.deal != {}
