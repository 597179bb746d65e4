"""A member's browser, reduced to forms and sockets."""

import json
import re
from html import unescape
from socket import create_connection

import httpx
from websockets.sync.client import connect

from tests.support.club import GAME, PASSWORD

TERMS = {
    "game": f"{GAME}/standard",
    "pace": "live",
    "minutes": 10,
    "increment": 0,
    "leg_interval_0": 1,
    "leg_interval_1": 1,
    "rated": "on",
}
TOURNAMENT = TERMS | {
    "name": "Club Night",
    "rounds_planned": 4,
    "starts_rounds_itself": "on",
    "round_break_0": 0,
    "round_break_1": 1,
    "grace_0": 120,
    "grace_1": 1,
}


def table_rows(page, table_id):
    """The text of each cell in the first table after an id."""
    body = page.partition(f'id="{table_id}"')[2].partition("<tbody>")[2].partition("</tbody>")[0]
    return [
        [
            " ".join(unescape(re.sub(r"<[^>]*>", "", cell)).split())
            for cell in re.findall(r"<td.*?</td>", row, re.DOTALL)
        ]
        for row in body.split("</tr>")[:-1]
    ]


class Visitor:
    def __init__(self, url, name="", host=None):
        """With `host`, requests still go to `url` but name that address, as a phone's would."""
        self.url, self.name = httpx.URL(url), name
        self.host = host or self.url.netloc.decode()
        self.details = {"name": name, "password": PASSWORD}
        # No kept connections, so that it survives a restart of the site.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(
            base_url=url,
            timeout=60,
            trust_env=False,
            limits=limits,
            headers={"Host": self.host, "Origin": f"http://{self.host}"},
        )

    def page(self, path):
        return self.http.get(path).raise_for_status().text

    def submit(self, path, **fields):
        """Post a form that must be accepted, and return where it leads."""
        if "sheepclub_csrf" not in self.http.cookies:
            self.page(path)
        token = {"csrfmiddlewaretoken": self.http.cookies["sheepclub_csrf"]}
        response = self.http.post(path, data=fields | token)
        assert response.status_code == 302, response.text
        return response.headers["location"]

    def socket(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            f"ws://{self.host}{path}",
            sock=create_connection((self.url.host, self.url.port)),
            origin=origin or f"http://{self.host}",
            additional_headers={"Cookie": cookies},
            max_queue=None,
        )
        return Socket(connection.__enter__())

    def open_match(self, path):
        socket = self.socket(f"/ws{path}")
        socket.wait_for("state")
        return socket

    def current_match(self):
        found = re.search(r'href="(/matches/\d+/)"\s+data-call', self.page("/summons/"))
        return found and found[1]

    def challenge(self, guest, **terms):
        """Agree a match through the lobby, and return its path."""
        self.submit("/challenges/new/", **TERMS | terms)
        return guest.submit(re.findall(r"/challenges/\d+/accept/", guest.page("/play/"))[-1])


class Socket:
    """Keeps a copy of the match as the page's script does, resyncing on a gap."""

    def __init__(self, connection):
        self.connection = connection
        self.state = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(timeout=60))
        known = self.state["version"] if self.state else -1
        if message["type"] == "ping":
            self.send(type="pong", token=message["token"])
        elif message["type"] == "state" and message["version"] >= known:
            self.state = message
        elif message["type"] == "move" and self.state and message["version"] > known:
            if message["version"] > known + 1:
                self.send(type="sync")
                return message
            self.state["version"] = message["version"]
            self.game.update({key: message[key] for key in ("turn", "out", "clock", "view")})
            self.game["log"][message["entry"]["number"] - 1 :] = [message["entry"]]
        return message

    def wait_for(self, *types):
        self.until(lambda: self.latest and self.latest["type"] in types)
        return self.latest

    def until(self, condition):
        self.latest = None
        # Pings keep arriving, so a count of messages is what ends a hopeless wait.
        pings = 0
        while not condition():
            self.latest = self.receive()
            pings += self.latest["type"] == "ping"
            assert pings < 20, f"gave up waiting, at {self.state}"

    @property
    def game(self):
        return self.state["game"]

    @property
    def match(self):
        return self.state["match"]

    def offer(self, move):
        self.send(type="move", leg=self.game["leg"], after=len(self.game["log"]), move=move)

    def play(self, move):
        self.until(lambda: move in self.game["view"]["legal"])
        version = self.state["version"]
        self.offer(move)
        answer = self.wait_for("ack", "error")
        assert answer["type"] == "ack", answer
        self.until(
            lambda: self.state["version"] > version and move not in self.game["view"]["legal"]
        )
        self.until(lambda: self.game["turn"] or self.state["legs"][-1]["status"] != "playing")

    def play_to_the_end(self, chance):
        while True:
            self.until(lambda: self.game["view"]["legal"] or self.match["status"] != "playing")
            if self.match["status"] != "playing":
                return self.match
            self.play(chance.choice(self.game["view"]["legal"]))


def seated(path, *members):
    """Open a match for both players: the shepherds' socket of leg one, then the wolf's."""
    return sorted(
        (member.open_match(path) for member in members), key=lambda each: each.state["you"]
    )


def wolf_wins(shepherds, wolf):
    wolf.play("@e3")
    shepherds.play("c1-b2")
    wolf.play("e3-c1")


def tidy(page):
    """Without the white space that a template's layout puts in and around its tags."""
    return re.sub(
        r" ?(/?>) ?| (<)", lambda found: found[1] or found[2], " ".join(page.text.split())
    )
