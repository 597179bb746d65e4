"""A club with one of everything, for tests that visit every route."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.chat.actions import moderation, writing
from games.notices.actions import news, preferences
from games.notices.links import answer_path, unsubscribe_path
from games.notices.models import NewsItem
from games.play.actions import casual, challenges, openings, proposals
from games.play.models import CasualResult, Challenge, Match
from games.players.actions import identity, roster, tokens
from games.players.actions.club import setup_token
from games.players.models import Category, ClubPage
from games.players.pictures import read_crest, read_photo
from games.ratings.models import Season
from games.rules.verdicts import read_verdict
from games.transfers.actions import jobs
from sheepclub.membership.editing import change_all
from tests.support.access import MEMBERS
from tests.support.club import GAME, PASSWORD, new_match, new_member, play_leg, rate
from tests.support.events import Hall, TeamHall
from tests.support.pictures import picture
from tests.support.visitor import TERMS, TOURNAMENT
from tournaments.actions import drafts, entries, results, wishes
from tournaments.actions.helpers import set_helper
from tournaments.actions.sections import split_into_sections
from tournaments.actions.series import save_series
from tournaments.models import Encounter, Report, Series
from tournaments.queries.sections import by_rating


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
    rate({ann.pk: 2, bob.pk: 0}, now)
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
        "past event": [past_event(ann, organiser, now)],
        "held TRF": [jobs.upload("trf", "a.trf", b"012 Cup", organiser, now).pk],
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
    message = writing.say(booked.pk, ann.pk, "k", now, "Hello")
    moderation.report(booked.pk, message.pk, bob.pk, now)
    to_come = Hall(organiser, 0, name="Next week", format="keizer", needs_check_in=True)
    crest, page = read_crest(picture()), ClubPage(title="Rules", picture=read_photo(picture()))
    identity.change_club({"crest": crest, "accent": "#aa3355"}, organiser)
    identity.save_page(page, organiser)
    things |= {
        "page": [page.slug],
        "page's picture": [page.slug, page.picture_id],
        "crest": [crest.pk],
        "icon": [crest.pk, 192],
        "accent": ["aa3355"],
        "message": [message.pk],
        "night to come": [to_come.tournament.slug],
        "answer link": [answer_path(bob.pk, *things["proposal"]).split("/")[2]],
        "unsubscribe link": [unsubscribe_path(ann.pk, "news", False).split("/")[2]],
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
    form |= {"time": "none", "hours": [18], "accent": "#3355aa", "text": "Hello", "revision": 1}
    form |= {"opponent": ann.pk}
    form |= {"board": 2, "entry": league.entry("A3").pk, "team": team.pk, f"round_{sections.pk}": 1}
    return things, form


def stored():
    read = connection.connection.execute
    names = [name for (name,) in read("SELECT name FROM sqlite_master WHERE type = 'table'")]
    kept = (name for name in names if not re.search("django_|auth_|announcement|sqlite_seq", name))
    return [read(f'SELECT * FROM "{name}"').fetchall() for name in kept]


def past_event(winner, organiser, now):
    sheet = f"Event,Year,Game,Winner\nCup,2001,{GAME},{winner.name}".encode()
    job = jobs.upload("standings", "a.csv", sheet, organiser, now)
    jobs.read_next(now)
    jobs.confirm(job.pk, organiser, now)
    while jobs.apply_next(now):
        pass
    return "cup-2001"
