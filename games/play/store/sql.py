"""Stores any number of judged moves in one commit, with three statements.

Building a query takes the ORM several times as long as judging and storing a move.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.play.models.games import MILLISECOND
from games.play.store.live_game import Judged, LiveGame

RAISE_VERSIONS = """
    UPDATE play_match SET version = new.column2, begun = new.column3, bots_due_at = new.column4
    FROM (VALUES {rows}) AS new WHERE id = new.column1 AND version = new.column2 - 1 {unlocked}
    RETURNING id
"""
# On PostgreSQL, so that one locked match keeps no other game waiting.
UNLOCKED = "AND id IN (SELECT id FROM play_match WHERE id = ANY(%s) FOR NO KEY UPDATE SKIP LOCKED)"
UPDATE_GAMES = """
    UPDATE play_game SET
        snapshot = new.column2, move_count = new.column3, moves_made = new.column4,
        turn = new.column5, seats_out = new.column6, remaining_ms = new.column7,
        clock_seat = new.column8, clock_since = new.column9, deadline = new.column10
    FROM (VALUES {rows}) AS new WHERE id = new.column1
"""
INSERT_MOVES = """
    INSERT INTO play_move (game_id, number, seat, move, exit, text, played_at) VALUES {rows}
"""
# PostgreSQL has to be told the types in a list of values.
COLUMN_TYPES = {
    RAISE_VERSIONS: "bigint int bool timestamptz",
    UPDATE_GAMES: "bigint jsonb int jsonb int jsonb jsonb int timestamptz timestamptz",
    INSERT_MOVES: "bigint int int jsonb text text timestamptz",
}


def store(
    take_waiting: Callable[[], Sequence[Judged]], clock: Callable[[], datetime]
) -> list[Judged]:
    """Return the moves that were stored, with the next seat's time running from the commit.

    A move is left out if its match has changed since it was judged, or is locked. They are taken
    only once SQLite's write lock is held, so that all that arrived during the wait go together.
    """
    database = connections[DEFAULT_DB_ALIAS]
    is_postgres, moment = database.vendor == "postgresql", database.ops.adapt_datetimefield_value

    def run(statement: str, rows: Sequence[Sequence[Any]], unlocked: Sequence[int] = ()) -> None:
        slots = [f"%s::{each}" if is_postgres else "%s" for each in COLUMN_TYPES[statement].split()]
        values = ", ".join([f"({', '.join(slots)})"] * len(rows))
        cursor.execute(
            statement.format(rows=values, unlocked=UNLOCKED if unlocked else ""),
            [value for row in rows for value in row] + ([unlocked] if unlocked else []),
        )

    with transaction.atomic(), database.cursor() as cursor:
        waiting, now = take_waiting(), clock()
        if not waiting:
            return []
        versions = [
            (game.match_id, game.version, game.begun, moment(_bots_due(game, now)))
            for game, *_move in waiting
        ]
        run(RAISE_VERSIONS, versions, [row[0] for row in versions] if is_postgres else ())
        current = {match_id for (match_id,) in cursor.fetchall()}
        stored = [
            each._replace(game=each.game.handed_on(now))
            for each in waiting
            if each.game.match_id in current
        ]
        if stored:
            run(UPDATE_GAMES, [_game_row(each, moment) for each in stored])
            run(INSERT_MOVES, [_move_row(each, moment) for each in stored])
    return stored


def _game_row(judged: Judged, moment: Callable[[datetime | None], Any]) -> tuple[Any, ...]:
    game = judged.game
    assert game.clock, "only live games are cached"
    return (
        game.game_id,
        _json(game.rules.dump(game.state)),
        game.move_count,
        _json(game.moves_made),
        game.turn,
        _json(game.seats_out),
        _json([left // MILLISECOND for left in game.clock.remaining]),
        game.clock.running,
        moment(game.clock.since),
        moment(game.deadline),
    )


def _move_row(judged: Judged, moment: Callable[[datetime | None], Any]) -> tuple[Any, ...]:
    game, action, text, arrived_at = judged
    move = _json(action.move)
    return game.game_id, game.move_count, action.seat, move, "", text, moment(arrived_at)


def _bots_due(game: LiveGame, now: datetime) -> datetime | None:
    return None if game.bot_pause is None else now + game.bot_pause


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
