"""What the site relies on from every game, checked on random play of every variant and size."""

import json
from random import Random

import pytest

from games.rules.catalogue import all_variants
from games.rules.contract import Action, Exit
from games.rules.errors import IllegalMove, Malformed
from games.rules.records import replay, write_record

TABLES = [
    pytest.param((rules, variant.key, seats), id=f"{rules.key}-{variant.key}-{seats}")
    for rules, variant in all_variants()
    for seats in variant.seat_counts
]
GAMES_EACH = 5
NONSENSE = [None, 7, True, "", "nonsense", "resign s", "time w", [], {}, {"do": "time"}, [[1]]]


def through_json(value):
    return json.loads(json.dumps(value))


class Playout:
    def __init__(self, rules, variant, seats, seed):
        self.rules, self.seats, chance = rules, range(1, seats + 1), Random(seed)
        self.setup = rules.deal(variant, seats, (), chance)
        self.states, self.actions = [rules.start(self.setup)], []
        while rules.outcome(self.states[-1]) is None:
            assert len(self.actions) < 2000, "the game does not end"
            options = [
                Action(seat, move)
                for seat in self.seats
                for move in rules.legal_moves(self.states[-1], seat)
            ]
            # Moves that take a seat out are mostly passed over, or few games would get far.
            for _attempt in range(4):
                action = chance.choice(options)
                if not rules.is_out(rules.apply(self.states[-1], action), action.seat):
                    break
            self.actions.append(action)
            self.states.append(rules.apply(self.states[-1], self.actions[-1]))

    def sample(self):
        """A spread of unfinished states."""
        return self.states[: -1 : max(1, len(self.states) // 6)]


@pytest.fixture(scope="module", params=TABLES)
def playouts(request):
    return [Playout(*request.param, seed) for seed in range(GAMES_EACH)]


@pytest.mark.slow
def test_the_seat_in_turn_has_a_move_until_the_end(playouts):
    for game in playouts:
        for state in game.states[:-1]:
            assert game.rules.legal_moves(state, game.rules.turn(state))


def test_nothing_happens_after_the_end(playouts):
    for game in playouts:
        end = game.states[-1]
        assert game.rules.turn(end) is None
        assert not any(game.rules.legal_moves(end, seat) for seat in game.seats)
        for action in (game.actions[-1], Action(1, exit=Exit.RESIGN)):
            with pytest.raises(IllegalMove):
                game.rules.apply(end, action)


def test_the_outcome_ranks_every_seat(playouts):
    for game in playouts:
        outcome = game.rules.outcome(game.states[-1])
        ranks = [seat.rank for seat in outcome.seats]
        assert len(ranks) == len(game.seats)
        assert ranks == [1 + sum(other < rank for other in ranks) for rank in ranks]
        assert outcome.reason


def test_a_move_is_accepted_exactly_when_it_is_listed(playouts):
    for game in playouts[:2]:
        seen = [action.move for action in game.actions]
        for state in game.sample():
            for seat in game.seats:
                legal = game.rules.legal_moves(state, seat)
                for move in legal:
                    game.rules.apply(state, Action(seat, through_json(move)))
                for move in (each for each in seen if each not in legal):
                    with pytest.raises(IllegalMove):
                        game.rules.apply(state, Action(seat, move))


def test_nonsense_is_malformed_and_an_exit_cannot_be_sent_as_a_move(playouts):
    game = playouts[0]
    for state in game.sample():
        for move in NONSENSE:
            with pytest.raises(Malformed):
                game.rules.apply(state, Action(game.rules.turn(state), move))


def test_applying_leaves_the_old_state_alone_and_always_gives_the_same(playouts):
    for game in playouts:
        for before, action, after in zip(game.states, game.actions, game.states[1:], strict=False):
            snapshot = through_json(game.rules.dump(before))
            assert game.rules.apply(before, action) == after
            assert through_json(game.rules.dump(before)) == snapshot


def test_a_snapshot_restores_the_state(playouts):
    for game in playouts:
        for state in game.states:
            assert game.rules.load(game.setup, through_json(game.rules.dump(state))) == state


@pytest.mark.slow
def test_views_are_json_and_moves_have_a_description(playouts):
    for game in playouts:
        for state, action in zip(game.states[1:], game.actions, strict=True):
            assert game.rules.describe(state, action)
            for seat in (None, *game.seats):
                view = game.rules.view(state, seat)
                assert through_json(view) == view


def test_a_record_replays_to_the_same_outcome(playouts):
    for game in playouts:
        again = replay(through_json(write_record(game.rules, game.setup, game.actions)))
        assert list(again.actions) == game.actions
        assert again.outcome == game.rules.outcome(game.states[-1])


@pytest.mark.parametrize("way", Exit)
def test_any_seat_can_leave_and_the_one_who_stays_wins(playouts, way):
    game = playouts[0]
    for stayer in game.seats:
        actions, state = [], game.states[0]
        for seat in [each for each in game.seats if each != stayer] or [stayer]:
            if game.rules.outcome(state) is None:
                actions = [*actions, Action(seat, exit=way)]
                state = game.rules.apply(state, actions[-1])
                assert game.rules.describe(state, actions[-1])
                assert game.rules.turn(state) != seat
                assert not game.rules.legal_moves(state, seat)
                assert game.rules.is_out(state, seat) or game.rules.outcome(state)
        outcome = game.rules.outcome(state)
        assert outcome.conceded
        assert outcome.seats[stayer - 1].rank == 1
        assert game.rules.load(game.setup, through_json(game.rules.dump(state))) == state
        assert (
            replay(through_json(write_record(game.rules, game.setup, actions))).outcome == outcome
        )
