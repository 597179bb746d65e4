"""Sockets, races, restarts and deadlines against the running product, on each set-up."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from email import message_from_bytes, policy

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.club import GAME
from tests.support.services import eventually
from tests.support.visitor import TERMS, TOURNAMENT, Visitor, seated, wolf_wins

BAD_MESSAGES = [
    ("not json", "malformed"),
    (b"\x00\x01", "malformed"),
    ("[]", "malformed"),
    ("[" * 2000, "malformed"),
    ('{"type": "dance"}', "malformed"),
    ('{"type": "move", "leg": 1, "after": 0}', "malformed"),
    ('{"type": "move", "leg": true, "after": 0, "move": "@c7"}', "malformed"),
    ('{"type": "move", "leg": 1, "after": 1e99, "move": "@c7"}', "malformed"),
    ('{"type": "move", "leg": 1, "after": 0, "move": "\\u0000\\ud800"}', "malformed"),
    ('{"type": "move", "leg": 1, "after": 0, "move": "@a1"}', "illegal"),
    ('{"type": "move", "leg": 1, "after": 3, "move": "@c7"}', "stale"),
    ('{"type": "move", "leg": 1, "after": 0, "move": "@c7"' + " " * 3000 + "}", "too-large"),
]


def test_bad_messages_get_an_error_and_change_nothing(site, pair):
    path = pair[0].challenge(pair[1])
    _shepherds, wolf = seated(path, *pair)
    for message, code in BAD_MESSAGES:
        wolf.connection.send(message)
        assert wolf.wait_for("error", "ack").get("code") == code, message
    for outsider in (Visitor(site.url), site.organiser):
        with outsider.open_match(path) as socket:
            for request in ("move", "resign", "abort", "ready"):
                socket.send(type=request, leg=1, after=0, move="@c7")
                assert socket.wait_for("error", "ack")["code"] == "not-seated"
    wolf.play("@c7")
    assert [entry["text"] for entry in wolf.game["log"]] == ["@c7"]
    wolf.connection.send("x" * 100_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        wolf.wait_for("nothing")


def test_sockets_check_origin_and_session(site, pair):
    path = pair[0].challenge(pair[1])
    with pytest.raises(InvalidStatus, match="403"):
        pair[0].socket(f"/ws{path}", origin="http://other.example")
    socket = pair[0].open_match(path)
    stolen = Visitor(site.url)
    stolen.http.cookies.update(pair[0].http.cookies)
    pair[0].submit("/sign-out/")
    with pytest.raises(ConnectionClosed, match="4000"):
        socket.wait_for("nothing")
    assert stolen.open_match(path).state["you"] == 0


def test_tabs_that_race_get_one_move_in_and_a_spectator_sees_it(site, pair):
    path = pair[0].challenge(pair[1])
    wolf = next(member for member in pair if member.open_match(path).state["you"] == 2)
    spectator = Visitor(site.url).open_match(path)
    tabs = [(wolf.open_match(path), move) for move in ("@c7", "@e7", "@c7", "@e7")]
    for tab, move in tabs:
        tab.offer(move)
    answers = [tab.wait_for("ack", "error") for tab, _move in tabs]
    spectator.until(lambda: spectator.game["log"])
    [played] = [entry["text"] for entry in wolf.open_match(path).game["log"]]
    assert spectator.game["view"]["wolf"] == played[1:]
    assert [each.get("code") for each in answers] == [
        None if move == played else "stale" for _tab, move in tabs
    ]


def test_measured_lag_is_refunded(pair):
    path = pair[0].challenge(pair[1])
    shepherds, wolf = seated(path, *pair)
    wolf.play("@c7")
    member = next(each for each in pair if each.name == wolf.match["players"][1]["name"])
    slow = member.socket(f"/ws{path}")
    # The first ping is waiting. Answering it this late makes the lag exceed the cap.
    time.sleep(0.7)
    slow.wait_for("ping")
    slow.until(lambda: slow.state)
    started = time.monotonic()
    shepherds.play("c1-d2")
    time.sleep(0.7)
    slow.play("c7-e5")
    taken_ms = 1000 * (time.monotonic() - started)
    assert 200 <= 600_000 - slow.game["clock"]["remaining_ms"][1] <= taken_ms - 499


@contextmanager
def locked(site, path):
    """A match's row or, on SQLite, the whole database."""
    if url := site.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute(
                "SELECT FROM play_match WHERE id = %s FOR UPDATE", [path.split("/")[2]]
            )
            yield database
    else:
        with closing(sqlite3.connect(site.folder / "data/sheepclub.sqlite3", 60)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield database


def test_a_move_that_waits_for_its_lock_costs_nobody_time(site, pair):
    path, wait = pair[0].challenge(pair[1]), 4
    shepherds, wolf = seated(path, *pair)
    wolf.play("@c7")
    turn_began = time.monotonic()
    shepherds.play("c1-d2")
    wolf.until(lambda: wolf.game["view"]["legal"])
    time.sleep(1)
    with locked(site, path) as database:
        wolf.offer("c7-e5")
        thought = time.monotonic() - turn_began
        time.sleep(wait)
        if isinstance(database, psycopg.Connection):
            eventually(
                lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").rowcount
            )
            cat, dot = map(site.sign_up, ("Cat", "Dot"))
            wolf_wins(*seated(cat.challenge(dot), cat, dot))
        released = time.monotonic()
    assert wolf.wait_for("ack", "error")["type"] == "ack"
    wolf.send(type="sync")
    clock = wolf.wait_for("state")["game"]["clock"]
    opponent, mover = (600 - left / 1000 for left in clock["remaining_ms"])
    assert clock["running"] == 1
    # Up to half a second of lag is refunded.
    assert 0.5 <= mover < thought + wait / 2
    assert opponent <= time.monotonic() - released + 0.001


def test_flags_fall_and_leg_two_starts_with_nobody_connected(site, pair):
    path = pair[0].challenge(pair[1], minutes=0.1)
    shepherds, wolf = seated(path, *pair)
    with shepherds, wolf:
        wolf.play("@c7")
        shepherds.play("c1-d2")
    record = f"{path}legs/2/record/"
    eventually(lambda: pair[0].http.get(record).status_code == 200)
    assert pair[0].http.get(f"{path}legs/1/record/").json()["moves"][-1] == "time w"
    (site.folder / "record.json").write_text(pair[0].page(record))
    assert site.json("replay", "record.json") == {"over": True, "seats": [{"rank": 1}, {"rank": 2}]}


def test_the_rematch_happens_exactly_once_across_a_kill(site, pair):
    path = pair[0].challenge(pair[1], leg_interval_0=4)
    wolf_wins(*seated(path, *pair))
    site.kill()
    site.start()
    first, second = seated(path, *pair)
    first.until(lambda: first.game["leg"] == 2)
    wolf_wins(shepherds=second, wolf=first)
    assert [leg["status"] for leg in first.state["legs"]] == ["finished", "finished"]
    rows = [row for row in site.json("ladder", GAME) if row["name"] in {each.name for each in pair}]
    assert [(row["rating"], row["results"]) for row in rows] == [(1500, 1), (1500, 1)]


def test_racing_requests_make_one_match_and_one_round(site, pair):
    site.organiser.submit("/challenges/new/", **TERMS | {"pace": "untimed"})
    accept = re.findall(r"/challenges/\d+/accept/", pair[0].page("/play/"))[-1]
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT)
    for member in pair:
        member.submit(f"{path}join/")
    with ThreadPoolExecutor(4) as pool:
        led_to = list(pool.map(lambda member: member.submit(accept), pair * 2))
        list(pool.map(site.organiser.submit, [f"{path}rounds/1/start/"] * 4))
    assert sum(place.startswith("/matches/") for place in led_to) == 1
    assert len(set(re.findall(r"/matches/\d+/", Visitor(site.url).page(path)))) == 1


