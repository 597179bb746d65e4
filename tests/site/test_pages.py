from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.play.actions import challenges
from games.play.models import Challenge
from games.players.actions import roster
from games.players.models import Club
from tests.support.club import GAME, NOW, new_match, new_member, play_leg
from tests.support.visitor import TERMS, TOURNAMENT
from tournaments.actions import entries, events, rounds
from tournaments.models import Tournament

MARKUP = "<img src=x>\"'</script>"
PUBLIC = ["/", "/play/", "/matches/", "/ladders/", "/members/", "/tournaments/", "/rules/"]
FOR_ORGANISERS = [
    "/desk/imports/",
    "/desk/",
    "/desk/club/",
    "/desk/ratings/",
    "/desk/invitations/",
    "/tournaments/new/",
]


def busy_club(organiser, players, name="Cup"):
    tournament = Tournament(name=name, description=name, game=GAME)
    events.create(tournament, organiser, NOW)
    members = [
        new_member(f"{name}{index}", f"{players}.{index}@example.org") for index in range(players)
    ]
    for member in members:
        entries.join(tournament.pk, member, member, NOW)
        challenges.challenge(Challenge(game=GAME), member, [], timezone.now())
    rounds.start_round(tournament.pk, 1, organiser, NOW)
    for table in tournament.rounds.get().tables.all()[1:]:
        for _leg in range(2):
            play_leg(table.match, table.match.participants.first().member)
    return tournament, members


@pytest.mark.slow
def test_names_and_titles_stay_text_on_every_page(client, organiser):
    Club.objects.update(name=MARKUP)
    roster.invite(MARKUP, 1, organiser, timezone.now())
    tournament, members = busy_club(organiser, 5, MARKUP)
    challenges.challenge(Challenge(game=GAME), members[1], [organiser], timezone.now())
    match = new_match(organiser, members[0])
    client.force_login(organiser)
    own, event = members[0].get_absolute_url(), tournament.get_absolute_url()
    paths = [
        "/ladders/seasons/",
        "/results/new/",
        f"{own}merge/",
        own,
        f"{own}reset-link/",
        event,
        f"{event}edit/",
        match.get_absolute_url(),
    ]
    for path in [*PUBLIC, *FOR_ORGANISERS, *paths, "/challenges/new/", f"/members/?q={MARKUP}"]:
        response = client.get(path)
        assert response.status_code == 200, path
        assert "<img src=x" not in response.text, path
        assert "&lt;img src=x&gt;" in response.text, path


def test_no_public_page_shows_an_email(client, organiser):
    tournament, members = busy_club(organiser, 4)
    client.force_login(members[1])
    for path in [*PUBLIC, members[0].get_absolute_url(), tournament.get_absolute_url()]:
        assert "@example.org" not in client.get(path).text


@pytest.mark.parametrize("path", FOR_ORGANISERS)
def test_the_desk_is_for_organisers(client, ann, path):
    assert client.get(path).url.startswith("/sign-in/")
    client.force_login(ann)
    assert client.get(path).status_code == client.post(path).status_code == 403


@pytest.mark.slow
def test_pages_run_as_many_queries_for_a_large_club_as_for_a_small_one(client, organiser):
    def counts(tournament):
        found = {}
        for index, path in enumerate(
            [
                *PUBLIC,
                tournament.get_absolute_url(),
                tournament.entries.get(number=2).member.get_absolute_url(),
            ]
        ):
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            found[index] = len(queries)
        return found

    small = counts(busy_club(organiser, 5, "Small")[0])
    assert counts(busy_club(organiser, 15, "Large")[0]) == small


def test_a_record_is_only_served_once_its_game_is_over(client, ann, bob):
    match = new_match(ann, bob)
    assert client.get(f"/matches/{match.pk}/legs/1/record/").status_code == 403
    play_leg(match, bob)
    assert client.get(f"/matches/{match.pk}/legs/1/record/").json()["game"] == GAME


@pytest.mark.parametrize(
    "path",
    [
        "/matches/9/",
        f"/matches/{10**30}/",
        f"/matches/{10**30}/legs/1/views/",
        f"/challenges/{10**30}/accept/",
        "/ladders/chess/standard/",
        "/rules/chess/",
        "/tournaments/no/",
    ],
)
def test_what_does_not_exist_is_not_found(client, organiser, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pace": "untimed"}, "valid choice"),
        ({"minutes": ""}, "required"),
        ({"minutes": "nan"}, "Enter a number"),
        ({"grace_0": 1}, "from 5 seconds"),
        ({"leg_interval_0": 10**30}, "to 30 days"),
        ({"rounds_planned": 0}, "greater than or equal to 1"),
    ],
)
def test_a_bad_tournament_form_names_the_cause_and_keeps_what_was_typed(
    client, organiser, change, cause
):
    client.force_login(organiser)
    page = client.post("/tournaments/new/", TOURNAMENT | change).text
    assert cause in page
    assert 'value="Club Night"' in page
    assert not Tournament.objects.exists()


def test_a_hidden_clock_field_is_ignored(client, ann):
    client.force_login(ann)
    client.post("/challenges/new/", TERMS | {"pace": "days", "days": 3, "minutes": "junk"})
    assert Challenge.objects.get().base_time == timedelta(days=3)


def test_a_refused_button_explains_itself_on_the_page_it_was_on(client, ann):
    client.force_login(ann)
    page = client.post("/challenges/7/accept/", headers={"Referer": "/play/"}, follow=True)
    assert page.redirect_chain == [("/play/", 302)]
    assert "taken or withdrawn" in page.text
