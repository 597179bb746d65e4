import pytest

from games.rules.contract import Outcome, SeatResult
from games.rules.elo import Elo, Strength
from games.rules.matches import Leg, Placing, opponents_beaten, score_forfeit, score_match


def leg(winning_seat, moves=(8, 8), conceded=False):
    seats = tuple(SeatResult(1 if seat == winning_seat else 2) for seat in (1, 2))
    return Leg(Outcome(seats, "", conceded), moves)


def ratings(players, points, legs):
    return [each.rating for each in Elo().rate(players, points, legs)]


def test_the_roles_swap_so_the_same_seat_winning_twice_is_a_draw():
    assert score_match([leg(1), leg(1)]) == [Placing(1, 1), Placing(1, 1)]
    assert score_match([leg(1), leg(2)]) == [Placing(1, 2), Placing(2, 0)]


def test_the_quicker_win_decides_the_rank_but_not_the_points():
    legs = [leg(1, moves=(9, 9)), leg(1, moves=(8, 8))]
    assert score_match(legs, quicker_win=True) == [Placing(2, 1), Placing(1, 1)]


def test_a_conceded_leg_is_won_in_no_moves():
    legs = [leg(1, moves=(20, 20), conceded=True), leg(1, moves=(8, 8))]
    assert [each.rank for each in score_match(legs, quicker_win=True)] == [1, 2]


def test_equally_quick_wins_stay_level():
    assert [each.rank for each in score_match([leg(1), leg(1)], quicker_win=True)] == [1, 1]


def test_forfeits():
    assert score_forfeit([False, True], legs=2) == [Placing(2, 0), Placing(1, 2)]
    assert score_forfeit([False, False], legs=2) == [Placing(2, 0), Placing(2, 0)]


def test_k_drops_after_fifteen_results():
    assert ratings([Strength(1500, 14), Strength(1500, 15)], [2, 0], legs=2) == [1540, 1480]


def test_a_drawn_match_moves_the_ratings_together():
    after = ratings([Strength(1540), Strength(1500)], [1, 1], legs=2)
    assert after == pytest.approx([1535.415, 1504.585], abs=0.001)


def test_the_gap_is_capped_at_400():
    assert Elo().expected(1000, 2000) == Elo().expected(1000, 1400) == pytest.approx(1 / 11)


def test_a_table_of_four_is_one_result():
    after = ratings([Strength(1500)] * 4, opponents_beaten([1, 2, 2, 4]), legs=1)
    assert after == pytest.approx([1520, 1500, 1500, 1480])
