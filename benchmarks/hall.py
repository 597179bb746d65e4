"""A full hall: 200 phones follow an event of 200, beside the same hall with no phones."""

import asyncio
import re
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from random import Random
from statistics import median
from typing import Any

import uvloop

from benchmarks.clients import allow_many_sockets
from benchmarks.live import CHASE, seated
from benchmarks.phones import Phone
from benchmarks.report import Row, report
from benchmarks.servers import Club

FIELD, LIVE_GAMES, ROUNDS = 200, 20, 6
WHOLE_CLUB = 5000
TIMED_RESULTS, RESULT_SECONDS, ROUND_SECONDS, MOVE_SECONDS, IDLE_SECONDS = 8, 2, 4, 2, 30
# Enough for each live table to go on through the whole run.
MATCHES_A_TABLE = 8
OWN_REGIONS = ("parts/summons.html", "home/own.html")
OVERVIEW = "tournaments/overview.html"
# A table's id and its stamp, which begins with its match's id.
AWAITED = re.compile(r'action="/tables/(\d+)/result/".*?"stamp" value="((\d+)\..*?)"', re.DOTALL)

Figures = dict[str, list[float]]


class Hall:
    def __init__(self, club: Club, phones: int, set_up: str = "embedded") -> None:
        self.club, self.port = club, club.webs[0].port
        self.is_drop_in, self.is_announcing = set_up == "drop-in", set_up == "announcing"
        self.figures: Figures = defaultdict(list)
        organiser, *self.field = club.stage("members", count=FIELD + 1)
        players = [each["id"] for each in self.field]
        if self.is_announcing:
            club.stage(
                "absent_members", count=WHOLE_CLUB - FIELD - 1 - 2 * LIVE_GAMES * MATCHES_A_TABLE
            )
        if self.is_drop_in:
            slug = club.stage("drop_in", players=players)
        else:
            slug = club.stage("swiss", players=players, rounds=ROUNDS + 1, venue="board")
        self.path = f"/tournaments/{slug}/"
        self.matches = club.stage("matches", game=CHASE, count=LIVE_GAMES * MATCHES_A_TABLE)
        self.desk, self.projector = Phone(self.port, organiser["cookie"]), Phone(self.port)
        self.phones = [Phone(self.port, each["cookie"]) for each in self.field[:phones]]

    async def run(self, rounds: int) -> Figures:
        await self.desk.open(f"{self.path}results/")
        await self.projector.open(f"{self.path}projector/")
        places = [self.path, self.path, self.path, "/ladders/", "/"]
        for start in range(0, len(self.phones), 20):
            arriving = enumerate(self.phones[start : start + 20])
            await asyncio.gather(*(each.open(places[n % len(places)]) for n, each in arriving))
        games = [asyncio.create_task(self._keep_playing(number)) for number in range(LIVE_GAMES)]
        for number in range(1, rounds + 1):
            if self.is_announcing and self.phones:
                await self._announce(number)
            # A drop-in night starts once, and then has a round's worth of results at a time.
            if number == 1 or not self.is_drop_in:
                await self._start_round(number)
            await self._enter_results()
            self.figures["MB"].append(self.club.webs[0].megabytes())
            print({key: round(each[-1], 2) for key, each in self.figures.items()}, file=sys.stderr)
        everyone = [self.desk, self.projector, *self.phones]
        faults = sum(len(each.errors) for each in everyone) + sum(each.done() for each in games)
        self.figures["errors"].append(faults + self.club.errors())
        for each in games:
            each.cancel()
        await asyncio.wait(games)
        await asyncio.gather(*(each.close() for each in everyone))
        return self.figures

    async def _announce(self, number: int) -> None:
        """It is being delivered throughout this round's timed presses."""
        token = self.desk.http.cookies["sheepclub_csrf"]
        fields = {"title": f"Notice {number}", "csrfmiddlewaretoken": token}
        assert (await self.desk.http.post("/news/new/", data=fields)).is_redirect

    async def _keep_playing(self, number: int) -> None:
        chance = Random(number)
        for match in self.matches[number::LIVE_GAMES]:
            async with seated([self.port], [match], CHASE, chance=chance) as [table]:
                while not table.is_over:
                    await asyncio.sleep(chance.uniform(0, 2 * MOVE_SECONDS))
                    self.figures["move"].append(await table.move())

    async def _start_round(self, number: int) -> None:
        def shows_its_table(phone: Phone) -> object:
            own = phone.find(r'href="/tables/\d+/">Result<', *OWN_REGIONS)
            title = r">\s*Being played now\s*<" if self.is_drop_in else rf">\s*Round {number}\s*<"
            return own and (phone.path != self.path or phone.find(title, OVERVIEW))

        await self._until_all(lambda phone: not phone.find(">Result<", *OWN_REGIONS))
        press = partial(self.desk.press, f"{self.path}rounds/{number}/start/")
        await self._time("round", press, shows_its_table, ROUND_SECONDS)

    async def _enter_results(self) -> None:
        awaited = AWAITED.findall(self.desk.page)
        # At a drop-in night, the two who have just met may be waiting for someone else.
        assert FIELD // 2 - self.is_drop_in <= len(awaited) <= FIELD // 2
        for table, stamp, match in awaited[:TIMED_RESULTS]:
            press = partial(self.desk.press, f"/tables/{table}/result/", result="2-0", stamp=stamp)
            await self._time("result", press, partial(_shows_result, table, match), RESULT_SECONDS)
        # The rest as fast as they can be sent, to see what waits when the site is at its busiest.
        probing = asyncio.create_task(self._probe())
        token = self.desk.http.cookies["sheepclub_csrf"]
        for table, stamp, _match in awaited[TIMED_RESULTS:]:
            fields = {"result": "0-2", "stamp": stamp, "csrfmiddlewaretoken": token}
            assert (await self.desk.http.post(f"/tables/{table}/result/", data=fields)).is_redirect
        probing.cancel()
        await self.desk.open(self.desk.path)
        await asyncio.sleep(3)

    async def _time(
        self,
        what: str,
        press: Callable[[], Awaitable[float]],
        shows: Callable[[Phone], object],
        seconds: float,
    ) -> None:
        """The CPU is the site's whole use in `seconds`, or until the last phone shows it."""
        cpu, pushed, started = self.club.cpu_seconds(), self._pushed(), time.perf_counter()
        taken, shown_at = await asyncio.gather(press(), self._until_all(shows))
        await asyncio.sleep(started + seconds - time.perf_counter())
        self.figures[f"{what} CPU"].append(self.club.cpu_seconds() - cpu)
        self.figures[f"{what} press"].append(taken)
        self.figures[f"{what} shown"].append(shown_at - started)
        self.figures[f"{what} kB"].append((self._pushed() - pushed) / 1000 / FIELD)

    async def _until_all(self, shows: Callable[[Phone], object]) -> float:
        moments = await asyncio.gather(*(each.until(partial(shows, each)) for each in self.phones))
        return max(moments, default=time.perf_counter())

    def _pushed(self) -> int:
        return sum(each.bytes_pushed for each in self.phones)

    async def _probe(self) -> None:
        paths = {
            "health": "/health/",
            "static": re.findall(r"/static/[^\"]+", self.projector.page)[0],
            "board": f"/matches/{self.matches[-1]['id']}/",
        }
        while True:
            for name, path in paths.items():
                started = time.perf_counter()
                (await self.projector.http.get(path)).raise_for_status()
                self.figures[name].append(time.perf_counter() - started)
                await asyncio.sleep(0.2)


