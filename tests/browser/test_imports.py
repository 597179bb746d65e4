import pytest
from playwright.sync_api import expect

from tests.support.club import GAME
from tests.support.sheets import workbook


@pytest.fixture(scope="module")
def secretary(site):
    return site.found_club()


def upload(page, kind, name, content):
    page.goto("/desk/")
    page.get_by_role("link", name="Import and export").click()
    page.get_by_label(kind, exact=True).check()
    page.get_by_label("CSV or XLSX file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Check the file").click()


def test_an_organiser_moves_a_club_in(site, secretary, open_page):
    page = open_page("/", secretary, phone=False)
    upload(page, "Members", "bad.csv", b"Name,Rating\nAnn,high\n")
    expect(page.get_by_text("Row 2: the rating 'high' is not a number.")).to_be_visible()

    rows = [["Our club"], [], ["Name", "Elo", "Born"], ["Ann <b>", 1600, "May"], ["Bob", 1600]]
    upload(page, "Members", "club.xlsx", workbook(rows))
    expect(page.locator("#sample b")).to_have_text(["Ann <b>", "Bob"])
    expect(page.get_by_text("Row 4: 'May' holds no year of birth.")).to_be_visible()
    assert site.json("ladder", "shepherds-and-wolf") == []
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 2 new")).to_be_visible()

    results = (
        b"Date;Game;Player 1;Score 1;Player 2;Score 2\n03/04/2026;Shepherds and Wolf;bob;2;Cat;0\n"
    )
    upload(page, "Past results", "results.csv", results)
    page.get_by_label("Day first").check()
    page.get_by_role("button", name="Check it again").click()
    expect(page.locator("#sample tbody")).to_contain_text("2026-04-03")
    expect(page.get_by_text("One name will become a member")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the ladders").click()
    # A result that old leaves both its players inactive, and so listed last.
    expect(page.locator("tbody .name")).to_have_text(["Ann <b>", "Bob", "Cat"])
    expect(page.locator("tbody td b")).to_have_text(["1600", "1629", "1471"])


def test_headings_that_the_site_has_never_seen_are_chosen_imported_and_undone(
    site, secretary, open_page
):
    page = open_page("/", secretary, phone=False)
    upload(page, "Members", "club.csv", b"Name,Rating\nIda Marsh,1600\n")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 1 new")).to_be_visible()
    before = site.json("ladder", GAME)

    sheet = (
        "Barn league\nEvening;Us;Them;How it went;Pub\n"
        "2026-02-07;Ida Marsch;Paweł Zieliński;1-0;Ram\n2026-02-07;Tom Reed;BYE;1-0;Ram\n"
    ).encode("cp1250")
    upload(page, "Past results", "barn.csv", sheet)
    chosen = {"Evening": "Date", "Us": "Player 1", "Them": "Player 2"}
    for heading, field in (chosen | {"How it went": "Result, such as 2-0"}).items():
        page.get_by_label(heading, exact=True).select_option(label=field)
    page.get_by_label("Which spells the names rightly?").select_option("cp1250")
    page.get_by_role("button", name="Check it again").click()
    page.get_by_label("Shepherds and Wolf", exact=True).check()
    page.get_by_role("button", name="Check it again").click()
    expect(page.get_by_text("Not used: Pub")).to_be_visible()
    expect(page.get_by_text("Row 4: 'BYE' is not a player")).to_be_visible()
    page.get_by_label("Ida Marsch is the member Ida Marsh").check()
    page.locator("#names").get_by_role("button").click()
    expect(page.get_by_text("One name will become a member: Paweł Zieliński")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 1 new")).to_be_visible()
    after = {each["name"]: round(each["rating"]) for each in site.json("ladder", GAME)}
    assert (after["Ida Marsh"], after["Paweł Zieliński"]) == (1629, 1471)

    page.evaluate("() => { window.confirm = () => true; }")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("This import has been undone")).to_be_visible()
    assert site.json("ladder", GAME) == before
    assert "Zieliński" not in page.request.get("/members/").text()

    upload(page, "Past results", "barn.csv", sheet)
    expect(page.get_by_label("Them", exact=True)).to_have_value("player 2")
