from playwright.sync_api import expect

from tests.browser.board import by_role, click_move, square
from tests.support.club import PASSWORD, WOLF_WINS

SHEPHERDS_WIN = [
    "@a7",
    "e1-f2",
    "a7-c5",
    "c1-b2",
    "c5-a7",
    "f2-e3",
    "a7-c5",
    "e3-d4",
    "c5-a7",
    "d4-c5",
]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill_in_member(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)


def play_leg(shepherds, wolf, moves):
    for index, move in enumerate(moves):
        click_move(shepherds if index % 2 else wolf, move)


def is_at_the_bottom(page, name):
    return square(page, name).bounding_box()["y"] > square(page, "d4").bounding_box()["y"]


def test_two_members_play_a_tournament_match_and_standings_and_ladder_follow(site, open_page):
    desk = open_page(site.setup_path, phone=False)
    desk.get_by_label("Club name").fill("Hill Club")
    fill_in_member(desk, "Olive")
    press(desk, "Open the club")
    desk.get_by_role("link", name="New tournament").click()
    desk.get_by_role("link", name="Swiss A few rounds in one").click()
    desk.get_by_text("Advanced").click()
    desk.get_by_label("Name", exact=True).fill("Spring <b>Cup</b>")
    desk.get_by_role("group", name="Pause between the legs").get_by_label("Amount").fill("2")
    press(desk, "Create tournament")
    expect(desk.locator("h1")).to_contain_text("Spring <b>Cup</b>")
    ladder = open_page("/ladders/", phone=False)

    ann, bob = (open_page(desk.url) for _ in range(2))
    for phone, name in ((ann, "Ann <i>"), (bob, "Bob")):
        phone.get_by_role("link", name="Sign up to join").click()
        fill_in_member(phone, name)
        press(phone, "Sign up")
        press(phone, "Join")
        expect(phone.get_by_text("You’re in")).to_be_visible()
    expect(desk.get_by_text("2 players so far")).to_be_visible()
    press(desk, "Start round 1")
    expect(desk.locator("#standings tbody b")).to_have_text(["0", "0"])

    assert by_role(ann, bob) == [ann, bob]
    assert (is_at_the_bottom(ann, "a1"), is_at_the_bottom(bob, "h8")) == (True, True)
    play_leg(ann, bob, SHEPHERDS_WIN)
    expect(bob.locator("#legs")).to_contain_text("The wolf is trapped. Won by Ann <i>.")
    bob.get_by_role("link", name="Hill Club").click()

    # Nobody presses Ready, and Bob has wandered off: leg two starts by itself and fetches him.
    expect(ann.locator("#near-seat")).to_contain_text("Wolf")
    expect(bob.locator("#near-seat")).to_contain_text("Shepherds")
    assert (is_at_the_bottom(ann, "h8"), is_at_the_bottom(bob, "a1")) == (True, True)
    play_leg(bob, ann, WOLF_WINS)
    expect(ann.locator("#headline")).to_have_text("You win the match 2–0")
    expect(bob.locator("#near-seat .change")).to_have_text("−40")

    # Neither of these pages has been reloaded.
    cells = ["1", "Ann <i>", "1", "2", "Bob", "0"]
    expect(desk.locator("#standings td")).to_have_text(cells)
    expect(desk.locator(".podium .step-1")).to_contain_text("Ann <i>")
    cells = ["1", "Ann <i> W", "1–0–0", "+40", "1540", "2", "Bob L", "0–0–1", "−40", "1460"]
    expect(ladder.locator("td:not(.to-challenge)")).to_have_text(cells)
