"""A browser tab without the browser. It asks of the site what the pages' scripts ask.

tests/browser/test_live_pages.py compares its traffic with a real tab's.
"""

import asyncio
import gzip
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from html import unescape
from typing import Any, Self
from urllib.parse import urlencode, urljoin

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.clients import PATIENCE, open_socket

ASSET = re.compile(r'(?:src|href)="(/static/[^"]+|/words\.js[^"]*)"|from "(\.[^"]+)"')
FACTS = re.compile(r'<script id="page-facts" type="application/json">(.*?)</script>')
PRESENCE = re.compile(r'(?s)action="([^"]+)"\s+data-sends-itself="([^"]+)".*?</form>')
HIDDEN_INPUT = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
REFUSAL = re.compile(r'class="notice error" role="alert"[^>]*>([^<]*)')
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.4, 8
BY_SCRIPT = {"X-Regions": "1"}


@lru_cache(64)
def _unpack(frame: bytes) -> Any:
    """Once for all the phones, which share two cores with the site."""
    return json.loads(gzip.decompress(frame))


class Phone:
    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.path, self.errors = port, "", list[str]()
        self.http = httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}",
            cookies=dict([cookie.split("=")]) if cookie else None,
            timeout=PATIENCE,
            trust_env=False,
            # Plain HTTP on loopback, and loading certificates is slow.
            verify=False,
            limits=httpx.Limits(keepalive_expiry=2),
            event_hooks={"request": [self._note_request]},
        )
        # The page as it was last fetched, and each region that has been pushed since.
        self.page, self.regions = "", dict[str, str]()
        # Each request's method and path, and the type of each socket message but pongs.
        self.traffic: list[str] = []
        self.bytes_pushed = 0
        self._kept_assets: set[str] = set()
        self._tasks: list[asyncio.Task[None]] = []
        self._socket: ClientConnection | None = None
        self._news = asyncio.Event()

    async def open(self, path: str) -> Self:
        await self._arrive(await self.http.get(path, follow_redirects=True))
        return self

    async def press(self, action: str, **fields: object) -> float:
        """Send a form, and return the seconds until the next page has come."""
        started, self._is_leaving = time.perf_counter(), True
        response = await self.http.post(
            action,
            data=fields | {"csrfmiddlewaretoken": self.http.cookies["sheepclub_csrf"]},
            headers={"Referer": str(self.http.base_url.join(self.path))},
            follow_redirects=True,
        )
        taken = time.perf_counter() - started
        self.errors += REFUSAL.findall(response.text)
        await self._arrive(response)
        return taken

    async def close(self) -> None:
        await self._leave()
        await self.http.aclose()

    def find(self, pattern: str, *regions: str) -> re.Match[str] | None:
        """In the latest copy of any of these regions."""
        copies = (self.regions.get(name, self.page) for name in regions)
        return next(filter(None, (re.search(pattern, each) for each in copies)), None)

    async def until(self, condition: Callable[[], object]) -> float:
        """Return the moment at which it became true."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()
        return time.perf_counter()

    async def _note_request(self, request: httpx.Request) -> None:
        self.traffic.append(f"{request.method} {request.url.path}")

    async def _leave(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._socket:
            await self._socket.close()
        self._socket = None

    async def _arrive(self, response: httpx.Response) -> None:
        await self._leave()
        self.path, self.page = response.url.raw_path.decode(), response.raise_for_status().text
        self.regions, self._is_leaving, self._reported = {}, False, set[tuple[str, str]]()
        self._is_stale = asyncio.Event()
        self._news.set()
        await self._fetch_assets(self.path, self.page)
        facts = json.loads(FACTS.findall(self.page)[0])
        topics = "".join(re.findall(r'data-topics="(.*?)"', self.page)).split()
        self._tasks = [asyncio.create_task(self._report_presence(self.page))]
        if topics or facts["regions"]:
            cookies = "; ".join(f"{each.name}={each.value}" for each in self.http.cookies.jar)
            query = urlencode([("topic", each) for each in topics])
            self._socket = await open_socket(self.port, f"/ws/pages/?{query}", cookies)
            for region in facts["regions"]:
                await self._send(type="watch", **region, gzip=True)
            if topics:
                await self._send(type="since", revision=facts["revision"])
                self._tasks.append(asyncio.create_task(self._refetch_when_stale()))
            self._tasks.append(asyncio.create_task(self._listen(self._socket)))

    async def _fetch_assets(self, base: str, text: str) -> None:
        for linked, imported in ASSET.findall(text):
            if (path := urljoin(base, linked or imported)) not in self._kept_assets:
                self._kept_assets.add(path)
                await self._fetch_assets(path, (await self.http.get(path)).raise_for_status().text)

    async def _send(self, **message: Any) -> None:
        if message["type"] != "pong":
            self.traffic.append(message["type"])
        if self._socket:
            await self._socket.send(json.dumps(message))

    async def _listen(self, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for frame in socket:
                message = _unpack(frame) if isinstance(frame, bytes) else json.loads(frame)
                if message["type"] == "ping":
                    await self._send(type="pong", token=message["token"])
                elif message["type"] == "changed":
                    self._is_stale.set()
                elif message["type"] == "region":
                    self.bytes_pushed += len(frame)
                    self.regions[message["name"]] = message["html"]
                    self._news.set()
                    await self._report_presence(message["html"])
                else:
                    self.errors.append(f"{self.path} was sent {message}")
        self.errors.append(f"{self.path} lost its socket")

    async def _refetch_when_stale(self) -> None:
        while await self._is_stale.wait() and not self._is_leaving:
            self._is_stale.clear()
            started = time.perf_counter()
            response = await self.http.get(self.path, headers=BY_SCRIPT)
            self._expect(response, 200)
            self.page, self.regions = response.text, {}
            self._news.set()
            await self._report_presence(self.page)
            taken = time.perf_counter() - started
            await asyncio.sleep(min(LONGEST_PAUSE_SECONDS, max(PAUSE_SECONDS, 4 * taken)))

    async def _report_presence(self, html: str) -> None:
        for form in PRESENCE.finditer(html) if "data-sends-itself" in html else ():
            if (key := (form[1], form[2])) not in self._reported:
                self._reported.add(key)
                fields = {name: unescape(value) for name, value in HIDDEN_INPUT.findall(form[0])}
                fields["csrfmiddlewaretoken"] = self.http.cookies["sheepclub_csrf"]
                response = await self.http.post(form[1], data=fields, headers=BY_SCRIPT)
                self._expect(response, 204, 302)

    def _expect(self, response: httpx.Response, *statuses: int) -> None:
        if response.status_code not in statuses:
            self.errors.append(f"{response.url.path} answered {response.status_code}")
