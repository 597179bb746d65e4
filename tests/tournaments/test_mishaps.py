"""Previews, undoing, corrections, reports and two organisers at once."""

import pytest

from games.play.models import Match
from games.ratings.actions.results import save_settings
from games.ratings.models import Rating, RatingSettings, Result
from games.rules.errors import Refused
from tests.support.bookings import told
from tests.support.club import NOW, after, new_member
from tests.support.events import Hall
from tournaments.actions import arbiting, control, drafts, entries, results, rounds, telling
from tournaments.forms.desk import verdict_for
from tournaments.models import Report


def ratings():
    return {
        each.member.name: (each.value, each.results, each.last_change)
        for each in Rating.objects.all()
    }


def ratings_from_scratch(organiser):
    Rating.objects.all().delete()
    save_settings(RatingSettings.current(), organiser)
    return ratings()


def test_a_preview_can_be_changed_by_hand_and_nobody_is_paired_until_it_is_published(hall):
    event = hall(5)
    drafts.preview(event.pk, event.by)
    drafts.swap(event.pk, event.tournament.draft.stamp, 5, 1, event.by)
    drafts.preview(event.pk, event.by)
    assert not Match.objects.exists()
    rounds.publish_draft(event.pk, event.tournament.draft.stamp, event.by, NOW)
    assert event.pairings() == [["P3", "P5"], ["P2", "P4"]]
    assert event.points()["P1"] == 1
    assert event.log()[-1] == ("Olive", "Published round 1, changed by hand.")


@pytest.mark.both_databases
def test_a_draft_is_only_published_as_it_was_seen_and_only_once(hall):
    event = hall(4)
    drafts.preview(event.pk, event.by)
    seen = event.tournament.draft.stamp
    drafts.swap(event.pk, seen, 1, 2, event.by)
    with pytest.raises(Refused, match="Another organiser"):
        rounds.publish_draft(event.pk, seen, event.by, NOW)
    event.enter("P5")
    with pytest.raises(Refused, match="have changed"):
        rounds.publish_draft(event.pk, event.tournament.draft.stamp, event.by, NOW)
    drafts.preview(event.pk, event.by)
    seen = event.tournament.draft.stamp
    rounds.publish_draft(event.pk, seen, event.by, NOW)
    with pytest.raises(Refused, match="published already"):
        rounds.publish_draft(event.pk, seen, event.by, NOW)


def test_every_bye_and_float_carries_its_reason(hall):
    event = hall(7)
    event.play_round()
    event.score(event.table_of("P1"), "1-1")
    plan = event.start()
    assert [note.code for note in plan.notes] == ["float-odd", "float-odd", "bye"]


def test_a_round_can_be_undone_until_it_has_a_result(hall):
    event = hall(5)
    event.start()
    event.wins("P1")
    latest = event.tournament.rounds.get().pk
    with pytest.raises(Refused, match="Table 1 has a result"):
        rounds.undo_round(event.pk, latest, event.by, NOW)
    event.score(event.tables()[0], "void")
    rounds.undo_round(event.pk, latest, event.by, NOW)
    with pytest.raises(Refused, match="Only the latest"):
        rounds.undo_round(event.pk, latest, event.by, NOW)
    assert (event.tournament.status, ratings()) == ("open", {})
    event.enter("P6")
    assert len(event.start().tables) == 3


@pytest.mark.parametrize("text", ["0-2", "1-1", "-+", "--", "void"])
@pytest.mark.slow
def test_correcting_round_one_later_shows_and_then_does_the_same(hall, organiser, text):
    event = hall(6, rounds_planned=4)
    for number in range(3):
        event.play_round(after(number))
    table, before = event.table_of("P1", 1), (event.standings(), ratings(), event.log())
    shown = results.consequences(table.pk, verdict_for(table.match, text), organiser, after(9))
    assert (event.standings(), ratings(), event.log()) == before

    event.score(table, text, after(9))
    now = {name: (rank, points) for rank, name, points in event.standings()}
    assert shown.standings
    assert all(now[change.who] == change.after for change in shown.standings)
    assert {change.who: change.after for change in shown.ratings} == {
        name: round(value)
        for name, (value, *_rest) in ratings().items()
        if round(value) != round(before[1][name][0])
    }
    assert ratings() == ratings_from_scratch(organiser)
    assert set(event.statuses().values()) == {"playing"}
    event.score(table, "2-0", after(10))
    assert event.standings() == before[0]
    assert {name: each[0] for name, each in ratings().items()} == pytest.approx(
        {name: each[0] for name, each in before[1].items()}
    )


def test_voiding_a_members_latest_result_puts_back_their_rating_before_it(hall, organiser):
    event = hall(4)
    event.play_round(after(1))
    before = ratings()
    event.play_round(after(2))
    for table in event.tables():
        event.score(table, "void")
    assert ratings() == before


def test_a_correction_redraws_only_its_own_side_of_the_bracket(hall):
    event = hall(8, format="knockout")
    event.play_out()
    table = event.table_of("P8", 1)
    shown = results.consequences(table.pk, verdict_for(table.match, "0-2"), event.by, NOW)
    assert len(shown.events) == 2
    event.wins("P8", 1)
    assert [each.match.status for each in event.tables(2)] == ["playing", "finished"]
    assert (event.pairings(2)[0], event.pairings(3)) == (["P4", "P8"], [])
    assert (event.tournament.status, Result.objects.count()) == ("running", 5)
    event.wins("P8", 2)
    event.wins("P8", 3)
    assert (event.tournament.status, event.standings()[0][1]) == ("finished", "P8")


