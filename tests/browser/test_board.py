import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import await_turn, by_role, click_move, expect_moves, square
from tests.support.club import WOLF_WINS


@pytest.fixture(scope="module", autouse=True)
def club(site):
    site.found_club()


@pytest.fixture
def members(site, request):
    return [site.sign_up(f"{name} {abs(hash(request.node.name))}") for name in ("Ann", "Bob")]


@pytest.fixture
def pages(members, open_page):
    path = members[0].challenge(members[1], leg_interval_0=600)
    return by_role(*(open_page(path, member) for member in members))


def centre(page, name):
    box = square(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_tap_drag_and_keyboard_all_move_and_a_spectator_follows(pages, open_page):
    shepherds, wolf = pages
    spectator = open_page(wolf.url)
    expect(wolf.locator('use[href="#paw"]')).to_have_count(12)
    expect(wolf.locator('use[href="#ring"]')).to_have_count(16)
    square(wolf, "c7").tap()

    await_turn(shepherds)
    square(shepherds, "c1").drag_to(square(shepherds, "c3"))
    expect(shepherds.locator(".target")).to_have_count(2)
    square(shepherds, "c1").drag_to(square(shepherds, "d2"))

    await_turn(wolf)
    square(wolf, "c7").focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "Enter"):
        wolf.keyboard.press(key)

    await_turn(shepherds)
    finger = shepherds.context.new_cdp_session(shepherds)
    for kind, names in (("Start", ["g1"]), ("Move", ["g2"]), ("Move", ["h2"]), ("End", [])):
        points = [centre(shepherds, name) for name in names]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect_moves(spectator, ["@c7", "c1-d2", "c7-e5", "g1-h2"])
    expect(wolf.locator("#spoken[aria-live]")).to_contain_text(": g1-h2")
    expect(spectator.locator(".last")).to_have_count(2)
    expect(square(spectator, "h2")).to_have_class(re.compile("last"))
    expect(spectator.locator(".target, .liftable")).to_have_count(0)


def test_a_move_made_while_the_site_is_down_is_played_when_it_is_back(site, pages):
    shepherds, wolf = pages
    click_move(wolf, "@c7")
    await_turn(shepherds)
    second_tab = shepherds.context.new_page()
    second_tab.goto(shepherds.url)
    site.kill()
    expect(shepherds.locator("#connection")).to_have_text("Reconnecting…")
    click_move(shepherds, "c1-d2")
    expect(shepherds.locator("#headline")).to_have_text("Sending your move…")
    site.start()
    for page in (shepherds, second_tab, wolf):
        expect_moves(page, ["@c7", "c1-d2"])
        expect(page.locator("#connection")).to_be_hidden()
    wolf.reload()
    click_move(wolf, "c7-e5")
    expect_moves(second_tab, ["@c7", "c1-d2", "c7-e5"])


def test_a_lost_message_is_noticed_and_made_up_for(pages, open_page):
    shepherds, wolf = pages
    spectator, lost, routes = open_page("/"), [], []

    def lose_the_second_move(route):
        def pass_on(text):
            message = json.loads(text)
            if message["type"] == "move" and message["entry"]["number"] == 2:
                lost.append(message["entry"]["text"])
            else:
                route.send(text)

        routes.append(route)
        route.connect_to_server().on_message(pass_on)

    spectator.route_web_socket("**/ws/matches/**", lose_the_second_move)
    spectator.goto(wolf.url)
    click_move(wolf, "@c7")
    expect_moves(spectator, ["@c7"])
    click_move(shepherds, "c1-d2")
    click_move(wolf, "c7-e5")
    expect_moves(spectator, ["@c7", "c1-d2", "c7-e5"])
    # A new socket would have brought the whole game without anything being noticed.
    assert (lost, len(routes)) == (["c1-d2"], 1)


def test_ready_resigning_stepping_through_and_downloading(site, pages):
    shepherds, wolf = pages
    for page, move in zip((wolf, shepherds, wolf), WOLF_WINS, strict=True):
        click_move(page, move)
    wolf.get_by_role("button", name="Ready").click()
    expect(shepherds.locator("#countdown")).to_contain_text("is ready")
    shepherds.get_by_role("button", name="Ready").click()
    await_turn(shepherds)
    shepherds.get_by_role("button", name="Resign").click()
    shepherds.get_by_role("button", name="Really resign?").click()
    expect(wolf.locator("#headline")).to_have_text("You win the match 2–0")

    wolf.get_by_role("link", name="Leg 1").click()
    piece = wolf.locator('[data-piece="wolf"]')
    expect(piece).to_have_attribute("data-on", "c1")
    wolf.keyboard.press("ArrowLeft")
    expect(piece).to_have_attribute("data-on", "e3")
    wolf.get_by_label("First position").click()
    expect(piece).to_have_count(0)
    with wolf.expect_download() as download:
        wolf.get_by_role("link", name="Download").first.click()
    assert site.json("replay", download.value.path())["seats"] == [{"rank": 2}, {"rank": 1}]


def test_sound_can_be_muted_and_stays_muted(pages):
    shepherds, wolf = pages
    count_notes = """() => {
        window.notes = 0;
        OscillatorNode.prototype.start = () => window.notes++;
        OscillatorNode.prototype.stop = () => {};
    }"""
    wolf.evaluate(count_notes)
    click_move(wolf, "@c7")
    wolf.wait_for_function("notes > 0")
    wolf.get_by_label("Mute sound").click()
    wolf.reload()
    wolf.evaluate(count_notes)
    click_move(shepherds, "c1-d2")
    click_move(wolf, "c7-e5")
    expect_moves(wolf, ["@c7", "c1-d2", "c7-e5"])
    assert wolf.evaluate("notes") == 0


def test_a_challenge_reaches_its_guest_on_any_page_and_can_be_aborted(members, open_page):
    host, guest = open_page("/members/", members[0]), open_page("/ladders/", members[1])
    host.locator("li", has_text=members[1].name).get_by_role("link", name="Challenge").click()
    host.get_by_label("No clock").check()
    host.get_by_role("button", name="Send challenge").click()
    expect(host.get_by_text("Waiting for an answer")).to_be_visible()
    guest.get_by_role("button", name="Accept").click()
    host.get_by_role("button", name="Abort").click()
    expect(guest.locator("#headline")).to_have_text("Match aborted")
