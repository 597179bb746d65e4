"""Saves a changed match under its next version, and tells everyone who is watching."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import transaction
from django.db.models import F

from games.live import audience
from games.live.hub import Event, hub
from games.live.publish import publish, refresh_members, refresh_pages
from games.play.messages import describe_state, move_messages
from games.play.models import Game, Match, Move, Participant, Terms
from games.play.signals import match_progressed
from games.play.store import game_cache
from games.rules.contract import Json


def match_topic(match_id: int) -> str:
    return f"match.{match_id}"


def changed_event(version: int, by_position: dict[int, Json]) -> Event:
    # Encoded here once, however many spectators there are.
    frames = [orjson.dumps(by_position[position]).decode() for position in sorted(by_position)]
    return {"type": "match.changed", "version": version, "frames": frames}


def announce_move(game: Game, state: Any, move: Move, now: datetime) -> None:
    match = game.match
    _note_change(match, now)
    match.save(update_fields=["version", "begun", "bots_due_at"])
    _broadcast(match, move_messages(game, state, move, now), [game])
    if match.pace != Terms.Pace.LIVE:
        # Slow games are followed from other pages, which say whose move it is.
        refresh_players(match)


def announce_state(
    match: Match,
    now: datetime,
    players: Sequence[Participant] | None = None,
    games: Sequence[Game] | None = None,
) -> None:
    """A caller that has the match's players or games, as they now stand, saves reading them."""
    _note_change(match, now)
    match.save()
    if match.online:
        games = match.read_games() if games is None else games
        players, public = players or match.read_players(), None
        with audience.override(False):
            messages = describe_state(match, players, games, now)
        if any(each.member.may_be_junior for each in players):
            with audience.override(True):
                public = describe_state(match, players, games, now)
        _broadcast(match, messages, games, public)


def announce_progress(
    match: Match,
    now: datetime,
    players: Sequence[Participant] | None = None,
    games: Sequence[Game] | None = None,
) -> None:
    """For the start or end of a leg or of the match, which other pages show too."""
    players = players or match.read_players()
    announce_state(match, now, players, games)
    refresh_members(*(each.member_id for each in players))
    refresh_pages(match.page_topic)
    if not match.has_bots:
        refresh_pages("matches")
    if match.official:
        transaction.on_commit(
            lambda: match_progressed.send_robust(Match, match_id=match.pk, now=now)
        )


def announce_in_bulk(matches: Sequence[Match]) -> None:
    """For matches that an UPDATE has changed, and that were locked and read before it.

    Their sockets read the new state for themselves, so that none is worked out under the lock.
    """
    ids = [each.pk for each in matches]
    Match.objects.filter(pk__in=ids).update(version=F("version") + 1)
    topics = defaultdict(list)
    for match in matches:
        topics[match.version + 1].append(match_topic(match.pk))
    for version, alike in topics.items():
        publish(alike, {"type": "match.checked", "version": version})
    refresh_members(*Participant.objects.filter(match__in=ids).values_list("member_id", flat=True))
    refresh_pages("matches", *(each.page_topic for each in matches))


def refresh_players(match: Match) -> None:
    """Their pages, and the match's own."""
    refresh_members(*match.participants.values_list("member_id", flat=True))
    refresh_pages(match.page_topic)


def _note_change(match: Match, now: datetime) -> None:
    match.version += 1
    if (pause := match.bot_pause) is not None:
        match.bots_due_at = now + pause if match.is_playing else None


def _broadcast(
    match: Match,
    by_position: dict[int, Json],
    games: Sequence[Game],
    public: dict[int, Json] | None = None,
) -> None:
    if hub.is_serving and games and (live := game_cache.cacheable(games[-1])):
        transaction.on_commit(lambda: game_cache.keep(live))
    event = changed_event(match.version, by_position)
    if public:
        event["public_frames"] = changed_event(match.version, public)["frames"]
    publish([match_topic(match.pk)], event)
