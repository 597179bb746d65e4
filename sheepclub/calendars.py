"""The club's and each member's iCalendar feed."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Case, F, Prefetch, Q, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, vDuration

from games.notices.models import CalendarEntry, NewsItem
from games.play.models import Booking, Match, Participant
from games.players.models import Club, Member
from games.rules.availability import MATCH_LENGTH
from tournaments.models import Entry, RoundTime, Tournament
from tournaments.queries.lists import wanted_round_times

LOOKS_BACK = timedelta(days=90)
EVENING_LENGTH = timedelta(hours=2)
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def club_feed(club: Club, site: str, now: datetime) -> bytes:
    # A fallback time is not a fixture, so one that is being arranged anew shows as cancelled.
    fixed_at = Case(When(~Q(stage=Booking.Stage.ARRANGING), then="at"))
    fixtures = Booking.objects.filter(match__official=True).annotate(kept_at=fixed_at)
    news = NewsItem.objects.public()
    return _feed(club.name, _events(fixtures, wanted_round_times(), news, site, now - LOOKS_BACK))


def member_feed(member: Member, club: Club, site: str, now: datetime) -> bytes:
    own = Booking.objects.filter(match__participants__member=member).annotate(kept_at=F("at"))
    entered = member.entries.exclude(status=Entry.Status.WITHDRAWN).values("tournament")
    # A league round is in it as the member's own match.
    rounds = wanted_round_times().filter(tournament__in=entered, fallback_at=None)
    news = NewsItem.objects.sent_to(member)
    return _feed(f"{club}: {member}", _events(own, rounds, news, site, now - LOOKS_BACK))


def _events(
    bookings: QuerySet[Any],
    rounds: QuerySet[RoundTime],
    news: QuerySet[NewsItem],
    site: str,
    since: datetime,
) -> Iterator[Event]:
    listed = bookings.annotate(shown_at=Coalesce("kept_at", "dropped_at"))
    listed = listed.filter(shown_at__gte=since).select_related("match__table__round__tournament")
    players = Prefetch("match__participants", Participant.objects.select_related("member"))
    for booking in listed.prefetch_related(players).order_by("shown_at", "pk"):
        yield _match_event(booking, site)
    for row in rounds.filter(starts_at__gte=since):
        title = _("%(round)s is paired") % {"round": row} if row.fallback_at else str(row)
        length = row.tournament.round_length or MATCH_LENGTH
        is_off = row.tournament.status == Tournament.Status.CANCELLED
        status = "CANCELLED" if is_off else "CONFIRMED"
        url, place = site + row.get_absolute_url(), row.tournament.place
        yield _event(row, title, row.starts_at, length, url, status=status, location=place)
    for item in news.filter(happens_at__gte=since):
        assert item.happens_at
        url, more = (
            site + item.get_absolute_url(),
            {"description": item.text, "location": item.place},
        )
        yield _event(item, item.title, item.happens_at, EVENING_LENGTH, url, **more)


def _match_event(booking: Any, site: str) -> Event:
    match, table = booking.match, getattr(booking.match, "table", None)
    title = f"{match} ({table.round.tournament if table else match.game_title})"
    if booking.leg > 1:
        title = _("%(match)s, leg two") % {"match": title}
    status = "CONFIRMED"
    is_off = match.status in (Match.Status.ABORTED, Match.Status.VOID) or not booking.kept_at
    if is_off or (match.ended_at and match.ended_at < booking.kept_at):
        status = "CANCELLED"
    elif booking.stage == Booking.Stage.ARRANGING:
        title, status = _("%(match)s, unless you agree a time") % {"match": title}, "TENTATIVE"
    url = site + booking.get_absolute_url()
    return _event(
        booking, title, booking.shown_at, MATCH_LENGTH, url, status=status, description=url
    )


def _event(
    entry: CalendarEntry, title: str, start: datetime, length: timedelta, url: str, **texts: str
) -> Event:
    event, start = Event(), start.astimezone(UTC)
    stamp = {"dtstamp": entry.changed_at, "last-modified": entry.changed_at}
    facts = {"uid": str(entry.uid), "sequence": entry.sequence, "url": url, **stamp}
    for name, value in (facts | {"dtstart": start, "dtend": start + length}).items():
        event.add(name, value)
    for name, text in (texts | {"summary": title}).items():
        if text:
            event.add(name, CONTROL_CHARACTERS.sub("", text))
    return event


def _feed(name: str, events: Iterable[Event]) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Sheepclub//Sheepclub//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})
    for event in events:
        calendar.add_component(event)
    return calendar.to_ical()
