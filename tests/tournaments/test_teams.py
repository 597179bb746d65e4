"""Team events: squads, line-ups, encounters and the table."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from games.players.models import Member
from games.rules.errors import Refused
from sheepclub import profiles
from sheepclub.membership import standing
from tests.support.bookings import DAY, HOUR
from tests.support.club import GAME, NOW, new_member
from tests.support.commands import as_json, run
from tests.support.events import TeamHall
from tests.support.tables import WOOLY_BULLY
from tournaments.actions import entries, events, rounds, timetable, wishes
from tournaments.actions.announcing import announce
from tournaments.actions.teams import Squad, save_team, withdraw_team
from tournaments.models import Tournament
from tournaments.queries.history import History
from tournaments.queries.squads import read_squad
from tournaments.queries.teams import Teams


@pytest.fixture
def teams(organiser):
    return partial(TeamHall, organiser)


def test_the_first_named_team_has_the_first_seat_on_odd_boards_and_more_boards_win(teams):
    match = teams("AB", 3, format="round-robin")
    match.start()
    assert match.boards() == ["A1 – B1", "B2 – A2", "A3 – B3"]
    match.wins("B1")
    match.score(match.table_of("A2"), "1-1")
    assert match.table() == [("B", 1, 0, 1.5), ("A", 2, 0, 0.5)]
    match.wins("A3")
    # Level on everything else, B won on the higher board, and so has the lower count.
    assert match.table() == [("B", 1, 1, 1.5), ("A", 2, 1, 1.5)]
    match.wins("A2")
    assert as_json("standings", "cup", "--teams") == [
        {"name": "A", "rank": 1, "points": 2, "board_points": 2},
        {"name": "B", "rank": 2, "points": 0, "board_points": 1},
    ]
    assert [match.team(name).final_rank for name in "AB"] == [1, 2]
    assert profiles.trophies(match.members["A3"]) == []
    assert "1. A (2)\n2. B (1)" in Client().get("/tournaments/cup/").text


@pytest.mark.parametrize(("kind", "points"), [("swiss", (1, 1)), ("round-robin", (0, 0))])
def test_a_swiss_bye_is_a_draw_and_a_round_off_is_nothing(teams, kind, points):
    event = teams("ABC", format=kind)
    resting = "ABC"[event.start().rests[0].player - 1]
    assert [row[2:] for row in event.table() if row[0] == resting] == [points]


@pytest.mark.parametrize("game", [GAME, WOOLY_BULLY])
@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
@pytest.mark.slow
def test_every_team_meets_every_other_and_the_winners_get_trophies(teams, client, kind, game):
    event, met = teams("ABCD", format=kind, game=game), []
    while not event.tournament.is_over:
        event.start()
        for table, board in zip(event.tables(), event.boards(), strict=True):
            met.append("".join(sorted(board[::5])))
            won = ("2-0", "0-2") if game == GAME else ("9 1", "1 9")
            event.score(table, won[board[0] > board[5]])
    assert sorted(met) == sorted(["AB", "AC", "AD", "BC", "BD", "CD"] * 2)
    assert event.table() == [("A", 1, 6, 6), ("B", 2, 4, 4), ("C", 3, 2, 2), ("D", 4, 0, 0)]
    best = Teams(History(event.tournament)).best_on_boards
    assert [(str(*each.entries), each.points) for each in best] == [("A1", 3), ("A2", 3)]
    trophies = [profiles.trophies(event.members[name]) for name in ("B1", "B3", "D1")]
    assert [[each["rank"] for each in own] for own in trophies] == [[2], [], []]
    for page in ("", "projector/", "print/standings/"):
        assert "The best on each board" in client.get(f"/tournaments/cup/{page}").text
    assert "team-crosstable" in client.get("/tournaments/cup/crosstable/").text


def test_a_line_up_stands_until_the_next_and_an_empty_board_is_forfeited(teams):
    event = teams("AB", format="double-round-robin")
    assert event.line_up("A", "A3", "A1") is False
    assert event.line_up("A", "A2", None) is True
    event.start()
    assert (event.boards(), event.table()[0]) == (["A2 – B1"], ("B", 1, 0, 1))
    event.wins("A2")
    event.start()
    assert event.boards() == ["B1 – A2"]


def test_when_a_player_leaves_the_rest_move_up_and_the_reserve_comes_in(teams):
    event = teams("AB")
    event.line_up("A", "A1", "A2")
    event.do(entries.leave, "A1")
    event.start()
    assert event.boards() == ["A2 – B1", "B2 – A3"]


def test_a_captain_keeps_to_the_deadline_and_the_desk_need_not(teams, ann):
    event = teams("AB", captain=ann, line_up_notice=DAY)
    timetable.set_start(event.tournament, NOW + 2 * DAY, event.by, NOW)
    event.line_up("A", "A1", "A3", by=ann, now=NOW + DAY)
    with pytest.raises(Refused, match="Line-ups were due by"):
        event.line_up("A", "A2", "A3", by=ann, now=NOW + DAY + HOUR)
    event.line_up("A", "A2", "A3", now=NOW + DAY + HOUR)
    event.start()
    assert event.boards() == ["A2 – B1", "B2 – A3"]


def test_only_its_own_captain_sees_a_line_up_before_it_is_paired(teams, ann, bob, client):
    path = teams("AB", captain=ann).team("A").get_absolute_url()
    for member, sees in ((ann, True), (bob, False)):
        client.force_login(member)
        assert ("Line-up for round 1" in client.get(path).text) == sees


def test_a_captain_calls_up_a_reserve_for_one_round_until_the_board_has_a_result(teams, ann):
    event = teams("AB", captain=ann, format="double-round-robin")
    event.start()
    event.wins("A1")
    with pytest.raises(Refused, match="has a result"):
        event.call_up("A3", 1, ann)
    with pytest.raises(Refused, match="A1 cannot play on two boards"):
        event.call_up("A1", 2, ann)
    assert event.call_up("A3", 2, ann) is True
    seated = event.tables()
    event.call_up("A3", 2, ann)
    assert (event.tables(), event.boards()) == (seated, ["A1 – B1", "B2 – A3"])
    event.wins("A3")
    event.start()
    assert event.boards() == ["B1 – A1", "A2 – B2"]


def test_only_the_desk_fills_an_empty_board(teams, ann):
    event = teams("AB", captain=ann)
    event.line_up("A", "A1", None)
    event.start()
    with pytest.raises(Refused, match="Only the desk"):
        event.call_up("A2", 2, ann)
    event.call_up("A2", 2)
    assert (len(event.boards()), [row[3] for row in event.table()]) == (2, [0, 0])


def test_bad_squads_and_line_ups_are_refused_with_the_cause(teams, ann):
    event = teams("AB")
    for act, cause in (
        (lambda: event.save("B", "B1", "A1"), "A1 is in A already"),
        (lambda: event.save("B", "B1", "B1"), "B1 is in the squad twice"),
        (lambda: event.save("a", "C1"), "already a team called a"),
        (lambda: event.line_up("A", "A1", "A1"), "A1 cannot play on two boards"),
        (lambda: event.line_up("A", "A1", "B1"), "not in the squad of A"),
        (lambda: event.line_up("A", "A1"), "has 2 boards"),
        (lambda: entries.join(event.pk, ann, ann, NOW), "team event"),
        (lambda: event.do(wishes.set_team, "A1", "B"), "change the squad"),
    ):
        with pytest.raises(Refused, match=cause):
            act()
    event.start()
    event.save("A", "A2")
    with pytest.raises(Refused, match="A1 has been paired as a player of A"):
        event.save("B", "B1", "B2", "A1")
    assert event.save("B", "B1", "B2", "A3").entries.filter(member__name="A3").exists()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"format": "knockout"}, "Swiss or a round robin"),
        ({"cut": 4}, "no top cut"),
        ({"needs_check_in": True}, "no entry limit or check-in"),
        ({"encounter_draw": 2}, "must earn more"),
    ],
)
def test_settings_that_do_not_suit_teams(teams, settings, cause):
    with pytest.raises(Refused, match=cause):
        teams("", **settings)


def test_a_team_that_withdraws_forfeits_in_a_round_robin_and_one_can_join_a_swiss_late(teams):
    league, swiss = teams("AB", format="double-round-robin"), teams("CDE", name="Open")
    league.start()
    withdraw_team(league.pk, league.team("B").pk, True, league.by, NOW)
    league.wins("B1")
    league.wins("B2")
    league.start()
    assert league.tournament.status == "finished"
    assert sorted(row[2:] for row in league.table()) == [(2, 2), (2, 2)]
    swiss.start()
    assert swiss.save("F", "F1", "F2").number == 4


def test_undoing_round_one_and_running_it_again_keep_the_squads(teams, organiser):
    event = teams("AB")
    event.start()
    rounds.undo_round(event.pk, event.tournament.rounds.get().pk, organiser, NOW)
    assert [each.number for each in event.tournament.teams.all()] == [None, None]
    copy = events.copy_of(event.tournament)
    event.pk = announce(copy, organiser, NOW, earlier=event.tournament, same_players=True).pk
    assert as_json("pair_round", "cup-2")["tables"] == [[1, 2]]
    assert event.boards() == ["A1 – B1", "B2 – A2"]


def test_an_online_league_books_each_board(teams):
    event = teams(
        "", 1, format="round-robin", venue="online", window_days=7, grace=timedelta(minutes=9)
    )
    event.members = {name: new_member(name) for name in ("A1", "A2", "B1")}
    event.save("A", "A1", "A2")
    event.save("B", "B1")
    event.start()
    event.call_up("A2", 1)
    [table] = event.tables()
    assert (str(table.match), table.match.online, table.match.is_booked) == ("A2 – B1", True, True)


def test_a_match_against_another_club_takes_one_form_and_its_visitors_stay_guests(
    client, organiser, ann
):
    client.force_login(organiser)
    sent = {"game": f"{GAME}/standard", "our_name": "Us", "their_name": "Them", "rated": "on"}
    sent |= {"ours": "1. ann\r\n\r\nOlive\r\n", "theirs": "Ann\nKit Small (2018)\nSpare"}
    for _again in range(2):
        page = client.post("/tournaments/new/match/", sent, follow=True)
        assert [str(each.match) for each in page.context["tables"]] == [
            "Ann – Ann",
            "Kit Small – Olive",
        ]
    guests = Member.objects.filter(is_guest=True).values_list("name", "team", "birth_year")
    assert list(guests) == [
        ("Ann", "Them", None),
        ("Kit Small", "Them", 2018),
        ("Spare", "Them", None),
    ]
    refused = client.post("/tournaments/new/match/", sent | {"theirs": "New\nNew"})
    assert ("New is in the squad twice" in refused.text, Tournament.objects.count()) == (True, 2)
    assert not Member.objects.filter(name="New").exists()


def test_team_scores_add_up_each_teams_best_players(hall):
    event = hall(6, has_team_scores=True, team_best=2, rounds_planned=1)
    for name, team in zip(event.members, ("Rams", "rams", "Rams", "Ewes", "Ewes", ""), strict=True):
        event.do(wishes.set_team, name, team)
    event.play_round()
    assert run("standings", "cup", "--teams", "--csv").splitlines()[1:] == [
        '1,"Rams",2.0,2.0',
        '2,"Ewes",0.0,0.0',
    ]


def test_with_team_scores_nobody_changes_team_once_paired(hall):
    event = hall(2, has_team_scores=True)
    event.start()
    event.do(wishes.set_team, "P1", "Rams")
    with pytest.raises(Refused, match="P1 has been paired as a player of Rams"):
        event.do(wishes.set_team, "P1", "Ewes")


def test_a_line_up_leaves_no_trace_on_a_visitors_page(teams, ann, client):
    event = teams("AB", captain=ann)
    before = client.get(path := event.team("A").get_absolute_url()).text
    event.line_up("A", "A2", "A3", by=ann)
    card = re.compile(r'(?s)id="line-up".*</main>')
    assert card.search(client.get(path).text)[0] == card.search(before)[0]


@pytest.mark.parametrize("names", ["AB", "ABCD"])
def test_a_line_up_that_arrives_after_its_round_is_paired_is_refused(teams, ann, client, names):
    event = teams(names, captain=ann, format="round-robin")
    client.force_login(ann)
    opened = client.get(path := event.team("A").get_absolute_url()).context["form"]
    event.start()
    sent = {each.name: each.value() for each in opened} | {"board_2": event.entry("A3").pk}
    assert "That round has been paired" in client.post(f"{path}line-up/", sent, follow=True).text
    assert event.team("A").line_up == []


def test_only_the_desk_replays_a_void_board_and_a_reserve_out_of_order_is_logged(teams, ann):
    event = teams("ABCD", captain=ann, format="round-robin")
    event.start()
    event.score(event.table_of("A1"), "void")
    with pytest.raises(Refused, match="has a result"):
        event.call_up("A3", 1, by=ann)
    assert event.call_up("A3", 1) is False
    assert ("Olive", "A called up A3 on board 1, out of order.") in event.log()


@pytest.mark.parametrize("typed", ["Ed Lee (2016)", "Ed Lee(2016)", "1. Ed Lee ( 2016 )"])
def test_a_typed_year_of_birth_is_kept_for_a_known_guest_too(teams, organiser, typed):
    for name, text in (("First", "Ed Lee"), ("Second", typed)):
        squad = Squad("Oak", read_squad(text, "Oak", NOW, is_visiting=True))
        save_team(teams("", name=name).pk, None, squad, organiser, NOW)
    assert [(e.name, e.birth_year) for e in Member.objects.filter(is_guest=True)] == [
        ("Ed Lee", 2016)
    ]
    for text, cause in (("Ed Lee (2015)", "another year"), ("Di (2099)", "no year of birth")):
        with pytest.raises(Refused, match=cause):
            read_squad(text, "Oak", NOW)


def test_a_suspended_member_does_not_come_back_as_a_guest(teams, organiser, ann):
    standing.suspend(ann, organiser, NOW)
    with pytest.raises(Refused, match="Ann"):
        save_team(teams("").pk, None, Squad("Oak", read_squad("Ann", "Oak", NOW)), organiser, NOW)
    assert not Member.objects.filter(is_guest=True).exists()


def test_a_teams_score_stands_when_one_of_its_players_leaves_the_club(hall, organiser):
    event = hall(4, has_team_scores=True, format="round-robin")
    for name, team in zip(event.members, ["Oak", "Elm"] * 2, strict=True):
        event.do(wishes.set_team, name, team)
    event.play_out()
    before = as_json("standings", "cup", "--teams")
    standing.anonymise(event.members["P1"], organiser, NOW)
    assert as_json("standings", "cup", "--teams") == before
