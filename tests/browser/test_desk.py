"""An over-the-board evening, from the organiser's laptop."""

import pytest
from playwright.sync_api import expect

from tests.support.visitor import TOURNAMENT


@pytest.fixture(scope="module", autouse=True)
def club(site):
    site.found_club()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, tab):
    page.get_by_role("navigation", name="This tournament").get_by_role("link", name=tab).click()


def type_line(page, field, text, answer):
    """After the first, each line is typed without touching the mouse."""
    expect(page.get_by_label(field)).to_be_focused()
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(answer)


def add_players(page, *names):
    go(page, "Players")
    page.get_by_label("Add a player by name").focus()
    for name in names:
        type_line(page, "Add a player by name", name, f"{name} is in")


def test_a_late_entry_a_withdrawal_and_round_one_corrected_in_round_three(site, open_page):
    desk = open_page("/tournaments/new/?kind=swiss", site.organiser, phone=False)
    desk.get_by_label("Name", exact=True).fill("Hall Swiss")
    desk.get_by_label("Played").select_option("board")
    desk.get_by_text("Advanced").click()
    desk.get_by_label("Rounds", exact=True).fill("3")
    desk.keyboard.press("Tab")
    expect(desk.locator("#summary")).to_contain_text("3 rounds")
    expect(desk.get_by_label("Minutes each")).to_be_hidden()
    press(desk, "Create tournament")
    home = desk.url
    projector = open_page(f"{home}projector/", phone=False)
    phone = open_page(home, site.sign_up("Ann"))
    press(phone, "Join")
    add_players(desk, "Bob", "Cat", "Dan", "Eve", "Fay")
    expect(projector.locator(".slide li")).to_have_count(6)

    go(desk, "Overview")
    press(desk, "Preview round 1")
    for name in ("Dan", "Fay"):
        desk.locator(".chip", has_text=name).click()
    expect(desk.get_by_text("Changed by an organiser.")).to_have_count(2)
    press(desk, "Publish round 1")
    expect(projector.locator(".slide .names span")).to_have_text(
        ["Ann", "Fay", "Eve", "Bob", "Cat", "Dan"]
    )
    expect(projector.locator(".timer")).to_contain_text(":")

    phone.get_by_role("link", name="Result", exact=True).click()
    press(phone, "Ann wins 2–0")
    press(desk, "Accept")
    desk.get_by_label("Table and result").focus()
    type_line(desk, "Table and result", "2 2-1", "is not a result")
    expect(desk.get_by_label("Table and result")).to_have_value("2 2-1")
    type_line(desk, "Table and result", "2 0-2", "Table 2: Eve 0, Bob 2")
    type_line(desk, "Table and result", "3 20", "Table 3: Cat 2, Dan 0")

    add_players(desk, "Gus")
    desk.locator("#entries li", has_text="Eve").get_by_role("button", name="Withdraw").click()
    go(desk, "Results")
    press(desk, "Start round 2")
    expect(desk.locator("#sheet")).to_contain_text("Gus")
    expect(desk.locator("#sheet")).not_to_contain_text("Eve")
    for index in range(3):
        desk.locator(".sheet-row").nth(index).get_by_role("button", name="1–1").click()
        expect(desk.get_by_role("alert")).to_contain_text(f"Table {index + 1}")
    press(desk, "Start round 3")

    desk.get_by_role("navigation", name="Rounds").get_by_role("link", name="1").click()
    desk.locator(".sheet-row", has_text="Ann").get_by_role("link", name="Correct").click()
    ratings = site.json("ladder", "shepherds-and-wolf")
    press(desk, "Fay wins 2–0")
    expect(desk.locator("#standings-changes tr", has_text="Ann")).to_contain_text("1½ → ½")
    promised = desk.locator("#rating-changes tr", has_text="Fay").locator("b").inner_text()
    assert site.json("ladder", "shepherds-and-wolf") == ratings
    press(desk, "Save the change")
    expect(desk.locator("#awaited")).to_contain_text("Round 3")
    expect(desk.get_by_role("alert")).to_contain_text("Round 1, table 1")
    ratings = {
        row["name"]: round(row["rating"]) for row in site.json("ladder", "shepherds-and-wolf")
    }
    assert ratings["Fay"] == int(promised) > 1500 > ratings["Ann"]

    desk.get_by_label("Table and result").focus()
    for table in (1, 2, 3):
        type_line(desk, "Table and result", f"{table} 1-1", f"Table {table}")
    desk.get_by_role("link", name="See the podium").click()
    assert set(desk.locator(".podium .name").all_inner_texts()) == {"Bob", "Cat", "Fay"}
    points = {row["name"]: row["points"] for row in site.json("standings", "hall-swiss")}
    assert points == {"Bob": 2, "Cat": 2, "Fay": 2, "Ann": 1, "Dan": 1, "Gus": 1, "Eve": 0}
    expect(projector.locator(".slide h2")).to_contain_text("Final standings")
    go(desk, "Log")
    expect(desk.locator("#log")).to_contain_text("from Ann 2, Fay 0 to Ann 0, Fay 2")


