"""The demo, and every kind of page in it, on a narrow phone and a laptop, in light and dark."""

import re
import signal

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.support.access import ROUTES
from tests.support.club import GAME
from tests.support.site import Site
from tests.support.visitor import Visitor

# They answer with data, or only pass the browser on.
NOT_PAGES = [
    "summons",
    "club-calendar",
    "own-calendar",
    "health",
    "ready",
    "words",
    "analysis-verdict",
    "puzzle-another",
    "puzzle-answer",
    "lesson-try",
    "own-data",
    "export-members",
    "export-results",
    "leg-views",
    "leg-record",
    "standings-csv",
    "series-csv",
    "teams-csv",
    "trf",
    "openapi-json",
    "manifest",
    "service-worker",
    "crest",
    "crest-icon",
    "colours",
    "page-picture",
    "event-picture",
    "match-picture",
    "ladder-picture",
]
PRINT_SIGNED_LINKS = """
from games.notices.links import unsubscribe_path
print(Notice.objects.filter(kind="offered").first().link, unsubscribe_path(1, "news", False))"""
CONTRAST = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}
# axe's time goes with the number of elements, and the hundredth row is made as the first is.
DROP_REPEATS = """() => {
  const kinds = new Set();
  for (const node of document.querySelectorAll("tbody > tr, li, option, .chip, .slip")) {
    const kind = [node.parentElement, node, ...node.querySelectorAll("*")]
      .map((each) => `${each.tagName}.${each.getAttribute("class")}`);
    const key = [...new Set(kind)].join();
    if (kinds.has(key) && node.matches(":nth-child(n + 4)")) node.remove();
    kinds.add(key);
  }
}"""
HAS_TEXT_SIZE = "(size) => getComputedStyle(document.documentElement).fontSize === size"
# After a frame, so that a board has fitted itself to the new size.
TOO_WIDE = """async () => {
  for (const _frame of [1, 2]) await new Promise(requestAnimationFrame);
  if (document.documentElement.scrollWidth <= 360) return null;
  return [...document.querySelectorAll("body *:not(svg *, .scrolls *)")]
    .filter((each) => each.getBoundingClientRect().right > 360)
    .map((each) => each.outerHTML.slice(0, 80)).slice(0, 5);
}"""
RUN_AXE = """async (options) =>
  (await axe.run({ ...options, preload: false, resultTypes: ["violations"] })).violations"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), "--demo") as site:
        yield site


def test_the_demo_fills_an_empty_site_once_and_its_logins_work(site):
    name, password = re.search(r"  (\S+ \S+) +password (\S+) +\(organiser", site.output).groups()
    organiser = Visitor(site.url)
    organiser.submit("/sign-in/", username=name, password=password)
    assert "Club Night Swiss" in organiser.page("/desk/")
    assert "Final standings" in organiser.page("/tournaments/shearing-cup/")
    assert "Golden Fleece" in organiser.page("/tournaments/")
    assert "Being played now" in organiser.page("/tournaments/barn-night/")
    assert len(site.json("standings", "club-championship")) == 14
    assert any(each["dropped"] for each in site.json("series", "barn-grand-prix"))
    assert len(site.json("standings", "high-pasture-low-meadow", "--teams")) == 2
    assert "Best school" in organiser.page("/tournaments/schools-cup/")
    ladder = site.json("ladder", GAME)
    assert len(ladder) > 40
    site.process.send_signal(signal.SIGINT)
    assert site.process.wait(60) == 0
    site.start()
    assert "--demo has left it as it is" in site.output
    assert site.json("ladder", GAME) == ladder
    assert "Organiser’s desk" in organiser.page("/desk/")


def kind_of(path):
    """Its route, and what else makes one page of that route unlike another."""
    found = resolve(path)
    return found.url_name, *(
        found.kwargs.get(key)
        for key in ("game", "kind", "slug")
        if key != "slug" or found.url_name == "tournament"
    )


def test_no_page_has_a_serious_fault_or_scrolls_sideways(site, browser):
    page = browser.new_context(base_url=site.url, service_workers="block").new_page()
    axe, faults, seen = Axe(), [], set()
    settings = page.context.new_cdp_session(page)

    def inspect(path):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.set_viewport_size({"width": 360, "height": 740})
        for text_size in (24, 16):
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
            page.wait_for_function(HAS_TEXT_SIZE, arg=f"{text_size}px")
            if (culprits := page.evaluate(TOO_WIDE)) is not None and "projector" not in path:
                faults.append((path, f"scrolls sideways with {text_size} px text", culprits))
        links = re.findall(r'<a [^>]*href="(/[^"?#]*)', page.content())
        page.evaluate(DROP_REPEATS)
        page.evaluate(axe.axe_script)
        for width, scheme, options in ((360, "light", {}), (1200, "dark", CONTRAST)):
            page.set_viewport_size({"width": width, "height": 740})
            page.emulate_media(color_scheme=scheme)
            for found in page.evaluate(RUN_AXE, options):
                if found["impact"] in ("serious", "critical"):
                    faults.append((path, scheme, found["id"], found["nodes"][0]["html"][:120]))
        seen.add(kind_of(re.sub(r"^http://[^/]+|[?#].*", "", page.url)))
        return links

    def crawl(*paths):
        links = []
        for path in paths:
            links += inspect(path)
        for path in links:
            if (kind := kind_of(path)) not in seen and kind[0] not in NOT_PAGES:
                seen.add(kind)
                links += inspect(path)

    signed = site.run("shell", "-v0", "-c", PRINT_SIGNED_LINKS).stdout.split()
    crawl("/sign-in/", "/sign-up/", "/password/forgotten/", "/", "/offline/", *signed)
    page.goto(site.run("reset_link", "Maud Herdwick").stdout.partition(site.url)[2].strip())
    inspect(page.url)
    for box in page.locator("[type=password]").all():
        box.fill("a new long fleece")
    page.keyboard.press("Enter")
    page.wait_for_selector("#bell", state="attached")
    page.goto("/desk/imports/")
    page.get_by_label("CSV or XLSX file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name,Paid\nTom Romny,\xe9"}
    )
    page.get_by_role("button", name="Check the file").click()
    page.get_by_role("button", name="Import").wait_for()
    previews = [page.url]
    page.goto("/tournaments/import/")
    trf = page.request.get("/tournaments/shearing-cup/report.trf").body()
    page.get_by_label("TRF file").set_input_files({"name": "a", "mimeType": "", "buffer": trf})
    page.get_by_role("button", name="Check the file").click()
    page.get_by_text("This event may be here already").wait_for()
    previews.append(page.url)
    page.goto("/desk/invitations/")
    page.locator("main button.primary").click()
    page.goto("/tournaments/beat-the-bots/")
    page.get_by_role("button", name="Preview round 1").click()
    page.wait_for_url("**/draft/")
    listed = (page.request.get(f"/api/v1/matches?per_page=200&page={n}") for n in (1, 2))
    matches = [match for each in listed for match in each.json()["items"]]
    boards = {
        (m["game"], m["variant"], m["status"], m["online"]): f"/matches/{m['id']}/" for m in matches
    }
    played = boards["shepherds-and-wolf", "standard", "finished", True]
    league = page.request.get("/api/v1/tournaments/winter-league/rounds/1").json()
    waiting = next(each for each in league["tables"] if each["match"]["status"] == "playing")
    own = page.request.get("/api/v1/matches?member=1").json()["items"][0]
    teams = page.request.get("/tournaments/valley-team-league/teams/").text()
    team = re.search(r"/tournaments/valley-team-league/teams/[0-9]+/", teams)[0]
    crawl(
        *(
            f"/matches/{own['id']}/appeal/",
            "/",
            "/tournaments/beat-the-bots/draft/",
            *previews,
            "/members/2/",
            "/news/",
            "/results/void/",
            f"/tables/{waiting['id']}/legs/1/time/",
            "/tournaments/shearing-cup/",
            "/tournaments/new/",
            "/tournaments/new/?kind=night",
            "/series/barn-grand-prix/",
            "/tournaments/spring-league/divisions/",
            "/tournaments/barn-night/results/",
            "/tournaments/barn-night/projector/",
            "/tournaments/club-championship/players/",
            "/tournaments/club-championship/players/1/",
            "/embed/series/barn-grand-prix/",
            "/tournaments/schools-cup/results/",
            "/tournaments/valley-team-league/teams/new/",
            team,
            "/series/barn-grand-prix/certificates/",
        ),
        *(*boards.values(), f"{played}legs/1/", f"{played}legs/1/review/"),
        *("/embed/ladders/wooly-bully/standard/", "/embed/tournaments/shearing-cup/"),
    )
    assert faults == []
    readable = {name for name, (readers, _writers, _about) in ROUTES.items() if readers}
    # These two share their templates with pages that were seen.
    assert readable - {kind[0] for kind in seen} - set(NOT_PAGES) <= {
        "sign-up-invited",
        "match-set-time",
    }