def test_what_a_command_changes_reaches_open_pages(site, pair):
    path = pair[0].challenge(pair[1])
    socket = pair[0].open_match(path)
    script = (
        "from django.utils.timezone import now; from games.play.actions.moves import abort; "
        f"match = Match.objects.get(pk={path.split('/')[2]}); "
        "abort(match.pk, match.participants.first().member_id, now())"
    )
    assert site.run("shell", "-c", script).returncode == 0
    socket.until(lambda: socket.match["status"] != "playing")
    assert socket.match["status"] == "aborted"


def test_a_reset_link_arrives_by_mail(site, smtp):
    address = f"zoe{site.port}@example.org"
    site.sign_up("Zoë", address)
    phone = Visitor(site.url)
    phone.submit("/password/forgotten/", who="zoë")
    [envelope] = eventually(lambda: [each for each in smtp.received if each.rcpt_tos == [address]])
    body = message_from_bytes(envelope.content, policy=policy.default).get_content()
    form = phone.http.get(re.search(r"http\S+", body)[0]).headers["location"]
    phone.submit(form, new_password1="shorn anew", new_password2="shorn anew")
    assert "Hello, Zoë" in phone.page("/")


def test_of_organisers_racing_to_enter_a_result_exactly_one_is_saved(site, pair):
    path = site.organiser.submit("/tournaments/new/", **TOURNAMENT | {"venue": "board"})
    for member in pair:
        member.submit(f"{path}join/")
    sheet = site.organiser.page(site.organiser.submit(f"{path}rounds/1/start/"))
    action, stamp = re.search(
        r'"(/tables/\d+/result/)".*?"stamp" value="(.*?)"', sheet, re.DOTALL
    ).groups()
    with ThreadPoolExecutor(3) as pool:
        list(
            pool.map(
                lambda text: site.organiser.submit(action, result=text, stamp=stamp),
                ["2-0", "1-1", "0-2"],
            )
        )
    assert site.organiser.page(f"{path}log/").count("table 1: ") == 1
    assert sum(row["points"] for row in site.json("standings", path.split("/")[2])) == 1


def test_suspension_and_a_private_site_close_the_sockets_too(site, pair):
    path = pair[0].challenge(pair[1])
    socket = pair[0].open_match(path)
    site.organiser.submit(socket.match["players"][socket.state["you"] - 1]["url"] + "suspend/")
    with pytest.raises(ConnectionClosed, match="4000"):
        socket.wait_for("nothing")
    assert pair[0].open_match(path).state["you"] == 0
    club = {"name": "Test Club", "joining": "open", "time_zone": "UTC"}
    site.organiser.submit("/desk/club/", **club, is_private="on")
    with pytest.raises(ConnectionClosed, match="4404"):
        pair[0].open_match(path)
    assert pair[1].open_match(path).state["you"]
    site.organiser.submit("/desk/club/", **club)
