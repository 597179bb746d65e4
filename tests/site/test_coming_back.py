"""The morning after: the home page, the ladder's month, a challenge in one tap, and sharing."""

import re
from datetime import date, timedelta
from html import unescape

import pytest
import time_machine
from django.utils.html import strip_tags

from games.notices.actions import news
from games.notices.models import NewsItem
from games.play.actions import challenges
from games.play.models import Challenge, Match
from games.players.models import Club, Member
from games.ratings import month
from games.ratings.models import Ladder, RatingSettings
from tests.support.club import GAME, NOW, new_member, rate
from tests.support.events import Hall
from tests.support.notices import signed_in
from tests.support.pictures import opened
from tournaments.actions import repeats, timetable
from tournaments.actions.series import save_series
from tournaments.models import Series

DAY = timedelta(days=1)
LADDER = f"/ladders/{GAME}/standard/"

pytestmark = pytest.mark.usefixtures("next_morning")


@pytest.fixture
def next_morning(organiser):
    RatingSettings(pk=1, provisional_results=1).save()
    with time_machine.travel(NOW + DAY / 2):
        yield


@pytest.fixture
def night(organiser, ann, bob, cat):
    """Ann beats everyone, and Bob beats Cat."""
    hall = Hall(organiser, 0, format="round-robin")
    for member in (ann, bob, cat):
        hall.enter(member)
    save_series(Series(name="The Year"), {hall.tournament: 1}, organiser, NOW)
    while not hall.tournament.is_over:
        hall.start()
        hall.wins(hall.pairings()[0][0])
    return hall


def words(page, name, tag="a"):
    found = re.search(rf'id="{name}"[^>]*>(.*?)</{tag}>', page.text, re.DOTALL)
    return found and " ".join(unescape(strip_tags(found[1])).split())


def test_home_says_how_last_night_went_and_whom_to_play_next(night, bob):
    page, rating = signed_in(bob).get("/"), round(bob.ratings.get().value)
    assert words(page, "last-event") == "Your last event 2nd of 3 Cup · 14 Mar 2026"
    assert words(page, "own-rating").startswith(f"Your rating {rating}")
    assert "2nd" in words(page, "own-rating")
    assert re.fullmatch(r"Your series 2nd with \S+ pts The Year", words(page, "own-series"))
    assert re.findall("Ann|Bob|Cat", words(page, "rivals", "section"))[::2] == ["Ann", "Cat"]


def test_a_newcomer_and_a_visitor_are_shown_nobody_elses_progress(night, bob, client):
    signed_in(bob).get("/")
    for each in (signed_in(new_member("Dee")), client):
        assert words(each.get("/"), "last-event") is None


def test_the_next_night_is_the_earliest_that_is_timetabled_repeated_or_announced(organiser, ann):
    def next_night():
        return words(signed_in(ann).get("/"), "next-night")

    Club.objects.update(meets="Fridays")
    assert next_night().endswith("Fridays")
    weekly = Hall(organiser, 0, name="Weekly", format="drop-in")
    timetable.set_start(weekly.tournament, NOW, organiser, NOW - DAY)
    repeats.set_repeat(weekly.pk, "week", [date(2026, 3, 21)], organiser, NOW)
    assert re.search("28 Mar.* Weekly", next_night())
    news.post(NewsItem(title="Fête", happens_at=NOW + 9 * DAY), organiser, NOW)
    assert next_night().endswith("Fête")
    timetable.set_start(Hall(organiser, 0).tournament, NOW + 8 * DAY, organiser, NOW)
    assert next_night().endswith("Cup")


def test_one_tap_challenges_at_my_last_terms_and_a_second_adds_nothing(night, ann, bob, cat):
    terms = {"base_time": timedelta(minutes=7), "options": ["drawn-start-easy"]}
    challenges.challenge(Challenge(game=GAME, rated=False, **terms), bob, [cat], NOW)
    for _tap in range(2):
        signed_in(bob).post(f"{LADDER}challenge/", {"opponent": ann.pk})
    assert Challenge.objects.filter(rated=True, **terms).count() == 1
    for nobody in (bob.pk, 999, "x"):
        signed_in(bob).post(f"{LADDER}challenge/", {"opponent": nobody})
    assert Challenge.objects.count() == 2


def test_my_terms_outlast_my_challenge_and_a_tap_back_accepts(night, ann, bob, cat):
    for member in (ann, bob):
        terms = Challenge(game=GAME, base_time=timedelta(minutes=15))
        challenges.withdraw(challenges.challenge(terms, member, [cat], NOW).pk, member)
    signed_in(bob).post(f"{LADDER}challenge/", {"opponent": ann.pk})
    answer = signed_in(ann).post(f"{LADDER}challenge/", {"opponent": bob.pk})
    match = Match.objects.get(official=False)
    assert (answer.url, match.base_time) == (match.get_absolute_url(), timedelta(minutes=15))
    assert not Challenge.objects.exists()


