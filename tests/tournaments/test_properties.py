import runpy
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import combinations
from unittest.mock import patch

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tournaments.random_events import random_event
from tournaments.files.trf import Player, Report
from tournaments.files.trf_reader import read_trf
from tournaments.files.trf_writer import write_trf
from tournaments.pairing.elsewhere import plan_without_stalling
from tournaments.pairing.plans import Plan
from tournaments.pairing.situation import System
from tournaments.pairing.tables import table_sizes
from tournaments.standings.cards import Card, Event, Kind, Line
from tournaments.standings.ranking import rank

PLAYERS, ROUNDS, SEEDS = st.integers(2, 60), st.integers(1, 7), st.integers(0, 2**32)
NAMES = ["DE", "BH", "BH/C1", "SB", "PS", "WIN"]


def to_pair(situation):
    return [each for each in situation.active if each not in situation.requested]


def may_meet(situation, one, other):
    return not situation.apart.forbids(one, other) and other not in situation.cards[one].met


def assert_seated_once(situation, plan):
    seated = [player for table in plan.tables for player in table.players]
    assert sorted(seated + [rest.player for rest in plan.rests]) == sorted(situation.active)
    assert Plan.load(plan.dump()) == plan


@given(PLAYERS, ROUNDS, SEEDS)
def test_a_swiss_breaks_a_rule_only_when_no_legal_pairing_exists(players, rounds, seed):
    for situation, plan, _cards in random_event(players, rounds, seed):
        assert_seated_once(situation, plan)
        field, cards = to_pair(situation), situation.cards
        graph = networkx.Graph(
            pair for pair in combinations(field, 2) if may_meet(situation, *pair)
        )
        if len(field) % 2:
            graph.add_edges_from((0, each) for each in field if not cards[each].of_kind(Kind.BYE))
        used = [table.players for table in plan.tables]
        used += [(0, rest.player) for rest in plan.rests if rest.kind is Kind.BYE]
        is_legal = all(graph.has_edge(*pair) for pair in used)
        assert is_legal == (not plan.breaches)
        assert is_legal or len(networkx.max_weight_matching(graph, maxcardinality=True)) < len(used)
        for table in plan.tables:
            floats = len({cards[each].points for each in table.players}) > 1
            assert floats == any(note.code.startswith("float") for note in table.notes)


def can_seat(field, sizes, allowed):
    @cache
    def seat(waiting, sizes):
        return not waiting or any(
            seat(
                tuple(each for each in waiting[1:] if each not in others),
                sizes[:index] + sizes[index + 1 :],
            )
            for index, size in enumerate(sizes)
            for others in combinations(waiting[1:], size - 1)
            if all(allowed(*pair) for pair in combinations((waiting[0], *others), 2))
        )

    return seat(tuple(field), tuple(sizes))


@given(st.integers(2, 14) | PLAYERS, st.integers(1, 4), SEEDS, st.sampled_from([3, 4]))
def test_tables_have_no_bye_and_no_clash_that_could_be_avoided(players, rounds, seed, size):
    for situation, plan, _cards in random_event(players, rounds, seed, size):
        assert_seated_once(situation, plan)
        field = to_pair(situation)
        assert sorted(len(table.players) for table in plan.tables) == sorted(
            table_sizes(len(field), size)
        )
        pairs = [pair for table in plan.tables for pair in combinations(table.players, 2)]
        for allowed in (
            lambda *pair, known=situation: may_meet(known, *pair),
            lambda *pair, known=situation: not known.apart.forbids(*pair),
        ):
            if not all(allowed(*pair) for pair in pairs):
                # Only a small field can be searched in full. A large one always has room.
                assert len(field) < 24
                assert len(field) > 16 or not can_seat(
                    field, table_sizes(len(field), size), allowed
                )


def test_a_large_round_is_the_same_from_another_process():
    *_earlier, (situation, plan, _cards) = random_event(70, 3, seed=1)
    assert plan_without_stalling(situation) == plan


def gacrux(file, system, names=("PTS", *NAMES)):
    answer = file.with_suffix(".out")
    kind = "-s" if system is System.SWISS else "-p"
    arguments = ["gacrux", "-i", str(file), "-o", str(answer), kind, "-d", "T", "-t", *names]
    with patch("sys.argv", arguments), suppress(SystemExit):
        runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")
    rows = [list(map(float, line.split())) for line in answer.read_text().splitlines()[1:]]
    return {int(row[0]): row[1:] for row in rows}


@given(
    players=PLAYERS,
    rounds=ROUNDS,
    seed=SEEDS,
    system=st.sampled_from([System.SWISS] * 3 + [System.ROUND_ROBIN]),
)
@pytest.mark.slow
def test_tiebreaks_and_ranks_agree_with_gacrux(tmp_path_factory, players, rounds, seed, system):
    if system is System.ROUND_ROBIN:
        players = players % 9 + 2
    *_earlier, (situation, _plan, cards) = random_event(players, rounds, seed, system=system)
    entered = tuple(Player(f"Player {number}", 2000, card) for number, card in cards.items())
    text = write_trf(
        Report("Random", system, entered, situation.round, 1, date(2026, 6, 1)),
        {n: n for n in cards},
    )
    file = tmp_path_factory.getbasetemp() / "random.trf"
    file.write_text(text)
    ours = {
        each.card.number: [
            each.rank,
            each.card.points,
            *(figure.value for figure in each.tiebreaks.values()),
        ]
        for each in rank(Event(cards, 1, system is System.ROUND_ROBIN), NAMES)
    }
    assert ours == gacrux(file, system)
    again = read_trf(text.encode())
    assert [player.card.points for player in again.players] == [
        card.points for card in cards.values()
    ]


def test_at_a_table_buchholz_takes_the_mean_of_the_opponents():
    line = Line(Kind.PLAYED)
    cards = {
        1: Card(1, (replace(line, points=3, opponents=(2, 3), score=12),)),
        2: Card(2, (replace(line, points=1.5, opponents=(1, 3), score=7),)),
        3: Card(3, (replace(line, points=0, opponents=(1, 2), score=2),)),
    }
    figures = [
        [each.value for each in row.tiebreaks.values()]
        for row in rank(Event(cards, 3), ["BH", "SHEEP"])
    ]
    assert figures == [[0.75, 12], [1.5, 7], [pytest.approx(2.25), 2]]
