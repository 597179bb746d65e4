from datetime import timedelta
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.play.actions import deadlines
from games.rules.errors import Refused
from tests.support.club import NOW, after, new_match, new_member, play_leg
from tests.support.commands import as_json
from tests.support.tables import WOOLY_BULLY
from tests.support.visitor import tidy
from tournaments.actions import control, drafts, entries, events, nights, rounds, wishes
from tournaments.models import Table
from tournaments.pairing.drop_in import pair_free
from tournaments.pairing.lobby import Lobby, Waiter
from tournaments.pairing.plans import Apart
from tournaments.queries.history import History
from tournaments.queries.nights import Night
from tournaments.queries.trf_export import as_trf
from tournaments.standings.cards import Card, Kind, Line
from tournaments.standings.drop_in import drop_in_standings


def waiter(number, waited=0, met=(), points=0, seats=(), online=False):
    """`met` has the opponents of each match so far."""
    lines = [
        Line(Kind.PLAYED, opponents=tuple(each), seat=seats[at] if seats else 1 + at % 2)
        for at, each in enumerate(met)
    ]
    return Waiter(Card(number, tuple(lines)), waited, points, online)


def seated(*free, **more):
    return sorted(map(sorted, pair_free(Lobby(free, **more))))


def test_whoever_has_waited_longest_plays_first():
    queue = [waiter(number, waited=10 - number, points=number % 2) for number in range(1, 6)]
    assert seated(*queue) == [[1, 3], [2, 4]]
    assert seated(*queue, boards=1) == [[1, 2]]
    assert seated(*queue, boards=1, apart=Apart(frozenset({(1, 2)}))) == [[1, 3]]
    assert seated(*queue, boards=0) == []


def test_each_later_aim_decides_where_the_earlier_ones_do_not():
    fewest = [waiter(1, met=[[2], [9]]), waiter(2, met=[[1], [9]]), waiter(3, points=5)]
    assert [1, 2] not in seated(*fewest, waiter(4, points=5))
    roles = [waiter(n, met=[[9]], seats=[seat]) for n, seat in enumerate((1, 1, 2, 2), start=1)]
    assert {table[0] for table in pair_free(Lobby(roles))} == {3, 4}


@pytest.mark.parametrize(
    ("online", "waits", "playing", "is_paired"),
    [
        (False, (0, 0), 0, True),
        (False, (299, 400), 2, False),
        (False, (300, 300), 2, True),
        (True, (59, 59), 2, False),
        (True, (60, 60), 2, True),
    ],
)
def test_the_last_opponent_will_do_only_alone_or_after_a_wait(online, waits, playing, is_paired):
    two = [waiter(n, waits[n - 1], [[3 - n]], online=online) for n in (1, 2)]
    assert bool(seated(*two, playing=playing)) == is_paired


def test_online_an_earlier_opponent_is_put_off_for_under_twenty_seconds():
    def lobby(waited):
        return Lobby([waiter(n, waited, [[3 - n], [9]], online=True) for n in (1, 2)], playing=2)

    assert not pair_free(lobby(0))
    assert lobby(0).next_change() < 20
    assert pair_free(lobby(lobby(0).next_change()))


@pytest.mark.parametrize(
    ("free", "waited", "sizes"),
    [(2, 0, []), (2, 300, [2]), (3, 0, [3]), (5, 0, [4]), (6, 0, [3, 3]), (11, 0, [3, 4, 4])],
)
def test_wooly_bully_seats_threes_and_fours_and_a_two_after_the_wait(free, waited, sizes):
    queue = [waiter(number, waited) for number in range(1, free + 1)]
    assert sorted(map(len, seated(*queue, table_size=4, playing=4))) == sizes


def test_two_tables_that_have_finished_are_mixed_and_one_waits():
    tables = [{1, 2, 3, 4}, {5, 6, 7, 8}]
    queue = [waiter(n, met=[table - {n}]) for table in tables for n in sorted(table)]
    assert seated(*queue[:4], table_size=4, playing=4) == []
    assert [len(tables[0] & {*each}) for each in seated(*queue, table_size=4)] == [2, 2]


