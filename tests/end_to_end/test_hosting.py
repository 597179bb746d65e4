"""The production shape as plain processes, behind the real proxy."""

import asyncio
import os
import re
import shlex
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from socket import create_connection
from threading import Thread

import httpx
import pytest
import yaml
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks import crash
from benchmarks.servers import MANAGE, Server, free_port, program
from games.live.socket import BURST, MOST_A_MEMBER
from sheepclub.serving.server import IDLE_SECONDS, IDLE_SECONDS_BEHIND_A_PROXY
from tests.support.club import PASSWORD
from tests.support.paths import ROOT
from tests.support.services import eventually, skipping_if_missing
from tests.support.site import Site
from tests.support.visitor import Socket, Visitor, wolf_wins


def caddy(folder, url, web_ports):
    local = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n"
    local += "default_bind 127.0.0.1\n}\n"
    (folder / "Caddyfile").write_text(local + (ROOT / "deploy/Caddyfile").read_text())
    variables = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    variables["SHEEPCLUB_URL"] = url
    variables["SHEEPCLUB_WEBS"] = " ".join(f"127.0.0.1:{port}" for port in web_ports)
    with skipping_if_missing():
        command = [program("caddy", "caddy"), "run", "--config", folder / "Caddyfile"]
    return Server(command, folder / "proxy", httpx.URL(url).port, env=os.environ | variables)


@pytest.fixture
def hosted(tmp_path, postgres, redis_url):
    """Each of the Compose file's own commands, and the Caddyfile as it is."""
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    ports = {name: free_port() for name in ("web1", "web2", "proxy")}
    variables = {
        "DATABASE_URL": postgres(),
        "REDIS_URL": redis_url,
        "SHEEPCLUB_PROXIES": "127.0.0.1",
    }
    variables |= {"SHEEPCLUB_URL": f"https://localhost:{ports['proxy']}", "SHEEPCLUB_LOG": "info"}
    variables |= {"SHEEPCLUB_SECRET_KEY": os.urandom(32).hex(), "SHEEPCLUB_DATA": str(tmp_path)}
    assert variables.keys() - services["web1"]["environment"].keys() == {"SHEEPCLUB_DATA"}
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"} | variables
    with ExitStack() as stack, skipping_if_missing():
        parts = {}
        for name in ("web1", "web2", "worker", "beat"):
            line = services[name]["command"].replace("0.0.0.0", "127.0.0.1")
            first, *rest = shlex.split(line.replace("8000", str(ports.get(name))))
            command = [*(MANAGE if first == "sheepclub" else [sys.executable, "-m", first]), *rest]
            parts[name] = stack.enter_context(
                Server(command, tmp_path / name, ports.get(name, 0), env=environment)
            )
        webs = [ports["web1"], ports["web2"]]
        stack.enter_context(caddy(tmp_path, environment["SHEEPCLUB_URL"], webs))
        root = tmp_path / "caddy/pki/authorities/local/root.crt"
        eventually(root.exists)
        yield parts, environment, ssl.create_default_context(cafile=root)


def is_open(socket):
    try:
        socket.send(type="sync")
        return bool(socket.wait_for("state"))
    except ConnectionClosed:
        return False


