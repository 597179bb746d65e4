from datetime import UTC, datetime, timedelta
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from games.play.actions import appeals, proposals, waiting_room
from games.play.engagements import engagements
from games.play.models import Booking
from games.play.queries import forfeits_since
from games.players.models import Club
from games.rules.errors import Refused
from tests.support.bookings import DAY, HOUR, agree, come, sweep, told
from tests.support.club import NOW, new_member, play_leg
from tests.support.events import Hall
from tournaments.actions import arbiting, control, entries, results, rounds, timetable
from tournaments.actions.timetable import Times
from tournaments.forms.desk import verdict_for

LONDON = ZoneInfo("Europe/London")
MONDAY = datetime(2026, 3, 16, 19, tzinfo=UTC)
WEEK = 7 * DAY


@pytest.fixture
def league(organiser):
    Club.objects.update(time_zone="Europe/London")

    def make(players=4, every=WEEK, **settings):
        usual = {"format": "round-robin", "venue": "online", "window_days": 7}
        hall = Hall(organiser, 0, starts_rounds_itself=True, **usual | settings)
        for number in range(1, players + 1):
            hall.enter(new_member(f"P{number}"))
        times = timetable.repeating(hall.tournament, Times(MONDAY), every, range(1, 4))
        timetable.lay_out(hall.pk, times, organiser, NOW)
        return hall

    return make


def test_a_weekly_seven_o_clock_stays_seven_o_clock(league):
    rows = league().tournament.round_times.all()
    assert [f"{each.starts_at:%d %H}" for each in rows] == ["16 19", "23 19", "30 18"]
    assert {f"{each.fallback_at.astimezone(LONDON):%a %H:%M}" for each in rows} == {"Sun 19:00"}


def test_a_league_that_nobody_plays_still_runs_to_its_end(league):
    hall = league()
    sweep(MONDAY - HOUR)
    assert hall.tournament.status == "open"
    now = MONDAY
    while not hall.tournament.is_over:
        sweep(now)
        due = Booking.objects.exclude(due_at=None).values_list("due_at", flat=True)
        now = min(filter(None, [*due, hall.tournament.next_round_at]), default=now)
    started = [each.started_at for each in hall.tournament.rounds.all()]
    assert started == [each.starts_at for each in hall.tournament.round_times.all()]
    assert set(hall.statuses().values()) == {"playing"}
    each_round = ["paired-to-arrange", "fell-back", "soon", "room-open", "missed"]
    assert told(hall.members["P1"]) == ["entered", *each_round * 3]


def test_players_keep_to_the_window_but_an_organiser_need_not(league, organiser):
    hall = league()
    sweep(MONDAY)
    table = hall.table_of("P1")
    with pytest.raises(Refused, match="must start by Mon 23 Mar"):
        agree(table.match, MONDAY + WEEK + HOUR, now=MONDAY)
    arbiting.set_time(table.pk, 1, MONDAY + 2 * WEEK, organiser, MONDAY)
    assert table.match.bookings.get().at == MONDAY + 2 * WEEK
    assert hall.log()[-1][1].startswith("Moved P1 – P4 to Mon 30 Mar")


@pytest.mark.parametrize(("format_", "started"), [("round-robin", 2), ("swiss", 1)])
def test_a_postponed_match_holds_up_only_a_round_that_needs_its_result(league, format_, started):
    hall = league(venue="board", format=format_)
    for moment in (MONDAY, MONDAY + 6 * DAY, MONDAY + WEEK):
        sweep(moment)
    assert hall.tournament.rounds.count() == started
    assert all(table.match.is_playing for table in hall.tables(1))


def test_results_that_are_in_early_do_not_bring_the_next_round_forward(league):
    hall = league(venue="board", format="swiss")
    sweep(MONDAY)
    for table in hall.tables():
        hall.score(table, "2-0", MONDAY + DAY)
    assert hall.tournament.next_round_at == MONDAY + WEEK
    assert not Booking.objects.exclude(due_at=None)


@pytest.mark.parametrize("days_taken", [1, 9])
def test_a_league_with_no_timetable_keeps_to_its_weeks(league, organiser, days_taken):
    hall = league(venue="board")
    timetable.lay_out(hall.pk, {}, organiser, NOW)
    rounds.start_round(hall.pk, 1, organiser, MONDAY)
    for table in hall.tables():
        hall.score(table, "2-0", ended_at := MONDAY + days_taken * DAY)
    sunday_night = (MONDAY + 6 * DAY).replace(hour=22)
    after_break = ended_at + hall.tournament.round_break
    assert hall.tournament.next_round_at == max(sunday_night, after_break)


