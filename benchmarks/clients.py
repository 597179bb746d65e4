"""Players and onlookers on real sockets."""

import asyncio
import json
import resource
import time
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Self

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed
from websockets.typing import Origin

from games.bots.arena import play_game
from games.bots.catalogue import BOTS
from games.rules.catalogue import rules_for
from games.rules.contract import STANDARD, Json, Setup
from games.rules.wooly_bully.table import needs_met_by
from games.rules.wooly_bully.tiles import SPECIAL_FACES, ways_to_lie

PATIENCE = 60


def allow_many_sockets() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))


def open_socket(port: int, path: str, cookie: str = "") -> connect:
    address = f"127.0.0.1:{port}"
    return connect(
        f"ws://{address}{path}",
        origin=Origin(f"http://{address}"),
        additional_headers={"Cookie": cookie},
        compression=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE,
        proxy=None,
    )


class Client:
    """Answers pings, and keeps what it has heard of its match."""

    connection: ClientConnection

    def __init__(self) -> None:
        self.progress = (1, 0)
        self.turn: int | None = None
        self.view: Json = None
        self.may_be_ready = self.is_rated = False
        self.messages = self.errors = 0
        self.heard_at = 0.0
        self._news = asyncio.Event()

    async def open(self, port: int, path: str, cookie: str = "") -> Self:
        self.connection = await open_socket(port, path, cookie)
        self._reader = asyncio.create_task(self._read())
        return self

    async def close(self) -> None:
        self._reader.cancel()
        self.connection.transport.abort()

    async def send(self, **message: Any) -> None:
        await self.connection.send(json.dumps(message))

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def _read(self) -> None:
        try:
            async for text in self.connection:
                message = json.loads(text)
                if message["type"] == "ping":
                    await self.send(type="pong", token=message["token"])
                elif message["type"] != "ack":
                    self._take(message)
        except ConnectionClosed:
            pass
        self.errors += 1

    def _take(self, message: Json) -> None:
        self.messages, self.heard_at = self.messages + 1, time.perf_counter()
        self.errors += message["type"] == "error"
        if message["type"] == "state" and (game := message["game"]):
            self.progress, self.turn, self.view = (
                (game["leg"], len(game["log"])),
                game["turn"],
                game["view"],
            )
            self.may_be_ready = message["match"]["next_leg_ms"] is not None
            self.is_rated = message["match"]["players"][0]["rating_change"] is not None
        elif "entry" in message:
            self.progress = (self.progress[0], message["entry"]["number"])
            self.turn, self.view = message["turn"], message["view"]
        elif "after" in message:
            # A baseline's copy of the move as it was sent.
            self.progress = (message["leg"], message["after"] + 1)
        self._news.set()


def script(chance: Random) -> list[list[str]]:
    """Both legs of a real match, between two middling players."""
    rules, players = rules_for("shepherds-and-wolf"), [BOTS["strong"].choose, BOTS["casual"].choose]
    return [
        [action.move for action, _state in play_game(rules, Setup(STANDARD, 2), seated, chance)]
        for seated in (players, players[::-1])
    ]


def any_tile(view: Json) -> Json:
    for held in view["own"]["hand"]:
        for face in ways_to_lie("/".join(held["faces"])):
            for x, y, needs in () if face in SPECIAL_FACES else view["open"]:
                if needs in needs_met_by(face):
                    return {"do": "lay", "tile": held["tile"], "face": face, "at": [x, y]}
    return {"do": "pass"}


class Table:
    """Two players. Without a script they play Wooly Bully, until no tile fits."""

    def __init__(
        self, players: Sequence[Client], legs: list[list[str]] | None, is_real: bool
    ) -> None:
        self.players, self.is_real = players, is_real
        self.moves = [
            (leg, n, move) for leg, each in enumerate(legs or [], 1) for n, move in enumerate(each)
        ]
        self.is_scripted = legs is not None

    @property
    def is_over(self) -> bool:
        return not self.moves if self.is_scripted else self.players[0].turn is None

    @property
    def is_at_last_move(self) -> bool:
        """Of a leg, if its moves are known."""
        return self.is_scripted and (len(self.moves) == 1 or self.moves[1][1] == 0)

    async def move(self) -> float:
        """Seconds from one player's sending it to the other's having it."""
        if self.is_scripted:
            leg, after, move = self.moves.pop(0)
            index = (after + leg) % 2
            if leg == 2 and after == 0 and self.is_real:
                for each in self.players:
                    await each.until(lambda each=each: each.may_be_ready)  # type: ignore[misc]
                    await each.send(type="ready", leg=2)
                await self._until_all_at((2, 0))
        else:
            (leg, after), index = self.players[0].progress, (self.players[0].turn or 0) - 1
            move = any_tile(self.players[index].view)
        started = time.perf_counter()
        await self.players[index].send(type="move", leg=leg, after=after, move=move)
        await self._until_all_at((leg, after + 1))
        return self.players[1 - index].heard_at - started

    async def _until_all_at(self, progress: tuple[int, int]) -> None:
        for each in self.players:
            await each.until(lambda each=each: each.progress >= progress)  # type: ignore[misc]
