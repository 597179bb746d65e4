from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.board import by_role, click_move, expect_moves


def test_two_members_agree_a_time_and_meet_in_the_waiting_room(site, open_page):
    site.found_club()
    ann, bob = (open_page("/account/", site.sign_up(name)) for name in ("Ann", "Bob"))
    bob.get_by_label("Time zone").select_option("Asia/Tokyo")
    bob.get_by_role("button", name="Save").click()
    bob.goto("/rules/")
    day = f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}"

    ann.goto("/challenges/new/")
    ann.get_by_label("Opponent").first.select_option(label="Bob")
    ann.get_by_text("Play later").click()
    ann.get_by_label("Proposed time").fill(f"{day}T12:00")
    ann.get_by_label("Note").fill("Lunch <b>break</b>")
    ann.get_by_role("button", name="Send challenge").click()
    expect(bob).to_have_title("(1) Shepherds and Wolf · Test Club")
    expect(bob.locator("#summons")).to_contain_text("21:00 Tokyo time")
    expect(bob.locator("#summons")).to_contain_text("Lunch <b>break</b>")

    bob.get_by_role("button", name="Another time").click()
    bob.get_by_text("Propose other times").click()
    bob.locator("[name=leg1-at]").fill(f"{day}T19:30")
    bob.get_by_role("button", name="Propose", exact=True).click()
    ann.get_by_role("link", name="Answer").click()
    expect(ann.locator(".proposal")).to_contain_text("10:30 UTC")
    expect(ann.locator(".proposal")).to_contain_text("19:30 Tokyo time")
    ann.get_by_role("button", name="Accept").click()
    expect(bob.locator(".booked")).to_contain_text("19:30 Tokyo time")
    expect(bob.get_by_role("button", name="Propose")).to_be_hidden()
    expect(bob.locator("[data-unseen]")).to_have_attribute("data-unseen", "0")

    ann.get_by_text("Reschedule").click()
    ann.locator("[name=leg1-at]").fill(f"{datetime.now(UTC) + timedelta(minutes=9):%Y-%m-%dT%H:%M}")
    ann.get_by_role("button", name="Propose").click()
    bob.get_by_role("button", name="Accept").click()
    expect(ann.locator("#room .tag")).to_have_text(["Here", "Here"])

    ann.get_by_role("button", name="Offer to play now").click()
    bob.get_by_role("button", name="Accept").click()
    shepherds, wolf = by_role(ann, bob)
    click_move(wolf, "@e3")
    expect_moves(shepherds, ["@e3"])
