"""Finding a time, talking and installing, on phones."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.board import by_role, click_move, expect_moves
from tests.support.services import eventually
from tests.support.visitor import TOURNAMENT


@pytest.fixture(scope="module")
def club(site):
    return site.found_club(), *map(site.sign_up, ("Ann", "Bob", "Cat"))


def painted(page):
    return page.locator("[name=hours]:checked").evaluate_all("all => all.map(each => +each.value)")


def middle(page, label):
    box = page.get_by_label(label).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_weeks_are_painted_and_a_time_is_agreed_with_one_tap_on_each_phone(club, open_page):
    olive, *players, _cat = club
    ann, bob = (open_page("/account/week/", each) for each in players)

    ann.get_by_label("Sunday 20:00").scroll_into_view_if_needed()
    finger = ann.context.new_cdp_session(ann)
    stroke = {"touchStart": "Monday 19:00", "touchMove": "Sunday 20:00", "touchEnd": None}
    for kind, label in stroke.items():
        points = [middle(ann, label)] if label else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # A finger that lifts at speed makes a fling, which can swallow the next tap.
        ann.wait_for_timeout(200)
    ann.get_by_label("Monday 19:00").tap()
    expect(ann.get_by_label("Monday 19:00")).not_to_be_checked()
    assert sorted(painted(ann)) == [24 * day + hour for day in range(7) for hour in (19, 20)][1:]

    bob.get_by_label("Monday 20:00").focus()
    for key in ("Space", *["Shift+ArrowRight"] * 6, "ArrowDown", "Space", "Tab"):
        bob.keyboard.press(key)
    assert sorted(painted(bob)) == [*(24 * day + 20 for day in range(7)), 24 * 6 + 21]
    expect(bob.get_by_text("Night hours")).to_be_focused()
    for phone in (ann, bob):
        phone.get_by_role("button", name="Save").click()
        expect(phone.get_by_role("alert")).to_have_text("Your week is saved.")

    settings = {"name": "League", "format": "round-robin", "window_days": 7}
    league = olive.submit("/tournaments/new/", **TOURNAMENT | settings)
    for each in players:
        each.submit(f"{league}join/")
    olive.submit(f"{league}rounds/1/start/")
    for phone in (ann, bob):
        phone.goto("/")
        phone.get_by_role("link", name="Propose").click()
        expect(phone.locator(".suggested label b")).to_contain_text(["20:00 UTC"] * 3)
    second = ann.locator(".suggested label b").nth(1).inner_text()

    ann.get_by_role("button", name="Offer these times").tap()
    bob.get_by_role("button", name="Accept").nth(1).tap()
    for phone in (ann, bob):
        expect(phone.locator(".booked")).to_have_text(second)


def test_players_talk_beside_the_board_and_an_organiser_steps_in(club, open_page):
    olive, *members = club
    match = members[0].challenge(members[1])
    ann, bob, cat = (open_page(match, each) for each in members)
    desk = open_page("/desk/", olive, phone=False)
    expect(cat.locator("#board svg")).to_be_visible()
    expect(cat.locator("#thread")).to_have_count(0)

    ann.locator("#thread summary").click()
    expect(ann.locator("#thread-readers")).to_contain_text("Olive (organiser)")
    ann.get_by_role("button", name="Good luck!").tap()
    ann.context.set_offline(True)
    ann.get_by_label("Your message").fill(rude := "<img src=x onerror=alert(1)> Baa")
    ann.keyboard.press("Enter")
    expect(ann.locator(".unsent").last).to_have_text(rude)
    ann.context.set_offline(False)
    for _reload in range(2):
        expect(bob.locator("#thread-unread")).to_have_text("2 unread")
        bob.reload()
    bob.locator("#thread summary").click()
    bob.locator("#thread-log").scroll_into_view_if_needed()
    expect(bob.locator(".said p")).to_have_text(["Good luck!", rude])
    expect(bob.locator("#thread-unread")).to_be_hidden()
    shepherds, wolf = by_role(ann, bob)
    wolf.locator("#board").scroll_into_view_if_needed()
    click_move(wolf, "@e3")
    expect_moves(shepherds, ["@e3"])

    for page in (bob, desk):
        page.on("dialog", lambda dialog, page=page: (page.wait_for_timeout(700), dialog.accept()))
    bob.get_by_role("button", name="Report").last.click()
    expect(desk.locator("#reported")).to_contain_text(rude)
    desk.get_by_role("button", name="Silence them").click()
    expect(ann.locator("#thread-silenced")).to_be_visible()
    desk.get_by_role("button", name="Remove").click()
    expect(bob.locator(".said p").last).to_have_text("An organiser has removed this message.")
    bob.locator("#thread-mute").click()
    expect(bob.locator(".said")).to_have_count(0)


def test_it_installs_shows_every_push_and_says_what_is_wrong(club, site, open_page):
    page = open_page("/account/notices/", club[3])
    page.context.grant_permissions(["notifications"])
    page.reload()
    expect(page.get_by_role("button", name="Turn push on")).to_be_visible()
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    tools, registered = page.context.new_cdp_session(page), []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}

    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: registered.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and registered)
    to = {"origin": site.url, "registrationId": registered[0]["registrationId"]}
    told = {"title": "Club", "body": "<b>Your move</b>", "path": "/", "tag": "1"}
    shown = """async () => {
        const all = await (await navigator.serviceWorker.ready).getNotifications();
        return all.map((each) => each.title + each.body);
    }"""
    for count, data in enumerate((json.dumps(told), "not JSON"), start=1):
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": data})
        eventually(lambda count=count: len(page.evaluate(shown)) == count)
    assert sorted(page.evaluate(shown)) == ["Club<b>Your move</b>", "Test Club"]

    page.add_init_script("Object.defineProperty(self, 'isSecureContext', {value: false})")
    page.reload()
    expect(page.get_by_text("Push needs HTTPS")).to_be_visible()

    site.kill()
    page.goto("/ladders/")
    expect(page.get_by_role("heading")).to_have_text("Test Club is not answering")
    assert page.evaluate("document.querySelector('img').naturalWidth") > 0
    site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#bell")).to_be_visible()
