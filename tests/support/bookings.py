"""Matches at agreed times."""

from datetime import timedelta

from games.play.actions import challenges, deadlines, proposals, waiting_room
from games.play.actions.availability import set_availability
from games.play.models import Challenge
from tests.support.club import GAME, NOW
from tests.support.events import Hall
from tournaments.actions import entries, rounds

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
AT = NOW + 3 * DAY


def offer(host, *guests, game=GAME, at=AT, **later):
    terms, players = Challenge(game=game), len(guests) + 1
    return challenges.challenge(terms, host, guests, NOW, players, challenges.Later(at, **later))


def booked(host, *guests, **options):
    made = offer(host, *guests, **options)
    return [challenges.accept(made.pk, guest, NOW) for guest in guests][-1]


def agree(match, at, leg=1, now=NOW):
    first, *others = match.participants.values_list("member_id", flat=True)
    proposal = proposals.propose(match.pk, first, leg, at, "", now)
    for member_id in others:
        proposals.accept(proposal.pk, member_id, now)
    match.refresh_from_db()


def sweep(now, *matches):
    """Twice, since that must change nothing more. A deadline and an opening can share a moment."""
    for _ in range(2):
        deadlines.sweep(now)
        rounds.sweep(now)
    for match in matches:
        match.refresh_from_db()


def come(match, now, *members):
    for member in members:
        waiting_room.arrive(match.pk, member.pk, now)
    match.refresh_from_db()


def start(match, now, *members):
    sweep(now)
    come(match, now, *members)


def told(member):
    return list(member.notices.order_by("pk").values_list("kind", flat=True))


def league(organiser, *members, **settings):
    """Its first round has begun."""
    usual = {"venue": "online", "format": "round-robin", "window_days": 7}
    hall = Hall(organiser, 0, **usual | settings)
    for member in members:
        hall.members[member.name] = member
        entries.join(hall.pk, member, member, NOW)
    hall.start()
    return hall


def paint(member, days, first, end, away=(), now=NOW):
    hours = [24 * day + hour for day in days for hour in range(first, end)]
    set_availability(member, hours, away, now)
