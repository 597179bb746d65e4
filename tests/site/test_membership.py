import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from games.live.models import Announcement
from games.play.actions import casual, challenges
from games.play.models import CasualResult, Challenge
from games.players.actions import roster
from games.players.models import Club, Member
from games.ratings.actions.results import set_starting_ratings
from games.ratings.models import Rating, Result
from games.rules.errors import Refused
from games.transfers.actions import jobs
from sheepclub.membership import merging, standing
from tests.site.scenes import legs
from tests.support.bookings import booked
from tests.support.club import GAME, NOW, PASSWORD, after, new_match, new_member, play_leg, rate
from tests.support.events import Hall
from tests.support.tables import new_table


def ratings():
    return dict(
        Rating.objects.filter(ladder__game=GAME, ladder__variant="standard").values_list(
            "member_id", "value"
        )
    )


@pytest.mark.both_databases
def test_a_member_without_a_login_claims_their_record_once(client, organiser, ann):
    Club.objects.update(joining="invitation")
    walter = roster.add_member("Walter", organiser, NOW)
    rate({walter.pk: 2, ann.pk: 0})
    link = roster.invite_to_claim(walter, organiser, timezone.now()).get_absolute_url()
    assert 'value="Walter"' in client.get(link).text
    assert "already called" in client.post(link, {"name": "Ann", "password": PASSWORD}).text
    client.post(link, {"name": "Walt", "password": PASSWORD})
    assert get_user(client) == walter
    assert Client().login(username="walt", password=PASSWORD)
    assert Client().post(link, {"name": "Thief", "password": PASSWORD}).status_code == 403
    assert Member.objects.count() == 3


def test_a_merge_gives_the_ratings_of_one_person_and_keeps_the_login(organiser, ann, bob):
    imported = roster.add_member("Ann Lee", organiser, NOW)

    def history(first, second):
        set_starting_ratings({first.pk: 1700})
        for seconds, (who, won) in enumerate([(second, 2), (first, 0), (second, 1), (first, 2)]):
            rate({who.pk: won, bob.pk: 2 - won}, after(seconds))

    history(imported, imported)
    expected, prints = ratings(), set(Result.objects.values_list("fingerprint", flat=True))
    Result.objects.all().delete()
    Rating.objects.all().delete()
    history(ann, imported)
    event = Hall(organiser, 0)
    event.enter(ann)
    merging.merge(imported, ann, organiser)
    assert ratings() == expected
    assert set(Result.objects.values_list("fingerprint", flat=True)) == prints
    assert event.statuses() == {"Ann Lee": "playing"}
    assert Client().login(username="ann lee", password=PASSWORD)


def test_two_who_have_met_cannot_be_merged(organiser, ann, bob, cat):
    rate({ann.pk: 2, bob.pk: 0})
    new_match(cat, organiser)
    for duplicate, cause in (
        (bob, "played each other"),
        (ann, "two different"),
        (cat, "match to finish"),
    ):
        with pytest.raises(Refused, match=cause):
            merging.merge(ann, duplicate, organiser)
    with pytest.raises(Refused, match="Only an organiser"):
        merging.merge(ann, cat, ann)


def test_a_suspended_member_is_signed_out_and_withdrawn_until_reinstated(client, organiser, ann):
    event = Hall(organiser, 0)
    event.enter(ann)
    challenges.challenge(Challenge(game=GAME), ann, [], NOW)
    client.force_login(ann)
    standing.suspend(ann, organiser, NOW)
    assert client.get("/account/").status_code == 302
    assert (
        "You are suspended"
        in client.post("/sign-in/", {"username": "Ann", "password": PASSWORD}).text
    )
    assert (event.statuses(), Challenge.objects.count()) == ({}, 0)
    with pytest.raises(Refused, match="suspended"):
        event.enter(Member.objects.get(pk=ann.pk))
    standing.reinstate(ann, organiser)
    assert client.post("/sign-in/", {"username": "Ann", "password": PASSWORD}).status_code == 302


def test_leaving_erases_the_person_and_changes_no_result(client, organiser, ann):
    Member.objects.filter(pk=ann.pk).update(email="ann@example.org")
    event = Hall(organiser, 1)
    event.enter(ann)
    event.start()
    client.force_login(ann)
    assert "match to finish" in client.post("/account/leave/", {"password": PASSWORD}).text
    event.wins("Ann")
    before = ratings()
    assert "not your password" in client.post("/account/leave/", {"password": "wrong"}).text
    client.post("/account/leave/", {"password": PASSWORD})
    assert (ratings(), event.standings()[0][1]) == (before, f"Former member {ann.pk}")
    assert not Client().login(username="Ann", password=PASSWORD)
    client.force_login(organiser)
    for path in (ann.get_absolute_url(), "/tournaments/cup/log/", "/ladders/", "/desk/members.csv"):
        text = client.get(path).text
        assert "Former member" in text
        assert "Ann" not in text
        assert "ann@" not in text