def test_overturning_a_forfeit_reopens_a_finished_knockout(league, organiser):
    hall = league(2, format="knockout")
    sweep(MONDAY)
    [table] = hall.tables()
    agree(table.match, MONDAY + DAY, now=MONDAY)
    for moment in (MONDAY + DAY, MONDAY + DAY + HOUR):
        sweep(moment)
    assert hall.tournament.status == "finished"
    with pytest.raises(Refused, match="Only an organiser"):
        arbiting.overturn(table.pk, hall.members["P1"], MONDAY + WEEK)
    arbiting.overturn(table.pk, organiser, MONDAY + WEEK)
    assert hall.tournament.status == "running"
    agree(table.match, None, now=MONDAY + WEEK + DAY)
    for _leg in range(2):
        play_leg(table.match, hall.members["P2"], MONDAY + WEEK + DAY)
    sweep(MONDAY + 2 * WEEK)
    assert (hall.tournament.status, hall.standings()[0][1]) == ("finished", "P2")


def test_a_reported_match_asks_to_be_confirmed_and_not_to_be_arranged(league, client):
    hall = league(2, venue="board")
    sweep(MONDAY)
    [table], opponent = hall.tables(), hall.members["P2"]
    proposals.propose(table.match_id, hall.members["P1"].pk, 1, MONDAY + DAY, "", MONDAY)
    assert engagements(opponent, MONDAY)[0].owes_answer
    results.report(table.pk, verdict_for(table.match, "2-0"), hall.members["P1"], MONDAY)
    assert not engagements(opponent, MONDAY)[0].owes_answer
    client.force_login(opponent)
    home = client.get("/").text
    assert table.get_absolute_url() in home
    assert "Agree a time" not in home
    while due_at := Booking.objects.get().due_at:
        sweep(due_at)
    assert told(opponent) == ["entered", "paired-to-arrange", "proposed", "confirm"]


def test_conceding_spares_the_opponent_the_wait(league):
    hall = league()
    sweep(MONDAY)
    waiting_room.give_up(hall.table_of("P1").match_id, hall.members["P1"].pk, MONDAY)
    assert hall.points()["P4"] == 1


def test_undoing_or_cancelling_leaves_no_time_or_offer_behind(league, organiser):
    hall = league()
    sweep(MONDAY)
    proposal = proposals.propose(
        hall.table_of("P1").match_id, hall.members["P1"].pk, 1, MONDAY + DAY, "", MONDAY
    )
    rounds.undo_round(hall.pk, hall.tournament.rounds.get().pk, organiser, MONDAY)
    with pytest.raises(Refused, match="no longer on offer"):
        proposals.accept(proposal.pk, hall.members["P4"].pk, MONDAY)
    rounds.start_round(hall.pk, 1, organiser, MONDAY + HOUR)
    control.cancel(hall.pk, organiser, MONDAY + DAY)
    assert told(hall.members["P1"])[1:] == [
        "undone",
        "paired-to-arrange",
        "called-off",
        "cancelled",
    ]
    assert not Booking.objects.exclude(due_at=None)


@pytest.mark.both_databases
def test_a_club_night_is_announced_once_and_starts_by_itself(league):
    hall = league(window_days=0, every=timedelta(minutes=40))
    for ahead in (DAY, timedelta(minutes=15), timedelta(0), timedelta(minutes=-25)):
        sweep(MONDAY - ahead)
    assert told(hall.members["P1"])[1:4] == ["round-in-a-day", "round-soon", "paired"]
    assert told(hall.members["P1"]).count("round-soon") == 1


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ({1: Times(NOW - DAY)}, "has passed"),
        ({1: Times(MONDAY + DAY), 2: Times(MONDAY)}, "after the one before"),
        ({1: Times(MONDAY, MONDAY - HOUR)}, "after its start"),
    ],
)
def test_an_impossible_timetable_changes_nothing(league, organiser, times, cause):
    hall = league()
    with pytest.raises(Refused, match=cause):
        timetable.lay_out(hall.pk, times, organiser, NOW)
    assert (hall.tournament.round_times.count(), hall.tournament.next_round_at) == (3, MONDAY)


