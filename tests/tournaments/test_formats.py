from collections import Counter
from itertools import combinations

import pytest

from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.club import NOW
from tests.support.tables import WOOLY_BULLY
from tournaments.actions import arbiting, drafts, entries, rounds
from tournaments.pairing.knockout import bracket_for
from tournaments.pairing.round_robin import berger_round, rounds_in_cycle
from tournaments.pairing.tables import table_sizes


def test_the_berger_table_for_six():
    assert [berger_round(6, number) for number in range(1, 6)] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("players", range(2, 21))
def test_a_double_round_robin_gives_each_pair_both_ways_and_no_role_three_times_running(players):
    schedule = [berger_round(players, n, 2) for n in range(1, 2 * rounds_in_cycle(players) + 1)]
    pairs = [pair for each in schedule for pair in each if max(pair) <= players]
    assert len(pairs) == len(set(pairs)) == players * (players - 1)
    for player in range(1, players + 1):
        roles = "".join(
            str(pair.index(player)) for each in schedule for pair in each if player in pair
        )
        assert "000" not in roles
        assert "111" not in roles


def test_an_odd_round_robin_gives_everyone_a_round_off_for_nothing(hall):
    event = hall(5, format="round-robin")
    event.play_out()
    assert list(event.points().values()) == [4, 3, 2, 1, 0]
    assert event.tournament.rounds.count() == 5


def test_in_a_round_robin_a_leaver_forfeits_and_nobody_enters_late(hall):
    event = hall(4, format="double-round-robin")
    event.play_round()
    event.do(entries.leave, "P1")
    with pytest.raises(Refused, match="too late"):
        event.enter("P5")
    event.play_out()
    assert event.points() == {"P2": 6, "P3": 4, "P4": 1, "P1": 1}


def test_a_knockout_gives_byes_to_the_best_seeds_and_has_a_third_place_match(hall):
    event = hall(6, format="knockout", third_place=True)
    event.play_out()
    assert [event.pairings(number) for number in (1, 2, 3)] == [
        [["P4", "P5"], ["P3", "P6"]],
        [["P1", "P4"], ["P2", "P3"]],
        [["P1", "P2"], ["P3", "P4"]],
    ]
    assert [each[:2] for each in event.standings()] == [
        (1, "P1"),
        (2, "P2"),
        (3, "P3"),
        (4, "P4"),
        (5, "P5"),
        (5, "P6"),
    ]


@pytest.mark.both_databases
def test_a_draw_by_lot_is_made_once(hall):
    event = hall(12, format="knockout", seeding="lot")
    by_lot = [str(each) for each in event.tournament.entries.order_by("lot")]
    event.start()
    assert [str(each) for each in event.tournament.entries.all()] == by_lot


def test_a_level_knockout_match_gets_a_playoff_and_then_the_higher_seed_goes_through(hall):
    event = hall(2, format="knockout", quicker_win=True)
    event.start()
    event.score(event.tables()[0], "1-1")
    first, playoff = event.tables()
    assert (playoff.match.variant, playoff.match.rated) == ("one-step", False)
    assert playoff.match.base_time == first.match.base_time / 2
    event.score(playoff, "1-1")
    assert (event.tournament.status, event.standings()[0][1]) == ("finished", "P1")

    arbiting.order_playoff(playoff.pk, event.by, NOW)
    with pytest.raises(Refused, match="Only a level match"):
        arbiting.order_playoff(playoff.pk, event.by, NOW)
    assert event.tournament.status == "running"
    event.wins("P2")
    assert (event.tournament.status, event.standings()[0][1]) == ("finished", "P2")
    assert Result.objects.count() == 1


def test_the_quicker_win_needs_no_playoff_and_a_correction_removes_one(hall):
    event = hall(2, format="knockout", quicker_win=True)
    event.start()
    event.score(event.tables()[0], "1-1")
    event.score(event.tables()[0], "1-1*")
    assert len(event.tables()) == 1
    assert event.standings()[0][1] == "P2"


