"""Who may read and change what, on every route and socket. A new one needs an entry here."""

import hashlib
import json
import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.notices.actions import news, preferences
from games.notices.models import NewsItem
from games.play.actions import casual, challenges, openings, proposals
from games.play.models import CasualResult, Challenge, Match
from games.players.actions import roster, tokens
from games.players.actions.club import setup_token
from games.players.models import Category, Club, Token
from games.ratings.models import Season
from games.rules.verdicts import read_verdict
from games.transfers.actions import jobs
from sheepclub.api.root import api
from sheepclub.membership.editing import change_all
from sheepclub.routing import routes as socket_routes
from tests.support.club import GAME, PASSWORD, new_match, new_member, play_leg
from tests.support.events import Hall, TeamHall
from tests.support.site import Site
from tests.support.visitor import TERMS, TOURNAMENT, Visitor
from tournaments.actions import drafts, entries, results, wishes
from tournaments.actions.helpers import set_helper
from tournaments.actions.sections import split_into_sections
from tournaments.actions.series import save_series
from tournaments.models import Encounter, Helper, Report, Series, Team, Tournament
from tournaments.queries.sections import by_rating

# Each letter is a role: a visitor, a member with no part in the thing, a guest, a helper at every
# event but one, a team's captain, an opponent, and an organiser.
ALL, MEMBERS, OPPONENT, DESK, ORGANISER, NOBODY = "vmghcpo", "mghcpo", "p", "ho", "o", ""
# Who can read it, who can change anything by posting to it, the thing that it is about, and routes.
ACCESS = [
    (ALL, NOBODY, None, "home summons club-calendar health ready words members news ladders lobby"),
    (ALL, NOBODY, None, "rated-results archive rules learn analysis analysis-verdict tournaments"),
    (ALL, NOBODY, None, "puzzle-another sign-in password-forgotten"),
    (ALL, ALL, None, "puzzle computer"),
    (ALL, "v", None, "sign-up"),
    (ALL, "v", "invitation link", "sign-up-invited"),
    (ALL, NOBODY, "feed", "own-calendar"),
    (ALL, NOBODY, "wrong reset link", "password-set"),
    (NOBODY, NOBODY, "used set-up link", "set-up set-up-restore"),
    (NOBODY, NOBODY, None, "sign-out"),
    (MEMBERS, NOBODY, None, "own-data notices"),
    (MEMBERS, MEMBERS, None, "account notice-settings challenge-new casual-result"),
    (MEMBERS, MEMBERS, None, "leave-club password-change"),
    (NOBODY, MEMBERS, None, "feed-new feed-revoke notices-seen"),
    (ALL, ORGANISER, None, "seasons"),
    (ORGANISER, NOBODY, None, "desk status export-members export-results void-results"),
    (ORGANISER, ORGANISER, None, "imports invitations club-settings news-new rating-settings"),
    (ORGANISER, ORGANISER, None, "claim-slips"),
    (ORGANISER, ORGANISER, None, "tournament-new tournament-import"),
    (NOBODY, ORGANISER, None, "backup"),
    (ALL, NOBODY, "member", "member member-results"),
    (ORGANISER, ORGANISER, "member", "member-merge reset-link"),
    (NOBODY, ORGANISER, "member", "member-suspend member-reinstate member-anonymise appoint"),
    (NOBODY, ORGANISER, "member", "dismiss member-approve member-decline invite-to-claim"),
    (NOBODY, ORGANISER, "invitation", "invitation-revoke"),
    (ORGANISER, NOBODY, "import", "import"),
    (NOBODY, ORGANISER, "import", "day-first month-first import-confirm"),
    (ALL, NOBODY, "news", "news-item"),
    (ORGANISER, ORGANISER, "news", "news-edit"),
    (NOBODY, ORGANISER, "news", "news-delete"),
    (ALL, NOBODY, "ladder", "ladder"),
    (ALL, NOBODY, "solo", "best-scores"),
    (ALL, NOBODY, "season", "season"),
    (NOBODY, ORGANISER, "season", "season-delete"),
    (NOBODY, OPPONENT, "challenge", "challenge-accept challenge-counter challenge-withdraw"),
    (NOBODY, OPPONENT, "own challenge", "challenge-fill"),
    (NOBODY, "po", "casual result", "casual-confirm casual-reject"),
    (NOBODY, ORGANISER, "rated result", "result-correct"),
    (ALL, NOBODY, "match", "match"),
    (NOBODY, OPPONENT, "match", "play-again"),
    (NOBODY, NOBODY, "match", "practise-again"),
    (ORGANISER, ORGANISER, "match", "match-correct"),
    (ALL, NOBODY, "leg", "leg leg-views leg-record review"),
    (ALL, OPPONENT, "booked", "match-times"),
    (NOBODY, OPPONENT, "booked", "match-arrive give-up"),
    (OPPONENT, OPPONENT, "booked", "match-appeal"),
    (NOBODY, OPPONENT, "between legs", "hold"),
    (NOBODY, ORGANISER, "booked", "match-overturn match-uphold"),
    (NOBODY, OPPONENT, "booked leg", "propose-now"),
    (ORGANISER, ORGANISER, "booked leg", "match-set-time"),
    (NOBODY, OPPONENT, "proposal", "time-accept time-decline"),
    (ALL, NOBODY, "game", "game-rules"),
    (ALL, NOBODY, "step", "lesson lesson-try"),
    (ALL, NOBODY, None, "puzzle-answer api-docs"),
    (NOBODY, MEMBERS, None, "language"),
    (MEMBERS, MEMBERS, None, "tokens"),
    (NOBODY, OPPONENT, "token", "token-revoke"),
    (NOBODY, ORGANISER, "member", "mark-bot unmark-bot"),
    (ALL, NOBODY, "ladder", "embed-ladder"),
    (ALL, NOBODY, "event", "embed-standings"),
    (ALL, NOBODY, "event", "tournament crosstable standings-csv trf projector"),
    (ALL, NOBODY, "event and number", "player-card"),
    (ALL, NOBODY, "event and sheet", "sheet"),
    (ORGANISER, NOBODY, "event", "tournament-log"),
    (DESK, NOBODY, "event", "tournament-players results"),
    (ORGANISER, ORGANISER, "event", "tournament-edit tournament-again timetable"),
    (NOBODY, ORGANISER, "event", "tournament-pause tournament-resume tournament-finish"),
    (NOBODY, ORGANISER, "event", "tournament-play-on tournament-cut tournament-cancel add-bot"),
    (NOBODY, ORGANISER, "event", "set-team keep-apart let-meet strike-out restore-results"),
    (NOBODY, DESK, "event", "take-register walk-in"),
    (NOBODY, DESK, "night", "pair-free seat-by-hand"),
    (NOBODY, "hpo", "event", "tournament-leave check-in bye-request"),
    (NOBODY, "hpo", "new event", "check-out"),
    (NOBODY, "hpo", "event and round 3", "bye-drop"),
    (NOBODY, "hpo", "empty event", "tournament-join"),
    (NOBODY, DESK, "empty event", "tournament-admit tournament-join-several"),
    (NOBODY, ORGANISER, "empty event", "tournament-delete"),
    (DESK, NOBODY, "new event", "draft"),
    (NOBODY, DESK, "new event", "draft-make draft-swap draft-publish"),
    (NOBODY, DESK, "new event and number", "draft-online draft-board round-start"),
    (NOBODY, DESK, "event and number", "typed-result"),
    (ORGANISER, ORGANISER, None, "register member-new categories club-match"),
    (NOBODY, ORGANISER, None, "register-invite"),
    (ORGANISER, ORGANISER, "member", "member-edit"),
    (ORGANISER, ORGANISER, "category", "category-edit"),
    (NOBODY, ORGANISER, "category", "category-delete"),
    (ORGANISER, ORGANISER, "new event", "sections prizes"),
    (NOBODY, DESK, "sections", "sections-start sections-result"),
    (ORGANISER, NOBODY, "event", "helpers"),
    (NOBODY, ORGANISER, "event", "helper-add helper-remove"),
    (ALL, NOBODY, "event", "certificates"),
    (ALL, NOBODY, "series", "series-projector series-certificates"),
    (ORGANISER, ORGANISER, "series", "series-prizes"),
    (ALL, NOBODY, "team event", "teams teams-csv"),
    (ORGANISER, ORGANISER, "team event", "team-new"),
    (ALL, NOBODY, "team", "team"),
    (ORGANISER, ORGANISER, "team", "team-edit"),
    (NOBODY, ORGANISER, "team", "team-withdraw team-back"),
    (NOBODY, "hco", "team", "line-up"),
    (ALL, NOBODY, "encounter's place", "encounter"),
    (NOBODY, "hco", "encounter", "call-up"),
    (NOBODY, ORGANISER, "event and round", "round-undo"),
    (ALL, NOBODY, "series", "series series-csv embed-series"),
    (ORGANISER, ORGANISER, None, "series-new"),
    (ORGANISER, ORGANISER, "series", "series-edit"),
    (NOBODY, ORGANISER, "series", "series-delete"),
    (ALL, NOBODY, "event", "fixtures"),
    (NOBODY, ORGANISER, None, "tournament-summary"),
    (NOBODY, ORGANISER, "event", "tournament-repeat"),
    (ORGANISER, ORGANISER, "new event", "divisions"),
    (ALL, NOBODY, "table", "table"),
    (NOBODY, OPPONENT, "table", "table-report table-answer"),
    (NOBODY, DESK, "table", "table-result"),
    (NOBODY, ORGANISER, "table", "table-time table-online table-board"),
    (NOBODY, ORGANISER, "table", "table-overturn table-uphold table-playoff"),
    (NOBODY, ORGANISER, "table", "table-ratings table-adjourn table-await"),
    (NOBODY, ORGANISER, "table and leg", "table-adjudicate"),
    (ORGANISER, ORGANISER, "table and leg", "table-set-time"),
]
# Who gets a success from each operation of the API, with a token if they are a member.
OPERATIONS = {
    **dict.fromkeys(
        ("games", "members", "ladders", "results", "tournaments", "matches", "challenges"),
        (ALL, None),
    ),
    **dict.fromkeys(("tournament", "entries", "standings"), (ALL, "event")),
    **dict.fromkeys(("match", "state"), (ALL, "match")),
    **dict.fromkeys(("me", "awaiting", "challenge", "record_result"), (MEMBERS, None)),
    **dict.fromkeys(("accept", "withdraw"), (OPPONENT, "challenge")),
    **dict.fromkeys(("move", "resign", "arrive", "ready"), (OPPONENT, "running")),
    **dict.fromkeys(("join", "leave"), (MEMBERS, "empty event")),
    **dict.fromkeys(("confirm", "reject"), ("po", "casual result")),
    **dict.fromkeys(("teams", "team_standings", "prizes"), (ALL, "team event")),
    "line_up": ("hco", "team's id"),
    "categories": (ALL, None),
    "prizes_of_series": (ALL, "series"),
    "all_series": (ALL, None),
    "series_standings": (ALL, "series"),
    "member": (ALL, "member"),
    "ladder": (ALL, "ladder"),
    "pairings": (ALL, "event and number"),
    "record": (ALL, "leg"),
    "report": (OPPONENT, "table"),
}
# Who is answered with anything but a refusal, by socket and message.
SOCKETS = {
    "ws/pages/": dict.fromkeys(("pong", "since", "watch", "unwatch"), ALL),
    "ws/matches/<id:pk>/": {
        "pong": ALL,
        "sync": ALL,
        **dict.fromkeys(("move", "resign", "abort", "ready"), OPPONENT),
    },
}
ROUTES = {name: row[:3] for row in ACCESS for name in row[3].split()}


