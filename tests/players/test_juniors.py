"""What those who are not members can learn of a junior, and what their guardian is sent."""

import json
import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.live import audience
from games.notices.actions import mailing
from games.notices.actions.account_mail import ask_for_a_way_in
from games.notices.models import Notice
from games.play.actions import challenges
from games.play.models import Challenge
from games.players.actions import tokens
from games.players.models import Club, Member, Token
from sheepclub.membership.editing import change_all, save_member
from tests.site.test_regions import Tab, browser_of, push_to
from tests.support.access import OPERATIONS, ROUTES, operations
from tests.support.club import GAME, NOW, new_member
from tests.support.events import Hall
from tests.support.site import Site
from tests.support.visitor import Visitor, seated, wolf_wins
from tournaments.actions.prizes import set_event_prizes, set_series_prizes
from tournaments.actions.series import save_series
from tournaments.models import Prize, Series, Tournament

YEAR = timezone.now().year
SURNAME = "Qzorzel"
PRIVATE = {"birth_year": YEAR - 9, "guardian_email": "guardian@qx.example", "note": "Qnote"}


@pytest.mark.parametrize(
    ("style", "name", "shown"),
    [
        ("initial", "Ada King Lovelace", "Ada L."),
        ("initial", "Lovelace, Ada", "Ada L."),
        ("initial", "Ada", "Ada"),
        ("first", "LOVELACE Ada", "Ada"),
        ("initials", "Ada Lovelace", "A. L."),
        ("number", "Ada Lovelace", "Junior 7"),
    ],
)
def test_a_juniors_public_name(style, name, shown):
    assert Member(7, name=name, birth_year=YEAR).public_name(Club(junior_names=style)) == shown


@pytest.mark.parametrize(
    ("details", "is_junior"),
    [
        ({"birth_year": YEAR - 18}, True),
        ({"birth_year": YEAR - 19}, False),
        ({"birth_year": YEAR - 19, "guardian_email": "a@example.org"}, False),
        ({"guardian_email": "a@example.org"}, True),
        ({}, False),
    ],
)
def test_who_is_a_junior(organiser, details, is_junior):
    member = save_member(None, {"name": "Ada Lovelace"} | details, organiser, NOW)
    with audience.override(True):
        assert (str(member) == "Ada L.") == is_junior
    assert Member.objects.juniors(Club.objects.get()).exists() == is_junior


def crawl(client, paths, headers):
    """Those, and one of each kind of page that they link to."""
    pages, queue = {}, list(paths)
    kinds = set()
    for path in queue:
        pages[path] = client.get(path, headers=headers).content.decode(errors="replace")
        for link in re.findall(r'<a [^>]*href="(/[^"#]*)', pages[path]):
            if (kind := re.sub(r"\d+", "1", link)) not in kinds and "next=" not in link:
                kinds.add(kind)
                queue += [link] * (link not in queue)
    return pages


@pytest.mark.slow
def test_a_crawl_finds_no_surname_and_no_private_detail(world, roles, organiser, ann):
    things, now = world[0], timezone.now()
    (done := Hall(organiser, 4, name="Done", has_team_scores=True)).play_out()
    done.tournament.entries.update(team="Rams")
    series = save_series(Series(name="Over"), {done.tournament: 1}, organiser, now)
    set_series_prizes(series.pk, [Prize(name="Cup")], False, organiser)
    for each in Tournament.objects.all():
        set_event_prizes(each.pk, [Prize(name="Cup")], False, organiser, now)
    for member in Member.objects.people().exclude(pk__in=[roles[each].pk for each in "mg"]):
        save_member(member.pk, PRIVATE | {"name": f"{member} {SURNAME}"}, organiser, now)
    challenges.challenge(Challenge(game=GAME), Member.objects.get(pk=ann.pk), [], now)
    paths = [reverse(name, args=things[about]) for name, (_r, _w, about) in ROUTES.items()]
    paths = [path for path in paths if "/sign-up/" not in path]
    for name, (_readers, _writers, about) in ROUTES.items():
        slugs = {"event": ("done", "league", "open", "night"), "series": ("over",)}.get(about, ())
        paths += [reverse(name, args=[slug]) for slug in slugs]
    paths += [
        re.sub(r"{\w+}", "{}", path).format(*things[OPERATIONS[name][1]])
        for name, method, path, _fields in operations()
        if method == "get"
    ]
    paths += [
        f"/api/v1/tournaments/{slug}/{part}"
        for slug in ("done", "league")
        for part in ("prizes", "rounds/1")
    ]
    paths += [f"/members/{ann.pk}/", "/api/v1/series/over/standings", "/api/v1/series/over/prizes"]

    def found(role, pattern):
        who = roles.get(role)
        token = (
            {"Authorization": f"Bearer {tokens.issue(who, 'x', Token.Scope.values, now)}"}
            if who
            else {}
        )
        pages = crawl(browser_of(who), paths, token)
        assert len(pages) > 200
        return {path for path, text in pages.items() if re.search(pattern, text, re.IGNORECASE)}

    secrets = rf"qx\.example|qnote|\b{YEAR - 9}\b(?!px)"
    assert found("v", f"{SURNAME}|{secrets}") == found("g", f"{SURNAME}|{secrets}") == set()
    named = found("m", SURNAME)
    assert {"/members/", "/tournaments/done/report.trf", "/api/v1/members"} <= named
    assert not [path for path in named if path.startswith(("/embed/", "/calendar"))]
    helper = browser_of(roles["h"])
    for name, (readers, _writers, about) in ROUTES.items():
        if "h" in readers and name != "own-data":
            page = helper.get(reverse(name, args=things[about])).content
            assert not re.search(secrets.encode(), page), name