def test_a_forfeit_for_no_first_move_can_be_overturned_too(league, organiser):
    hall = league(2)
    sweep(MONDAY)
    [table] = hall.tables()
    agree(table.match, None, now=MONDAY)
    sweep(MONDAY + HOUR, table.match)
    assert table.match.status == "forfeited"
    for player in table.match.participants.all():
        assert told(player.member)[-1] == ("missed" if player.forfeited else "walkover")
    arbiting.overturn(table.pk, organiser, MONDAY + HOUR)
    assert (table.match.games.count(), hall.tournament.status) == (0, "running")
    assert {told(each)[-1] for each in hall.members.values()} == {"overturned"}


def test_an_appeal_that_is_turned_down_is_answered_and_final(league, organiser, client):
    hall = league(2)
    sweep(MONDAY)
    [table], absent, present = hall.tables(), hall.members["P1"], hall.members["P2"]
    waiting_room.give_up(table.match_id, absent.pk, MONDAY)
    appeals.appeal(table.match_id, absent, "By mistake", MONDAY)
    client.force_login(organiser)
    assert "Let the forfeit stand" in client.get(table.match.times_url).text
    client.post(reverse("table-uphold", args=[table.pk]))
    assert (told(absent)[-1], told(organiser), forfeits_since(MONDAY, 9)) == ("upheld", [], [])
    assert "upheld" not in told(present)
    assert hall.log()[-1][1] == "Let the forfeit in P1 – P2 stand."
    with pytest.raises(Refused, match="no forfeit"):
        appeals.appeal(table.match_id, absent, "Again", MONDAY)


def test_a_missed_match_reaches_the_desk_and_can_be_appealed_once(league, organiser, client):
    hall = league(2)
    sweep(MONDAY)
    [table], absent, present = hall.tables(), hall.members["P1"], hall.members["P2"]
    agree(match := table.match, at := MONDAY + DAY, now=MONDAY)
    sweep(at)
    come(match, at, present)
    sweep(at + HOUR)
    assert (told(absent)[-1], told(present)[-1]) == ("missed", "walkover")
    assert hall.tournament.log.filter(text=f"P1 forfeited {match}.").count() == 1
    assert [forfeits_since(since, 9) for since in (at, at + DAY)] == [[match], []]

    client.force_login(absent)
    assert "Ask to play it after all" in client.get(match.times_url).text
    for _twice in range(2):
        page = client.post(f"/matches/{match.pk}/appeal/", {"note": "<b>Ill"}, follow=True)
    assert "You have asked the organisers" in page.text
    [asked] = organiser.notices.all()
    assert (str(asked), asked.note) == ("P1 asks you to overturn a forfeit", "<b>Ill")

    for viewer, may_read in ((present, False), (organiser, True)):
        client.force_login(viewer)
        assert ("&lt;b&gt;Ill" in client.get(match.times_url).text) == may_read
    with mock.patch("django.utils.timezone.now", return_value=at + DAY):
        assert "&lt;b&gt;Ill" in client.get("/desk/").text
    assert "Overturn the forfeit" in client.get(table.get_absolute_url()).text
    arbiting.overturn(table.pk, organiser, at + DAY)
    assert (told(organiser), forfeits_since(at, 9)) == ([], [])
    with pytest.raises(Refused, match="no forfeit"):
        appeals.appeal(match.pk, absent, "Again", at + DAY)


def test_a_leagues_page_asks_for_a_time_even_of_someone_who_has_left(league, client):
    hall = league()
    sweep(MONDAY)
    client.force_login(hall.members["P1"])
    assert "Agree a time to play" in client.get("/tournaments/cup/").text
    hall.do(entries.leave, "P1")
    page = client.get("/tournaments/cup/").text
    assert ("Agree a time to play" in page, "still stands" in page) == (True, True)


def test_a_forfeit_in_a_cancelled_league_cannot_be_appealed(league, organiser):
    hall = league()
    sweep(MONDAY)
    waiting_room.give_up((match := hall.table_of("P1").match).pk, hall.members["P1"].pk, MONDAY)
    assert forfeits_since(MONDAY, 9) == [match]
    control.cancel(hall.pk, organiser, MONDAY)
    assert forfeits_since(MONDAY, 9) == []
    with pytest.raises(Refused, match="no forfeit"):
        appeals.appeal(match.pk, hall.members["P1"], "Ill", MONDAY)
