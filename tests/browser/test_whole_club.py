"""A match against another club, and a schools' cup that a helper runs."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.test_desk import press, type_line
from tests.support.club import GAME

YEAR = timezone.now().year
PUPILS = [f"{first} Lambkin" for first in ("Ada", "Ben", "Cai", "Dot", "Eli", "Flo", "Gus", "Hal")]


@pytest.fixture(scope="module")
def organiser(site):
    return site.found_club()


def test_a_match_against_another_club(site, open_page, organiser):
    ann = site.sign_up("Ann")
    desk = open_page("/desk/", organiser, phone=False)
    # Three clicks and one field, besides the two lists of names.
    desk.get_by_role("link", name="New tournament").click()
    desk.get_by_role("link", name="Match against another club").click()
    desk.get_by_label("Our players").fill("Ann\nOlive")
    desk.get_by_label("Their team").fill("Low Meadow")
    desk.get_by_label("Their players").fill("Hugo\nSigne\nYara")
    press(desk, "Create the match")
    expect(desk.get_by_role("alert")).to_contain_text("New guests: Hugo, Signe, Yara")
    home = desk.url.removesuffix("results/")
    phone, projector = open_page(home, ann), open_page(f"{home}projector/", phone=False)
    expect(phone.get_by_text("Table 1 against Hugo")).to_be_visible()

    desk.locator(".encounter-score").click()
    press(desk, "Call them up")
    expect(phone.locator(".encounter")).to_contain_text("Yara")
    desk.goto(f"{home}results/")
    desk.get_by_label("Table and result").focus()
    type_line(desk, "Table and result", "1 2-0", "Ann 2")
    expect(phone.locator(".encounter-score")).to_contain_text("1–0")
    type_line(desk, "Table and result", "2 1-1", "Yara 1")
    expect(projector.locator("li.teams")).to_contain_text("1½–½")
    expect(phone.locator("#team-table tbody tr").last).to_contain_text("Low Meadow")
    assert [each["name"] for each in site.json("ladder", GAME)] == ["Ann", "Olive"]


def test_a_schools_cup_in_two_sections_with_team_scores_prizes_and_a_helper(
    site, open_page, organiser, tmp_path
):
    helper = site.sign_up("Helen")
    rows = (
        f"{name},{YEAR - 9 - at // 4 * 3},{('Fold Lane', 'St Dip')[at % 2]}"
        for at, name in enumerate(PUPILS)
    )
    (tmp_path / "pupils.csv").write_text("\n".join(["Name,Year of birth,Team", *rows]))
    site.run("import_members", tmp_path / "pupils.csv")
    desk = open_page("/desk/categories/", organiser, phone=False)
    for age in (11, 14):
        desk.get_by_label("Name", exact=True).fill(f"Under {age}")
        desk.get_by_label("Aged under").fill(str(age))
        press(desk, "Save")
        expect(desk.get_by_role("link", name=f"Under {age}")).to_be_visible()
    desk.goto("/tournaments/new/?kind=swiss")
    desk.get_by_label("Name", exact=True).fill("Schools")
    desk.get_by_label("Played").select_option("board")
    desk.get_by_text("Advanced").click()
    desk.get_by_label("Rounds", exact=True).fill("2")
    desk.get_by_label("Add up a score for each team").check()
    press(desk, "Create tournament")
    desk.get_by_role("link", name="Add players").click()
    desk.get_by_text("Or tick them").click()
    for name in PUPILS:
        desk.locator(".chip", has_text=name).click()
    press(desk, "Enter those ticked")
    desk.get_by_role("link", name="Prizes").click()
    desk.get_by_label("Prize", exact=True).nth(2).fill("School shield")
    desk.get_by_label("For", exact=True).nth(2).select_option("teams")
    press(desk, "Save")
    desk.get_by_role("link", name="Helpers").click()
    desk.get_by_label("Member", exact=True).select_option(label="Helen")
    press(desk, "Make them a helper")
    expect(desk.get_by_role("button", name="Remove")).to_be_visible()
    desk.get_by_role("link", name="Sections").click()
    for age in (11, 14):
        desk.get_by_label(f"Under {age}").check()
    press(desk, "Propose sections")
    press(desk, "Create the sections")
    expect(desk.get_by_role("heading", name="Every section")).to_be_visible()

    phone = open_page("/tournaments/schools/results/", helper)
    projector = open_page("/tournaments/schools/projector/", phone=False)
    expect(phone.get_by_role("link", name="Settings")).to_have_count(0)
    for _round in range(2):
        press(phone, "Start the next round in 2 sections")
        for table in (1, 2, 11, 12):
            row = phone.locator(
                ".sheet-row",
                has=phone.get_by_text(str(table), exact=True).and_(phone.locator(".table-number")),
            )
            first, second = (
                row.locator(".name").nth(0).inner_text(),
                row.locator(".name").nth(1).inner_text(),
            )
            row.get_by_role("button", name="2–0" if first < second else "0–2").click()
            expect(phone.get_by_role("alert")).to_contain_text(f"Table {table}:")
    prizes = projector.locator(".slide", has_text="Prizes")
    expect(prizes).to_have_count(2)
    expect(prizes.first).to_contain_text("Ada L.")
    expect(prizes.last).to_contain_text("Eli L.")
    expect(projector.locator(".slide", has_text="Team scores")).to_contain_text("Fold Lane")
    expect(projector.locator("body")).not_to_contain_text("Lambkin")
    desk.goto("/tournaments/schools/")
    desk.get_by_role("link", name="Certificates").click()
    expect(desk.locator(".certificate").first).to_contain_text("Ada Lambkin")
    scores = [each["points"] for each in site.json("standings", "schools", "--teams")]
    assert sum(scores) == 4
