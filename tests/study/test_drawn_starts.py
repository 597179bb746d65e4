"""The array searches behind drawn starts, against searches that play one move at a time."""

from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest

from games.rules.shepherds_and_wolf.board import DARK_SQUARES, FOLD, SHEPHERDS, Position
from games.rules.shepherds_and_wolf.drawn_starts import (
    DEPTHS,
    Level,
    can_arise,
    can_be_won_blind,
    draw_start,
    fit_starts,
    may_follow,
    starts_of,
)
from games.rules.shepherds_and_wolf.solver import (
    chances_to_hold,
    index_of,
    narrow_wins,
    position_at,
    value_of,
    winning_moves,
)
from games.rules.shepherds_and_wolf.wolf_sets import arising, won_blind
from games.study import puzzles

pytestmark = pytest.mark.parametrize("stride", [1, 2])


def a_turn_later(positions, move=None):
    moved = {each.after(step) for each in positions for step in ([move] if move else each.moves)}
    return frozenset(each.after(reply) for each in moved for reply in each.moves)


@cache
def played_to(depth, stride):
    if depth == 0:
        return {Position(wolf=each, to_move=SHEPHERDS, stride=stride) for each in DARK_SQUARES[4:]}
    return {each for each in a_turn_later(played_to(depth - 1, stride)) if each.wolf not in FOLD}


@cache
def wins_blind(possible):
    return not possible or any(
        wins_blind(a_turn_later(possible, move))
        for move in set.intersection(*(set(winning_moves(each)) for each in possible))
    )


def depth_of(position):
    return sum(square // 8 for square in position.shepherds)


@pytest.mark.slow
def test_what_can_arise_is_what_playing_forwards_reaches(stride):
    early = [
        Position(frozenset(shepherds), wolf, SHEPHERDS, stride)
        for shepherds in combinations(DARK_SQUARES, 4)
        if sum(square // 8 for square in shepherds) <= 6
        for wolf in set(DARK_SQUARES) - set(shepherds)
    ]
    expected = [each in played_to(depth_of(each), stride) for each in early]
    assert 1000 < sum(expected) < len(early) - 1000
    assert arising(stride, np.array([index_of(each) for each in early])).tolist() == expected
    assert [can_arise(each) for each in early[::50]] == expected[::50]
    played_to.cache_clear()


def test_every_position_of_a_whole_game_can_arise(stride):
    chance, depths = Random(1), set()
    for _ in range(60):
        position = Position(stride=stride)
        while position.moves:
            if position.to_move == SHEPHERDS:
                assert can_arise(position)
                depths.add(depth_of(position))
            position = position.after(chance.choice(position.moves))
    assert depths > set(DEPTHS)


def test_blind_wins_agree_with_plain_recursion(stride):
    sample = np.concatenate([narrow_wins(stride, 2, DEPTHS)[::150], fit_starts(stride)[::100]])
    positions = [position_at(int(each), stride) for each in sample]
    expected = [wins_blind(frozenset([each])) for each in positions]
    assert set(expected) == {True, False}
    assert won_blind(stride, sample).tolist() == expected
    assert [can_be_won_blind(each) for each in positions[::20]] == expected[::20]
    wins_blind.cache_clear()


def test_a_start_is_one_pick_from_all_that_are_fit(stride):
    starts = fit_starts(stride)
    assert len(starts) == {1: 10_489, 2: 308}[stride]
    for seed in range(40):
        position = draw_start(stride, Random(seed))
        assert index_of(position) == Random(seed).choice(starts)
        assert depth_of(position) in DEPTHS
        assert value_of(position).plies >= 9
        assert 1 <= len(winning_moves(position)) <= 2 < len(position.moves) - 2


def test_a_puzzle_is_found_even_if_no_game_has_one(stride):
    class Unlucky(Random):
        """Wants a puzzle for the wolf, and plays the same short game for as long as it is let."""

        moves_left = 2000

        def random(self):
            return 0

        def getrandbits(self, count):
            return super().getrandbits(count)

        def choice(self, moves):
            self.moves_left -= 1
            assert self.moves_left
            return moves[-1]

    position = puzzles.draw_puzzle(stride, Unlucky(1))
    assert puzzles.is_puzzle(position)
    assert position.to_move == SHEPHERDS


def test_the_levels_share_out_the_fit_starts_from_the_hardest_to_hold(stride):
    levels = [starts_of(stride, each) for each in (Level.HARD, Level.MEDIUM, Level.EASY)]
    assert sorted(np.concatenate(levels)) == sorted(fit_starts(stride))
    hard, medium, easy = (chances_to_hold(stride)[each] for each in levels)
    assert 0 < hard.max() <= medium.min() < medium.max() <= easy.min() < 1
    for level, starts in zip(Level, levels, strict=True):
        assert index_of(draw_start(stride, Random(1), level)) in starts


def test_whatever_is_played_from_a_start_may_follow_from_it_but_not_the_reverse(stride):
    chance = Random(2)
    for _ in range(30):
        position = start = draw_start(stride, chance)
        while position.moves:
            position = position.after(chance.choice(position.moves))
            assert may_follow(position, start)
            assert not may_follow(start, position)