def test_the_projector_pages_through_a_long_list_by_itself(site, open_page):
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | {"venue": "board"})
    for number in range(20):
        site.organiser.submit(f"{path}walk-in/", name=f"Player {number}")
    page = open_page("/", phone=False)
    page.clock.install()
    page.goto(f"{path}projector/")
    expect(page.get_by_text("Player 0", exact=True)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Player 19")).to_be_hidden()
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("Player 19")).to_be_in_viewport(ratio=1)


def test_the_projector_turns_to_the_tables_when_a_round_starts(site, open_page):
    event = TOURNAMENT | {"venue": "board", "starts_rounds_itself": ""}
    path = site.organiser.submit("/tournaments/new/", **event)
    for number in range(4):
        site.organiser.submit(f"{path}walk-in/", name=f"Guest {number}")
    site.organiser.submit(f"{path}rounds/1/start/")
    desk = open_page(f"{path}results/", site.organiser, phone=False)
    for index in range(2):
        desk.locator(".sheet-row").nth(index).get_by_role("button", name="2–0").click()
        expect(desk.get_by_role("alert")).to_contain_text(f"Table {index + 1}")
    page = open_page("/", phone=False)
    # Or it would get there by itself.
    page.add_init_script("window.setInterval = () => 0")
    page.goto(f"{path}projector/")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".slide:visible h2")).to_contain_text("Standings")
    press(desk, "Start round 2")
    expect(page.locator(".slide:visible h2")).to_contain_text("Round 2")


def test_names_can_be_read_in_a_tables_result_form_on_a_phone(site, open_page):
    event = TOURNAMENT | {"venue": "board", "game": "wooly-bully/standard", "table_size": 4}
    path = site.organiser.submit("/tournaments/new/", **event)
    for number in range(4):
        site.organiser.submit(f"{path}walk-in/", name=f"Grazer {number}")
    site.organiser.submit(f"{path}rounds/1/start/")
    page = open_page(path, site.organiser)
    page.get_by_role("link", name="Details").click()
    assert page.locator(".score-row b").first.bounding_box()["height"] < 30


def test_a_pause_reaches_the_boards(site, open_page):
    members = [site.sign_up(name) for name in ("Hal", "Ivy")]
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT)
    for member in members:
        member.submit(f"{path}join/")
    site.organiser.submit(f"{path}rounds/1/start/")
    wolf, desk = open_page(members[1].current_match(), members[1]), open_page(path, site.organiser)
    press(desk, "Pause")
    expect(wolf.locator("#headline")).to_have_text("Paused")
    expect(wolf.locator(".target")).to_have_count(0)
    press(desk, "Resume")
    expect(wolf.locator(".target")).to_have_count(28)
