"""What a page's script does with pushed regions, and that the benchmark's phones do the same."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.phones import Phone
from tests.browser.test_club_night import press
from tests.support.services import eventually
from tests.support.visitor import TERMS, TOURNAMENT

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def members(site):
    site.found_club()
    return [site.sign_up(name) for name in ("Ann", "Bob", "Cat", "Dan")]


@pytest.fixture
def event(site, members, request):
    """On real boards, with everyone but Ann entered."""
    settings = {"venue": "board", "name": f"Cup {abs(hash(request.node.name))}"}
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | settings)
    for member in members[1:]:
        member.submit(f"{path}join/")
    yield path
    site.organiser.submit(f"{path}cancel/")


def test_a_pushed_form_can_be_sent_and_pushed_rows_are_marked_as_mine(
    site, members, event, open_page
):
    ann, bob = (open_page(event, each) for each in members[:2])
    site.sign_up("Eve").submit(f"{event}join/")
    expect(ann.get_by_text("4 players so far")).to_be_visible()
    press(ann, "Join")
    expect(ann.get_by_text("You’re in")).to_be_visible()
    site.organiser.submit(f"{event}rounds/1/start/")
    expect(ann.locator("#standings .mine .name")).to_have_text("Ann")
    expect(bob.locator("#standings .mine .name")).to_have_text("Bob")


def test_a_hidden_tab_rests_but_for_its_cue(site, members, event, open_page):
    hidden, shown = (open_page(event, members[1]) for _each in range(2))
    expect(hidden.get_by_text("3 players so far")).to_be_visible()
    hidden.evaluate(HIDE, True)
    members[0].submit(f"{event}join/")
    expect(shown.get_by_text("4 players so far")).to_be_visible()
    unseen = int(hidden.locator("[data-unseen]").get_attribute("data-unseen"))
    members[0].submit("/challenges/new/", **TERMS, opponent=member_id(site, "Bob"))
    eventually(lambda: hidden.title().startswith(f"({unseen + 1})"))
    expect(hidden.get_by_text("3 players so far")).to_be_visible()
    hidden.evaluate(HIDE, False)
    expect(hidden.get_by_text("4 players so far")).to_be_visible()
    expect(hidden.get_by_text("Ann challenges you")).to_be_visible()


def member_id(site, name):
    listed = site.organiser.http.get("/api/v1/members").json()["items"]
    return next(each["id"] for each in listed if each["name"] == name)


def traffic_of(page):
    """As `Phone.traffic` has it, from the next page on."""
    traffic = []

    def note_message(text):
        traffic.append(json.loads(text)["type"])

    page.on("request", lambda sent: traffic.append(f"{sent.method} {urlsplit(sent.url).path}"))
    page.on("websocket", lambda socket: socket.on("framesent", note_message))
    return traffic


def beside_files(traffic):
    return sorted(each for each in traffic if each != "pong" and "/static/" not in each)


@pytest.mark.parametrize("place", ["", "/ladders/", "/"], ids=["tournament", "ladder", "home"])
def test_the_benchmarks_phone_asks_what_a_real_tab_asks(site, members, event, open_page, place):
    members[0].submit(f"{event}join/")
    tab, path = open_page("/health/", members[0]), place or event
    traffic = traffic_of(tab)
    tab.goto(path)
    eventually(lambda: tab.evaluate("1") and "watch" in traffic)

    async def follow():
        cookie = f"sheepclub_session={members[0].http.cookies['sheepclub_session']}"
        phone = await Phone(site.port, cookie).open(path)
        await asyncio.to_thread(site.organiser.submit, f"{event}rounds/1/start/")
        await phone.until(lambda: phone.find(">Result<", "parts/summons.html"))
        await phone.close()
        return phone.traffic

    with ThreadPoolExecutor(1) as pool:
        imitated = pool.submit(asyncio.run, follow()).result()
    expect(tab.get_by_role("link", name="Result", exact=True).first).to_be_attached()
    assert beside_files(traffic) == beside_files(imitated)
    assert traffic.count(f"GET {path}") == 1
    scripts = [{each for each in sent if each.endswith(".js")} for sent in (traffic, imitated)]
    assert scripts[0] == scripts[1]