def route_names(patterns):
    for each in patterns:
        if getattr(each, "namespace", None) != "api":
            yield from (
                route_names(each.url_patterns) if hasattr(each, "url_patterns") else [each.name]
            )


def operations():
    """Each one's name, method, path and the fields of its body."""
    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        for method, each in methods.items():
            shape = re.search(r"schemas/(\w+)", str(each.get("requestBody")))
            fields = schema["components"]["schemas"][shape[1]]["properties"] if shape else {}
            yield each["operationId"], method, path, fields


def test_every_route_and_message_has_an_entry():
    assert set(route_names(get_resolver().url_patterns)) == set(ROUTES)
    assert {name for name, *_rest in operations()} == set(OPERATIONS)
    consumers = {str(each.pattern): each.callback.consumer_class for each in socket_routes[:-1]}
    taken = {
        path: {n[3:] for n in dir(each) if n.startswith("on_")} for path, each in consumers.items()
    }
    assert taken == {path: set(messages) for path, messages in SOCKETS.items()}


@pytest.fixture
def roles(organiser, bob, cat):
    guest, helper, captain = (new_member(name) for name in ("Gus", "Hal", "Kit"))
    change_all([guest], {"is_guest": True}, organiser, timezone.now())
    return dict(zip(MEMBERS, (cat, guest, helper, captain, bob, organiser), strict=True))