def _shows_result(table: str, match: str, phone: Phone) -> bool:
    if not phone.path.startswith("/tournaments/"):
        latest = ("play/latest.html", "ratings/standing.html")
        return any(f'"/matches/{match}/"' in phone.regions.get(each, "") for each in latest)
    html = phone.regions.get(OVERVIEW, "")
    end = html.find(f'"/tables/{table}/"')
    return end > 0 and 'class="won"' in html[html.rfind("<li", 0, end) : end]


async def measure(webs: int, phones: int, rounds: int, set_up: str) -> Figures:
    with Club(webs) as club:
        figures = await Hall(club, phones, set_up).run(rounds)
        if phones:
            # Its live games are left standing, with their clocks running.
            await asyncio.sleep(10)
            cpu = club.cpu_seconds()
            await asyncio.sleep(IDLE_SECONDS)
            figures["idle"] = [100 * (club.cpu_seconds() - cpu) / IDLE_SECONDS]
        return figures


def compare(hall: Figures, empty: Figures, has_targets: bool) -> Iterable[Row]:
    def row(what: str, figure: str, baseline: str, target: str, is_met: Any) -> Row:
        return Row(what, figure, baseline, *((target, bool(is_met)) if has_targets else ()))

    def ratio(what: str, key: str, most: int) -> Row:
        own, base = median(hall[key]), median(empty[key])
        figure = f"{1000 * own:.0f} ms, {own / base:.1f}×"
        return row(what, figure, f"{1000 * base:.0f} ms", f"≤ {most}×", own <= most * base)

    for what, title, seconds in (("result", "a result", 2), ("round", "a new round", 3)):
        yield ratio(f"CPU for {title}", f"{what} CPU", 5)
        yield ratio("  the organiser's press and next page", f"{what} press", 2)
        shown = hall[f"{what} shown"]
        yield row(
            "  until the last phone shows it",
            _spread(shown),
            "",
            f"≤ {seconds} s",
            max(shown) <= seconds,
        )
        yield Row("  sent to each phone", f"{median(hall[f'{what} kB']):.1f} kB")
    for key, title in (
        ("move", "A move"),
        ("board", "A board's page"),
        ("health", "/health/"),
        ("static", "A static file"),
    ):
        yield Row(title, _spread(hall[key]), _spread(empty[key]))
    memory = hall["MB"]
    is_flat = max(memory) < 350 and memory[-1] < 1.1 * memory[min(1, len(memory) - 1)]
    after_each = (" ".join(f"{each:.0f}" for each in run["MB"]) for run in (hall, empty))
    yield row("MB after each round", *after_each, "< 350, +10% on round 2", is_flat)  # type: ignore[call-arg]
    yield row(
        "Idle afterwards", f"{hall['idle'][0]:.2f}% of a core", "", "< 1%", hall["idle"][0] < 1
    )
    errors = int(hall["errors"][0] + empty["errors"][0])
    yield Row("Errors", str(errors), "", "0", errors == 0)


def _spread(seconds: Sequence[float]) -> str:
    return f"{1000 * median(seconds):.0f} ms, at worst {1000 * max(seconds):.0f}"


def main(arguments: list[str]) -> bool:
    set_ups = {
        "embedded": "Embedded",
        "postgres": "PostgreSQL and Redis",
        "drop-in": "A drop-in night, embedded",
        "announcing": "Embedded, while each round an announcement goes to 5,000",
    }
    parser = ArgumentParser("scripts/bench hall", description=__doc__)
    parser.add_argument("--only", choices=set_ups)
    parser.add_argument("--rounds", type=int, default=ROUNDS, choices=range(1, ROUNDS + 1))
    options = parser.parse_args(arguments)
    allow_many_sockets()
    rows = []
    for name, title in set_ups.items():
        if options.only in (None, name):
            webs = int(name == "postgres")
            empty, hall = (
                uvloop.run(measure(webs, phones, options.rounds, name)) for phones in (0, FIELD)
            )
            rows += [Row(title.upper(), ""), *compare(hall, empty, has_targets=not webs)]
    return report(rows)
