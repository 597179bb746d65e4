"""Ladder pages, seasons, profiles and casual results."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.actions import casual, challenges
from games.play.models import CasualResult, Challenge
from games.play.queries import with_stakes
from games.ratings import regions
from games.ratings.actions.results import amend_result, record_result
from games.ratings.actions.seasons import close_season
from games.ratings.models import RatingSettings, Result, Season
from games.ratings.outcomes import Part
from games.rules.errors import Refused
from sheepclub import profiles
from tests.support.club import GAME, NOW, new_match, play_leg, rate
from tests.support.events import Hall
from tests.support.visitor import table_rows, tidy


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.fixture
def history(organiser, ann, bob, cat):
    RatingSettings(pk=1, provisional_results=2).save()
    rate({cat.pk: 2, bob.pk: 0}, days_ago(100))
    rate({ann.pk: 2, bob.pk: 0}, days_ago(40))
    rate({ann.pk: 1, bob.pk: 1}, days_ago(3))
    return rate({organiser.pk: 2, ann.pk: 0}, days_ago(2))


def rows(client, query=""):
    return [row[:5] for row in table_rows(client.get(f"/ladders/{query}").text, "ladder") if row]


def test_a_ladder_sets_provisional_and_inactive_members_apart(client, history):
    assert rows(client) == [
        ["1", "Ann WDL", "1–1–1", "−33", "1502"],
        ["2", "Bob LLD", "0–1–2", "+6", "1431"],
        ["1", "Olive W", "1–0–0", "+43", "1543"],
        ["1", "Cat W", "1–0–0", "±0", "1540"],
    ]


def test_a_ladder_can_be_searched_and_seen_on_a_past_day(client, history):
    assert [row[:2] for row in rows(client, "?q=BO")] == [["2", "Bob LLD"]]
    assert [(row[1], row[4]) for row in rows(client, f"?on={days_ago(50):%F}")] == [
        ("Cat W", "1540"),
        ("Bob L", "1460"),
    ]
    assert "valid date" in client.get("/ladders/?on=soon").text
    assert client.get("/ladders/?on=9999-12-31").status_code == 200


def test_find_me_leads_to_my_page_of_the_ladder(client, history, cat, monkeypatch):
    monkeypatch.setattr(regions, "RUNGS_A_PAGE", 3)
    client.force_login(cat)
    assert f'"?page=2#member-{cat.pk}"' in client.get("/ladders/").text
    assert f'id="member-{cat.pk}"' in client.get("/ladders/?page=2").text


def test_a_season_keeps_its_table_and_its_champion(client, history, organiser, ann):
    season = Season(
        name="Autumn", first_day=days_ago(60).date(), last_day=days_ago(0).date(), fewest_results=2
    )
    with pytest.raises(Refused, match="Only an organiser"):
        close_season(season, ann, timezone.now())
    close_season(season, organiser, timezone.now())
    amend_result(history, {})
    assert [(str(each.member), each.rank, each.rating) for each in season.places.all()] == [
        ("Ann", 1, 1502),
        ("Bob", 2, 1431),
    ]
    assert [each["what"] for each in profiles.trophies(ann)] == [season]
    assert "Champion" in client.get(season.get_absolute_url()).text
    assert "Autumn" in client.get("/ladders/seasons/").text


def test_a_seasons_table_is_the_ladder_as_it_stood(client, history, organiser):
    season = Season(name="Year", first_day=days_ago(200).date(), last_day=days_ago(0).date())
    season.fewest_results = 1
    close_season(season, organiser, timezone.now())
    places = [(each.rank, str(each.member), each.group) for each in season.places.all()]
    assert [name for _rank, name, _group in places] == [row[1].split()[0] for row in rows(client)]
    # Olive has the highest rating, from one result.
    assert (places[0], places[2]) == ((1, "Ann", "established"), (3, "Olive", "provisional"))
    assert not profiles.trophies(organiser)


def test_a_profile_with_imported_results_leads_to_them(client, history, ann):
    page = client.get(ann.get_absolute_url()).text
    assert ("Imported results are among" in page, "No match" in page) == (True, False)


def test_a_profile_charts_the_rating_and_counts_each_rivalry(history, ann):
    [chart] = profiles.charts(ann).values()
    assert (chart.lowest, chart.highest, len(chart.points.split())) == (1500, 1535, 4)
    rivals = [
        (each["name"], each["won"], each["level"], each["lost"])
        for each in profiles.head_to_head(ann)
    ]
    assert rivals == [("Bob", 1, 1, 0), ("Olive", 0, 0, 1)]


def test_results_by_role(ann, bob):
    match = new_match(ann, bob)
    play_leg(match, bob)
    play_leg(match, ann)
    assert [(each["role"], each["played"], each["won"]) for each in profiles.by_role(ann)] == [
        ("Shepherds", 1, 0),
        ("Wolf", 1, 1),
    ]


def test_a_tournament_trophy_follows_a_correction(organiser):
    event = Hall(organiser, 2)
    event.play_out()
    event.wins("P2")
    assert [
        [each["rank"] for each in profiles.trophies(member)] for member in event.members.values()
    ] == [[2], [1]]


def test_a_challenge_shows_what_is_at_stake(client, ann, bob):
    rate({ann.pk: 2, bob.pk: 0})
    offer = challenges.challenge(Challenge(game=GAME), ann, [bob], timezone.now())
    assert with_stakes([offer], bob)[0].stake == (49, 9, -31)
    client.force_login(bob)
    assert "+49" in client.get("/rules/").text


def record(client, opponent, **fields):
    sent = {
        "game": f"{GAME}/standard",
        "day": f"{NOW:%F}",
        "own": 2,
        "opponent_1": opponent.pk,
        "figure_1": 0,
    }
    return client.post("/results/new/", sent | fields)


@pytest.mark.both_databases
def test_a_casual_result_counts_on_its_own_day_once_the_opponent_confirms_it(client, ann, bob, cat):
    client.force_login(ann)
    assert "is not a result" in record(client, bob, figure_1=1).text
    assert "not come yet" in record(client, bob, day="2998-01-01").text
    record(client, bob)
    pk = CasualResult.objects.get().pk
    for member in (ann, cat):
        with pytest.raises(Refused, match="Only an opponent"):
            casual.confirm(pk, member)
    assert not Result.objects.exists()
    client.force_login(bob)
    assert "Ann 2, Bob 0" in tidy(client.get("/"))
    client.post(f"/results/{pk}/confirm/")
    client.post(f"/results/{pk}/confirm/")
    assert Result.objects.get().played_at.date() == NOW.date()


def test_casual_results_can_be_rejected_and_keep_to_the_daily_limit(client, ann, bob):
    RatingSettings(pk=1, daily_limit=1).save()
    client.force_login(ann)
    for _ in range(3):
        record(client, bob, is_another="on")
    first, second, third = CasualResult.objects.values_list("pk", flat=True)
    casual.reject(first, bob)
    casual.confirm(second, bob)
    with pytest.raises(Refused, match="the limit"):
        casual.confirm(third, bob)
    assert Result.objects.count() == 1


def test_the_ladders_open_on_the_first_that_has_results(client, ann, bob):
    assert client.get("/ladders/").context["ladder"].game == GAME
    record_result("wooly-bully", "standard", 1, {ann.pk: Part(1, 23), bob.pk: Part(0, 9)}, NOW)
    page = client.get("/ladders/")
    assert page.context["ladder"].game == "wooly-bully"
    assert "<b>23</b>" in tidy(page)
