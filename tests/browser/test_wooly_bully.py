import pytest
from playwright.sync_api import expect

from tests.support.services import eventually
from tests.support.tables import SCRIPTED


@pytest.fixture(scope="module", autouse=True)
def club(site):
    site.found_club()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def point(page, selector, across=0.5, down=0.5):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def place(page, cell, confirm="Lay it"):
    page.touchscreen.tap(*point(page, f'[data-place="{cell}"]'))
    press(page, confirm)


def pick(page, tile, face):
    page.locator(f'.hand [data-tile="{tile}"][data-face="{face}"]').click()


def expect_tile(pages, cell, face):
    for page in pages:
        expect(page.locator(f'[data-cell="{cell}"]')).to_have_attribute("data-face", face)


def seat_three(site, open_page):
    """Fill a table through the lobby, then swap its deal for a known one."""
    members = [site.sign_up(name) for name in ("Ann", "Bob", "Cat")]
    pages = [open_page("/play/", member) for member in members]
    pages[0].get_by_role("link", name="New challenge").click()
    pages[0].get_by_label("Game").select_option(label="Wooly Bully")
    expect(pages[0].get_by_label("Minutes each")).to_have_value("12")
    pages[0].get_by_label("3", exact=True).check()
    press(pages[0], "Send challenge")
    press(pages[1], "Accept")
    expect(pages[2].get_by_text("2 of 3 seats taken")).to_be_visible()
    press(pages[2], "Accept")
    for page in pages:
        expect(page.locator(".hand li")).to_have_count(4)
    script = (
        f"from tests.support.tables import redeal; redeal(Game.objects.latest('pk'), {SCRIPTED!r})"
    )
    assert site.run("shell", "-c", script).returncode == 0
    for page in pages:
        page.reload()
    return sorted(
        pages, key=lambda page: int(page.locator(".hand button").last.get_attribute("data-tile"))
    )


def test_three_players_with_a_wolf_out_of_turn_a_hunter_a_reveal_and_stops(site, open_page):
    red, blue, black = everyone = seat_three(site, open_page)
    red_name, blue_name, black_name = (
        page.locator("#near-seat .name").inner_text() for page in everyone
    )
    spectator = open_page(red.url, phone=False)
    expect(spectator.get_by_label("secret colour")).to_have_count(3)
    expect(spectator.locator(".hand li")).to_have_count(0)

    pick(red, 1, "kkkk")
    press(red, "Flip")
    red.touchscreen.tap(*point(red, '[data-place="0,1"]'))
    press(red, "Rotate")
    press(red, "Lay it")
    expect(red.locator(".strip")).to_contain_text(
        "the south edge is red sheep, but its neighbour is village"
    )
    expect(red.locator(".hand li")).to_have_count(4)
    place(red, "0,1")
    expect_tile(everyone, "0,1", "brVk")

    # By keyboard: the cursor appears on the latest tile, and one step east is the place.
    blue.locator('.hand [data-tile="5"]').first.press("Enter")
    for key in ("ArrowRight", "ArrowRight", "Enter", "Enter"):
        blue.locator(".meadow").press(key)
    expect_tile(everyone, "1,1", "FFbr")
    expect(red.locator("#spoken[aria-live]")).to_contain_text(f"{blue_name}: lays a tile")

    # It is black's turn throughout the wolf, the hunter and the reveal.
    blue.get_by_role("button", name="Wolf", exact=True).press("Enter")
    blue.keyboard.press("ArrowLeft")
    expect(blue.locator(".meadow")).to_be_focused()
    place(blue, "2,1")
    expect(spectator.locator(".toast")).to_contain_text(f"{blue_name} lets a wolf loose")
    spectator.mouse.move(*point(spectator, '[data-cell="0,1"]', 0.85))
    expect(spectator.locator(".strip")).to_contain_text("2 red sheep, enclosed. A wolf threatens")
    press(red, "Hunter")
    place(red, "2,1")
    expect_tile(everyone, "2,1", "HUNTER")
    expect(black.locator(".toast")).to_contain_text(f"{red_name} shoots a wolf")
    press(blue, "Reveal")
    place(blue, "0,2", "Reveal here")
    expect(black.locator(".strip")).to_have_text(f"{blue_name} has a free turn.")
    expect(spectator.get_by_label("secret colour")).to_have_count(2)
    blue.get_by_role("button", name="Pass", exact=True).press("Enter")
    expect(blue.locator(".strip")).to_have_text(f"{black_name} to move.")
    expect(blue.locator("#board :focus")).to_have_count(1)

    black.set_viewport_size({"width": 740, "height": 360})
    for part in ("#far-seats", ".window", ".hand li >> nth=0", ".deeds", "#near-seat"):
        expect(black.locator(part)).to_be_in_viewport(ratio=1)

    press(black, "Stop +6")
    expect(black.locator(".question")).to_contain_text("bonus of 6")
    press(black, "Yes, stop")
    expect(spectator.locator(".toast")).to_have_text(f"{black_name} stops, for a bonus of 6")
    for page, label in ((red, "Stop +3"), (blue, "Stop")):
        press(page, label)
        press(page, "Yes, stop")

    for page in (*everyone, spectator):
        expect(page.locator(".final-scores b")).to_have_text([black_name, red_name, blue_name])
        expect(page.locator(".final-scores .figure")).to_have_text(["6", "5", "0"])
    red.set_viewport_size({"width": 360, "height": 480})
    assert point(red, ".final-scores", down=1)[1] <= point(red, "#near-seat", down=0)[1]
    expect(spectator.locator(".final-scores")).to_contain_text("2 red sheep + 3 for stopping")
    expect(spectator.locator(".meadow .label")).to_have_text(f"{red_name}: 2 + 3")
    expect(spectator.get_by_label("secret colour")).to_have_count(0)
    assert [row["rating"] for row in site.json("ladder", "wooly-bully")] == [1520, 1500, 1480]


