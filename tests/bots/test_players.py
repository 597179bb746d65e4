from dataclasses import replace
from random import Random

import pytest

from benchmarks.bots import converts
from games.bots.arena import play_game
from games.bots.catalogue import BOTS, bots_for
from games.bots.contract import Sight
from games.bots.shepherds_and_wolf import hardest_to_answer
from games.bots.wooly_bully.outlook import Outlook
from games.bots.wooly_bully.reflexes import sheep
from games.rules.catalogue import all_variants, rules_for
from games.rules.shepherds_and_wolf.notation import read_position
from games.rules.shepherds_and_wolf.solver import winning_moves
from games.study.lessons import LESSONS

TILES = rules_for("wooly-bully")
TABLES = [(rules, v, n) for rules, v in all_variants() for n in v.seat_counts if n > 1]


@pytest.mark.parametrize(
    ("rules", "variant", "seats"), TABLES, ids=lambda each: getattr(each, "key", each)
)
@pytest.mark.slow
def test_bots_finish_a_game_of_every_kind_with_legal_moves(rules, variant, seats):
    chance, players = Random(seats), [bot.choose for bot in bots_for(rules.key)[::-1] * 2][:seats]
    options = tuple(each.key for each in variant.options if seats != 3)
    *_before, (_action, end) = play_game(
        rules, rules.deal(variant.key, seats, options, chance), players, chance
    )
    assert not rules.outcome(end).conceded


@pytest.mark.parametrize("variant", ["standard", "one-step"])
def test_the_perfect_bot_wins_what_can_be_won(variant):
    assert all(converts(variant, seed) for seed in range(16))


def test_a_lost_wolf_goes_where_only_one_reply_will_do():
    position = read_position("b2,c1,e1,g1 e5 w", 2)
    replies = {move: len(winning_moves(position.after(move))) for move in position.moves}
    assert (
        replies[hardest_to_answer(position, Random(1))]
        == min(replies.values())
        < max(replies.values())
    )


def test_the_quick_model_of_fields_agrees_with_the_rules():
    chance, players = Random(3), [BOTS["greedy"].choose] * 3
    setup, checked = TILES.deal("beginners", 3, (), chance), 0
    outlooks = [Outlook.of(TILES.start(setup).table, colour, (1, 1, 1)) for colour in "kbry"]
    for _action, state in play_game(TILES, setup, players, chance):
        if cell := state.last.at:
            outlooks = [each.after(cell, state.table.faces[cell]) for each in outlooks]
            assert [each.secured for each in outlooks] == [sheep(state.table, c) for c in "kbry"]
            assert outlooks[0].needs == state.table.open_cells
            checked += 1
    assert checked > 30


@pytest.mark.parametrize("bot", bots_for(TILES.key), ids=lambda bot: bot.key)
def test_out_of_turn_a_hunter_shoots_at_once_and_a_wolf_waits_for_its_victim_to_stop(bot):
    def choice(state):
        return bot.choose(Sight("standard", [], 1, TILES.view(state, 1)), Random(1))

    prey, spoilt = (LESSONS[TILES.key][step].state for step in (2, 3))
    assert choice(spoilt) == {"do": "lay", "tile": 1, "face": "HUNTER", "at": [2, 1]}
    assert choice(prey) is None
    assert choice(replace(prey, stopped=((2, 6),), in_turn=1))["face"] == "WOLF"
