"""Regions: rendered once, never out of date, and seen only by those who may."""

import gzip
import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import Http404
from django.test import Client
from django.urls import reverse

from games.live import publish, rendering, revisions
from games.live.hub import hub
from games.live.regions import REGIONS, Wanted
from games.live.rendering import Rendering
from games.play.actions import challenges
from games.play.models import Challenge
from games.players.models import Club, Member
from games.rules.errors import Malformed
from sheepclub.pages import pusher
from tests.support.access import ALL, ROUTES
from tests.support.club import GAME, NOW, new_member
from tests.support.events import Hall
from tests.support.world import stored


@pytest.fixture(autouse=True)
def _as_a_web_process(monkeypatch):
    monkeypatch.setattr(hub, "is_serving", True)
    rendering._kept.cache_clear()


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def renders(monkeypatch):
    counts, render = Counter(), rendering.render_to_string

    def counted(template, context):
        counts[template] += 1
        return render(template, context)

    monkeypatch.setattr(rendering, "render_to_string", counted)
    return counts


def browser_of(member):
    client = Client()
    if member:
        client.force_login(member)
    return client


def regions_on(page):
    found = re.search(r'id="page-facts" type="application/json">(.*?)</script>', page)
    return json.loads(found[1])["regions"] if found else []


class Tab:
    """A page's socket, as the pusher sees it."""

    def __init__(self, member, path, watcher=None):
        self.member_id, self.pushed = (watcher or member or AnonymousUser()).pk, {}
        self.watches = {
            each["name"]: pusher.Watch(
                Wanted.unsign(each["region"]), each["revision"], each["digest"]
            )
            for each in regions_on(browser_of(member).get(path).text)
        }

    def push(self, name, rendered):
        self.pushed[name] = rendered and json.loads(gzip.decompress(rendered.compressed))["html"]


def push_to(*tabs):
    look = Rendering()
    for tab in tabs:
        tab.pushed.clear()
    watched = [(tab, watch) for tab in tabs for watch in tab.watches.values()]
    for due in pusher.find_due(look, watched).values():
        pusher.hand_out(due, pusher.render_all(look, due))


def full_hall(organiser, count):
    hall = Hall(organiser, 0, name=f"Cup of {count}")
    for number in range(count):
        hall.enter(new_member(f"Player {count}.{number}"))
    places = [hall.tournament.get_absolute_url()] * 2 + ["/ladders/", "/"]
    return hall, [Tab(each, places[n % 4]) for n, each in enumerate(hall.members.values())]


def test_a_result_is_rendered_once_however_many_watch(organiser, committing, renders, monkeypatch):
    monkeypatch.setattr(rendering, "SHARED_FOR_SECONDS", 10**12)
    with committing():
        hall, tabs = full_hall(organiser, 24)
        hall.start()
    push_to(*tabs)
    with committing():
        hall.wins("Player 24.0")
    renders.clear()
    push_to(*tabs)
    assert {renders[name] for name in renders if not REGIONS[name].is_personal} == {1}
    # For the two who played, and not for the other 22.
    assert (renders["parts/summons.html"], renders["tournaments/own_step.html"]) == (2, 2)
    assert all('class="won"' in tab.pushed["tournaments/overview.html"] for tab in tabs[::4])
    assert list(tabs[1].pushed) == ["tournaments/overview.html"]
    renders.clear()
    push_to(*tabs)
    browser_of(organiser).get("/ladders/")
    assert [name for name in renders if not REGIONS[name].is_personal] == []


@pytest.mark.slow
def test_a_new_round_takes_as_many_queries_for_a_full_hall(
    organiser, committing, django_assert_max_num_queries
):
    counts = []
    for count in (8, 32):
        with committing():
            hall, tabs = full_hall(organiser, count)
            hall.start()
        with django_assert_max_num_queries(80) as queries:
            push_to(*tabs)
        counts.append(len(queries))
        assert all(f"Cup of {count}" in tab.pushed["parts/summons.html"] for tab in tabs)
    assert counts[0] == counts[1]