@pytest.mark.parametrize(
    "path", ["/members/", "/api/v1/members", f"/api/v1/ladders/{GAME}/standard"]
)
def test_a_search_by_an_outsider_finds_a_junior_only_by_what_is_shown(organiser, path):
    save_member(None, PRIVATE | {"name": f"Ada {SURNAME}", "rating": 1400}, organiser, NOW)
    hits = [
        "Ada Q." in Client().get(path, {"q": q}).text for q in ("ada", "ada q", "ada qz", "zorz")
    ]
    assert hits == [True, True, False, False]


def test_a_page_that_a_member_opened_is_not_pushed_to_an_outsider(organiser, ann, bob):
    hall = Hall(organiser, 0)
    tabs = {who: Tab(who, "/tournaments/cup/") for who in (None, ann, bob)}
    change_all([bob], {"is_guest": True}, organiser, NOW)
    hall.enter(save_member(None, PRIVATE | {"name": f"Ada {SURNAME}"}, organiser, NOW))
    push_to(*tabs.values())
    shown = {who: tab.pushed["tournaments/overview.html"] for who, tab in tabs.items()}
    assert ("Ada Q." in shown[None], SURNAME in shown[None]) == (True, False)
    assert (SURNAME in shown[ann], shown[bob]) == (True, None)


@pytest.mark.slow
def test_a_matchs_socket_gives_whole_names_to_members_only(tmp_path):
    with Site(tmp_path) as site:
        desk, ada, bob = site.found_club(), site.sign_up(f"Ada {SURNAME}"), site.sign_up("Bob")
        desk.submit("/desk/members/", do="birth_year", birth_year=YEAR - 9, member=2)
        match = ada.challenge(bob)
        visitor, member = (each.open_match(match) for each in (Visitor(site.url), desk))
        at_first = json.dumps(visitor.state)
        wolf_wins(*seated(match, ada, bob))
        for each in (visitor, member):
            each.until(lambda each=each: each.state["legs"][0]["reason"])
        assert "Ada Q." in at_first
        assert SURNAME not in at_first + json.dumps(visitor.state)
        assert SURNAME in json.dumps(member.state)


def test_a_guardian_gets_a_copy_that_shortens_other_juniors_names(organiser, inbox):
    ada, kit = new_member("Ada Lovelace", "ada@example.org"), new_member(f"Kit {SURNAME}")
    hall = Hall(organiser, 0, window_days=7, venue="online")
    for member, address in ((ada, "mum@example.org"), (kit, "dad@example.org")):
        hall.enter(save_member(member.pk, {"guardian_email": address}, organiser, NOW))
    Notice.objects.all().delete()
    hall.start()
    mailing.sweep()
    mails = {each["To"]: each for each in inbox()}
    assert SURNAME in mails["ada@example.org"]["Subject"]
    assert "you play Kit Q." in mails["mum@example.org"]["Subject"]
    assert SURNAME not in str(mails["mum@example.org"])
    assert "guardian of Ada Lovelace" in mails["mum@example.org"].get_content()
    assert (len(mails), kit.notices.filter(is_shown=True).count()) == (3, 1)
    ask_for_a_way_in(kit.name, "", timezone.now())
    mailing.sweep()
    assert [each["To"] for each in inbox()] == ["dad@example.org"]
