"""Sixty phones play a Swiss from sign-up to podium, on a site with macOS's allowance of files."""

import asyncio
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import Error as PageMovedOn
from playwright.sync_api import expect

from benchmarks.clients import Client, allow_many_sockets
from benchmarks.phones import Phone
from tests.browser.board import click_move
from tests.browser.test_club_night import fill_in_member, press
from tests.support.club import PASSWORD, WOLF_WINS
from tests.support.paths import ROOT
from tests.support.site import Site
from tests.support.visitor import TOURNAMENT

FIELD, REAL_TABS, ROUNDS = 60, 3, 2
START = ["sh", "-c", 'ulimit -S -n 256 && shift && exec "$0" "$@"', str(ROOT / "scripts/start")]
OWN, OVERVIEW = ("parts/summons.html", "home/own.html"), "tournaments/overview.html"
GLANCE = """[document.querySelector("#headline")?.textContent,
  document.querySelectorAll("#moves button").length]"""
CALL = r'href="(/matches/\d+/)"\s+data-call|href="(/tables/\d+/)">Result<'


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    allow_many_sockets()
    with Site(tmp_path_factory.mktemp("site"), program=START) as site:
        yield site


def is_for_the_desk(table_page):
    """Even tables are on real boards. Half of those take their result to the organiser."""
    return int(re.search(r"Round \d, table (\d+)", table_page)[1]) % 4 == 0