@given(st.integers(2, 70), st.integers(), st.sampled_from([2, 4]), st.sampled_from([None, 1, 3]))
def test_every_table_is_allowed_and_none_is_left_unmade(count, seed, table_size, boards):
    chance, numbers = Random(seed), range(1, count + 1)
    free = [
        waiter(n, wait, [[chance.choice(numbers)]], chance.randrange(4))
        for n, wait in zip(numbers, sorted(chance.choices(range(400), k=count))[::-1], strict=True)
    ]
    apart = Apart(frozenset(each for each in combinations(numbers, 2) if chance.random() < 0.1))
    lobby = Lobby(free, 2, boards, table_size, apart)
    tables = [[free[number - 1] for number in each] for each in pair_free(lobby)]
    players = [player for table in tables for player in table]
    assert all(map(lobby.allows, tables))
    assert len(players) == len(set(players))
    if len(tables) != boards:
        assert len(tables) < (boards or count)
        left = [each for each in free if each not in players]
        assert not any(map(lobby.allows, combinations(left, 2)))


def test_points_then_fewer_matches_then_the_opponents_and_optionally_the_best_few():
    results = {
        1: [(5, 1), (5, 0)],
        2: [(5, 1)],
        3: [(4, 1)],
        4: [(3, 0), (5, 0.5)],
        5: [(1, 1)] * 3,
    }
    cards = {
        n: Card(n, tuple(Line(Kind.PLAYED, won, opponents=(other,)) for other, won in own))
        for n, own in (results | {6: []}).items()
    }
    assert [each.card.number for each in drop_in_standings(cards, 0)] == [5, 2, 3, 1, 4, 6]
    assert [each.points for each in drop_in_standings(cards, 1)] == [1, 1, 1, 1, 0.5, 0]


@pytest.fixture
def night(hall):
    def night(players, **settings):
        usual = {"format": "drop-in", "pairs_itself": True, "round_length": timedelta(hours=2)}
        event = hall(players, **usual | settings)
        entries.take_register(event.pk, list(event.members.values()), [], event.by, NOW)
        event.start()
        return event

    return night


def in_play():
    tables = Table.objects.filter(match__status="playing")
    return {each.number: sorted(str(each.match).split(" – ")) for each in tables}


def win(name, now):
    """In the latest match that they have had."""
    table = Table.objects.filter(match__participants__member__name=name).latest("pk")
    event_result = "2-0" if str(table.match).startswith(f"{name} ") else "0-2"
    return table, event_result, now


@pytest.mark.both_databases
def test_a_slow_table_holds_nobody_up_and_its_number_is_kept(night):
    event = night(5, boards=2)
    slow, quick = in_play().values()
    [waiting] = set(event.members) - {*slow, *quick}
    event.score(*win(quick[0], after(600)))
    assert (in_play()[1], waiting in in_play()[2]) == (slow, True)
    assert [each.sitting for each in Table.objects.order_by("pk")] == [1, 2, 3]


def test_two_who_have_just_played_are_paired_again_by_the_sweep_once_they_have_waited(night):
    event = night(4)
    pair = in_play()[1]
    event.score(*win(pair[0], after(600)))
    reasons = Night(History(event.tournament)).reasons(after(601))
    assert set(reasons.values()) == {"last-opponent"}
    rounds.sweep(after(899))
    assert 1 not in in_play()
    rounds.sweep(after(900))
    assert in_play()[1] == pair


def test_on_request_nothing_is_paired_until_the_organiser_asks(night):
    event = night(4, pairs_itself=False)
    assert in_play() == {}
    for made in (2, 0):
        assert len(nights.pair_whoever_is_free(event.pk, event.by, NOW)) == made


def test_a_latecomer_a_break_and_a_return(night):
    event = night(2)
    event.do(entries.check_in, "P2", False)
    event.members["Late"] = entries.walk_in(event.pk, "Late", event.by, after(60)).member
    event.score(*win("P1", after(600)))
    assert list(in_play().values()) == [["Late", "P1"]]
    event.do(entries.check_in, "P2", True)
    event.do(entries.leave, "Late")
    event.score(*win("P1", after(1200)))
    assert list(in_play().values()) == [["P1", "P2"]]


def test_a_night_that_starts_empty_fills(hall, ann, bob):
    event = hall(0, format="drop-in", pairs_itself=True)
    event.start()
    for member in (ann, bob):
        entries.check_in(event.pk, member, True, member, NOW)
    assert in_play() == {1: ["Ann", "Bob"]}


def test_a_match_that_began_before_the_end_counts_and_none_begins_after_it(night):
    event = night(3)
    [(winner, _loser)] = in_play().values()
    event.score(*win(winner, after(7200)))
    assert (in_play(), event.tournament.status, event.points()[winner]) == ({}, "finished", 1)
    control.play_on(event.pk, event.by, after(7300))
    assert (len(in_play()), event.tournament.status) == (1, "running")