def test_after_a_double_forfeit_the_next_opponent_goes_through_unopposed(hall):
    event = hall(4, format="knockout")
    event.start()
    event.score(event.table_of("P1"), "--")
    event.wins("P3")
    event.start()
    assert (event.tournament.status, event.standings()[0][1]) == ("finished", "P3")


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.slow
def test_a_top_cut_is_seeded_from_the_standings_without_those_who_left(hall, system):
    event = hall(6, format=system, rounds_planned=5, cut=4)
    for _ in range(5):
        event.play_round()
    event.do(entries.leave, "P2")
    event.start()
    assert event.pairings() == [["P1", "P5"], ["P3", "P4"]]
    assert event.tables()[0].match.quicker_win
    event.wins("P5")
    event.wins("P3")
    event.start()
    event.wins("P5")
    assert event.standings()[:5] == [
        (1, "P5", 1),
        (2, "P3", 3),
        (3, "P1", 5),
        (4, "P4", 2),
        (5, "P2", 4),
    ]


def test_swapping_in_the_first_round_changes_the_draw_for_good(hall):
    event = hall(4, format="round-robin")
    drafts.preview(event.pk, event.by)
    drafts.swap(event.pk, event.tournament.draft.stamp, 4, 2, event.by)
    rounds.publish_draft(event.pk, event.tournament.draft.stamp, event.by, NOW)
    assert event.pairings() == [["P1", "P2"], ["P3", "P4"]]
    for name in ("P1", "P3"):
        event.wins(name)
    drafts.preview(event.pk, event.by)
    with pytest.raises(Refused, match="draw was fixed"):
        drafts.swap(event.pk, event.tournament.draft.stamp, 4, 2, event.by)
    event.play_out()
    assert sorted(tuple(pair) for n in (1, 2, 3) for pair in event.pairings(n)) == list(
        combinations(event.members, 2)
    )


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({}, [1, 1, 0]),
        ({"scoring": "game"}, [1, 2, 1]),
        ({"scoring": "game", "bye_share": 0.5}, [1, 1, 1]),
    ],
)
def test_ranking_on_match_or_game_points_with_a_bye_for_a_whole_match(hall, settings, points):
    event = hall(3, quicker_win=True, **settings)
    event.start()
    event.score(event.tables()[0], "1*-1")
    assert [event.points()[name] for name in ("P1", "P3", "P2")] == points


@pytest.mark.parametrize(
    ("players", "typed", "points"),
    [
        (4, "9 7 5 3", [3, 2, 1, 0]),
        (4, "9 7 7 3", [3, 1.5, 1.5, 0]),
        (4, "9 7 7* -", [3, 1, 2, 0]),
        (3, "9 7 5", [3, 1.5, 0]),
        (3, "9 9 5", [2.25, 2.25, 0]),
        (2, "9 7", [3, 0]),
    ],
)
def test_table_points(hall, players, typed, points):
    event = hall(players, game=WOOLY_BULLY, table_size=4)
    event.start()
    event.score(event.tables()[0], typed)
    assert [event.points()[f"P{number}"] for number in range(1, players + 1)] == points


def test_five_sit_as_three_and_two_and_the_first_seat_goes_round(hall):
    event = hall(5, game=WOOLY_BULLY, table_size=4, rounds_planned=5)
    event.play_out()
    assert all(sorted(map(len, event.pairings(number))) == [2, 3] for number in range(1, 6))
    firsts = Counter(str(table.match).split()[0] for n in range(1, 6) for table in event.tables(n))
    assert len(firsts) == 5
    assert max(firsts.values()) <= 3


@pytest.mark.parametrize("usual", [3, 4])
def test_any_field_is_seated_without_a_bye_and_any_bracket_ends_at_one_table(usual):
    for players in range(2, 80):
        sizes = table_sizes(players, usual)
        assert sum(sizes) == players
        assert set(sizes) <= {2, 3, 4}
        assert sizes.count(2) <= 1
        assert len(bracket_for(players, usual)[-1]) == 1


def test_two_go_on_from_a_table_one_from_a_table_of_two_and_a_tie_goes_to_the_seed(hall):
    event = hall(5, game=WOOLY_BULLY, table_size=4, format="knockout")
    event.start()
    assert event.pairings() == [["P1", "P4", "P5"], ["P2", "P3"]]
    event.score(event.table_of("P1"), "3 3 8")
    event.score(event.table_of("P2"), "4 4")
    event.play_round()
    assert event.pairings() == [["P1", "P2", "P5"]]
    assert event.tournament.status == "finished"


def test_two_player_tiebreaks_are_refused_at_larger_tables(hall):
    with pytest.raises(Refused, match="two-player events only"):
        hall(0, game=WOOLY_BULLY, table_size=4, tiebreaks=["SB"])
