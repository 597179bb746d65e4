from datetime import timedelta

import pytest

from benchmarks.servers import free_port
from games.notices.actions import mailing, preferences, telling
from games.notices.kinds import Topic
from games.notices.models import Notice
from games.play.actions import casual, challenges
from games.play.models import CasualResult
from games.rules.verdicts import read_verdict
from sheepclub.membership.standing import anonymise
from tests.support.bookings import DAY, HOUR, booked, offer, told
from tests.support.club import GAME, NOW, after, new_match, new_member, play, play_leg
from tests.support.events import Hall


@pytest.fixture
def dee(organiser):
    return new_member("Dee", "dee@example.org")


@pytest.mark.both_databases
def test_a_sweep_that_overlaps_another_sends_nothing_twice(inbox, ann, dee):
    offer(ann, dee, note="<b>Tea</b> & cake")
    as_the_other_sweep_read_it = Notice.objects.get()
    mailing.sweep(NOW)
    mailing._deliver(as_the_other_sweep_read_it, mailing.get_connection(), NOW)
    mailing.sweep(NOW + DAY)
    [mail] = inbox()
    assert mail["to"] == "dee@example.org"
    assert "Ann challenges you" in mail["subject"]
    assert "<b>Tea</b> & cake" in mail.get_content()


def test_mail_is_tried_again_when_the_server_is_back(inbox, settings, ann, dee):
    offer(ann, dee)
    working, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    mailing.sweep(NOW)
    settings.EMAIL_PORT = working
    mailing.sweep(after(60))
    assert inbox() == []
    mailing.sweep(after(120))
    assert len(inbox()) == 1


def test_without_a_mail_server_the_notice_is_on_the_site_alone(client, ann, dee):
    offer(ann, dee)
    assert Notice.objects.get().mail_due_at is None
    client.force_login(dee)
    assert "Ann challenges you" in client.get("/notices/").text


@pytest.mark.parametrize(("on_site", "by_mail"), [(0, 0), (0, 1), (1, 0)])
def test_each_member_chooses_how_they_are_told(inbox, client, ann, dee, on_site, by_mail):
    preferences.choose(dee, [Topic.CHALLENGED] * on_site, [Topic.CHALLENGED] * by_mail)
    offer(ann, dee)
    mailing.sweep(NOW)
    client.force_login(dee)
    assert len(inbox()) == by_mail
    assert f'data-unseen="{on_site}"' in client.get("/").text


def test_a_slow_game_mails_only_the_move_that_is_still_unseen(inbox, ann, dee):
    match = new_match(ann, dee, pace="days", base_time=timedelta(days=2))
    play(match, "@e3", "a1-b2")
    assert (told(ann), told(dee)) == ([], ["your-move"])
    mailing.sweep(after(30))
    assert inbox() == []
    mailing.sweep(after(60))
    assert [each["subject"] for each in inbox()] == ["[Test Club] Your move against Ann"]
    play(match, "e3-c5", "g1-h2")
    telling.mark_seen(dee, dee.notices.get().pk, match.get_absolute_url())
    mailing.sweep(NOW + HOUR)
    assert inbox() == []


def test_a_second_leg_a_rematch_and_a_result_to_confirm_are_told(ann, bob):
    match = new_match(ann, bob)
    for _leg in range(2):
        play_leg(match, ann)
    challenges.play_again(match, ann, NOW)
    result = casual.record(CasualResult(game=GAME), ann, [bob], read_verdict("2-0", 2, 2), NOW, NOW)
    assert told(bob) == ["next-leg", "rematch", "confirm"]
    casual.confirm(result.pk, bob)
    assert told(bob) == ["next-leg", "rematch"]


def test_leaving_erases_a_members_name_but_not_a_longer_one(organiser, ann, bob):
    booked(ann, bob)
    hall = Hall(organiser, 0)
    for member in (ann, new_member("Ann Lee")):
        hall.enter(member)
    offer(hall.members["Ann Lee"], bob)
    anonymise(ann, ann, NOW)
    assert {each.who for each in Notice.objects.exclude(who="")} - {"Olive"} == {
        "Ann Lee",
        ann.name,
    }
    assert [text for _by, text in hall.log()[1:3]] == [f"{ann} entered.", "Ann Lee entered."]
