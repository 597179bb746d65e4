"""The API as other people's programs meet it, on a club that has some history."""

import re
import subprocess
import sys
from pathlib import Path
from time import sleep

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.servers import Server
from tests.support.club import GAME
from tests.support.paths import ROOT
from tests.support.services import eventually
from tests.support.site import demo_club
from tests.support.visitor import Socket


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with demo_club(tmp_path_factory.mktemp("site")) as site:
        yield site


def token_of(member, scopes=("read", "play", "join", "report")):
    sent = {"name": "test", "scopes": list(scopes)}
    sent["csrfmiddlewaretoken"] = member.http.cookies["sheepclub_csrf"]
    return re.search(r"sheep_[\w-]+", member.http.post("/account/tokens/", data=sent).text)[0]


def test_the_example_bot_plays_both_games(site, tmp_path):
    bots = [site.sign_up(name) for name in ("Robo One", "Robo Two")]
    secrets = [token_of(each, ["read", "play"]) for each in bots]
    headers = [{"Authorization": f"Bearer {each}"} for each in secrets]
    ids = [
        who.http.get("/api/v1/me", headers=each).json()["id"]
        for who, each in zip(bots, headers, strict=True)
    ]
    for who, pk in zip(bots, ids, strict=True):
        who.submit(f"/members/{pk}/bot/")
    for game in (GAME, "wooly-bully"):
        sent = {"game": game, "opponents": [ids[1]], "pace": "untimed"}
        bots[0].http.post("/api/v1/challenges", json=sent, headers=headers[0]).raise_for_status()
    command = [sys.executable, ROOT / "examples/bot.py", site.url]
    one, two = (
        Server(command, tmp_path / "log", env={"SHEEPCLUB_TOKEN": each}) for each in secrets
    )
    with one, two:
        finished = f"/api/v1/matches?member={ids[0]}&status=finished"
        eventually(
            lambda: sleep(0.5) or len(bots[0].http.get(finished).json()["items"]) == 2, seconds=240
        )
    assert [each["rated"] for each in bots[0].http.get(finished).json()["items"]] == [False, False]


def test_a_token_with_the_play_scope_takes_its_seat_on_a_socket_until_it_is_revoked(site):
    ann, bob = site.sign_up("Ann"), site.sign_up("Bob")
    url = f"ws://{ann.host}/ws{ann.challenge(bob)}"

    def opened(secret):
        return Socket(
            connect(
                url, additional_headers={"Authorization": f"Bearer {secret}"}, proxy=None
            ).__enter__()
        )

    with pytest.raises(InvalidStatus, match="403"):
        opened(token_of(ann, ["read"]))
    socket = opened(token_of(ann))
    assert socket.wait_for("state")["you"] > 0
    ann.submit(re.findall(r"/account/tokens/\d+/revoke/", ann.page("/account/tokens/"))[-1])
    with pytest.raises(ConnectionClosed, match="4000"):
        socket.wait_for("nothing")


def test_schemathesis_finds_no_fault_and_no_departure_from_the_schema(site, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_schema_conformance,response_headers_conformance,ignored_auth"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{site.url}/api/v1/openapi.json",
    ]
    command += ["--checks", checks, "--seed", "1", "--max-examples", "5", "--no-color"]
    command += ["--phases", "examples,coverage,fuzzing", "--rate-limit", "1150/m"]
    command += ["--header", f"Authorization: Bearer {token_of(site.sign_up('Fuzz'))}"]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, env={"NO_PROXY": "*"}
    )
    assert done.returncode == 0, done.stdout[-6000:]
