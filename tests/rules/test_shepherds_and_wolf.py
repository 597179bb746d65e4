import json
from collections import Counter

import pytest

from games.rules.contract import Action, Setup
from games.rules.errors import IllegalMove, Malformed
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from tests.support.paths import reference

RULES = ShepherdsAndWolf()
SHEPHERDS, WOLF = 1, 2


def at(position=None, variant="standard"):
    return RULES.start(Setup(variant, 2, deal={"start": position} if position else {}))


def legal(state):
    return sorted(RULES.legal_moves(state, RULES.turn(state)))


def winner(state):
    return 1 + [seat.rank for seat in RULES.outcome(state).seats].index(1)


def sequence_counts(state, depth):
    counts, layer = [], Counter([state])
    for _ in range(depth):
        following = Counter()
        for state, ways in layer.items():
            seat = RULES.turn(state)
            for move in RULES.legal_moves(state, seat) if seat else ():
                following[RULES.apply(state, Action(seat, move))] += ways
        layer = following
        counts.append(layer.total())
    return counts


def test_move_counts_match_the_reference():
    lines = reference("shepherds-and-wolf/move-counts.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        expected = list(case["sequences_of_length"].values())
        assert sequence_counts(at(case["position"], case["variant"]), len(expected)) == expected


def test_move_counts_from_the_usual_start():
    assert sequence_counts(at("a1,c1,e1,g1 c7 s"), 5) == [7, 14, 86, 247, 1393]


def test_the_wolf_is_placed_first_and_then_the_shepherds_move():
    assert RULES.turn(at()) == WOLF
    assert len(legal(at())) == 28
    assert RULES.turn(RULES.apply(at(), Action(WOLF, "@c7"))) == SHEPHERDS


@pytest.mark.parametrize(("variant", "ranks"), [("standard", "357"), ("one-step", "2345678")])
def test_the_placement_view_shows_which_squares_reach_the_fold(variant, ranks):
    squares = RULES.view(at(variant=variant), WOLF)["reaches_fold"]
    assert Counter(square[1] for square in squares) == dict.fromkeys(ranks, 4)


def test_the_wolf_runs_two_squares_either_way_and_needs_both_vacant():
    assert legal(at("a1,c1,f4,g7 e5 w")) == ["e5-c3", "e5-c7"]


def test_the_one_step_wolf():
    assert legal(at("a1,c1,f4,g7 e5 w", "one-step")) == ["e5-d4", "e5-d6", "e5-f6"]


def test_the_wolf_wins_in_the_fold():
    assert winner(RULES.apply(at("a1,b2,e1,g1 e3 w"), Action(WOLF, "e3-c1"))) == WOLF


def test_the_shepherds_win_by_trapping_the_wolf():
    assert winner(RULES.apply(at("c1,g1,a5,d4 c7 s"), Action(SHEPHERDS, "d4-e5"))) == SHEPHERDS


def test_shepherds_without_a_move_lose():
    assert winner(at("b8,d8,f8,h8 d4 s")) == WOLF


@pytest.mark.parametrize(
    ("position", "seat", "move", "reason"),
    [
        (None, WOLF, "@a1", "a1 is occupied"),
        (None, WOLF, "@a2", "a2 is a light square"),
        (None, WOLF, "c7-e5", "must be put on the board first"),
        (None, SHEPHERDS, "a1-b2", "not your turn"),
        ("a1,c1,e1,d4 e5 w", WOLF, "@c7", "already on the board"),
        ("a1,c1,e1,d4 e5 w", WOLF, "e5-c3", "d4 is occupied, and nothing jumps"),
        ("a1,c1,e1,d4 e5 w", WOLF, "e5-f6", "exactly two squares"),
        ("a1,c1,e1,d4 e5 w", WOLF, "d4-c5", "wolf is on e5"),
        ("a1,c1,e1,d4 e5 s", SHEPHERDS, "d4-c3", "diagonally forward"),
        ("a1,c1,e1,d4 e5 s", SHEPHERDS, "d4-e5", "e5 is occupied"),
        ("a1,c1,e1,d4 e5 s", SHEPHERDS, "e5-f6", "no shepherd on e5"),
        ("a1,c1,e1,h4 e5 s", SHEPHERDS, "h4-a6", "diagonally forward"),
    ],
)
def test_an_illegal_move_says_why(position, seat, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        RULES.apply(at(position), Action(seat, move))


@pytest.mark.parametrize(
    ("position", "fault"),
    [
        ("a1,c1,e1 c7 s", "four shepherds, not 3"),
        ("a1,c1,e1,g1 a1 s", "Two pieces stand on a1"),
        ("a1,c1,e1,g1 c8 s", "light square"),
        ("a1,c1,e1,g1 z9 s", "not a square"),
        ("a1,c1,e1,g1 c7 x", "s or w"),
        ("a1,c1,e1,g1", "not a position"),
        ("b2,c1,e1,g1 a1 w", "won when it landed"),
    ],
)
def test_a_bad_position_names_its_fault(position, fault):
    with pytest.raises(Malformed, match=fault):
        at(position)
