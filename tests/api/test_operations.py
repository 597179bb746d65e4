import json
from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from games.players import limits
from games.players.actions import tokens
from games.players.models import Club, Token
from games.rules.errors import Refused
from tests.support.club import GAME, WOLF_WINS, new_match, rate
from tests.support.commands import as_json
from tests.support.events import Hall


class Caller:
    def __init__(self, member=None, scopes=Token.Scope.values):
        self.secret = member and tokens.issue(member, "test", scopes, timezone.now())
        self.http = Client(headers={"Authorization": f"Bearer {self.secret}"} if member else {})

    def __call__(self, method, path, **body):
        response = self.http.generic(method, f"/api/v1{path}", json.dumps(body), "application/json")
        self.status = response.status_code
        return response.json() if response.content else None


def test_a_match_is_offered_played_rated_and_read_back(ann, bob):
    host, guest, anyone = Caller(ann), Caller(bob), Caller()
    offer = host("POST", "/challenges", game=GAME, opponents=[bob.pk])["challenge"]
    assert [who("GET", "/challenges")["items"] for who in (guest, anyone)] == [[offer], []]
    match = guest("POST", f"/challenges/{offer['id']}/accept")["match"]
    path = f"/matches/{match['id']}"
    for leg in (1, 2):
        for after, move in enumerate(WOLF_WINS):
            [mover] = [who for who in (host, guest) if move in who("GET", f"{path}/state")["legal"]]
            for _twice in range(2):
                assert (
                    mover("POST", f"{path}/moves", leg=leg, after=after, move=move)["number"]
                    == after + 1
                )
        for who in (host, guest):
            who("POST", f"{path}/ready", leg=2)
    assert anyone("GET", f"{path}/legs/2/record")["moves"] == WOLF_WINS
    assert (
        anyone("GET", f"/matches?member={ann.pk}&status=finished")["items"][0]["id"] == match["id"]
    )
    first = anyone("GET", f"/ladders/{GAME}/standard?per_page=1")
    assert (first["items"][0]["rating"], first["next_page"]) == (1500, 2)
    assert len(anyone("GET", "/results")["items"][0]["lines"]) == 2


def test_joining_and_reporting_need_the_opponents_word(organiser, ann, bob):
    hall, players = Hall(organiser, 0), [Caller(ann), Caller(bob)]
    assert [who("PUT", "/tournaments/cup/entry")["status"] for who in players] == ["playing"] * 2
    hall.start()
    [table] = players[0]("GET", "/tournaments/cup/rounds/1")["tables"]
    reports = [who("POST", f"/tables/{table['id']}/report", result="2-0") for who in players]
    assert [each["match"]["status"] for each in reports] == ["playing", "finished"]
    rows = Caller()("GET", "/tournaments/cup/standings")["items"]
    assert [(each["entry"]["member"]["name"], each["points"]) for each in rows] == [
        (each["name"], each["points"]) for each in as_json("standings", "cup")
    ]
    casual = players[0](
        "POST", "/casual-results", game=GAME, day="2026-01-01", opponents=[bob.pk], figures=[0, 2]
    )
    assert players[1]("GET", "/casual-results") == [casual]
    for who, status in zip(players, (409, 200), strict=True):
        who("POST", f"/casual-results/{casual['id']}/confirm")
        assert who.status == status


def test_a_token_is_stored_hashed_keeps_to_its_scopes_and_can_be_revoked(client, ann):
    reader = Caller(ann, ["read"])
    assert reader.secret[6:] not in repr(list(Token.objects.values()))
    assert reader("GET", "/me")["name"] == "Ann"
    assert (
        reader("POST", "/challenges", game=GAME)["message"]
        == "This token does not have the scope “play”."
    )
    client.force_login(ann)
    assert client.get("/api/v1/me").status_code == 401
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert (reader("GET", "/members")["code"], reader.status) == ("unauthorised", 401)


