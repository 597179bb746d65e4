"""A TRF keeps what it can of every format, and an imported event goes on as what it is."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.play.models import Match
from games.players.models import Member
from sheepclub import profiles
from tests.support.club import NOW
from tests.support.commands import as_json, run
from tests.support.events import Hall
from tests.support.paths import reference
from tests.tournaments.test_files import row
from tournaments.actions.imports import import_trf
from tournaments.files.trf_reader import read_trf
from tournaments.models import Tournament
from tournaments.pairing.planner import plan_round
from tournaments.pairing.round_robin import berger_round, rounds_in_cycle
from tournaments.pairing.situation import Situation, System
from tournaments.queries.history import History
from tournaments.queries.trf_export import as_trf, left_out_of_trf
from tournaments.standings.cards import Card, Kind, Line


def imported(organiser, text, slug="copy"):
    event = Hall.__new__(Hall)
    event.by, event.pk = organiser, import_trf(read_trf(text.encode()), slug, organiser, NOW).pk
    return event


def play_on(event):
    """And count how often each pair has met."""
    while not event.tournament.is_over:
        event.start()
        for table in event.tables():
            event.score(table, "2-0")
    meetings = History(event.tournament).meetings
    return Counter(frozenset(player.number for player in each.players) for each in meetings)


def round_robin(*rounds):
    """Each round is a list of pairs, of which the first wins."""
    players = range(1, max(max(pair) for pairs in rounds for pair in pairs) + 1)

    def cell(player, pairs):
        for winner, loser in pairs:
            if player in (winner, loser):
                return f"{loser:>4} w 1" if player == winner else f"{winner:>4} b 0"
        return "0000 - Z"

    rows = [row(n, f"P{n}", "", "  ".join(cell(n, pairs) for pairs in rounds)) for n in players]
    return "\n".join(["092 Individual: Round-Robin", *rows])


@pytest.mark.parametrize(
    ("begun", "players", "rounds"),
    [
        ([[(1, 2), (5, 3)], [(2, 4), (3, 1)]], 5, 5),
        ([[(1, 2), (3, 4), (5, 6)]], 6, 5),
        # These leave two triangles, which no two rounds can play.
        ([[(1, 4), (2, 5), (3, 6)], [(1, 5), (2, 6), (3, 4)], [(1, 6), (2, 4), (3, 5)]], 6, 6),
    ],
)
def test_a_round_robin_in_another_order_is_completed(organiser, begun, players, rounds):
    event = imported(organiser, round_robin(*begun))
    pairs = list(combinations(range(1, players + 1), 2))
    assert play_on(event) == Counter(map(frozenset, pairs))
    assert (sum(event.points().values()), event.tournament.rounds.count()) == (len(pairs), rounds)


@pytest.mark.parametrize(("name", "matches"), [("free-point", 10), ("stuck", 15)])
def test_the_reference_round_robins_are_completed_in_five_rounds(organiser, name, matches):
    event = imported(organiser, reference(f"real-world/trf-round-robin-{name}.trf").read_text())
    assert list(play_on(event).values()) == [1] * matches
    assert (sum(event.points().values()), event.tournament.rounds.count()) == (matches, 5)


@given(st.integers(3, 12), st.integers(1, 2), st.integers())
def test_a_schedule_that_can_be_completed_in_time_is(players, cycles, seed):
    chance, numbers = Random(seed), tuple(range(1, players + 1))
    draw, length = chance.sample(numbers, players), rounds_in_cycle(players)
    begun = chance.sample(range(1, length + 1), chance.randint(1, length - 1))
    system = System.ROUND_ROBIN if cycles == 1 else System.DOUBLE_ROUND_ROBIN
    cards, total = {number: Card(number) for number in numbers}, cycles * length
    for number in range(1, total + 1):
        if number <= len(begun):
            places = berger_round(players, begun[number - 1], 1)
            pairs = [[draw[at - 1] for at in pair] for pair in places if max(pair) <= players]
        else:
            plan = plan_round(
                Situation(system, cards, numbers, number, total - number, draw=numbers)
            )
            pairs = [table.players for table in plan.tables]
            assert not any(rest.share for rest in plan.rests)
        lines = {
            player: Line(Kind.PLAYED, opponents=(pair[2 - seat],), seat=seat)
            for pair in pairs
            for seat, player in enumerate(pair, start=1)
        }
        cards = {n: Card(n, (*cards[n].lines, lines.get(n, Line(Kind.REST)))) for n in numbers}
    for number, card in cards.items():
        assert Counter(card.met) == dict.fromkeys(set(numbers) - {number}, cycles)


def ranks_written(text):
    return {int(line[4:8]): int(line[85:89]) for line in text.splitlines() if line[:3] == "001"}


@pytest.mark.parametrize(
    ("settings", "results", "warning"),
    [
        ({"scoring": "game"}, ["2-0", "1-1", "0-2"], None),
        ({"scoring": "game", "quicker_win": True}, ["1*-1", "0-2", "1-1*"], "written as a draw"),
        ({"quicker_win": True}, ["1*-1", "0-2", "1-1"], "an ordinary win"),
        ({"cut": 2}, ["0-2", "2-0"], "top cut is left out"),
    ],
)
@pytest.mark.slow
def test_a_files_ranks_follow_from_its_own_results(hall, client, settings, results, warning):
    event = hall(7, rounds_planned=3, **settings)
    while not event.tournament.is_over:
        event.start()
        for table in event.tables():
            event.score(table, results[(table.number + table.round.number) % len(results)])
    text = as_trf(event.tournament)
    imported(event.by, text)
    assert {each["number"]: each["rank"] for each in as_json("standings", "copy")} == (
        ranks_written(text)
    )
    if warning:
        assert warning in client.get("/tournaments/cup/crosstable/").text
        assert any(warning in each for each in as_json("export_trf", "cup")["warnings"])
    else:
        assert left_out_of_trf(History(event.tournament)) == []
        assert as_json("standings", "copy") == as_json("standings", "cup")


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (5, 1), (6, 3), (8, 2), (11, 4)])
@pytest.mark.slow
def test_a_knockout_comes_back_as_a_knockout(hall, players, rounds):
    event = hall(players, format="knockout", third_place=rounds > 2)
    for _round in range(rounds):
        event.start()
        for table in event.tables():
            event.score(table, "0-2" if table.number % 2 else "2-0")
    copy = imported(event.by, as_trf(event.tournament))
    assert (copy.tournament.format, copy.tournament.status) == ("knockout", event.tournament.status)
    assert copy.standings() == event.standings()
    assert play_on(copy) == play_on(event)


def test_a_knockout_that_fits_no_bracket_says_that_it_is_kept_as_a_swiss(db, tmp_path):
    text = round_robin([(1, 2), (3, 4)], [(2, 3), (4, 1)]).replace("Round-Robin", "Knockout")
    (tmp_path / "odd.trf").write_text(text)
    assert "fit no bracket" in run("import_trf", tmp_path / "odd.trf", "--slug", "odd")


@pytest.mark.both_databases
def test_an_event_imported_twice_can_be_deleted_with_its_trophy(organiser, client):
    text = round_robin([(1, 2)])
    for slug in ("first", "second"):
        imported(organiser, text, slug)
    winner = Member.objects.get(name="P1")
    client.force_login(organiser)
    assert (len(profiles.trophies(winner)), Match.objects.count()) == (2, 2)
    assert "/second/delete/" in client.get("/tournaments/second/edit/").text
    client.post("/tournaments/second/delete/")
    assert (len(profiles.trophies(winner)), Match.objects.count()) == (1, 1)
    client.post("/tournaments/first/delete/")
    assert (list(Member.objects.all()), Tournament.objects.count()) == ([organiser], 0)


def test_an_event_that_was_run_here_cannot_be_deleted(hall, client):
    event = hall(2)
    event.play_out()
    client.force_login(event.by)
    assert "cannot be deleted" in client.post("/tournaments/cup/delete/", follow=True).text