@pytest.fixture
def world(organiser, ann, bob, roles):
    """Each thing's arguments in a route, and one form for them all. Bob is the opponent."""
    now = timezone.now()
    soon, slow = now + timedelta(minutes=10), {"pace": "days", "base_time": timedelta(days=1)}
    match, halfway = new_match(ann, bob), new_match(ann, bob, rated=False, **slow)
    for each in (match, match, halfway):
        play_leg(each, ann)
    later = challenges.challenge(
        Challenge(game=GAME), ann, [bob], now, later=challenges.Later(soon)
    )
    booked = challenges.accept(later.pk, bob, now)
    hall, new, empty = (Hall(organiser, count, name=f"Cup {count}") for count in (0, 3, 1))
    for member in (ann, bob):
        hall.enter(member)
    new.enter(bob)
    new.do(entries.check_in, "Bob", True)
    for number in range(4):
        hall.enter(f"Q{number}")
    hall.start()
    online = Hall(organiser, 0, name="Online", venue="online", **slow)
    for member in (ann, bob):
        online.enter(member)
    online.start()
    night = Hall(organiser, 0, name="Night", format="drop-in", round_length=timedelta())
    entries.take_register(night.pk, [ann, bob], [], organiser, now)
    night.start()
    hall.do(wishes.request_bye, "Bob", 3, True)
    drafts.preview(new.pk, organiser)
    table, slug, invitation = (
        hall.table_of("Bob"),
        hall.tournament.slug,
        roster.invite("", 5, organiser, now),
    )
    rival = next(each for each in results.names_at(table) if each != bob)
    results.report(table.pk, read_verdict("2-0", 2, 2), rival, now)
    news.post(item := NewsItem(title="Fête"), organiser, now)
    preferences.set_feed(ann, True)
    league = TeamHall(
        organiser, "AB", captain=roles["c"], format="double-round-robin", name="League"
    )
    league.start()
    team, sections = league.team("A"), Hall(organiser, 4, name="Open", has_team_scores=True)
    for each in (hall, new, empty, night, league, sections):
        set_helper(each.pk, roles["h"], True, organiser, now)
    split_into_sections(sections.pk, by_rating(sections.tournament, 2), organiser, now)
    things = {
        "category": [Category.objects.create(name="Girls", is_by_hand=True).pk],
        "sections": [sections.tournament.slug],
        "sections and sheet": [sections.tournament.slug, "standings"],
        "team event": ["league"],
        "team": ["league", team.pk],
        "team's id": [team.pk],
        "encounter's place": ["league", 1, 1],
        "encounter": [Encounter.objects.get().pk],
        None: [],
        "invitation link": [invitation.token],
        "invitation": [invitation.pk],
        "feed": [ann.preferences.feed_token],
        "wrong reset link": ["MQ", "x"],
        "used set-up link": [setup_token()],
        "member": [new_member("Dee").pk],
        "import": [jobs.upload("members", "a.csv", b"Name\nEve", organiser, now).pk],
        "news": [item.pk],
        "ladder": [GAME, "standard"],
        "solo": ["wooly-bully", "lone-wolf"],
        "season": [Season.objects.create(name="S", first_day=now, last_day=now).pk],
        "challenge": [
            challenges.challenge(
                Challenge(game=GAME, **slow), ann, [bob], soon - timedelta(minutes=9)
            ).pk
        ],
        "own challenge": [challenges.challenge(Challenge(game=GAME, **slow), bob, [], now).pk],
        "casual result": [
            casual.record(
                CasualResult(game=GAME), ann, [bob], read_verdict("2-0", 2, 2), now, now
            ).pk
        ],
        "rated result": [match.rated_result_id],
        "match": [match.pk],
        "running": [openings.open_match(Match(game=GAME, **slow), (ann, bob), now, False).pk],
        "token": [tokens.recognise(tokens.issue(bob, "x", [], now), now).pk],
        "between legs": [halfway.pk],
        "leg": [match.pk, 1],
        "booked": [booked.pk],
        "booked leg": [booked.pk, 1],
        "proposal": [proposals.propose(booked.pk, ann.pk, 1, soon + timedelta(days=1), "", now).pk],
        "game": [GAME],
        "step": [GAME, 1],
        "event": [slug],
        "event and number": [slug, 1],
        "event and round 3": [slug, 3],
        "event and sheet": [slug, "tables"],
        "event and round": [slug, table.round_id],
        "empty event": [empty.tournament.slug],
        "new event": [new.tournament.slug],
        "new event and number": [new.tournament.slug, 1],
        "series": [save_series(Series(name="Year"), {hall.tournament: 1}, organiser, now).slug],
        "night": [night.tournament.slug],
        "table": [table.pk],
        "tournament match": [online.tables()[0].match_id],
        "table and leg": [table.pk, 1],
    }
    Match.objects.filter(pk=booked.pk).update(rated=False)
    at = f"{now + timedelta(days=2):%Y-%m-%dT%H:%M}"
    form = TOURNAMENT | TERMS | {"member": bob.pk, "one": ann.pk, "other": bob.pk, "round": 2}
    form |= {"bot": "beginner", "leg": 1, "leg1-at": at, "at": at, "title": "News", "uses": 1}
    form |= {"result": "2-0", "stamp": table.stamp, "report": Report.objects.get().stamp}
    form |= {
        "password": PASSWORD,
        "old_password": PASSWORD,
        "up_to": 999,
        "language": "fr",
        "scopes": "read",
        "here": bob.pk,
        "seat": [ann.pk, bob.pk],
    }
    form |= dict.fromkeys(("new_password1", "new_password2"), "another long fleece")
    form |= {"day": f"{now:%Y-%m-%d}", "own": 2, "opponent_1": ann.pk, "figure_1": 0}
    form |= {
        "place": [1, 2],
        "extra_0": 1,
        "extra_1": 60,
        "line": "1 2-0",
        "swap": [1, 2],
        "player": [1, 2],
    }
    form |= {"board_1": league.entry("A1").pk, "board_2": league.entry("A3").pk}
    form |= {"board": 2, "entry": league.entry("A3").pk, "team": team.pk, f"round_{sections.pk}": 1}
    return things, form


def stored():
    dump = connection.connection.iterdump()
    kept = (line for line in dump if not re.search("django_session|announcement|sqlite_seq", line))
    return hashlib.sha256("".join(kept).encode()).digest()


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
                        socket.send(type=kind, leg=1, after=0, move="@c7")
                        socket.send(type="the end")
                        codes = []
                        while not codes or codes[-1] != "malformed":
                            codes.append(socket.wait_for("error")["code"])
                    assert ("not-seated" not in codes) == (role in allowed), (path, kind, role)
        with pytest.raises(InvalidStatus, match="403"):
            roles["o"].socket("/ws/anything-else/")