def test_callers_who_arrive_meanwhile_wait_for_the_one_render(monkeypatch):
    has_begun, may_end, calls = Event(), Event(), []

    def slow(template, context):
        calls.append(template)
        has_begun.set()
        may_end.wait()
        return "shown"

    monkeypatch.setattr(rendering, "SHARED_FOR_SECONDS", 10**12)
    monkeypatch.setattr(rendering, "render_to_string", slow)
    wanted = Wanted("play/in_play.html", (), "en-gb", "UTC", None)
    with ThreadPoolExecutor(4) as pool:
        first = pool.submit(Rendering().render, wanted, None)
        has_begun.wait()
        others = [pool.submit(Rendering().render, wanted, None) for _each in range(3)]
        may_end.set()
    assert {each.result().html for each in (first, *others)} == {"shown"}
    assert len(calls) == 1


def test_a_transaction_is_announced_once_and_only_when_committed(db, committing, monkeypatch):
    sent = []
    monkeypatch.setattr(hub, "send_from_any_thread", lambda topics, event: sent.append(set(topics)))
    publish._unannounced.topics.clear()
    with committing():
        publish.refresh_pages("ladders")
        publish.refresh_members(7)
        publish.refresh_pages("ladders", "matches")
        assert (sent, revisions.read(["page.ladders"])) == ([], {"page.ladders": ""})
    assert sent == [{"page.ladders", "page.matches", "member.7", publish.ANY_PAGE}]
    assert revisions.read(["page.ladders"]) != {"page.ladders": ""}


def test_each_language_and_zone_has_its_own_copy(organiser, ann):
    hall = Hall(organiser, 2)
    hall.tournament.round_times.create(number=1, starts_at=NOW.replace(2099), changed_at=NOW)
    Member.objects.filter(pk=ann.pk).update(time_zone="Asia/Tokyo")
    path = hall.tournament.get_absolute_url()
    assert "19:00" in browser_of(organiser).get(path).text
    in_tokyo = browser_of(ann).get(path).text
    assert ("04:00" in in_tokyo, "19:00" in in_tokyo) == (True, False)
    assert "<h2>Joueurs</h2>" in Client().get(path, headers={"Accept-Language": "fr"}).text


def every_region(things, viewers):
    """Each with its viewer, from every page that those can open."""
    found = {}
    for viewer in viewers:
        client = browser_of(viewer)
        pages = [(name, about) for name, (readers, _w, about) in ROUTES.items() if readers == ALL]
        pages += [
            ("match", "tournament match"),
            ("projector", "sections"),
            ("tournament", "past event"),
        ]
        for name, about in [*pages, ("sheet", "sections and sheet")]:
            page = client.get(reverse(name, args=things[about]))
            for each in regions_on(page.content.decode(errors="replace")):
                wanted = Wanted.unsign(each["region"])
                # One of those that differ only in the page that they are on.
                key = wanted.template, wanted.member_id
                found.setdefault(key, (wanted, viewer or AnonymousUser()))
    assert {template for template, _member in found} == set(REGIONS)
    return list(found.values())


@pytest.mark.slow
def test_nothing_personal_reaches_anyone_else(world, organiser, ann, bob, cat):
    things, secret = world[0], "For Bob’s eyes only"
    Challenge.objects.filter(pk=things["challenge"][0]).update(note=secret, proposed_at=NOW)
    Member.objects.filter(pk=bob.pk).update(email="bob@private.example")
    wanted = every_region(things, [bob, organiser, cat, None])
    together, seen = Rendering(), Counter()
    together.audience = [bob, organiser, cat]
    for each, viewer in wanted:
        html = together.render(each, viewer).html
        rendering._kept.cache_clear()
        assert html == Rendering().render(each, viewer).html, each
        assert "private.example" not in html
        assert set(re.findall(r'csrfmiddlewaretoken" value="(\w*)"', html)) <= {"placeholder"}
        if not each.region.is_personal:
            assert "<form" not in html, each
        if secret in html:
            seen[each.member_id] += 1
    assert set(seen) == {bob.pk}


