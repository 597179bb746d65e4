"""Saves a changed match under its next version, and tells everyone who is watching."""

from datetime import datetime
from typing import Any

import orjson
from django.db import transaction

from games.live import rows
from games.live.publish import publish, refresh_members, refresh_pages
from games.play.messages import move_messages, state_messages
from games.play.models import Game, Match, Move, Terms
from games.play.signals import match_progressed
from games.rules.contract import Json


def match_topic(match_id: int) -> str:
    return f"match.{match_id}"


def announce_move(game: Game, state: Any, move: Move, now: datetime) -> None:
    match = game.match
    _note_change(match, now)
    rows.update(match, "version", "begun", *["bots_due_at"] * match.has_bots)
    _broadcast(match, move_messages(game, state, move, now))
    if match.pace != Terms.Pace.LIVE:
        # Slow games are followed from other pages, which say whose move it is.
        refresh_players(match)


def announce_state(match: Match, now: datetime) -> None:
    _note_change(match, now)
    rows.update(match)
    if match.online:
        _broadcast(match, state_messages(match, now))


def announce_progress(match: Match, now: datetime) -> None:
    """For the start or end of a leg or of the match, which other pages show too."""
    announce_state(match, now)
    refresh_players(match)
    if not match.has_bots:
        refresh_pages("matches")
    if match.official:
        transaction.on_commit(
            lambda: match_progressed.send_robust(Match, match_id=match.pk, now=now)
        )


def refresh_players(match: Match) -> None:
    refresh_members(*(each.member_id for each in match.read_players()))


def _note_change(match: Match, now: datetime) -> None:
    match.version += 1
    if match.has_bots:
        # About as long as a person needs to take in the last move.
        pause = min(match.rules.usual_clock.increment / 8, match.base_time / 100)
        match.bots_due_at = now + pause if match.is_playing else None


def _broadcast(match: Match, by_position: dict[int, Json]) -> None:
    # Encoded here once, however many spectators there are.
    frames = [orjson.dumps(by_position[position]).decode() for position in sorted(by_position)]
    event = {"type": "match.changed", "version": match.version, "frames": frames}
    publish([match_topic(match.pk)], event)
