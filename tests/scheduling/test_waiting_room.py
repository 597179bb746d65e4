from datetime import timedelta

import pytest

from games.play.actions import appeals, arbiting
from games.ratings.models import RatingSettings, Result
from games.rules.errors import Refused
from sheepclub.membership.standing import suspend
from tests.support.bookings import AT, DAY, HOUR, agree, booked, come, start, sweep, told
from tests.support.club import NOW, new_match, play, play_leg

MINUTE = timedelta(minutes=1)
GRACE = 10 * MINUTE


def forfeits(match):
    return {each.member.name for each in match.participants.filter(forfeited=True)}


@pytest.mark.both_databases
def test_reminders_come_once_and_the_game_opens_on_time(ann, bob):
    match = booked(ann, bob)
    for moment in (AT - DAY, AT - DAY + HOUR, AT - 15 * MINUTE, AT - MINUTE):
        sweep(moment)
    assert told(ann) == ["agreed", "in-a-day", "soon"]
    come(match, AT - MINUTE, ann, bob)
    assert match.leg == 0
    start(match, AT, ann, bob)
    assert (match.games.get().started_at, match.opened_at) == (AT, AT)


def test_a_reminder_that_is_no_longer_true_is_not_sent(ann, bob):
    booked(ann, bob)
    sweep(AT - HOUR)
    assert told(ann) == ["agreed"]


def test_the_game_waits_for_a_latecomer(ann, bob):
    match = booked(ann, bob)
    come(match, AT - MINUTE, bob)
    start(match, AT, ann)
    assert (match.leg, told(bob)[-1]) == (0, "room-open")
    come(match, AT + GRACE - MINUTE, bob)
    sweep(AT + GRACE, match)
    assert (match.leg, match.status) == (1, "playing")


@pytest.mark.parametrize(("ann_comes", "absent"), [(True, {"Bob"}), (False, {"Ann", "Bob"})])
def test_after_the_grace_time_the_absent_forfeit(ann, bob, ann_comes, absent):
    match = booked(ann, bob)
    come(match, AT - HOUR, bob)
    sweep(AT)
    come(match, AT + MINUTE, *[ann] * ann_comes)
    sweep(AT + GRACE, match)
    assert (match.status, forfeits(match)) == ("forfeited", absent)
    assert not Result.objects.exists()
    assert told(bob)[-1] == "missed"


def test_an_overturned_forfeit_is_arranged_and_played_anew(ann, bob):
    match = booked(ann, bob)
    for moment in (AT, AT + GRACE):
        sweep(moment)
    appeals.overturn(match.pk, AT + HOUR)
    booking = match.bookings.get()
    assert (booking.stage, booking.at, forfeits(match)) == ("arranging", AT + 3 * DAY, set())
    with pytest.raises(Refused, match="no forfeit"):
        appeals.overturn(match.pk, AT + HOUR)
    agree(match, None, now=AT + DAY)
    for _leg in range(2):
        play_leg(match, ann, AT + DAY)
    assert (match.status, Result.objects.count()) == ("finished", 1)


def test_missing_leg_two_loses_that_leg_and_overturning_it_keeps_the_first(ann, bob):
    match = booked(ann, bob)
    agree(match, AT + DAY, leg=2)
    start(match, AT, ann, bob)
    play_leg(match, ann, AT)
    sweep(AT + DAY)
    come(match, AT + DAY, bob)
    sweep(AT + DAY + GRACE, match)
    points = match.participants.order_by("member").values_list("game_points", flat=True)
    assert (match.status, list(points.all()), Result.objects.count()) == ("finished", [1, 1], 1)
    assert (told(ann)[-1], told(bob)[-1]) == ("missed-leg", "walkover-leg")
    assert [each.member for each in match.absent_from_leg_two] == [ann]
    appeals.overturn(match.pk, AT + 2 * DAY)
    match.refresh_from_db()
    assert (match.leg, list(points.all()), Result.objects.count()) == (1, [1, 0], 0)


def test_a_table_plays_on_without_whoever_is_missing(ann, bob, cat):
    match = booked(ann, bob, cat, game="wooly-bully")
    sweep(AT)
    come(match, AT, ann, cat)
    sweep(AT + GRACE, match)
    assert (match.status, forfeits(match)) == ("playing", {"Bob"})
    assert match.games.get().seats_out == [match.participants.get(member=bob).position]


def test_nobody_forfeits_a_time_that_fell_in_a_pause(ann, bob):
    match = booked(ann, bob)
    arbiting.pause(match.pk, NOW)
    sweep(AT + HOUR)
    arbiting.resume(match.pk, AT + HOUR)
    sweep(AT + 2 * HOUR, match)
    assert (match.status, match.bookings.get().stage) == ("playing", "arranging")


def test_the_daily_limit_counts_the_day_that_a_match_is_played(ann, bob):
    RatingSettings(pk=1, daily_limit=1).save()
    first, second = booked(ann, bob), booked(ann, bob, at=AT + HOUR)
    for match, at in ((first, AT), (second, AT + HOUR)):
        start(match, at, ann, bob)
        play(match, "@e3", "c1-b2", "e3-c1", now=at)
        play_leg(match, ann)
    assert (first.rated, second.rated, Result.objects.count()) == (True, False, 1)


def test_nobody_forfeits_a_time_at_which_the_site_was_off(ann, bob):
    match = booked(ann, bob)
    for moment in (AT + 12 * HOUR, AT + 13 * HOUR):
        sweep(moment, match)
    assert (match.status, told(ann)[-1]) == ("playing", "to-arrange")


def test_a_long_pause_that_ends_just_before_the_time_moves_it(ann, bob):
    match = booked(ann, bob)
    arbiting.pause(match.pk, NOW)
    arbiting.resume(match.pk, AT - 3 * MINUTE)
    assert match.bookings.get().at == AT + 2 * DAY


def test_the_grace_time_waits_for_someone_in_another_tournament_game(ann, bob, cat):
    match = booked(ann, bob)
    new_match(bob, cat, official=True, grace=9 * DAY)
    start(match, AT, ann)
    sweep(AT + GRACE, match)
    assert (match.status, match.bookings.get().due_at) == ("playing", AT + 2 * GRACE)


def test_a_suspended_members_match_is_called_off(organiser, ann, bob):
    match = booked(ann, bob)
    suspend(bob, organiser, NOW)
    sweep(AT, match)
    assert (match.status, told(ann)[-1]) == ("aborted", "called-off")
