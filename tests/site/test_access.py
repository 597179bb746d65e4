"""Tries every role on every route, operation and socket, against the table of access."""

import json
import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.players.actions import tokens
from games.players.models import Club, Token
from sheepclub.routing import routes as socket_routes
from tests.support.access import ALL, DESK, OPERATIONS, ROUTES, SOCKETS, operations
from tests.support.club import GAME
from tests.support.site import Site
from tests.support.visitor import Visitor
from tests.support.world import stored
from tournaments.models import Helper, Team, Tournament


def route_names(patterns):
    for each in patterns:
        if getattr(each, "namespace", None) != "api":
            yield from (
                route_names(each.url_patterns) if hasattr(each, "url_patterns") else [each.name]
            )


def test_every_route_and_message_has_an_entry():
    assert set(route_names(get_resolver().url_patterns)) == set(ROUTES)
    assert {name for name, *_rest in operations()} == set(OPERATIONS)
    consumers = {str(each.pattern): each.callback.consumer_class for each in socket_routes[:-1]}
    taken = {
        path: {n[3:] for n in dir(each) if n.startswith("on_")} for path, each in consumers.items()
    }
    assert taken == {path: set(messages) for path, messages in SOCKETS.items()}


def is_turned_away(response):
    sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return sent_to_sign_in or response.status_code in (403, 404, 405)


@pytest.mark.slow
def test_each_role_reads_and_changes_only_what_it_may(world, roles):
    (things, form), clients, faults = world, {role: Client() for role in ALL}, []
    for role, member in roles.items():
        clients[role].force_login(member)
    before = stored()
    for name, (readers, writers, about) in ROUTES.items():
        path, changed, refused = reverse(name, args=things[about]), "", ""
        for role, signed_in in clients.items():
            client = Client()
            client.cookies.update(deepcopy(signed_in.cookies))
            with transaction.atomic():
                if is_turned_away(client.get(path, {"position": "a7,d8,f8,h8 b2 s"})) == (
                    role in readers
                ):
                    faults.append(f"{name}: reading as {role}")
                refused += role * is_turned_away(client.post(path, form))
                changed += role * (stored() != before)
                transaction.set_rollback(True)
        if set(changed) - set(writers) or (changed and set(writers) & set("hc") - set(changed)):
            faults.append(f"{name}: changed by {changed}")
        # Where the form changed nothing, the others must have been turned away at the door.
        if not changed and writers and set(ALL) - set(writers) - set(refused):
            faults.append(f"{name}: only {refused} were turned away")
    assert faults == []


@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.slow
def test_each_role_on_each_operation_of_the_api(world, roles, ann, is_private):
    Club.objects.update(is_private=is_private)
    headers = {"v": {}} | {
        role: {
            "Authorization": f"Bearer {tokens.issue(who, 'x', Token.Scope.values, timezone.now())}"
        }
        for role, who in roles.items()
    }
    body = {"game": GAME, "opponents": [ann.pk], "day": "2026-01-01", "figures": [2, 0]}
    body |= {"leg": 1, "after": 0, "move": "@c7", "result": "2-0", "members": [None, None]}
    body |= {"hours": [], "key": "k", "text": "Hi", "is_coming": True}
    body |= {"times": [(timezone.now() + timedelta(days=2)).isoformat()]}
    for name, method, path, fields in operations():
        (allowed, about), succeeded = OPERATIONS[name], ""
        url = re.sub(r"{\w+}", "{}", path).format(*world[0][about])
        sent = {key: body[key] for key in body if key in fields}
        for role in ALL:
            with transaction.atomic():
                response = Client().generic(
                    method, url, json.dumps(sent), "application/json", headers=headers[role]
                )
                transaction.set_rollback(True)
            succeeded += role * (response.status_code < 300)
        assert succeeded == allowed.replace("v" * is_private, ""), name


def test_a_helper_and_a_captain_have_no_say_elsewhere(world, roles, client):
    (things, form), other = world, Team.objects.get(name="B")
    Helper.objects.exclude(tournament=other.tournament).delete()
    Helper.objects.create(tournament=Tournament.objects.get(slug="online"), member=roles["c"])
    client.force_login(roles["h"])
    for name, (readers, writers, about) in ROUTES.items():
        if DESK in (readers, writers):
            path = reverse(name, args=things[about])
            assert is_turned_away(client.get(path) if readers else client.post(path, form)), name
    client.force_login(roles["c"])
    nobody = {"board_1": 0, "board_2": 0}
    assert is_turned_away(client.post(f"{other.get_absolute_url()}line-up/", nobody))
    call_up = reverse("call-up", args=things["encounter"])
    assert is_turned_away(client.post(call_up, form | {"team": other.pk}))


def test_a_private_club_shows_a_visitor_only_the_ways_in(world, client):
    Club.objects.update(is_private=True)
    paths = {name: reverse(name, args=world[0][about]) for name, (_r, _w, about) in ROUTES.items()}
    assert {name for name, path in paths.items() if not is_turned_away(client.get(path))} == {
        *("sign-in", "sign-up", "sign-up-invited", "password-forgotten", "password-set"),
        *("health", "ready", "words", "summons", "own-calendar"),
        *("answer", "unsubscribe", "manifest", "service-worker", "offline"),
        *("crest", "crest-icon", "colours"),
    }


@pytest.mark.slow
def test_each_role_on_each_socket(tmp_path):
    with Site(tmp_path) as site:
        roles = {"v": Visitor(site.url), "o": site.found_club()}
        roles |= {"m": site.sign_up("Cat"), "p": site.sign_up("Bob")}
        match = site.sign_up("Ann").challenge(roles["p"])
        for route, messages in SOCKETS.items():
            path = "/" + route.replace("<id:pk>", match.split("/")[2])
            for kind, allowed in messages.items():
                for role, who in roles.items():
                    with who.socket(path) as socket:
                        if route.endswith("thread/") and role not in messages["sync"]:
                            assert socket.wait_for("error")["code"] == "not-seated"
                        socket.send(type=kind, leg=1, after=0, move="@c7", id=1, key="k", text="Hi")
                        socket.send(type="the end")
                        codes = []
                        while not codes or codes[-1] != "malformed":
                            codes.append(socket.wait_for("error")["code"])
                    is_refused = {"not-seated", "forbidden"} & set(codes)
                    assert (not is_refused) == (role in allowed), (path, kind, role)
        with pytest.raises(InvalidStatus, match="403"):
            roles["o"].socket("/ws/anything-else/")