def test_a_region_is_only_for_the_member_whose_page_named_it(ann, bob, committing):
    stolen, own = Tab(ann, "/", watcher=bob), Tab(ann, "/")
    with committing():
        publish.refresh_members(ann.pk)
        challenges.challenge(Challenge(game=GAME), bob, [ann], Rendering().now)
    push_to(stolen, own)
    assert "Bob challenges you" in own.pushed["home/own.html"]
    assert {stolen.pushed[name] for name in own.pushed} == {None}


def test_a_members_only_site_pushes_the_club_to_members_alone(organiser, ann, bob, cat, committing):
    # His page is an outsider's from the start, as that of anyone who awaits approval is.
    Member.objects.filter(pk=bob.pk).update(is_guest=True)
    tabs = {who: Tab(who, "/") for who in (None, ann, bob, cat)}
    Club.objects.update(is_private=True)
    Member.objects.filter(pk=bob.pk).update(status="pending")
    Member.objects.filter(pk=cat.pk).update(status="suspended")
    with committing():
        Hall(organiser, 0, name="Secret Cup")
        publish.refresh_members(bob.pk, cat.pk)
    push_to(*tabs.values())
    assert "Secret Cup" in tabs[ann].pushed["home/club.html"]
    assert [tabs[who].pushed["home/club.html"] for who in (None, bob, cat)] == [None] * 3
    assert "will let you in" in tabs[bob].pushed["parts/summons.html"]
    assert set(tabs[cat].pushed.values()) == {None}


def test_a_region_that_no_page_named_is_refused():
    signed = Wanted("home/own.html", (), "en-gb", "UTC", 1).sign()
    other = Wanted("home/own.html", (), "en-gb", "UTC", 2).sign()
    unknown = Wanted("desk.html", (), "en-gb", "UTC", 1).sign()
    for forged in (
        other.partition(":")[0] + ":" + signed.partition(":")[2],
        unknown,
        "",
        "\ud800:",
    ):
        with pytest.raises(Malformed):
            Wanted.unsign(forged)


def test_a_page_is_told_when_its_tournament_has_gone(organiser, committing):
    hall = Hall(organiser, 2)
    tab = Tab(None, hall.tournament.get_absolute_url())
    with committing():
        browser_of(organiser).post(reverse("tournament-delete", args=[hall.tournament.slug]))
    push_to(tab)
    assert set(tab.pushed.values()) == {None}


@pytest.mark.slow
def test_whatever_changes_a_region_says_so(world, organiser, bob, committing, monkeypatch):
    monkeypatch.setattr(rendering, "SHARED_FOR_SECONDS", 10**12)
    (things, form), faults, changes = world, [], 0
    wanted = every_region(things, [bob])

    def fresh(look, each):
        try:
            viewer = [Member.objects.get(pk=each.member_id)] if each.member_id else []
            # The page's script counts down, and a challenge's stake is as it stood when shown.
            as_it_stood = r'(?s)role="timer"\s*>.*?<|Win <span class="change.*?</span></span>'
            return re.sub(as_it_stood, "", look._render(each, *viewer).html)
        except Http404:
            return None

    look = Rendering()
    shown = {each: fresh(look, each) for each, _viewer in wanted}
    for name, (_readers, writers, about) in ROUTES.items():
        if not writers:
            continue
        with transaction.atomic():
            client = browser_of(organiser if "o" in writers else bob)
            publish._unannounced.topics.clear()
            was, before = {each: Rendering().revision_of(each) for each in shown}, stored()
            with committing():
                client.post(reverse(name, args=things[about]), form)
            look, has_changed = Rendering(), stored() != before
            changes += has_changed
            faults += [
                f"{name} changed {each.template}"
                for each in (shown if has_changed else ())
                if look.revision_of(each) == was[each] and fresh(look, each) != shown[each]
            ]
            transaction.set_rollback(True)
    assert faults == []
    assert changes > 40
