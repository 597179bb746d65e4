"""Reads players' diaries, from which the best times for a table are found."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from games.play.models import Availability, Booking, Match, Participant, Proposal
from games.players.models import Member, club_settings
from games.rules.availability import MATCH_LENGTH, USUAL_HOURS, Diary, Span, Suggestion

# The other player needs time to see an offer.
NOTICE = timedelta(hours=6)
LOOKS_AHEAD = timedelta(days=7)


class Clashes(NamedTuple):
    """Proposals, by id."""

    by_position: dict[int, set[int]]
    # Someone who offered or accepted it has taken that time for another match since.
    overtaken: set[int]


def diaries_of(members: Collection[Member], apart_from: Collection[int]) -> dict[int, Diary]:
    """By member id, in three queries. `apart_from` are the matches that are being arranged."""
    ids, club = [each.pk for each in members], club_settings()
    rows = Availability.objects.filter(member__in=ids).values_list("member", "hours", "days_away")
    painted = {pk: (hours, away) for pk, hours, away in rows}
    seats = Participant.objects.filter(
        member__in=ids,
        match__status=Match.Status.PLAYING,
        match__bookings__stage__in=Booking.PENDING,
    )
    taken, spared = defaultdict(list), set(apart_from)
    for pk, match_id, at in seats.values_list("member", "match", "match__bookings__at"):
        if at and match_id not in spared:
            taken[pk].append(at)
    return {
        each.pk: Diary(
            each.zone_in(club),
            frozenset(hours) or USUAL_HOURS,
            frozenset(map(date.fromisoformat, away)),
            tuple(taken[each.pk]),
            is_guessed=not hours,
        )
        for each in members
        for hours, away in [painted.get(each.pk, ((), ()))]
    }


def suggestions(booking: Booking, players: Sequence[Member], now: datetime) -> list[Suggestion]:
    """The three best times, or the nearest misses. `players` are in order of position."""
    last = booking.latest or booking.at or now + LOOKS_AHEAD
    diaries = diaries_of(players, [booking.match_id])
    span = Span(now + min(NOTICE, max(last - now, timedelta(minutes=4)) / 4), last)
    first, *others = (diaries[each.pk] for each in players)
    refused = (e.at for e in booking.proposals.all() if e.status == Proposal.Status.DECLINED)
    return span.suggest([replace(first, taken=(*first.taken, *refused)), *others])


def other_matches(proposals: Sequence[Proposal], players: Sequence[Participant]) -> Clashes:
    """How these proposals, all of one match, stand with the times fixed for its players' others."""
    found = Clashes(defaultdict(set), set())
    positions = {each.member_id: each.position for each in players}
    fixed = Booking.objects.filter(
        stage__in=(Booking.Stage.FIXED, Booking.Stage.OPEN),
        match__status=Match.Status.PLAYING,
        match__participants__member__in=list(positions),
    ).exclude(match=players[0].match_id)
    rows = fixed.values_list("match__participants__member", "at", "changed_at")
    for member_id, at, fixed_at in rows if proposals else ():
        for each in proposals:
            if at and not each.is_now and abs(each.at - at) < MATCH_LENGTH:
                found.by_position[positions[member_id]].add(each.pk)
                if positions[member_id] in each.accepted and fixed_at >= each.made_at:
                    found.overtaken.add(each.pk)
    return found