class Hall:
    """The organiser, and every phone that is not a real tab."""

    def __init__(self, site, path):
        self.port, self.path = site.port, path
        self.cookie = f"sheepclub_session={site.organiser.http.cookies['sheepclub_session']}"

    async def run(self):
        self.desk, self.seated = Phone(self.port, self.cookie), asyncio.Semaphore(0)
        phones = [Phone(self.port) for _each in range(FIELD - REAL_TABS)]
        self.door, everyone = asyncio.Semaphore(6), [self.desk, *phones]
        for each in everyone:
            # Other tests share the machine.
            each.http.timeout = 120
        await asyncio.gather(self.organise(), *map(self.take_part, phones, range(FIELD)))
        errors = [error for each in everyone for error in each.errors]
        await asyncio.gather(*(each.close() for each in everyone))
        return errors

    async def organise(self):
        desk, step = self.desk, "tournaments/own_step.html"
        await desk.open(self.path)
        await patiently(desk, lambda: desk.find(f"{FIELD} players so far", step))
        for number in range(1, ROUNDS + 1):
            await desk.press(f"{self.path}draft/make/")
            for table in range(2, FIELD // 2 + 1, 2):
                await desk.press(f"{self.path}draft/{table}/board/", stamp=stamp_on(desk.page))
            await desk.press(f"{self.path}draft/publish/", stamp=stamp_on(desk.page))
            await desk.open(f"{self.path}results/")
            for _each in range(FIELD - REAL_TABS):
                await self.seated.acquire()
            for table in range(4, FIELD // 2 + 1, 4):
                await desk.press(f"{self.path}rounds/{number}/result/", line=f"{table} 0-2")
            await desk.open(self.path)
            is_over = f"Round {number + 1} starts|Final standings"
            await patiently(desk, lambda is_over=is_over: desk.find(is_over, step, OVERVIEW))

    async def take_part(self, phone, number):
        # Hashing a password takes a third of a second, and people come through the door in turn.
        async with self.door:
            await phone.open(f"/sign-up/?next={self.path}")
            await phone.press(phone.path, name=f"Player {number}", password=PASSWORD)
            await phone.press(f"{self.path}join/")
        place, answered = [self.path, self.path, self.path, "/ladders/", "/"][number % 5], set()

        def call():
            found = phone.find(CALL, *OWN[: 1 + (place == "/")])
            return found and (found[1] or found[2]) not in answered and (found[1] or found[2])

        for _round in range(ROUNDS):
            await phone.open(place)
            await patiently(phone, call)
            answered.add(path := call())
            await phone.open(path)
            self.seated.release()
            if path.startswith("/matches/"):
                await self.play(phone)
            elif not is_for_the_desk(phone.page):
                await phone.press(f"{path}report/", result="2-0")
        await phone.open(self.path)
        await patiently(phone, lambda: phone.find('class="podium"', OVERVIEW))

    async def play(self, phone):
        cookie = f"sheepclub_session={phone.http.cookies['sheepclub_session']}"
        board, sent = await Client().open(self.port, f"/ws{phone.path}", cookie), None

        def has_the_move():
            return board.view and board.view["legal"] and board.progress != sent

        while await patiently(board, lambda: board.is_rated or has_the_move()) and has_the_move():
            leg, after = sent = board.progress
            await board.send(type="move", leg=leg, after=after, move=WOLF_WINS[after])
        assert not board.errors
        await board.close()


async def patiently(listener, condition):
    """A whole round may pass first, on a machine that runs other tests too."""
    for _minute in range(4):
        with suppress(TimeoutError):
            await listener.until(condition)
            return True
    raise TimeoutError(getattr(listener, "path", "a board"))


def stamp_on(page):
    return re.search(r'name="stamp" value="(.*?)"', page)[1]


def do_what_it_asks(tab, reported):
    """As its owner would at a glance. The page itself takes them to an online game."""
    result = tab.locator("#summons").get_by_role("link", name="Result")
    headline, moves = tab.evaluate(GLANCE)
    if headline == "Your move":
        click_move(tab, WOLF_WINS[moves])
    elif tab.url not in reported and tab.locator("#reporting form").count():
        if not is_for_the_desk(tab.content()):
            tab.locator('#reporting [value="2-0"]').click()
        reported.add(tab.url)
    elif result.count() and not tab.url.endswith(result.get_attribute("href")):
        result.click()


def test_sixty_phones_play_a_mixed_swiss_to_its_podium(site, open_page):
    terms = {"venue": "mixed", "rounds_planned": ROUNDS, "players_report": "on", "grace_0": 300}
    settings = {key: value for key, value in TOURNAMENT.items() if key != "starts_rounds_itself"}
    path = site.found_club().submit("/tournaments/new/", **settings | terms)
    onlooker = open_page(path, phone=False)
    onlooker.evaluate("window.isFirstLoad = true")
    tabs = {open_page(path): set() for _each in range(REAL_TABS)}
    for number, tab in enumerate(tabs):
        tab.get_by_role("link", name="Sign up to join").click()
        fill_in_member(tab, f"Real Tab {number}")
        press(tab, "Sign up")
        press(tab, "Join")
        tab.set_default_timeout(5000)

    hall = ThreadPoolExecutor(1).submit(asyncio.run, Hall(site, path).run())
    while not hall.done():
        for tab, reported in tabs.items():
            try:
                do_what_it_asks(tab, reported)
            except PageMovedOn as error:
                print(tab.url, error)
        time.sleep(0.2)
    assert hall.result() == []

    expect(onlooker.locator(".podium .step-1").first).to_be_visible()
    expect(onlooker.locator("#standings tbody tr")).to_have_count(FIELD)
    assert onlooker.evaluate("window.isFirstLoad")
    matches = site.organiser.http.get("/api/v1/matches?per_page=200").json()["items"]
    kinds = Counter((each["status"], each["online"]) for each in matches)
    assert kinds == {("finished", online): ROUNDS * FIELD // 4 for online in (True, False)}
    # A slow request is a warning too, but speed is for the benchmarks to judge.
    logged = re.findall(r".* (?:WARNING|ERROR) .*", site.output)
    assert [each for each in logged if not re.search(r" [23]\d\d \d+ ms$", each)] == []
    # Thousands of requests have come and gone. Each connection to SQLite is two files.
    files = psutil.Process(site.process.pid).open_files()
    assert 0 < sum("sqlite" in each.path for each in files) < 60
