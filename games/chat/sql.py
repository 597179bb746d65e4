"""The statements that every message costs. Building each would take the ORM longer than a move."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection

READERS = """
    SELECT member.id, part.role, member.is_organiser, member.is_silenced,
        (member.birth_year IS NOT NULL OR member.guardian_email <> '')
            AND (SELECT juniors_use_phrases FROM players_club)
    FROM (
        SELECT member_id AS id, 'player' AS role, position AS place
        FROM play_participant WHERE match_id = %(match)s
        UNION ALL
        SELECT team.captain_id, 'captain', 10 FROM tournaments_table AS board
        JOIN tournaments_round AS round_ ON round_.id = board.round_id
        JOIN play_participant AS seat ON seat.match_id = board.match_id
        JOIN tournaments_entry AS entry
            ON entry.tournament_id = round_.tournament_id AND entry.member_id = seat.member_id
        JOIN tournaments_team AS team ON team.id = entry.squad_id
        WHERE board.match_id = %(match)s
        UNION ALL
        SELECT id, 'organiser', 20 FROM players_member WHERE is_organiser
    ) AS part JOIN players_member AS member ON member.id = part.id
    WHERE member.status = 'active' AND EXISTS (
        SELECT 1 FROM play_match
        WHERE id = %(match)s AND players > 1 AND (official OR NOT has_bots OR players > 2)
    )
    ORDER BY part.place, member.id
"""
INSERT = """
    INSERT INTO chat_message (match_id, author_id, text, phrase, key, sent_at, tell_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id
"""
MARK_READ = """
    INSERT INTO chat_readmark (match_id, member_id, read_up_to, is_muted, is_told)
    SELECT match_id, %(member)s, MAX(id), FALSE, FALSE FROM chat_message
    WHERE match_id = %(match)s AND id <= %(up_to)s GROUP BY match_id
    ON CONFLICT (match_id, member_id) DO UPDATE SET read_up_to = excluded.read_up_to
    WHERE chat_readmark.read_up_to < excluded.read_up_to
    RETURNING is_told
"""


class Reader(NamedTuple):
    id: int
    # Player, captain or organiser: the first that applies.
    role: str
    is_organiser: bool
    is_silenced: bool
    # They may be a junior, in a club that holds juniors' threads to the set phrases.
    may_need_phrases: bool


def readers(match_id: int) -> dict[int, Reader]:
    """By member id. Nobody, for a solo game or one against the computer."""
    found: dict[int, Reader] = {}
    with connection.cursor() as cursor:
        cursor.execute(READERS, {"match": match_id})
        for row in cursor.fetchall():
            found.setdefault(row[0], Reader._make(row))
    return found


def insert(
    match_id: int, author_id: int, said: tuple[str, str], key: str, times: tuple[datetime, datetime]
) -> int | None:
    """Its id, or None if it is there already."""
    with connection.cursor() as cursor:
        moments = map(connection.ops.adapt_datetimefield_value, times)
        cursor.execute(INSERT, [match_id, author_id, *said, key, *moments])
        return next((pk for (pk,) in cursor.fetchall()), None)


def mark_read(match_id: int, member_id: int, up_to: int) -> bool | None:
    """Whether they had a notice of it, or None if they had read that far already."""
    with connection.cursor() as cursor:
        cursor.execute(MARK_READ, {"match": match_id, "member": member_id, "up_to": up_to})
        return next((bool(is_told) for (is_told,) in cursor.fetchall()), None)
