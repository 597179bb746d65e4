from dataclasses import replace
from random import Random

import pytest

from games.rules.contract import Setup
from games.rules.errors import IllegalMove
from games.rules.wooly_bully.lone_wolf import RoundScore, score_round
from tests.rules.wooly_bully.games import DUD, RULES, game, lay, results, table, then


def colours_seen(state, seat):
    return [each["colour"] for each in RULES.view(state, seat)["seats"]]


def solo(*bag, start="kbry"):
    return RULES.start(Setup("lone-wolf", 1, deal={"start": start, "bag": list(bag)}))


def test_colours_are_secret_until_the_end():
    state = game("VVVV", DUD, DUD)
    assert (colours_seen(state, 1), colours_seen(state, None)) == (["r", None], [None, None])
    assert colours_seen(then(state, "1 stop", "2 stop"), None) == ["r", "b"]


def test_beginners_see_every_colour_and_use_only_the_backs_of_wolves():
    state = game("FkFF", "WOLF/kkkk", DUD, variant="beginners")
    assert colours_seen(state, None) == ["r", "b"]
    with pytest.raises(IllegalMove, match="not used"):
        lay(state, 1, "WOLF", 0, 1)
    assert lay(state, 1, "kkkk", 1, 0).turn == 2


def test_partners_sit_opposite_know_each_other_and_add_their_scores():
    state = game("VrVV VVVr VkVV VVVk", DUD, DUD, DUD, DUD, variant="partners")
    assert colours_seen(state, 4) == [None, "b", None, "y"]
    end = then(state, "1 stop", "2 stop", "3 stop", "4 stop")
    assert results(end) == [(1, 11), (3, 3), (1, 11), (3, 3)]


def test_lone_wolf_starts_from_one_sheep_of_each_colour_and_one_tile():
    state = RULES.start(RULES.deal("lone-wolf", 1, (), Random(1)))
    assert sorted(state.table.faces[0, 0]) == list("bkry")
    assert (state.hand, len(state.bag)) == ((1,), 67)


def test_lone_wolf_stays_inside_a_square_of_four():
    state = solo(*["bbbb/bbbb"] * 9)
    for x in (1, 2, 3):
        state = lay(state, 1, "bbbb", x, 0)
    with pytest.raises(IllegalMove, match="outside"):
        lay(state, 1, "bbbb", 4, 0)
    with pytest.raises(IllegalMove, match="goes on"):
        then(state, "1 pass")


def test_lone_wolf_sets_used_and_held_tiles_aside_and_plays_three_rounds():
    first = lay(solo("bVVV/bVVV", "FFFF/FFFF", "FFFF/FFFF", "FFFF/FFFF"), 1, "VVVb", 1, 0)
    second = then(first, "1 pass")
    assert (second.table.faces, second.hand) == ({(0, 0): "kbry"}, (3,))
    assert results(then(second, "1 pass")) == [(1, (-70 + 2) - 75 - 75)]


def test_lone_wolf_scores_a_full_square():
    rows = [
        "rVrr rrrV rrrr rrrr",
        "rrrr rrbr rrrr rrrr",
        "rrrr bbrr rrrb rrrr",
        "rrrr rrrr rrrr rrrr",
    ]
    assert score_round(table(*rows)) == RoundScore(0, field=4, villages=4, forest=0, full_square=10)


@pytest.mark.parametrize(
    ("west", "east", "bonus"),
    [("WOLF", "FFFF", 5), ("HUNTER", "HUNTER", 5), ("WOLF", "HUNTER", 15)],
)
def test_lone_wolf_scores_a_complete_forest_once_and_wolves_cancel_nothing(west, east, bonus):
    rows = [". rbFr rrFb .", f"rFrr {west} {east} rrrF", ". Frrr Frrr ."]
    assert score_round(table(*rows))[1:4] == (2, 0, bonus)
    assert score_round(table(*rows[:2])).forest == 0


def test_in_lone_wolf_a_wolf_may_join_a_hunter():
    state = replace(solo("WOLF/kkkk"), table=table("HUNTER"))
    assert lay(state, 1, "WOLF", 1, 0).table.faces[1, 0] == "WOLF"


def test_partners_ends_when_a_whole_team_has_left():
    state = game("VVVV", DUD, DUD, DUD, DUD, variant="partners")
    assert then(state, "1 resign", "2 resign").turn == 3
    assert [rank for rank, _score in results(then(state, "1 resign", "3 time"))] == [4, 1, 3, 1]