@pytest.mark.both_databases
def test_the_last_organiser_cannot_leave(organiser):
    with pytest.raises(Refused, match="needs an organiser"):
        standing.anonymise(organiser, organiser, NOW)


def test_a_members_data_has_their_games_but_no_secret_of_one_in_progress(client, organiser, ann):
    match = new_match(ann, organiser)
    for _leg in range(2):
        play_leg(match, ann)
    new_table(ann, organiser)
    client.force_login(ann)
    response = client.get("/account/data/")
    assert [each["game"] for each in response.json()["game_records"]] == [GAME, GAME]
    assert [each["after"] for each in response.json()["rated_results"]] == [1540]
    assert "olive@" not in response.text


def test_a_private_club_shows_nothing_to_visitors_or_to_those_not_let_in(
    client, organiser, ann, bob
):
    Club.objects.update(is_private=True)
    Hall(organiser, 2).start()
    paths = [
        "/",
        "/ladders/",
        "/members/",
        "/tournaments/cup/projector/",
        "/tournaments/cup/report.trf",
    ]
    paths.append(f"{new_match(organiser, bob).get_absolute_url()}legs/1/views/")
    assert {client.get(path).status_code for path in paths} == {302}
    assert {
        client.get(path).status_code for path in ("/sign-in/", "/sign-up/", "/password/forgotten/")
    } == {200}
    client.force_login(ann)
    assert {client.get(path).status_code for path in paths} == {200}
    Member.objects.filter(pk=ann.pk).update(status="pending")
    assert {client.get(path).status_code for path in paths} == {403}


# Why a merge need not move what points at the duplicate.
NOT_SIMPLY_MOVED = {
    "move_results rates the two as one": "Rating.member ResultLine.member SeasonPlace.member",
    "the others at the table are told that it is off": "Challenge.host Guest.member",
    "it is moved unless both have one": "CategoryMember.member Helper.member "
    "NewsReader.member ReadMark.member Reply.member Complaint.by",
    "undoing that import then leaves the member who is kept alone": "MemberChange.member",
    "its browsers are signed out": "Subscription.member",
    "it opens the duplicate's account": "Invitation.claim",
}


def test_a_merge_knows_of_everything_that_points_at_a_member():
    pointers = {
        f"{field.model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.fields
        if field.related_model is Member
    }
    moved = merging.MOVED + merging.MOVED_WITH_THE_LOGIN
    known = [f"{model.__name__}.{name}" for model, name in moved]
    assert pointers == {*known, *" ".join(NOT_SIMPLY_MOVED.values()).split()}


@pytest.mark.parametrize("is_recorder", [True, False])
def test_a_merge_keeps_the_duplicates_unconfirmed_result(organiser, ann, bob, is_recorder):
    kept = roster.add_member("Ann Lee", organiser, NOW)
    by, opponent = (ann, bob) if is_recorder else (bob, ann)
    waiting = casual.record(CasualResult(game=GAME), by, [opponent], legs("2-0"), NOW, NOW)
    merging.merge(kept, ann, organiser)
    casual.confirm(waiting.pk, bob if is_recorder else kept)
    assert set(ratings()) == {kept.pk, bob.pk}


def test_nothing_stored_names_a_leaver(organiser, bob):
    leaver = new_member("Zenobia Quill", "zq@private.example")
    sheet = b"Name,Email\nZenobia Quill,zq@private.example\nEve,"
    jobs.confirm(read(jobs.upload("members", "a.csv", sheet, organiser, NOW)), organiser, NOW)
    while jobs.apply_next(NOW):
        pass
    read(jobs.upload("members", "b.csv", sheet, organiser, NOW))
    read(jobs.upload("members", "bad.csv", sheet + b"\nZenobia Quill,oops", organiser, NOW))
    jobs.upload("members", "unread.csv", sheet, organiser, NOW)
    roster.invite("For Zenobia Quill", 1, organiser, NOW)
    casual.record(CasualResult(game=GAME), leaver, [bob], legs("2-0"), NOW, NOW)
    booked(leaver, bob, note="See you, Zenobia Quill")
    event = Hall(organiser, 1)
    event.enter(leaver)
    event.start()
    event.wins("P1")
    standing.anonymise(Member.objects.get(pk=leaver.pk), leaver, NOW)
    # A running site sends these at once, and deletes them.
    Announcement.objects.all().delete()
    rows = [each.lower() for each in connection.connection.iterdump()]
    for secret in ("zenobia", "private.example"):
        assert [row for row in rows if secret in row or secret.encode().hex() in row] == []


def read(job):
    jobs.read_next(NOW)
    return job.pk