def test_two_web_processes_behind_tls(hosted):
    parts, environment, trust = hosted
    url = environment["SHEEPCLUB_URL"]

    def visitor(name):
        who = Visitor(url, name)
        who.http = httpx.Client(
            base_url=url, verify=trust, trust_env=False, headers={"Origin": url}
        )
        return who

    def socket(who, path, web=None):
        """Through the proxy, or else straight to one web process."""
        route = {"sock": create_connection(("127.0.0.1", parts[web].port))} if web else {}
        cookies = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in who.http.cookies.items())
        }
        opened = Socket(
            connect(
                f"{'ws' if web else 'wss'}{url[5:]}/ws{path}",
                ssl=None if web else trust,
                origin=url,
                additional_headers=cookies,
                proxy=None,
                **route,
            ).__enter__()
        )
        opened.wait_for("state")
        return opened

    def is_healthy(connection):
        connection.request("GET", "/health/")
        return connection.getresponse().read() == b'{"ok": true}'

    idle = HTTPConnection("127.0.0.1", parts["web2"].port)
    assert is_healthy(idle)
    idle_enough_at = time.monotonic() + IDLE_SECONDS + 1

    ann, bob = visitor("Ann"), visitor("Bob")
    eventually(lambda: ann.http.get("/ready/").json()["ok"], ignoring=httpx.TransportError)
    link = parts["web1"].log.read_text().partition(f"{url}/setup/")[2].split()[0]
    club = {"club-name": "Club", "club-joining": "open", "club-time_zone": "UTC"}
    ann.submit(f"/setup/{link}", **club, **ann.details)
    bob.submit("/sign-up/", **bob.details)
    assert all(cookie.secure for cookie in bob.http.cookies.jar)
    assert "max-age" in bob.http.get("/").headers["strict-transport-security"]
    direct = httpx.get(f"http://127.0.0.1:{parts['web1'].port}/", trust_env=False)
    assert direct.status_code == 301

    # A match must not depend on the proxy keeping its players together.
    path = ann.challenge(bob)
    shepherds, wolf = sorted(
        (socket(ann, path, "web1"), socket(bob, path, "web2")), key=lambda s: s.state["you"]
    )
    wolf_wins(shepherds, wolf)
    shepherds.until(lambda: shepherds.game["leg"] == 2)
    proxied = [socket(who, path) for who in (ann, bob, ann, bob)]
    parts["web1"].kill()
    assert len({is_open(each) for each in proxied}) == 1
    assert socket(ann, path).game["leg"] == 2
    # Both, since the proxy may have sent the link to either.
    logs = parts["web1"].log.read_text() + parts["web2"].log.read_text()
    assert "GET /ready/" in logs
    assert "POST /setup/" in logs
    assert link.strip("/") not in logs.replace(f"{url}/setup/{link}", "")

    checked = subprocess.run(
        [*MANAGE, "check", "--deploy", "--fail-level", "WARNING"], env=environment
    )
    assert checked.returncode == 0
    for name, alive in (("worker", {"beat"}), ("beat", set())):
        parts[name].kill()
        working = {"database", "cache", "disk", *alive}
        eventually(lambda: {k for k, ok in ann.http.get("/ready/").json().items() if ok} == working)  # noqa: B023
    assert ann.http.get("/ready/").status_code == 503
    assert "not working" in ann.page("/desk/status/")

    time.sleep(max(0, idle_enough_at - time.monotonic()))
    assert is_healthy(idle)
    idle.close()


def test_the_proxy_closes_an_idle_connection_before_a_web_process_does():
    [seconds] = re.findall(r"keepalive (\d+)s", (ROOT / "deploy/Caddyfile").read_text())
    assert int(seconds) < IDLE_SECONDS_BEHIND_A_PROXY


class SaysItsPort(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(b"%d" % self.server.server_port)


def test_the_proxy_shares_out_whole_matches_and_fails_over(tmp_path):
    webs = [HTTPServer(("127.0.0.1", 0), SaysItsPort) for _ in range(2)]
    ports, url = [web.server_port for web in webs], f"http://127.0.0.1:{free_port()}"
    with ExitStack() as stack:
        for web in webs:
            Thread(target=web.serve_forever).start()
            stack.enter_context(web)
            stack.callback(web.shutdown)
        stack.enter_context(caddy(tmp_path, url, ports))
        client = stack.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=60))

        def homes():
            return [int(client.get(f"/ws/matches/{number}/").text) for number in range(1, 101)]

        first = homes()
        assert homes() == first
        assert set(first) == set(ports)
        webs[0].shutdown()
        webs[0].server_close()
        assert set(homes()) == {ports[1]}


def test_without_a_proxy_its_headers_are_ignored_and_sockets_are_limited(tmp_path):
    with Site(tmp_path) as site:
        olive, stranger = site.found_club(), Visitor(site.url)
        stranger.page("/sign-in/")
        for number in range(11):
            sent = {"username": "Olive", "password": PASSWORD[:number] + "?"}
            sent["csrfmiddlewaretoken"] = stranger.http.cookies["sheepclub_csrf"]
            page = stranger.http.post(
                "/sign-in/", data=sent, headers={"X-Forwarded-For": f"192.0.2.{number}"}
            )
        assert "too many tries" in page.text

        flooder, *_rest, last = [olive.socket("/ws/pages/") for _ in range(MOST_A_MEMBER + 1)]
        with pytest.raises(ConnectionClosed, match="4429"):
            last.wait_for("nothing")
        with pytest.raises(ConnectionClosed, match="4429"):  # noqa: PT012
            for _ in range(10 * BURST):
                flooder.send(type="pong")
            flooder.wait_for("nothing")

        suspended = site.sign_up("Bob").socket("/ws/pages/")
        suspended.wait_for("ping")
        olive.submit("/members/2/suspend/")
        with pytest.raises(ConnectionClosed, match="4000"):
            suspended.wait_for("nothing")


def test_every_part_is_killed_in_mid_tournament_and_nothing_is_lost(monkeypatch):
    monkeypatch.setattr(crash, "ROUNDS", 2)
    monkeypatch.setattr(crash, "PLAYERS", 4)
    # Generous, since a busy machine must not flag anyone. Other tests pin what is given back.
    monkeypatch.setattr(crash, "CLOCK", 60)
    with skipping_if_missing(), ThreadPoolExecutor() as pool:
        rows = pool.submit(asyncio.run, crash.run(kills=5)).result()
    assert [row for row in rows if not row.is_met] == []
