import pytest

from games.rules.errors import IllegalMove
from games.rules.wooly_bully.scoring import tally
from tests.rules.wooly_bully.games import DUD, game, lay, reveal, then

WOLF, HUNTER = "WOLF/kkkk", "HUNTER/kkkk"
# Two red sheep, enclosed, with forest on the tile to their west.
BY_THE_WOOD = "FrFF VVVr"


def red_score(state):
    return tally(state, 1).sheep


def test_a_wolf_is_laid_out_of_turn_draws_and_uses_no_turn():
    state = lay(game("FFFF", DUD, WOLF), 2, "WOLF", 1, 0)
    assert (state.turn, len(state.hands[1])) == (1, 1)
    assert lay(game("FFFF", WOLF, DUD), 1, "WOLF", 1, 0).turn == 1


def test_a_wolf_must_match_forest():
    with pytest.raises(IllegalMove, match="west edge is forest, but its neighbour is village"):
        lay(game("VVVV", DUD, WOLF), 2, "WOLF", 1, 0)


def test_a_field_that_touches_a_wolfs_forest_counts_for_nothing():
    start = game(BY_THE_WOOD, DUD, WOLF)
    assert (red_score(start), red_score(lay(start, 2, "WOLF", -1, 0))) == (2, 0)


def test_a_forest_on_the_opposite_quarter_does_not_touch():
    assert red_score(lay(game("brbF VVVr", DUD, WOLF), 2, "WOLF", -1, 0)) == 2


def test_a_hunter_keeps_wolves_out_of_its_forest_only():
    state = lay(game("bFbF", HUNTER, WOLF), 1, "HUNTER", 1, 0)
    with pytest.raises(IllegalMove, match="hunter guards"):
        lay(state, 2, "WOLF", 2, 0)
    assert lay(state, 2, "WOLF", -1, 0).table.faces[-1, 0] == "WOLF"


def test_a_hunter_cannot_be_laid_beside_a_live_wolf():
    with pytest.raises(IllegalMove, match="live wolf"):
        lay(game("WOLF", HUNTER, DUD), 1, "HUNTER", 1, 0)


def test_a_hunter_on_a_wolf_kills_it_draws_and_then_guards():
    state = lay(game(f"FFFF WOLF {BY_THE_WOOD}", WOLF, HUNTER), 2, "HUNTER", 1, 0)
    assert (red_score(state), len(state.hands[1]), state.turn) == (2, 2, 1)
    with pytest.raises(IllegalMove, match="hunter guards"):
        lay(state, 1, "WOLF", -1, 0)


def test_one_hunter_kills_one_wolf():
    assert red_score(lay(game(f"WOLF WOLF {BY_THE_WOOD}", DUD, HUNTER), 2, "HUNTER", 1, 0)) == 0


def test_an_ordinary_tile_may_join_a_wolf_to_a_hunter_and_the_wolf_lives():
    start = game(f"WOLF . HUNTER {BY_THE_WOOD}", "FFbF/bbbb", DUD)
    assert (red_score(start), red_score(lay(start, 1, "FFbF", 1, 0))) == (2, 0)


def test_a_reveal_lays_the_shepherd_draws_and_gives_a_free_turn():
    state = reveal(game("bbbb", DUD, "bbVV/bbbb"), 2, 1, 0)
    assert (state.table.faces[1, 0], len(state.hands[1]), state.turn) == ("bbbb", 2, 2)
    assert lay(state, 2, "bbVV", 0, -1).turn == 1


def test_a_reveal_is_once_only_and_needs_a_legal_cell():
    with pytest.raises(IllegalMove, match="already"):
        reveal(reveal(game("bbbb", DUD, DUD), 2, 1, 0), 2, 2, 0)
    with pytest.raises(IllegalMove, match="does not fit"):
        reveal(game("VVVV", DUD, DUD), 2, 1, 0)


def test_a_reveal_on_ones_own_turn_keeps_that_turn():
    assert then(reveal(game("rrrr", DUD, DUD), 1, 1, 0), "1 pass").turn == 1


def test_the_interrupted_turn_waits():
    state = reveal(game("bVbb", "VVVV/VVVV", DUD), 2, 0, 1)
    with pytest.raises(IllegalMove, match="not your turn"):
        lay(state, 1, "VVVV", 1, 0)


def test_the_latest_free_turn_goes_first():
    state = reveal(reveal(game("bkbb", DUD, DUD, DUD), 2, 0, 1), 3, 1, 0)
    assert [state.turn, then(state, "3 pass").turn, then(state, "3 pass", "2 pass").turn] == [
        3,
        2,
        1,
    ]


def test_a_wolf_does_not_use_up_a_free_turn():
    assert lay(reveal(game("bFbb", DUD, WOLF), 2, 0, 1), 2, "WOLF", 1, 0).turn == 2


def test_a_free_turn_can_be_passed_up_and_that_does_not_end_the_game():
    assert then(reveal(game("bbbb", DUD, "bbbb/bbbb"), 2, 1, 0), "2 pass", "1 pass").turn == 2


def test_a_free_turn_goes_with_a_player_who_leaves():
    assert then(reveal(game("bbbb", DUD, DUD, DUD), 2, 1, 0), "2 time").turn == 1
