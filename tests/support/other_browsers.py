"""Debian's own Firefox and WebKitGTK, which Playwright cannot drive, over the W3C's protocols."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.sync.client import connect

from benchmarks.servers import NotInstalled, free_port
from tests.support.services import eventually

CENTRE = """(() => {
  const node = document.querySelector(%s);
  node?.scrollIntoView({ block: "nearest" });
  const box = node?.getBoundingClientRect();
  return box?.width && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})()"""


class Browser:
    def value(self, expression):
        return json.loads(self.evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)})?.innerText") or ""

    def wait_for(self, selector, text=""):
        found = f"document.querySelector({json.dumps(selector)})?.textContent"
        eventually(lambda: self.value(f"{found}?.includes({json.dumps(text)})"))

    def click(self, selector):
        x, y = eventually(lambda: self.value(CENTRE % json.dumps(selector)))
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])


class Firefox(Browser):
    def __init__(self, socket):
        self.socket, self.numbers = socket, count(1)
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.getTree")["contexts"][0]["context"]
        size = {"width": 360, "height": 740}
        self.ask("browsingContext.setViewport", context=self.tab, viewport=size)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        tab = {"context": self.tab}
        answer = self.ask("script.evaluate", expression=script, target=tab, awaitPromise=False)
        return answer["result"]["value"]

    def perform(self, actions):
        self.ask("input.performActions", context=self.tab, actions=actions)


class WebKit(Browser):
    def __init__(self, http):
        self.http, self.session = http, "/session"
        self.session += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, **params):
        answer = self.http.post(self.session + path, json=params)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self.ask("/url", url=url)

    def evaluate(self, script):
        return self.ask("/execute/sync", script=f"return {script}", args=[])

    def perform(self, actions):
        self.ask("/actions", actions=actions)


@contextmanager
def running(folder, *command):
    if not shutil.which(command[0]):
        raise NotInstalled(f"{command[0]} is not installed")
    with (folder / "output.txt").open("w") as log:
        home = os.environ | {"HOME": str(folder)}
        process = subprocess.Popen(command, env=home, stdout=log, stderr=log, process_group=0)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def firefox(folder):
    port = free_port()
    command = ["firefox-esr", "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    with running(folder, *command):
        eventually(lambda: "BiDi listening" in (folder / "output.txt").read_text())
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    if not shutil.which("WebKitWebDriver"):
        raise NotInstalled("WebKitWebDriver is not installed")
    port = free_port()
    with (
        running(folder, "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
    ):
        eventually(lambda: http.get("/status"), ignoring=httpx.TransportError)
        yield WebKit(http)
