"""A smoke test of both boards and the live pages, in Firefox and in WebKit."""

from contextlib import ExitStack

import pytest

from tests.support import other_browsers
from tests.support.services import skipping_if_missing
from tests.support.site import Site
from tests.support.tables import lay
from tests.support.visitor import TOURNAMENT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.found_club()
        yield site


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def table(request, site, tmp_path_factory):
    """The browser, the member who is signed in to it, and an opponent."""
    ann, bob = (site.sign_up(f"{name} {request.param}") for name in ("Ann", "Bob"))
    with skipping_if_missing(), ExitStack() as stack:
        start = getattr(other_browsers, request.param)
        page = stack.enter_context(start(tmp_path_factory.mktemp(request.param)))
        page.goto(f"{site.url}/sign-in/")
        for field, typed in (("username", ann.name), ("password", ann.details["password"])):
            page.value(f"document.querySelector('[name={field}]').value = {typed!r}")
        page.click("main button.primary")
        page.wait_for("#bell")
        yield page, ann, bob


def fits(page):
    return page.value("document.documentElement.scrollWidth <= innerWidth")


def test_shepherds_and_wolf_is_played_by_clicking(site, table):
    page, ann, bob = table
    path = ann.challenge(bob)
    page.goto(site.url + path)
    with bob.open_match(path) as other:
        is_wolf = other.state["you"] == 1
        for number, move in enumerate(["@e3", "c1-b2", "e3-c1"]):
            if (number % 2 == 0) is not is_wolf:
                other.play(move)
                continue
            page.wait_for("#headline", "Your move")
            for square in move.lstrip("@").split("-"):
                page.click(f'[data-square="{square}"]')
        page.wait_for("#moves li:nth-child(3)", "c1")
        assert fits(page)
        other.until(lambda: other.game["leg"] == 2)
        other.send(type="resign", leg=2)
        other.until(lambda: other.match["status"] != "playing")


def test_a_wooly_bully_tile_is_picked_and_laid(site, table):
    page, ann, bob = table
    path = ann.challenge(bob, game="wooly-bully/standard")
    known = {"colours": "rb", "bag": ["VVVV/kkkk"] * 20}
    deal = f"from tests.support.tables import redeal; redeal(Game.objects.latest('pk'), {known!r})"
    assert site.run("shell", "-c", deal).returncode == 0
    with bob.open_match(path) as other:
        if other.state["you"] == 1:
            other.offer(lay(1, "VVVV", 0, 1))
            other.wait_for("ack")
        page.goto(site.url + path)
        page.wait_for(".strip.mine")
        page.click('.hand [data-face="VVVV"]')
        page.click('[data-place="1,0"]')
        page.click("#board .primary:enabled")
        other.until(lambda: len(other.game["log"]) == 3 - other.state["you"])
        assert other.game["log"][-1]["code"] == "lay"
        page.wait_for("#moves", "lays a tile")
        assert fits(page)
        other.send(type="resign", leg=1)
        other.until(lambda: other.match["status"] != "playing")


def test_an_events_page_follows_the_hall(site, table):
    page, ann, bob = table
    settings = {"venue": "board", "name": f"Cup of {ann.name}", "position": "drawn-start"}
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | settings)
    ann.submit(f"{path}join/")
    page.goto(site.url + path)
    bob.submit(f"{path}join/")
    page.wait_for("main", "2 players so far")
    site.organiser.submit(f"{path}rounds/1/start/")
    page.wait_for("#standings .mine", ann.name)
    assert "Wolf" in page.text(".diagram")
    assert fits(page)
