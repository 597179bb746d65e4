"""What a screen does when someone else acts, or a finger slips."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import await_turn, by_role, click_move, expect_moves
from tests.browser.test_desk import press
from tests.support.visitor import TOURNAMENT

WOOLY_BULLY = {"game": "wooly-bully/standard"}


@pytest.fixture(scope="module", autouse=True)
def club(site):
    site.found_club()


@pytest.fixture
def members(site, request):
    return [site.sign_up(f"{name} {abs(hash(request.node.name))}") for name in ("Ann", "Bob")]


def started(site, members, **settings):
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | settings)
    for member in members:
        member.submit(f"{path}join/")
    site.organiser.submit(f"{path}rounds/1/start/")
    return path


def test_a_double_tap_does_not_resign(members, open_page):
    path = members[0].challenge(members[1])
    shepherds, wolf = by_role(*(open_page(path, member) for member in members))
    click_move(wolf, "@c7")
    click_move(shepherds, "c1-d2")
    await_turn(wolf)
    wolf.get_by_role("button", name="Resign").dblclick()
    expect(wolf.get_by_role("button", name="Really resign?")).to_be_visible()
    click_move(wolf, "c7-e5")
    expect_moves(shepherds, ["@c7", "c1-d2", "c7-e5"])


def test_a_dialog_that_is_answered_at_once_is_asked_again(site, members, open_page):
    path = started(site, members, venue="board")
    desk = open_page(f"{path}results/", site.organiser, phone=False)
    desk.evaluate("() => { window.asked = 0; window.confirm = () => ++window.asked === 1; }")
    press(desk, "Undo this round")
    assert desk.evaluate("asked") == 2
    phone = open_page(path, members[0])
    phone.get_by_role("link", name="Result", exact=True).click()
    desk.evaluate("() => { window.confirm = () => true; }")
    press(desk, "Undo this round")
    phone.wait_for_url(f"**{path}")
    expect(phone.get_by_role("button", name="Leave")).to_be_visible()


def test_half_typed_scores_outlast_a_players_report(site, members, open_page):
    path = started(site, members, venue="board", table_size=2, players_report="on", **WOOLY_BULLY)
    desk = open_page(f"{path}results/", site.organiser, phone=False)
    boxes = desk.locator("[name=score]")
    boxes.first.fill("12")
    boxes.last.press_sequentially("1")
    table = desk.get_by_role("link", name="More").get_attribute("href")
    members[0].submit(f"{table}report/", score=[3, 4])
    expect(desk.locator(".reported")).to_contain_text("reports")
    desk.keyboard.type("5")
    assert [box.input_value() for box in boxes.all()] == ["12", "15"]


def test_a_phone_says_why_a_wooly_bully_game_has_stopped(site, members, open_page):
    path = started(site, members, table_size=2, rounds_planned=1, **WOOLY_BULLY)
    phone = open_page(members[0].current_match(), members[0])

    def expect_in_sight(text):
        expect(phone.locator(".strip")).to_contain_text(text)
        expect(phone.locator("#headline")).to_contain_text(text)
        expect(phone.locator("#headline")).to_be_in_viewport(ratio=1)

    site.organiser.submit(f"{path}pause/")
    expect_in_sight("Paused")
    site.organiser.submit(f"{path}resume/")
    with members[1].open_match(members[1].current_match()) as socket:
        socket.send(type="resign", leg=1)
        expect_in_sight("forfeit")
    expect(phone.locator("#what-follows")).to_contain_text("You win the tournament!")
    expect(phone.locator("#what-follows")).to_be_in_viewport(ratio=1)


def test_a_rematch_offer_after_an_abort_is_in_sight(members, open_page):
    path = members[0].challenge(members[1], **WOOLY_BULLY)
    one, other = (open_page(path, member) for member in members)
    press(other, "Abort")
    expect(one.locator(".strip")).to_contain_text("aborted")
    press(other, "Play again")
    expect(one.get_by_role("button", name="Accept")).to_be_in_viewport(ratio=1)


def test_signing_out_in_another_tab_is_said_on_the_board(members, open_page):
    board = open_page(members[0].challenge(members[1]), members[0])
    expect(board.locator("#near-seat .seat")).to_be_visible()
    with board.expect_navigation():
        members[0].submit("/sign-out/")
    expect(board.locator("#headline")).to_have_text("You are signed out")
    expect(board.locator("#sign-in")).to_be_in_viewport(ratio=1)


def test_a_review_of_leg_one_against_a_bot_stays_open_when_leg_two_starts(site, members, open_page):
    path = members[0].submit("/computer/", game="shepherds-and-wolf", bot="beginner", seat=2)
    page = open_page(path, members[0])
    click_move(page, "@c7")
    await_turn(page)
    press(page, "Resign")
    press(page, "Really resign?")
    page.get_by_role("link", name="Review").click()
    page.wait_for_url("**/review/")
    with members[0].open_match(path) as socket:
        socket.send(type="ready", leg=2)
        socket.until(lambda: socket.game["leg"] == 2 and socket.game["log"])
    expect(page.locator("#summons")).to_contain_text("Your move")
    # Longer than the page takes to follow a call.
    page.wait_for_timeout(1500)
    assert page.url.endswith("/review/")
