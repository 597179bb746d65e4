"""Kills every part of each set-up, again and again, while tournaments are played on it."""

import asyncio
import json
from argparse import ArgumentParser
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

from benchmarks.clients import open_socket
from benchmarks.report import Row, report
from benchmarks.rounds import browser, current_match
from benchmarks.servers import Club, Server

PLAYERS, ROUNDS = 8, 3
# Seconds on each clock. A leg needs about a third of this, so downtime would be fatal.
CLOCK = 12
LOST = (OSError, WebSocketException, TimeoutError, httpx.HTTPError)


class Player:
    """Does what the page's script does: reconnects, takes the state, and sends its move again."""

    def __init__(self, port: int, cookie: str, acknowledged: list[list[Any]]) -> None:
        self.port, self.cookie, self.acknowledged = port, cookie, acknowledged
        self.chance, self.reconnections, self.refusals = Random(cookie), 0, Counter[str]()

    async def play(self) -> None:
        async with browser(self.port) as http:
            while True:
                with suppress(*LOST):
                    if path := await current_match(http, self.cookie):
                        await self._match(path)
                await asyncio.sleep(0.3)

    async def _match(self, path: str) -> None:
        self.pending: dict[str, Any] | None = None
        while True:
            with suppress(*LOST):
                async with open_socket(self.port, f"/ws{path}", self.cookie) as socket:
                    return await self._follow(socket, int(path.split("/")[2]))
            self.reconnections += 1
            await asyncio.sleep(self.chance.uniform(0.2, 1))

    async def _follow(self, socket: Any, match_id: int) -> None:
        if self.pending:
            await socket.send(json.dumps(self.pending))
        leg, count, legal, is_over, sent = 0, 0, [], False, None
        while self.pending or not is_over:
            message = json.loads(await asyncio.wait_for(socket.recv(), 10))
            if message["type"] == "state" and (game := message["game"]):
                leg, count, legal = game["leg"], len(game["log"]), game["view"]["legal"]
                is_over = message["match"]["status"] != "playing"
            elif message["type"] == "state":
                is_over = message["match"]["status"] != "playing"
            elif message["type"] == "move":
                count, legal = message["entry"]["number"], message["view"]["legal"]
            elif message["type"] in ("ack", "error") and self.pending:
                if message["type"] == "ack":
                    self.acknowledged.append(
                        [match_id, message["leg"], message["number"], self.pending["move"]]
                    )
                else:
                    self.refusals[message["code"]] += 1
                sent, self.pending = (self.pending["leg"], self.pending["after"]), None
            if legal and not (self.pending or is_over) and sent != (leg, count):
                await asyncio.sleep(self.chance.uniform(0.05, 0.4))
                self.pending = {
                    "type": "move",
                    "leg": leg,
                    "after": count,
                    "move": self.chance.choice(legal),
                }
                await socket.send(json.dumps(self.pending))


async def wreck(parts: dict[str, Server], kills: int, done: Counter[str]) -> None:
    chance = Random(done.total())
    for name in chance.sample(list(parts), kills):
        await asyncio.sleep(chance.uniform(0.3, 3))
        parts[name].kill()
        done[name] += 1
        await asyncio.sleep(chance.uniform(0, 1.5))
        parts[name].start()
        await asyncio.to_thread(parts[name].wait)


async def is_finished(port: int, slug: str) -> bool:
    with suppress(*LOST):
        async with browser(port) as http:
            return "Final standings" in (await http.get(f"/tournaments/{slug}/")).text
    return False


async def run(kills: int, webs: int = 1) -> list[Row]:
    acknowledged: list[list[Any]] = []
    done: Counter[str] = Counter()
    with Club(webs) as club:
        port, field = club.webs[0].port, club.stage("members", count=PLAYERS)
        parts = club.parts
        players = [Player(port, each["cookie"], acknowledged) for each in field]
        playing = [asyncio.create_task(each.play()) for each in players]
        while done.total() < kills:
            terms = {"players": [each["id"] for each in field], "rounds": ROUNDS, "seconds": CLOCK}
            slug = await asyncio.to_thread(club.stage, "swiss", **terms, starts_in=0)
            while not await is_finished(port, slug):
                async with asyncio.timeout(120):
                    heard = len(acknowledged)
                    await wreck(parts, min(len(parts), kills - done.total()), done)
                    while len(acknowledged) == heard and not await is_finished(port, slug):
                        await asyncio.sleep(1)
                await asyncio.sleep(0.5)
        await asyncio.sleep(1)
        for task in playing:
            task.cancel()
        found = club.stage("audit", acknowledged=acknowledged)
    found["moves refused"] = sum(each.refusals.total() for each in players)
    played = (
        f"{found.pop('rounds')} rounds, {found.pop('matches')} matches, {len(acknowledged)} moves"
    )
    return [
        Row(
            "Kills",
            ", ".join(f"{name} {count}" for name, count in done.items()),
            "",
            f"{kills}",
            done.total() >= kills,
        ),
        Row("Played", played),
        Row("Attempts to reconnect", str(sum(each.reconnections for each in players))),
        *(Row(name.capitalize(), str(count), "", "0", count == 0) for name, count in found.items()),
    ]


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser("scripts/bench crash", description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills, rows = parser.parse_args(arguments).kills, []
    # The embedded site is one part where the other has five, and is killed as often as each.
    for title, webs, count in (
        ("EMBEDDED", 0, max(1, kills // 5)),
        ("POSTGRESQL AND REDIS", 1, kills),
    ):
        rows += [Row(title, ""), *asyncio.run(run(count, webs))]
    return report(rows)
