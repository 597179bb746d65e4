"""Playing Shepherds and Wolf as a person does."""

from playwright.sync_api import expect


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def await_turn(page):
    expect(page.locator("#headline")).to_have_text("Your move")


def click_move(page, move):
    await_turn(page)
    for name in move.lstrip("@").split("-"):
        square(page, name).click()


def by_role(*pages):
    """The shepherds' page, then the wolf's."""
    for page in pages:
        expect(page.locator("#near-seat .seat")).to_be_visible()
    return sorted(pages, key=lambda page: "Wolf" in page.locator("#near-seat").inner_text())


def expect_moves(page, moves):
    expect(page.locator("#moves button")).to_have_text(moves)
