"""Live games on real sockets, beside a bare relay and a plain Channels consumer."""

import asyncio
import json
import os
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import uvloop

from benchmarks.clients import Client, Table, allow_many_sockets, script
from benchmarks.report import Row, report
from benchmarks.rounds import big_rounds, browser, start_round
from benchmarks.servers import ROOT, Club, Server, free_port, postgres, redis

CHASE, TILES = "shepherds-and-wolf", "wooly-bully"
GAMES, PACED_GAMES, RATE, PACED_MOVES = 200, 40, 50, 600
SOCKETS, WATCHERS, FIELD = 2000, 500, 500
Figures = dict[str, float]


@asynccontextmanager
async def seated(
    ports: Sequence[int],
    matches: list[dict[str, Any]],
    game: str,
    is_real: bool = True,
    chance: Random | None = None,
) -> AsyncIterator[list[Table]]:
    """With two ports, the players of every game are on different processes."""
    chance, tables = chance or Random(1), []
    for match in matches:
        path = f"/ws/matches/{match['id']}/"
        players = [
            await Client().open(ports[n % len(ports)], path, each)
            for n, each in enumerate(match["cookies"])
        ]
        tables.append(Table(players, script(chance) if game == CHASE else None, is_real))
    clients = [each for table in tables for each in table.players]
    for client in clients if is_real else ():
        await client.until(lambda client=client: client.view)  # type: ignore[misc]
    try:
        yield tables
        assert not any(each.errors for each in clients), "a socket was refused a move, or closed"
    finally:
        for client in clients:
            await client.close()


async def flat_out(tables: Sequence[Table], stops: Callable[[Table], bool]) -> float:
    """Moves a second, until every table stops or ten seconds are up."""
    started, moves = time.perf_counter(), 0

    async def play(table: Table) -> None:
        nonlocal moves
        while not (table.is_over or stops(table)) and time.perf_counter() < started + 10:
            await table.move()
            moves += 1
        if table.is_over and table.is_real and table.is_scripted:
            await table.players[0].until(lambda: table.players[0].is_rated)

    await asyncio.gather(*map(play, tables))
    return moves / (time.perf_counter() - started)


async def stagger(tables: Sequence[Table]) -> None:
    """So that legs and matches end, and are rated, as often as they do in a hall."""
    chance = Random(2)
    for table in tables[1:]:
        for _ in range(chance.randrange(len(table.moves) or 60) if table.is_real else 0):
            if not table.is_over:
                await table.move()


async def paced(tables: Sequence[Table]) -> Figures:
    """Moves come at random moments, which differ from run to run."""
    chance, moves = Random(), []
    busy: set[Table] = set()

    async def move(table: Table) -> float:
        try:
            return await table.move()
        finally:
            busy.remove(table)

    due = time.perf_counter()
    for _ in range(PACED_MOVES):
        due += chance.expovariate(RATE)
        await asyncio.sleep(due - time.perf_counter())
        while not (free := [each for each in tables if each not in busy and not each.is_over]):
            await asyncio.sleep(0.001)
        busy.add(table := chance.choice(free))
        moves.append(asyncio.create_task(move(table)))
    cuts = quantiles(times := await asyncio.gather(*moves), n=100)
    return {"p50": 1000 * cuts[49], "p99": 1000 * cuts[98], "slowest": 1000 * max(times)}


async def baseline(name: str, is_hosted: bool = False) -> Figures:
    port = free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="sheepclub-")))
        variables = {"SHEEPCLUB_DATA": str(folder), "DATABASE_URL": ""}
        if is_hosted:
            variables["DATABASE_URL"] = stack.enter_context(postgres()).new_database()
            variables["REDIS_URL"] = f"redis://127.0.0.1:{stack.enter_context(redis(folder)).port}"
        command = [sys.executable, "-m", f"benchmarks.baselines.{name}", port]
        stack.enter_context(Server(command, folder / "log", port, env=os.environ | variables))
        matches = [{"id": number, "cookies": ["", ""]} for number in range(PACED_GAMES + GAMES)]
        async with seated([port], matches[:PACED_GAMES], CHASE, is_real=False) as tables:
            figures = await paced(tables)
        async with seated([port], matches[PACED_GAMES:], CHASE, is_real=False) as tables:
            return figures | {"moves": await flat_out(tables, lambda table: False)}


async def site(game: str, webs: int) -> Figures:
    with Club(webs) as club:
        matches = club.stage("matches", game=game, count=PACED_GAMES + 2 * GAMES)
        sit = partial(seated, [each.port for each in club.webs], game=game)
        async with sit(matches[:PACED_GAMES]) as tables:
            await stagger(tables)
            figures = await paced(tables)
        async with sit(matches[PACED_GAMES:-GAMES]) as tables:
            figures["moves"] = await flat_out(tables, lambda table: table.is_at_last_move)
        if game == CHASE:
            async with sit(matches[-GAMES:]) as tables:
                figures["matches"] = await flat_out(tables, lambda table: False)
        assert not club.errors(), "the site logged an error"
        return figures