def test_only_a_seat_sees_its_hand(organiser, ann, bob):
    path = f"/matches/{new_match(ann, bob, game='wooly-bully').pk}"
    views = [
        Caller(who)("GET", f"{path}/state")["state"]["game"]["view"]
        for who in (None, organiser, ann)
    ]
    assert [bool(each["own"]) for each in views] == [False, False, True]
    assert Caller(ann)("GET", f"{path}/legs/1/record")["code"] == "forbidden"
    assert Caller(organiser)("POST", f"{path}/resign", leg=1)["code"] == "not-seated"


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        (
            "GET",
            "/members?per_page=999",
            {},
            400,
            "per_page: Input should be less than or equal to 200",
        ),
        ("GET", "/members?q=%00", {}, 400, "NUL"),
        ("GET", "/nothing", {}, 404, "nothing at /api/v1/nothing"),
        ("GET", "/matches/7", {}, 404, "nothing at /api/v1/matches/7"),
        ("POST", "/challenges", {"game": GAME, "opponent": 1}, 400, "opponent: Extra"),
        ("POST", "/challenges", {"game": GAME, "opponents": [99]}, 400, "opponents: member 99"),
        ("POST", "/challenges", {"game": GAME, "players": 4}, 400, "players: this game seats 2"),
        (
            "POST",
            "/challenges",
            {"game": "wooly-bully", "options": ["drawn-start"]},
            400,
            "options",
        ),
        ("PUT", "/members", {}, 405, "not allowed"),
        ("POST", "/challenges", {"game": "chess"}, 400, "chess/standard is not one of"),
        (
            "POST",
            "/challenges",
            {"game": GAME, "proposed_at": "0001-01-01T00:00:00Z"},
            409,
            "too far",
        ),
        ("POST", "/challenges/7/accept", {}, 409, "taken or withdrawn"),
    ],
)
def test_every_error_is_json_that_names_its_cause(ann, method, path, body, status, cause):
    caller = Caller(ann)
    assert cause in caller(method, path, **body)["message"]
    assert caller.status == status


def test_a_bot_account_is_unrated_and_only_an_organiser_unmarks_it(ann, bob):
    tokens.mark_as_program(ann, True, ann)
    with pytest.raises(Refused, match="organiser"):
        tokens.mark_as_program(ann, False, ann)
    ann.refresh_from_db()
    assert not new_match(ann, bob).rated


def test_a_table_can_be_framed_and_holds_no_session_unless_the_club_is_private(client, ann, bob):
    rate({ann.pk: 2, bob.pk: 0})
    client.force_login(bob)
    path = f"/embed/ladders/{GAME}/standard/?rows=1"
    page = client.get(path)
    assert "frame-ancestors *" in page.headers["Content-Security-Policy"]
    assert "X-Frame-Options" not in page.headers
    assert ("Ann" in page.text, "Bob" in page.text, "<form" in page.text) == (True, False, False)
    Club.objects.update(is_private=True)
    assert client.get(path).status_code == 404
    assert len(Caller(ann)("GET", "/members")["items"]) == 3


def test_only_a_live_match_has_an_increment_and_an_untimed_one_has_no_clock(ann):
    host = Caller(ann)
    for pace, clock in (("live", [300, 3]), ("days", [172800, 0]), ("untimed", [0, 0])):
        offer = host("POST", "/challenges", game=GAME, pace=pace)["challenge"]
        assert [offer["base_seconds"], offer["increment_seconds"]] == clock


def test_a_page_of_another_site_may_send_a_token(client, organiser):
    asked = client.options("/api/v1/me", headers={"Access-Control-Request-Method": "GET"})
    assert asked.status_code == 204
    assert "Authorization" in asked["Access-Control-Allow-Headers"]


def test_head_is_answered_and_callers_without_a_token_are_limited(organiser, client, monkeypatch):
    limit = replace(limits.API_CALLS_FROM_AN_ADDRESS, most=2)
    monkeypatch.setattr(limits, "API_CALLS_FROM_AN_ADDRESS", limit)
    assert [client.head("/api/v1/games").status_code for _ in range(3)] == [200, 200, 429]
    assert Caller(organiser)("GET", "/me")["name"] == "Olive"
