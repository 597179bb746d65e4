import json

import pytest
from playwright.sync_api import expect

from games.rules.shepherds_and_wolf.notation import write_move
from games.rules.shepherds_and_wolf.solver import winning_moves
from games.study import puzzles
from games.study.analysis import position_from
from tests.browser.board import click_move, square


@pytest.fixture(scope="module", autouse=True)
def _club(site):
    site.found_club()


def tap(page, move):
    origin, _dash, target = move.rpartition("-")
    if origin and square(page, origin).get_attribute("aria-pressed") != "true":
        square(page, origin).click()
    square(page, target.lstrip("@")).click()


def test_a_visitor_plays_a_bot_through_a_restart_reviews_it_and_solves_a_puzzle(site, open_page):
    page = open_page("/")
    page.get_by_role("button", name="Play now").click()
    moves = page.locator("#moves button")
    expect(moves).to_have_count(1)
    click_move(page, "g1-h2" if moves.first.inner_text() != "@h2" else "a1-b2")
    expect(moves.nth(1)).to_be_visible()
    site.kill()
    site.start()
    # Any move will do until the leg is over.
    while True:
        expect(page.locator(".liftable, #review:visible").first).to_be_visible()
        if page.locator("#review").is_visible():
            break
        count = moves.count()
        page.locator(".liftable").first.click()
        page.locator(".target").first.click()
        expect(moves.nth(count)).to_be_visible()
    played = moves.all_inner_texts()

    page.get_by_role("link", name="Review").click()
    expect(moves).to_have_text(played)
    expect(moves.first).to_have_class("ahead-shepherds")
    page.get_by_role("button", name="Latest position").click()
    expect(page.locator("#headline")).to_contain_text("won")

    page.get_by_role("link", name="Today’s puzzle").click()
    study = json.loads(page.locator("#study").text_content())
    position = position_from(study["step"]["position"], study["variant"])
    tap(page, write_move(next(m for m in position.moves if m not in winning_moves(position))))
    page.get_by_role("button", name="Try again").click()
    while True:
        [move] = winning_moves(position)
        tap(page, write_move(move))
        answer = puzzles.answer(position, move)
        if not answer["goes_on"]:
            break
        expect(page.locator("#outcome")).to_contain_text(answer["steps"][1]["move"])
        expect(page.locator(".liftable").first).to_be_visible()
        position = position_from(answer["steps"][1]["position"], study["variant"])
    expect(page.locator("#outcome")).to_have_text("Solved!")


def test_the_analysis_board_follows_moves_and_its_address_shares_them(open_page):
    page = open_page("/analysis/?position=a1,c1,e1,g1+e3+s")
    expect(page.locator("#headline")).to_have_text("The shepherds win. Moves to go: 15")
    tap(page, "c1-b2")
    expect(page.locator("#choices button").first).to_have_text("e3-c1wins in 1")
    expect(open_page(page.url).locator("#headline")).to_have_text("The wolf wins. Moves to go: 1")


@pytest.mark.parametrize("step", range(1, 7))
def test_the_wooly_bully_lesson_fits_a_short_phone_in_french(browser, site, step):
    with browser.new_context(viewport={"width": 360, "height": 560}, locale="fr") as context:
        page = context.new_page()
        page.goto(f"{site.url}/learn/wooly-bully/{step}/")
        controls = page.locator("#board button:visible")
        expect(controls.first).to_be_visible()
        for each in [page.locator("#task"), *controls.all()]:
            expect(each).to_be_in_viewport(ratio=0.99, timeout=3000)


def test_a_lesson_corrects_a_wrong_move_and_goes_on_after_a_right_one(open_page):
    page = open_page("/learn/shepherds-and-wolf/3/")
    tap(page, "g1-h2")
    expect(page.locator("#refusal")).to_contain_text("Try again")
    tap(page, "e1-d2")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("h1")).to_have_text("Close the trap")

    page.goto("/learn/wooly-bully/6/")
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="stop").last.click()
    page.get_by_role("button", name="Play a real game").click()
    expect(page.locator("#far-seats")).to_contain_text("Duck (bot)")