def test_a_finger_near_a_tiny_place_finds_it_and_the_table_leans_in(site, open_page):
    page = open_page("/ladders/wooly-bully/lone-wolf/best/", site.sign_up("Near"))
    page.get_by_role("link", name="Have a go").click()
    press(page, "Start")
    page.locator(".hand button:not(.nowhere)").first.click()
    # A window this low makes the first tiles as small as a full table's are.
    page.locator(".window").evaluate(
        "(box) => (box.style.cssText = 'flex: none; min-height: 0; height: 60px')"
    )
    tile = page.locator('[data-cell="0,0"]')
    eventually(lambda: tile.bounding_box()["width"] < 22)
    cell = page.locator("[data-place]").first.get_attribute("data-place")
    (x, y), (across, up) = point(page, f'[data-place="{cell}"]'), map(int, cell.split(","))
    page.touchscreen.tap(x + 14 * (up != 0), y + 14 * (across != 0))
    expect(page.locator(".preview")).to_have_attribute(
        "transform", f"translate({100 * across} {-100 * up})"
    )
    assert tile.bounding_box()["width"] > 44
    page.locator(".meadow").press("Escape")
    assert tile.bounding_box()["width"] < 22


def test_a_solo_table_pans_and_zooms_by_mouse_touch_and_keyboard(site, open_page):
    page = open_page("/ladders/wooly-bully/lone-wolf/best/", site.sign_up("Solo"))
    page.get_by_role("link", name="Have a go").click()
    press(page, "Start")
    expect(page.locator(".bag")).to_have_text("Round 1 of 3 · Bag: 66")

    def tile():
        box = page.locator('[data-cell="0,0"]').bounding_box()
        return round(box["x"]), round(box["width"])

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    fingers, (x, y) = page.context.new_cdp_session(page), point(page, ".meadow")
    left, size = tile()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y, steps=2)
    page.mouse.up()
    assert tile() == (left + 40, size)
    page.locator(".meadow").press("-")
    assert tile()[1] < size
    page.locator(".meadow").press("0")
    assert tile() == (left, size)
    touch("Start", (x - 30, y), (x + 30, y))
    touch("Move", (x - 60, y), (x + 60, y))
    touch("End")
    page.wait_for_function(
        f"document.querySelector('[data-cell]').getBoundingClientRect().width > {1.5 * size}"
    )
    page.mouse.wheel(0, 900)
    page.wait_for_function(
        f"document.querySelector('[data-cell]').getBoundingClientRect().width < {size}"
    )
