from playwright.sync_api import expect

from tests.support.sheets import workbook


def upload(page, kind, name, content):
    page.goto("/desk/")
    page.get_by_role("link", name="Import and export").click()
    page.get_by_label(kind, exact=True).check()
    page.get_by_label("CSV or XLSX file").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Check the file").click()


def test_an_organiser_moves_a_club_in(site, open_page):
    page = open_page("/", site.found_club(), phone=False)
    upload(page, "Members", "bad.csv", b"Name,Rating\nAnn,high\n")
    expect(page.get_by_text("Row 2: the rating 'high' is not a number.")).to_be_visible()

    rows = [["Our club"], [], ["Name", "Elo", "Born"], ["Ann <b>", 1600, "May"], ["Bob", 1600]]
    upload(page, "Members", "club.xlsx", workbook(rows))
    expect(page.locator("tbody b")).to_have_text(["Ann <b>", "Bob"])
    expect(page.get_by_text("Row 4: 'May' holds no year of birth.")).to_be_visible()
    assert site.json("ladder", "shepherds-and-wolf") == []
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 2 new")).to_be_visible()

    results = (
        b"Date;Game;Player 1;Score 1;Player 2;Score 2\n03/04/2026;Shepherds and Wolf;bob;2;Cat;0\n"
    )
    upload(page, "Past results", "results.csv", results)
    page.get_by_role("button", name="Day first").click()
    expect(page.locator("tbody")).to_contain_text("2026-04-03")
    expect(page.get_by_text("One name will become a member")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="See the ladders").click()
    # A result that old leaves both its players inactive, and so listed last.
    expect(page.locator("tbody .name")).to_have_text(["Ann <b>", "Bob", "Cat"])
    expect(page.locator("tbody td b")).to_have_text(["1600", "1629", "1471"])
    slip = results.replace(b"03/04/2026", b"2026-04-04").replace(b"Cat", b"Olivee")
    upload(page, "Past results", "more.csv", slip)
    expect(page.get_by_text("Is Olivee a slip for Olive?")).to_be_visible()
