import pytest

from games.players.models import Member
from games.rules.errors import Refused
from tests.support.club import NOW
from tournaments.actions import drafts, entries, events, rounds, wishes
from tournaments.pairing.plans import Breach


def test_past_the_limit_entries_wait_and_move_up_in_order(hall):
    event = hall(5, entry_limit=2)
    event.do(entries.leave, "P1")
    assert event.statuses() == {"P2": "playing", "P3": "playing", "P4": "waiting", "P5": "waiting"}
    edited = event.tournament
    edited.entry_limit = 3
    events.update(edited, event.by, NOW)
    event.start()
    assert event.statuses()["P4"] == "playing"
    assert sorted(event.points()) == ["P2", "P3", "P4"]


def test_only_those_checked_in_are_paired_and_the_rest_can_come_late(hall):
    event = hall(5, needs_check_in=True)
    for name in ("P1", "P2", "P4", "P5"):
        event.do(entries.check_in, name, True)
    event.play_round()
    assert event.statuses()["P3"] == "missing"
    assert event.do(entries.join, "P3").number == 5


def test_a_walk_in_is_a_member_of_that_name_or_a_new_one(hall, ann):
    event = hall(0)
    assert entries.walk_in(event.pk, "ANN", event.by, NOW).member == ann
    assert entries.walk_in(event.pk, "Walter", event.by, NOW).member.login is None
    with pytest.raises(Refused, match="in already"):
        entries.walk_in(event.pk, "walter", event.by, NOW)
    with pytest.raises(Refused, match="no login"):
        entries.walk_in(hall(0, venue="online").pk, "Dot", event.by, NOW)
    assert not Member.objects.filter(name="Dot").exists()


def test_leaving_and_returning_earns_nothing_not_even_the_bye(hall):
    event = hall(5, rounds_planned=4)
    event.play_round()
    event.do(wishes.request_bye, "P4", 2, True)
    event.do(entries.leave, "P4")
    event.play_round()
    event.do(entries.join, "P4")
    plan = event.start()
    assert event.points()["P4"] == 0
    assert plan.rests[0].player != 4


def test_a_requested_bye_is_worth_its_setting_and_a_player_gets_one_by_asking(hall, ann):
    event = hall(4, rounds_planned=3)
    event.enter(ann)
    wishes.request_bye(event.pk, ann, 1, True, ann, NOW)
    with pytest.raises(Refused, match="see an organiser"):
        wishes.request_bye(event.pk, ann, 2, True, ann, NOW)
    event.do(wishes.request_bye, "Ann", 2, True)
    event.play_round()
    with pytest.raises(Refused, match="not yet paired"):
        event.do(wishes.request_bye, "Ann", 1, False)
    event.play_round()
    assert event.points()["Ann"] == 1


def test_teams_and_named_pairs_are_kept_apart(hall):
    event = hall(4, keeps_teams_apart=True)
    event.do(wishes.set_team, "P1", "Hill")
    event.do(wishes.set_team, "P3", "hill")
    wishes.keep_apart(event.pk, (event.members["P4"], event.members["P1"]), True, event.by, NOW)
    event.start()
    assert event.pairings() == [["P1", "P2"], ["P3", "P4"]]


def test_with_no_legal_pairing_it_says_so_and_the_organiser_chooses(hall):
    event = hall(4, rounds_planned=3, starts_rounds_itself=True)
    wishes.keep_apart(event.pk, (event.members["P1"], event.members["P2"]), True, event.by, NOW)
    event.play_round()
    event.play_round()
    rounds.sweep(event.tournament.next_round_at)
    assert event.log()[-1] == (None, "The next round waits. No legal pairing exists for round 3.")
    for choice in (Breach.REPEAT, Breach.APART):
        drafts.preview(event.pk, event.by, choice)
        plan, _coming = drafts.seen_draft(event.tournament, event.tournament.draft.stamp)
        assert plan.breaches == [choice]
    rounds.publish_draft(event.pk, event.tournament.draft.stamp, event.by, NOW)
    assert event.table_of("P1").notes[0][0] == "apart"