def test_the_sweep_ends_it_on_time_and_its_length_can_change(night):
    event = night(1)
    edited = event.tournament
    edited.round_length = timedelta(hours=3)
    events.update(edited, event.by, NOW)
    for hours, status in ((2, "running"), (3, "finished")):
        rounds.sweep(after(3600 * hours))
        assert event.tournament.status == status


def test_a_correction_moves_the_standings_and_pauses_nobody(night):
    event = night(2)
    first, *_rest = win("P1", NOW)
    event.score(*win("P1", after(600)))
    event.score(first, "-+" if str(first.match).startswith("P1") else "+-", after(700))
    assert [(each["name"], each["points"]) for each in as_json("standings", "cup")] == [
        ("P2", 1),
        ("P1", 0),
    ]
    assert all(each.checked_in for each in event.tournament.entries.all())


def test_a_table_by_hand_overrides_the_aims_but_seats_nobody_twice(night):
    event = night(4, pairs_itself=False, boards=1)
    one, two, three, four = event.members.values()
    wishes.keep_apart(event.pk, (one, two), True, event.by, NOW)
    nights.seat_by_hand(event.pk, [one, two], event.by, NOW)
    for chosen, cause in (([one, three], "at a table already"), ([three], "two different")):
        with pytest.raises(Refused, match=cause):
            nights.seat_by_hand(event.pk, chosen, event.by, NOW)
    assert nights.seat_by_hand(event.pk, [three, four], event.by, NOW).number == 2


@pytest.fixture
def online(hall):
    def online(*names, **settings):
        event = hall(0, **{"format": "drop-in", "venue": "online"} | settings)
        for name in names:
            member = event.members[name] = new_member(name)
            entries.check_in(event.pk, member, True, member, NOW)
        return event

    return online


def test_online_whoever_misses_a_first_move_is_paused_and_holds_nobody_up(online):
    event = online("Ann", "Bob", "Cat")
    event.start()
    deadlines.sweep(NOW)
    match = Table.objects.get().match
    shepherds, wolf = (each.member for each in match.read_players())
    match.participants.update(arrived=True)
    deadlines.sweep(after(120))
    rounds.sweep(after(120))
    [pair] = in_play().values()
    assert (shepherds.name in pair, wolf.name in pair) == (True, False)
    assert not event.tournament.entries.get(member=wolf).checked_in


def test_someone_in_another_live_game_is_paired_once_it_is_over(online, organiser):
    event = online("Ann", "Bob")
    friendly = new_match(event.members["Ann"], organiser)
    event.start()
    assert in_play() == {}
    for _leg in range(2):
        play_leg(friendly, organiser)
    rounds.sweep(after(60))
    assert in_play() == {1: ["Ann", "Bob"]}


def test_in_a_mixed_night_only_real_boards_are_counted(online):
    event = online("Ann", "Bob", venue="mixed", boards=1, pairs_itself=True)
    event.start()
    for name in ("Cy", "Di", "Ed", "Flo"):
        entries.walk_in(event.pk, name, event.by, NOW)
    assert in_play() == {1: ["Cy", "Di"], 2: ["Ann", "Bob"]}


def test_what_needs_rounds_is_refused_with_its_cause(night):
    event = night(4)
    for action in (
        event.start,
        lambda: drafts.preview(event.pk, event.by),
        lambda: rounds.undo_round(event.pk, event.tournament.rounds.get().pk, event.by, NOW),
        lambda: as_trf(event.tournament),
    ):
        with pytest.raises(Refused, match=r"drop-in night has no"):
            action()


def test_a_phone_says_the_table_and_the_role_or_why_it_waits(hall, client, ann):
    event = hall(0, format="drop-in", pairs_itself=True, round_length=timedelta())
    event.start()
    client.force_login(ann)
    client.post("/tournaments/cup/check-in/")
    assert "Nobody whom you can play is free yet" in client.get("/tournaments/cup/").text
    entries.walk_in(event.pk, "Walter", event.by, NOW)
    page = tidy(client.get("/tournaments/cup/"))
    assert "<b>Table 1</b>against Walter · you are the " in page


def test_a_line_typed_twice_does_not_decide_the_tables_next_match(night, client):
    event = night(3, game=WOOLY_BULLY, table_size=4, round_length=timedelta())
    client.force_login(event.by)
    first, second = (
        client.post("/tournaments/cup/rounds/1/result/", {"line": "1 9 5 3"}) for _ in "12"
    )
    assert (first.status_code, "Save the change" in second.text) == (302, True)
    assert event.log()[-1][1].startswith("Table 1, match 1: ")