def test_a_correction_before_the_cut_changes_who_is_in_it(hall):
    event = hall(3, format="round-robin", cut=2)
    event.play_out()
    event.wins("P3", 1)
    assert event.pairings(4) == [["P1", "P3"]]


def test_no_result_is_overwritten_unseen_and_a_double_click_is_harmless(hall):
    event = hall(2)
    event.start()
    [table] = event.tables()
    seen, (first, second) = table.stamp, (verdict_for(table.match, text) for text in ("2-0", "0-2"))
    for _click in range(2):
        results.set_result(table.pk, first, seen, event.by, NOW)
    with pytest.raises(Refused, match="stands as P1 2, P2 0"):
        results.set_result(table.pk, second, seen, event.by, NOW)
    assert event.log()[-2:] == [
        ("Olive", "Published round 1."),
        ("Olive", "Round 1, table 1: P1 2, P2 0."),
    ]


def test_a_forfeit_entered_by_mistake_keeps_nobody_out(hall):
    event = hall(4)
    event.start()
    event.score(event.tables()[0], "+-")
    assert event.statuses()["P3"] == "missing"
    event.score(event.tables()[0], "2-0")
    assert event.statuses()["P3"] == "playing"


@pytest.fixture
def reported(hall, ann, bob):
    event = hall(0)
    event.enter(ann)
    event.enter(bob)
    event.start()
    [table] = event.tables()
    results.report(table.pk, verdict_for(table.match, "2-0"), ann, NOW)
    return event, table


def test_a_report_counts_once_the_opponent_confirms_it(reported, ann, bob, cat):
    event, table = reported
    won = verdict_for(table.match, "2-0")
    results.report(table.pk, won, ann, NOW)
    with pytest.raises(Refused, match="no seat"):
        results.report(table.pk, won, cat, NOW)
    with pytest.raises(Refused, match="Only an organiser"):
        results.report(table.pk, verdict_for(table.match, "+-"), ann, NOW)
    assert event.points() == {"Ann": 0, "Bob": 0}
    results.report(table.pk, won, bob, NOW)
    assert event.points() == {"Ann": 1, "Bob": 0}
    with pytest.raises(Refused, match="tell an organiser"):
        results.report(table.pk, verdict_for(table.match, "0-2"), bob, NOW)


def test_a_different_report_is_a_dispute_for_an_organiser(reported, ann, bob, client):
    event, table = reported
    results.report(table.pk, verdict_for(table.match, "1-1"), bob, NOW)
    assert Report.objects.get().disputed_by == bob
    assert (told(event.by), told(ann)[-1]) == (["disputed"], "disputed")
    assert "confirm" not in told(bob)
    client.force_login(event.by)
    assert table.get_absolute_url() in client.get("/desk/").text
    event.score(table, "1-1")
    assert not Report.objects.exists()
    assert told(event.by) == []


def test_a_mixed_event_is_online_where_it_can_be_and_tables_can_move(hall, ann, bob):
    event = hall(0, venue="mixed")
    for who in (ann, "Walter", bob, "Dot"):
        event.enter(who)
    event.start()
    online, board = event.tables()
    assert (online.match.leg, board.match.online) == (1, False)
    with pytest.raises(Refused, match="no login"):
        arbiting.reseat(board.pk, True, event.by, NOW)
    assert not arbiting.reseat(online.pk, False, event.by, NOW).match.online
    assert event.pairings() == [["Ann", "Bob"], ["Dot", "Walter"]]


def test_cancelling_voids_what_is_under_way_and_keeps_what_was_played(hall):
    event = hall(4)
    event.start()
    event.wins("P1")
    control.cancel(event.pk, event.by, NOW)
    rounds.sweep(NOW)
    assert [table.match.status for table in event.tables()] == ["finished", "void"]
    assert (event.tournament.status, Result.objects.count()) == ("cancelled", 1)
    with pytest.raises(Refused, match="is over"):
        event.do(entries.join, "P1")


@pytest.mark.both_databases
def test_pairings_that_a_crash_left_untold_are_told_once(organiser, monkeypatch):
    monkeypatch.setattr(telling, "TABLES_AT_ONCE", 2)
    hall = Hall(organiser, 0)
    members = [new_member(f"M{number}") for number in range(6)]
    for member in members:
        hall.enter(member)
    with monkeypatch.context() as crash:
        crash.setattr(rounds, "tell_pairings", lambda *arguments: None)
        hall.start()
    assert not any("paired" in told(each) for each in members)
    for _again in range(2):
        rounds.sweep(NOW + rounds.TIME_TO_TELL)
    assert [told(each).count("paired") for each in members] == [1] * 6


@pytest.mark.both_databases
def test_nobody_is_told_to_play_once_the_event_is_cancelled(hall, ann, bob, monkeypatch):
    event = hall(0, venue="online")
    for member in (ann, bob):
        event.enter(member)

    def cancelled_meanwhile(*arguments, drafts_for=telling.drafts_for, **facts):
        control.cancel(event.pk, event.by, NOW)
        return drafts_for(*arguments, **facts)

    monkeypatch.setattr(telling, "drafts_for", cancelled_meanwhile)
    event.start()
    assert (event.tournament.status, "paired" in told(ann)) == ("cancelled", False)