def test_only_someone_who_was_on_the_ladder_has_moved_on_it(ann, bob, cat):
    rate({ann.pk: 2, bob.pk: 0}, NOW - 40 * DAY)
    for days in (3, 2, 1):
        rate({cat.pk: 2, bob.pk: 0}, NOW - days * DAY)
    places = month.positions(Ladder.objects.get(), NOW)
    assert [(places[e.pk].rank, places[e.pk].climbed) for e in (cat, ann, bob)] == [
        (1, 0),
        (2, -1),
        (3, -1),
    ]


def test_the_stake_on_the_home_page_is_what_a_win_then_brings(night, ann, bob):
    stake = re.search(r"Win \+(\d+)", words(signed_in(bob).get("/"), "rivals", "section"))[1]
    before = round(bob.ratings.get().value)
    rate({bob.pk: 2, ann.pk: 0}, NOW + DAY / 4)
    assert round(bob.ratings.get().value) - before == int(stake)


def test_the_month_has_its_climbers_and_upsets_and_nothing_older(ann, bob, cat):
    for days in (50, 45, 40):
        rate({ann.pk: 2, bob.pk: 0}, NOW - days * DAY)
    gap = round(ann.ratings.get().value - bob.ratings.get().value)
    rate({bob.pk: 2, ann.pk: 0}, NOW - 2 * DAY)
    rate({ann.pk: 2, cat.pk: 0}, NOW - DAY)
    ladder = Ladder.objects.get()
    assert [(e.line.member, e.beaten.member, e.gap) for e in month.upsets(ladder, NOW)] == [
        (bob, ann, gap)
    ]
    assert [member for member, _position in month.climbers(ladder, NOW)] == [bob]


def test_only_ladders_in_use_have_a_tab(night, client):
    assert "/ladders/wooly-bully/" not in client.get("/ladders/").text
    assert client.get("/ladders/wooly-bully/standard/").status_code == 200


def test_the_chart_has_a_line_for_each_member_who_is_chosen(night, ann, cat, client):
    page = client.get(f"{LADDER}chart/", {"member": [ann.pk, cat.pk], "days": 90}).text
    assert set(re.findall(r"course-(\d)", page)) == {"1", "2"}
    assert all(str(round(each.ratings.get().value)) in page for each in (ann, cat))
    assert "<polyline" not in client.get(f"{LADDER}chart/", {"member": 999, "days": 90}).text


def shared(night):
    # Which round she sits out is drawn by lot.
    match = next(each.match for n in (2, 1) for each in night.tables(n) if "Ann" in str(each.match))
    return ["/tournaments/cup/", LADDER, match.get_absolute_url()]


def preview(page):
    return dict(re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', page.text))


def test_an_event_a_ladder_and_a_match_have_a_preview_and_a_summary(night, client):
    for path in shared(night):
        page = client.get(path, follow=True)
        assert preview(page)["description"].startswith("1. Ann")
        assert opened(client.get(preview(page)["image"]).content).size == (1200, 630)
        assert re.search(rf"1\. Ann .* 2\. .*{path}$", words(page, "summary-text", "textarea"))


def test_a_club_for_members_only_gives_none(night, client, ann):
    pictures = [preview(client.get(path, follow=True))["image"] for path in shared(night)]
    Club.objects.update(is_private=True)
    assert not any(preview(signed_in(ann).get(path, follow=True)) for path in shared(night))
    assert [client.get(each).status_code for each in pictures] == [302] * 3


def test_a_summary_names_a_junior_as_a_visitor_would_see_them(night, ann, organiser, client):
    Member.objects.filter(pk=ann.pk).update(name="Ann Smallwood", birth_year=2015)
    for path in shared(night):
        page = signed_in(organiser).get(path, follow=True)
        assert "Smallwood" in page.text
        assert "Smallwood" not in f"{preview(page)}{words(page, 'summary-text', 'textarea')}"


def test_a_shared_second_place_is_one_step_and_only_deciding_tie_breaks_show(organiser, client):
    hall = Hall(organiser, 3, format="round-robin")
    while not hall.tournament.is_over:
        hall.start()
        if "P1" in hall.pairings()[0]:
            hall.wins("P1")
        else:
            hall.score(hall.tables()[0], "1-1")
    page = client.get("/tournaments/cup/")
    assert re.findall(r'class="step">\s*(\S+?)\s*<', page.text) == ["1", "=2"]
    assert words(page, "standings", "thead").endswith("Points")
    assert "14 March 2026" in page.text
