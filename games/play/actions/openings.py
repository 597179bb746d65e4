"""Opening a match, and starting each of its legs."""

from collections.abc import Sequence
from datetime import datetime
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions import bookings
from games.play.actions.announce import announce_progress, announce_state
from games.play.actions.endings import lock_and_end_played_out
from games.play.actions.hall_starts import deal_real_boards
from games.play.actions.locks import own_among, require_signed_in, require_unpaused
from games.play.actions.notify import call_to_move, tell_players
from games.play.actions.turns import keep_state
from games.play.models import Game, Match, Participant, Seat, Terms
from games.play.models.games import MILLISECOND
from games.players.models import Member
from games.ratings.queries import strengths
from games.rules.errors import Refused


@transaction.atomic
def open_match(
    terms: Terms, members: Sequence[Member], now: datetime, official: bool = False
) -> Match:
    """Start a match on the site, with `members` in the seat order of leg one."""
    [match] = create_matches(terms, [members], now, official=official)
    start_leg(match, now)
    return match


def create_matches(
    terms: Terms, tables: Sequence[Sequence[Member]], now: datetime, **fields: Any
) -> list[Match]:
    """Store any number of matches in a few queries. With `next_leg_at`, the sweep starts them."""
    variant = terms.rules.variant(terms.variant)
    for members in tables:
        require_seat_count(terms, len(members))
    shared = terms.terms() | {"legs": terms.rules.legs, "opened_at": now} | fields
    matches = [Match(**shared) for _table in tables]
    for match, members in zip(matches, tables, strict=True):
        match.players = len(members)
        match.has_bots = any(member.bot for member in members)
        match.rated &= variant.rated and not any(each.bot or each.is_program for each in members)
    if terms.draws_its_start:
        deal_real_boards(matches, tables, now)
    Match.objects.bulk_create(matches)
    everyone = {member.pk for members in tables for member in members}
    standing = strengths(terms.game, terms.variant, everyone)
    Participant.objects.bulk_create(
        Participant(
            match=match,
            member=member,
            position=position,
            rating=round(standing[member.pk].rating)
            if variant.rated and not match.has_bots
            else None,
            arrived=bool(member.bot),
        )
        for match, members in zip(matches, tables, strict=True)
        for position, member in enumerate(members, start=1)
    )
    return matches


def require_seat_count(terms: Terms, players: int) -> None:
    counts = terms.rules.variant(terms.variant).seat_counts
    if players not in counts:
        raise Refused(
            _("%(game)s seats %(counts)s players, not %(players)d.")
            % {"game": terms.game_title, "counts": "/".join(map(str, counts)), "players": players}
        )


@transaction.atomic
def declare_ready(match_id: int, member_id: int | None, leg: int, now: datetime) -> None:
    """Ask for `leg` to start early, which it does once every player has asked."""
    require_signed_in(member_id)
    match = lock_and_end_played_out(match_id)
    players = match.read_players()
    take_readiness(match, own_among(players, member_id), leg, now, players)


def take_readiness(
    match: Match,
    own: Participant,
    leg: int,
    now: datetime,
    players: Sequence[Participant],
    games: Sequence[Game] | None = None,
) -> None:
    """The caller holds the lock. A refusal has changed nothing."""
    if leg <= match.leg:
        return
    if match.next_leg_at is None or leg != match.leg + 1:
        raise Refused(_("Leg %(leg)d is not waiting to start.") % {"leg": leg}, "stale")
    require_unpaused(match)
    if any(not (each is own or each.ready or each.member.bot) for each in players):
        own.ready = True
        own.save(update_fields=["ready"])
        announce_state(match, now, players, games)
    else:
        start_leg(match, now, players, games)


@transaction.atomic
def start_leg_if_due(match_id: int, now: datetime) -> None:
    match = lock_and_end_played_out(match_id)
    if match.next_leg_at and match.next_leg_at <= now and not match.paused_at:
        start_leg(match, now)
        if match.leg > 1:
            tell_players(match, "next-leg", match.get_absolute_url(), now)


def start_leg(
    match: Match,
    now: datetime,
    players: Sequence[Participant] | None = None,
    games: Sequence[Game] | None = None,
) -> None:
    """The caller holds the lock."""
    rules = match.rules
    match.leg += 1
    match.next_leg_at = None
    bookings.close(match, match.leg, now)
    if earlier := games or (match.read_games() if match.leg > 1 else []):
        setup = earlier[0].setup
    else:
        setup = rules.deal(match.variant, match.players, tuple(match.options), SystemRandom())
    game = Game(
        match=match,
        leg=match.leg,
        rules_version=rules.version,
        deal=setup.deal,
        started_at=now,
        moves_made=[0] * match.players,
        remaining_ms=[match.base_time // MILLISECOND] * match.players,
        clock_since=now,
    )
    keep_state(game, rules.start(setup), now)
    game.save()
    players = players or match.read_players()
    Seat.objects.bulk_create(
        Seat(game=game, number=match.seat_of(each.position, game.leg), participant=each)
        for each in players
    )
    for each in players:
        if each.ready:
            each.ready = False
            each.save(update_fields=["ready"])
    announce_progress(match, now, players, [*earlier, game])
    call_to_move(game, now)
