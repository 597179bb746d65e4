"""A club night in the hall, on the organiser's laptop, two phones and the projector."""

from playwright.sync_api import expect

from tests.browser.test_desk import press, type_line

WALK_IN = "Add or check in a player by name"


def wins(desk, name):
    row = desk.locator("#in-play li", has_text=name)
    is_first = name in row.locator(".name").first.inner_text()
    row.get_by_role("button", name="2–0" if is_first else "0–2").click()
    expect(desk.get_by_role("alert")).to_contain_text(f"{name} 2")


def test_latecomers_a_pause_and_a_correction_reach_the_series_table(site, open_page):
    desk = open_page("/tournaments/new/", site.found_club(), phone=False)
    desk.get_by_role("link", name="Club night").click()
    desk.get_by_label("Name", exact=True).fill("Barn Night")
    press(desk, "Create tournament")
    home = desk.url
    desk.goto("/series/new/")
    desk.get_by_label("Name", exact=True).fill("Grand Prix")
    desk.locator(".chip", has_text="Barn Night").click()
    press(desk, "Save")
    series, projector = (open_page(each, phone=False) for each in (desk.url, f"{home}projector/"))
    ann, bob = (open_page(home, site.sign_up(name)) for name in ("Ann", "Bob"))

    press(ann, "I’m here")
    desk.goto(f"{home}results/")
    desk.get_by_label(WALK_IN).focus()
    type_line(desk, WALK_IN, "Cat", "Cat")
    expect(desk.locator("#tonight")).to_contain_text("Here: 2")
    press(desk, "Start the night")
    expect(ann.get_by_text("Table 1 against Cat")).to_contain_text("first")
    desk.get_by_label(WALK_IN).focus()
    type_line(desk, WALK_IN, "Dan", "Dan")
    expect(projector.locator(".slide", has_text="Free")).to_contain_text("Dan")

    press(bob, "I’m here")
    expect(bob.get_by_text("Table 2 against Dan")).to_be_visible()
    wins(desk, "Ann")
    expect(ann.locator("#why-waiting")).to_contain_text("Only those whom you have just played")
    press(ann, "Take a break")
    expect(desk.locator("#tonight")).to_contain_text("free: 1")
    wins(desk, "Dan")
    # Cat has waited longest, and Bob is level with her.
    expect(bob.get_by_text("against Cat")).to_be_visible()
    expect(desk.locator("#in-play")).not_to_contain_text("Ann")
    press(ann, "I’m here")
    expect(ann.get_by_text("against Dan")).to_be_visible()

    desk.evaluate("() => { window.confirm = () => true; }")
    press(desk, "End the night")
    expect(desk.locator("#tonight")).to_contain_text("The last matches are being played")
    wins(desk, "Bob")
    expect(series.locator("#series-table")).to_have_count(0)
    wins(desk, "Ann")
    leader = series.locator("#series-table tbody tr").first
    expect(leader).to_contain_text("Ann")

    desk.locator("#latest li").first.get_by_role("link", name="Correct").click()
    press(desk, "Dan wins 2–0")
    press(desk, "Save the change")
    expect(leader).to_contain_text("Dan")
    expect(series.locator(".card.lead")).to_contain_text("Champion · Dan")
    points = {row["name"]: row["points"] for row in site.json("standings", "barn-night")}
    assert points == {"Dan": 2, "Ann": 1, "Bob": 1, "Cat": 0}
