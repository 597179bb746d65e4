"""Change what a viewer cannot see, and everything sent to that viewer stays the same."""

import re
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.play.actions import waiting_room
from games.play.actions.announce import match_topic
from games.rules.contract import Action, Setup
from games.rules.errors import Refused
from games.rules.wooly_bully import WoolyBully
from games.rules.wooly_bully.tiles import COLOURS, tile_set, ways_to_lie
from tests.support.club import NOW, published
from tests.support.tables import lay, new_table, send

RULES = WoolyBully()
TABLES = [("standard", 2), ("standard", 3), ("standard", 4), ("partners", 4), ("beginners", 3)]

# A form's token, the time, and random words.
DIFFERS_EACH_TIME = r'value="\w{64}"|"now": \d+|"revision": "\w+"'


def unfinished_game(variant, seats, chance, length):
    setup = RULES.deal(variant, seats, (), chance)
    state, actions = RULES.start(setup), []
    while len(actions) < length:
        options = [
            Action(seat, move) for seat in state.seats for move in RULES.legal_moves(state, seat)
        ]
        # Only a pass tells the table something of a hand, and it does so by the rules.
        options = [each for each in options if each.move["do"] != "pass"]
        action = chance.choice(options)
        after = RULES.apply(state, action)
        if after.turn is None:
            break
        state, actions = after, [*actions, action]
    return setup, actions, state


def with_other_secrets(setup, actions, end, viewer, chance):
    """Another deal that agrees with all that the viewer has seen, and with nothing else."""
    shown = {each.move["tile"]: each for each in actions if each.move["do"] == "lay"}
    bag = []
    for number, tile in enumerate(setup.deal["bag"], start=1):
        was_laid_by = shown[number].seat if number in shown else None
        if viewer and (number in end.hands[viewer - 1] or was_laid_by == viewer):
            bag.append(tile)
        elif was_laid_by:
            bag.append(f"{shown[number].move['face']}/{chance.choice(tile_set()).split('/')[1]}")
        else:
            bag.append(chance.choice(tile_set()))
    known = {seat for seat, _cell in end.revealed} | {viewer}
    if setup.variant == "partners" and viewer:
        known.add((viewer + 1) % 4 + 1)
    if setup.variant == "beginners":
        known = set(end.seats)
    kept = {seat: end.colour(seat) for seat in end.seats if seat in known}
    spare = [colour for colour in chance.sample(COLOURS, 4) if colour not in kept.values()]
    colours = "".join(kept.get(seat) or spare.pop() for seat in end.seats)
    return Setup(setup.variant, setup.seats, deal={"colours": colours, "bag": bag})


def probes(setup):
    """Moves that try to learn from the answer where each tile is, and what is on it."""
    tiles = enumerate(setup.deal["bag"], start=1)
    return [lay(number, ways_to_lie(tile)[0], 99, 99) for number, tile in tiles]


def answer(attempt, *arguments):
    with pytest.raises(Refused) as refusal:
        attempt(*arguments)
    return refusal.value.code, str(refusal.value)


@given(st.sampled_from(TABLES), st.integers(0, 2**32), st.integers(0, 70), st.integers(0, 4))
def test_views_log_and_refusals(table, seed, length, viewer):
    chance, viewer = Random(seed), viewer % (table[1] + 1) or None
    setup, actions, end = unfinished_game(*table, chance, length)

    def told(deal):
        state = RULES.start(deal)
        everything = [RULES.view(state, viewer)]
        for action in actions:
            state = RULES.apply(state, action)
            everything += [RULES.describe(state, action), RULES.view(state, viewer)]
        if viewer:
            everything += [
                answer(RULES.apply, state, Action(viewer, move)) for move in probes(setup)
            ]
        return everything

    assert told(with_other_secrets(setup, actions, end, viewer, chance)) == told(setup)


@pytest.mark.parametrize("viewer", [None, 1, 2, 3])
@pytest.mark.slow
def test_socket_messages_and_pages(organiser, ann, bob, cat, viewer):
    members, chance = [ann, bob, cat], Random(viewer or 0)
    setup, actions, end = unfinished_game("standard", 3, chance, 30)
    client = Client()
    # As a spectator, even an organiser.
    client.force_login(members[viewer - 1] if viewer else organiser)

    @transaction.atomic
    def told(deal):
        with patch.object(WoolyBully, "deal", return_value=deal):
            match = new_table(*members, pace="untimed")
        for action in actions:
            send(match, members[action.seat - 1], action.move)
        waiting_room.arrive(match.pk, ann.pk, NOW)
        everything = [event["frames"][viewer or 0] for event in published(match_topic(match.pk))]
        leg = f"/matches/{match.pk}/legs/1/"
        for path in (f"/matches/{match.pk}/", leg, f"{leg}views/", f"{leg}record/", "/", "/play/"):
            everything.append(re.sub(DIFFERS_EACH_TIME, "", client.get(path).text))
        if viewer:
            everything += [answer(send, match, members[viewer - 1], move) for move in probes(setup)]
        transaction.set_rollback(True)
        return everything

    other = with_other_secrets(setup, actions, end, viewer, chance)
    assert other.deal["bag"] != setup.deal["bag"]
    assert told(other) == told(setup)


def test_the_deal_comes_from_the_systems_own_randomness(ann, bob):
    with (
        patch("random._urandom", side_effect=NotImplementedError),
        pytest.raises(NotImplementedError),
    ):
        new_table(ann, bob)
