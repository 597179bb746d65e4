"""Long names and large numbers, on the pages that list a field."""

import pytest

from tests.tournaments.test_files import row

NAMES = [f"Schwarzbraunesbergschafhirtin {number}" for number in range(1, 25)]
EVENT = "/tournaments/open/"
NUMBERS = {
    EVENT: ".table-number, .place",
    f"{EVENT}results/": ".table-number",
    f"{EVENT}crosstable/": ".place",
    f"{EVENT}print/tables/": ".place",
    f"{EVENT}print/names/": "td b",
    f"{EVENT}print/slips/": "",
    f"{EVENT}print/standings/": ".place",
    f"{EVENT}projector/": ".lead, .total",
    "/ladders/": ".place",
    "/members/": "",
    "/": ".place",
}
# An event of a thousand tables would take too long to make, so the digits are written in.
BROKEN_NUMBERS = """([selector, digits]) => {
  const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  shown.forEach((each) => (each.textContent = digits));
  const broken = shown.filter((each) => {
    const text = new Range();
    text.selectNodeContents(each);
    const lines = text.getClientRects();
    return lines.length > 1 || lines[0].width > each.getBoundingClientRect().width + 0.5;
  });
  return [shown.length, broken.length];
}"""


@pytest.fixture(scope="module")
def organiser(site):
    organiser, lines = site.found_club(), []
    for index, name in enumerate(NAMES):
        first = f"{(index ^ 1) + 1:>4} {'wb'[index % 2]} ="
        second = f"{(index ^ 2) + 1:>4} {'wb'[index // 2 % 2]}"
        lines.append(row(index + 1, name, "", f"{first}  {second}"))
    (site.folder / "open.trf").write_text("\n".join(lines))
    site.json("import_trf", "open.trf", "--slug", "open")
    (site.folder / "members.csv").write_text("Name,Rating\n" + ",1600\n".join([*NAMES, ""]))
    site.json("import_members", "members.csv")
    return organiser


def test_no_number_wraps_and_no_name_pushes_a_page_sideways(organiser, open_page):
    page, faults = open_page("/", organiser), []
    for path, selector in NUMBERS.items():
        assert "Schwarzbraunes" in page.goto(path).text(), path
        for width in (1200, 360):
            page.set_viewport_size({"width": width, "height": 740})
            for digits in ("10", "2000") if selector else ():
                shown, broken = page.evaluate(BROKEN_NUMBERS, [selector, digits])
                assert shown, path
                faults += [(path, width, digits)] * bool(broken)
            if page.evaluate("document.documentElement.scrollWidth") > width:
                faults.append((path, width, "scrolls sideways"))
    assert faults == []
