"""Round after round of a large tournament: everyone is told, reconnects at once, and plays."""

import asyncio
import re
import time

import httpx

from benchmarks.clients import Client, Table
from benchmarks.report import Row
from benchmarks.servers import Club

ROUNDS = 6
SHORTEST_GAME = ["@e3", "c1-b2", "e3-c1"]
TOKEN = "x" * 32


def browser(port: int) -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=20, max_keepalive_connections=0)
    # Plain HTTP on loopback. Loading certificates would hold up the timed players for 0.1 s.
    return httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{port}",
        timeout=120,
        trust_env=False,
        limits=limits,
        verify=False,
    )


async def start_round(port: int, slug: str, number: int, organiser: str) -> None:
    headers = {"Cookie": f"{organiser}; sheepclub_csrf={TOKEN}", "X-CSRFToken": TOKEN}
    async with browser(port) as http:
        response = await http.post(f"/tournaments/{slug}/rounds/{number}/start/", headers=headers)
    assert response.headers["location"] != "/", "the round was refused"


async def until_ready(port: int, slug: str, number: int, organiser: str) -> None:
    """Results are settled after their last moves, so the organiser waits for the button."""
    async with asyncio.timeout(120), browser(port) as http:
        while True:
            page = await http.get(f"/tournaments/{slug}/", headers={"Cookie": organiser})
            if f"/rounds/{number}/start/" in page.raise_for_status().text:
                return
            await asyncio.sleep(1)


async def current_match(http: httpx.AsyncClient, cookie: str) -> str | None:
    page = await http.get("/summons/", headers={"Cookie": cookie})
    found = re.search(r'href="(/matches/\d+/)"', page.raise_for_status().text)
    return found[1] if found else None


async def big_rounds(players: int) -> list[Row]:
    told, back, memory, errors = [], [], [], 0
    with Club() as club:
        port, field = club.webs[0].port, club.stage("members", count=players)
        slug = club.stage("swiss", players=[each["id"] for each in field], rounds=ROUNDS)
        cookies = [each["cookie"] for each in field]
        for number in range(1, ROUNDS + 1):
            await until_ready(port, slug, number, cookies[0])
            pages = await asyncio.gather(
                *(Client().open(port, "/ws/pages/", each) for each in cookies)
            )
            started = time.perf_counter()
            await start_round(port, slug, number, cookies[0])
            await asyncio.gather(*(each.until(lambda each=each: each.messages) for each in pages))  # type: ignore[misc]
            told.append(time.perf_counter() - started)
            async with browser(port) as http:
                paths = await asyncio.gather(*(current_match(http, each) for each in cookies))
            boards: list[Client] = []
            for _again in range(2):
                errors += sum(each.errors for each in (*pages, *boards))
                await asyncio.gather(*(each.close() for each in (*pages, *boards)))
                started = time.perf_counter()
                opening = (
                    Client().open(port, f"/ws{path}", cookie)
                    for path, cookie in zip(paths, cookies, strict=True)
                )
                boards = await asyncio.gather(*opening)
                pages = await asyncio.gather(
                    *(Client().open(port, "/ws/pages/", each) for each in cookies)
                )
                await asyncio.gather(*(each.until(lambda each=each: each.view) for each in boards))  # type: ignore[misc]
            back.append(time.perf_counter() - started)
            await asyncio.gather(
                *(
                    _play([b for b, at in zip(boards, paths, strict=True) if at == path])
                    for path in set(paths)
                )
            )
            errors += sum(each.errors for each in (*pages, *boards))
            await asyncio.gather(*(each.close() for each in (*pages, *boards)))
            await asyncio.sleep(2)
            memory.append(club.webs[0].megabytes())
        errors += club.errors()
    growth = memory[-1] / memory[1] - 1
    return [
        Row(f"A round of {players}: everyone told", f"{max(told):.1f} s at worst"),
        Row(f"  {2 * players} sockets back at once", f"{max(back):.1f} s at worst"),
        Row("  errors", str(errors), "", "0", errors == 0),
        Row(
            "  MB after each round",
            " ".join(f"{each:.0f}" for each in memory),
            "round 2",
            "< +10%",
            growth < 0.1,
        ),
    ]


async def _play(pair: list[Client]) -> None:
    table = Table(
        sorted(pair, key=lambda each: bool(each.view["legal"])), [SHORTEST_GAME] * 2, True
    )
    while not table.is_over:
        await table.move()