async def under_load() -> Figures:
    with Club() as club:
        port, matches = club.webs[0].port, club.stage("matches", game=CHASE, count=2 * PACED_GAMES)
        field = club.stage("members", count=FIELD)
        slug = club.stage("swiss", players=[each["id"] for each in field], rounds=3)
        watching = [[port, f"/ws/matches/{matches[0]['id']}/"]] * WATCHERS
        idle = [
            [port, "/ws/pages/?topic=news", field[n % FIELD]["cookie"]]
            for n in range(SOCKETS - WATCHERS - 2 * PACED_GAMES)
        ]
        pipe = asyncio.subprocess.PIPE
        crowd = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "benchmarks.crowd", stdin=pipe, stdout=pipe, cwd=ROOT
        )
        assert crowd.stdin
        assert crowd.stdout
        async with seated([port], matches[:PACED_GAMES], CHASE) as tables:
            await stagger(tables)
            crowd.stdin.write(json.dumps(watching + idle).encode() + b"\n")
            assert await crowd.stdout.readline() == b"open\n"
            await asyncio.sleep(1)
            crowded = await paced(tables)
        assert (await crowd.communicate(b"\n"))[0] == b"0\n", "an onlooker's socket was closed"
        async with seated([port], matches[PACED_GAMES:], CHASE) as tables:
            await stagger(tables)
            club.stage("bot_tables", count=8)
            # The first request loads the client's libraries, which would stall the timed players.
            async with browser(port) as http:
                (await http.get("/health/")).raise_for_status()
            busy, _started = await asyncio.gather(
                paced(tables), start_round(port, slug, 1, matches[0]["cookies"][0])
            )
        assert not club.errors(), "the site logged an error"
        loads = {"crowded": crowded, "busy": busy}
        return {f"{name} {key}": each[key] for name, each in loads.items() for key in each}


PARTS: dict[str, Callable[[], Coroutine[Any, Any, Figures]]] = {
    "relay": lambda: baseline("relay"),
    "plain": lambda: baseline("plain"),
    "embedded": lambda: site(CHASE, 0),
    "tiles": lambda: site(TILES, 0),
    "load": under_load,
    "plain-postgres": lambda: baseline("plain", is_hosted=True),
    "one-web": lambda: site(CHASE, 1),
    "two-webs": lambda: site(CHASE, 2),
}
TITLES = {
    "relay": "Bare relay",
    "plain": "Plain consumer",
    "embedded": "Embedded",
    "tiles": "Embedded, Wooly Bully",
    "plain-postgres": "Plain consumer, PostgreSQL and Redis",
    "one-web": "PostgreSQL and Redis, one web process",
    "two-webs": "  two, with opponents on different ones",
}


def compare(found: dict[str, Figures]) -> list[Row]:
    """Every target is against the plain consumer on SQLite."""
    plain, rows = found["plain"], []
    for name, title in TITLES.items():
        figures = found[name]
        whole = f", {figures['matches']:.0f} in whole matches" if "matches" in figures else ""
        latency = "p50 {p50:.1f}, p99 {p99:.1f} ms".format(**figures)
        rows.append(Row(title, f"{figures['moves']:.0f} moves/s{whole}; {latency}"))
    for title, figure, least in (
        ("Moves alone, embedded", found["embedded"]["moves"], 5),
        ("  on PostgreSQL and Redis", found["one-web"]["moves"], 3),
        ("Whole matches, embedded", found["embedded"]["matches"], 2),
    ):
        ratio, base = figure / plain["moves"], f"{plain['moves']:.0f} moves/s"
        rows.append(Row(title, f"{ratio:.1f}×", base, f"≥ {least}×", ratio >= least))
    p99, limit = found["embedded"]["p99"], plain["p99"]
    rows.append(
        Row("p99 at 50 moves/s", f"{p99:.1f} ms", f"{limit:.1f} ms", "no worse", p99 <= limit)
    )
    for key, title in (
        ("crowded", "2,000 sockets, 500 watching"),
        ("busy", "pairing 500, with bots"),
    ):
        p99, slowest = found["load"][f"{key} p99"], found["load"][f"{key} slowest"]
        rows.append(Row(f"  {title}", f"{p99:.1f} ms, slowest {slowest:.0f} ms"))
    return rows


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser("scripts/bench live", description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "rounds"], help="print these alone")
    options = parser.parse_args(arguments)
    allow_many_sockets()
    runs = defaultdict(list)
    # Interleaved, so that a busy spell on the machine hits all alike.
    for _ in range(options.runs):
        for name in PARTS:
            if name in (options.only or PARTS):
                runs[name].append(uvloop.run(PARTS[name]()))
                print(
                    name,
                    {key: round(value, 1) for key, value in runs[name][-1].items()},
                    file=sys.stderr,
                )
    if options.only:
        return "rounds" not in options.only or report(uvloop.run(big_rounds(FIELD)))
    found = {
        name: {key: median(run[key] for run in each) for key in each[0]}
        for name, each in runs.items()
    }
    return report(compare(found) + uvloop.run(big_rounds(FIELD)))
