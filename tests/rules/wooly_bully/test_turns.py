import pytest

from games.rules.errors import IllegalMove
from tests.rules.wooly_bully.games import DUD, RULES, game, lay, results, reveal, then

RED_EIGHT = "VrrV VVrr/rrVV rVVr"


def test_either_face_can_be_laid_in_any_rotation():
    start = game("VVVV", "rrVb/kVyy", DUD)
    assert lay(start, 1, "Vbrr", 0, -1).table.faces[0, -1] == "Vbrr"
    assert lay(start, 1, "yykV", 1, 0).turn == 2


@pytest.mark.parametrize(
    ("face", "cell", "tile", "reason"),
    [
        ("FFrr", (0, -1), 1, "the north edge is forest, but its neighbour is village"),
        ("rrVb", (0, 2), 1, "must share an edge"),
        ("rrVb", (1, 1), 1, "must share an edge"),
        ("rrVb", (0, 0), 1, "cell is taken"),
        ("rbVr", (0, 1), 1, "has no face rbVr"),
        ("VVVV", (0, 1), 2, "not in your hand"),
    ],
)
def test_a_refused_placement_says_why(face, cell, tile, reason):
    with pytest.raises(IllegalMove, match=reason):
        lay(game("VVVV", "rrVb/FFrr", "VVVV/VVVV"), 1, face, *cell, tile)


def test_an_ordinary_tile_waits_for_its_turn():
    with pytest.raises(IllegalMove, match="not your turn"):
        lay(game("VVVV", DUD, "VVVV/VVVV"), 2, "VVVV", 0, 1)


@pytest.mark.parametrize(("bag", "drawn"), [(8, 3), (2, 2), (0, 0)])
def test_a_placement_draws_one_for_each_neighbour_while_the_bag_lasts(bag, drawn):
    start = game("VVVV . VVVV/VVVV VVVV VVVV", "VVVV/VVVV", DUD, bag=bag)
    assert len(lay(start, 1, "VVVV", 1, 0).hands[0]) == drawn


def test_passing_is_only_for_a_hand_with_no_ordinary_face_that_fits():
    with pytest.raises(IllegalMove, match="must lay"):
        then(game("VVVV", "rrrr/rrrV", DUD), "1 pass")
    after = then(game("FFFF", "WOLF/rrrr", DUD), "1 pass")
    assert (after.turn, after.hands[0]) == (2, (1,))


def test_the_game_ends_when_all_still_in_have_passed_and_passing_earns_nothing():
    assert results(then(game("VVVV", DUD, DUD, DUD), "1 pass", "2 stop", "3 pass")) == [
        (2, 0),
        (1, 6),
        (2, 0),
    ]


def test_any_placement_starts_the_count_of_passes_again():
    state = then(game("FFFF", DUD, "WOLF/rrrr"), "1 pass")
    assert then(lay(state, 2, "WOLF", 1, 0), "2 pass").turn == 1


@pytest.mark.parametrize(("seats", "scores"), [(2, [6, 0]), (3, [6, 3, 0]), (4, [6, 3, 1, 0])])
def test_the_stopping_bonuses(seats, scores):
    end = then(game("VVVV", *[DUD] * seats), *(f"{seat} stop" for seat in range(1, seats + 1)))
    assert [score for _rank, score in results(end)] == scores


def test_stopping_waits_for_ones_own_turn_or_free_turn():
    start = game("bbbb", DUD, DUD)
    with pytest.raises(IllegalMove, match="not your turn"):
        then(start, "2 stop")
    after = then(reveal(start, 2, 1, 0), "2 stop")
    assert (after.stopped, after.turn) == (((2, 6),), 1)


def test_a_player_who_has_stopped_takes_no_further_action():
    state = then(game("FFFF", "WOLF/rrrr", DUD), "1 stop")
    with pytest.raises(IllegalMove, match="no further part"):
        lay(state, 1, "WOLF", 1, 0)


@pytest.mark.parametrize(("options", "tiles"), [((), 1), (("hand-only-finish",), 0)])
def test_the_last_player_plays_on_and_draws_unless_the_option_says_not(options, tiles):
    state = lay(then(game("VVVV", DUD, "VVVV/VVVV", options=options), "1 stop"), 2, "VVVV", 1, 0)
    assert (state.turn, len(state.hands[1])) == (2, tiles)


def test_the_score_is_the_best_enclosed_field_plus_the_bonus_revealed_or_not():
    rows = "VrrV VVrr VrVV VVVr rrrr/rrVV rVVr"
    assert results(then(game(rows, DUD, DUD), "1 stop", "2 stop")) == [(1, 14), (2, 0)]


def test_a_tie_goes_to_the_larger_field_and_is_otherwise_shared():
    state = then(game(f"{RED_EIGHT}/VbVV VVVb", DUD, DUD), "1 pass", "2 stop")
    assert results(state) == [(1, 8), (2, 8)]
    assert results(then(game("VVVV", DUD, DUD), "1 pass", "2 pass")) == [(1, 0), (1, 0)]


def test_leavers_rank_last_the_earlier_the_lower_and_take_no_bonus_place():
    state = then(game(RED_EIGHT, DUD, DUD, DUD, DUD), "1 resign", "4 time")
    assert state.turn == 2
    assert results(then(state, "2 stop", "3 stop")) == [(4, 8), (1, 6), (2, 0), (3, 0)]


def test_the_game_ends_when_only_one_has_not_left():
    assert RULES.outcome(then(game("VVVV", DUD, DUD, DUD), "3 resign", "1 time")).conceded


def test_a_resignation_does_not_cut_short_the_last_players_finish():
    assert then(game("VVVV", DUD, DUD, DUD), "1 stop", "2 resign").turn == 3
