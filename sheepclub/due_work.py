"""One cheap look at the database, which tells beat the sweeps that have work.

It is plain SQL because it runs about twice a second for ever, and building these queries would
take the ORM many times as long as running them. tests/live/test_scheduler.py holds them to the
sweeps' own.
"""

from datetime import datetime

from django.db import connection

from games.transfers.actions.jobs import READING_TIME
from tournaments.actions.rounds import TIME_TO_TELL

_MATCH = "JOIN play_match ON play_match.id = match_id"
# For each sweep, the rows that it acts on.
WORK = {
    "games.play.tasks.move_bots": ["play_match WHERE bots_due_at <= %(now)s"],
    "games.play.tasks.sweep": [
        f"play_game {_MATCH} WHERE deadline <= %(now)s AND paused_at IS NULL",
        "play_match WHERE next_leg_at <= %(now)s AND paused_at IS NULL",
        f"play_booking {_MATCH} WHERE due_at <= %(now)s AND paused_at IS NULL",
        f"play_booking {_MATCH} WHERE chase_at <= %(now)s AND paused_at IS NULL",
        "play_challenge WHERE expires_at <= %(now)s",
    ],
    "tournaments.tasks.sweep": [
        f"tournaments_table {_MATCH} WHERE is_settled = FALSE AND status <> 'playing'",
        "tournaments_table JOIN tournaments_round ON tournaments_round.id = round_id "
        "WHERE NOT is_told AND started_at <= %(told_by)s",
        "tournaments_tournament WHERE next_round_at <= %(now)s AND status <> 'importing'",
        "tournaments_tournament WHERE check_ins_lapse_at <= %(now)s AND status <> 'importing'",
        "tournaments_repeat WHERE due_at <= %(now)s",
        "tournaments_roundtime WHERE remind_at <= %(now)s",
    ],
    "games.transfers.tasks.sweep": [
        "transfers_import WHERE status = 'waiting' "
        "OR (status = 'reading' AND touched_at < %(read_by)s AND filename <> '')",
        "transfers_import WHERE status IN ('applying', 'undoing')",
    ],
    "games.live.tasks.relay": ["live_announcement"],
    "games.ratings.tasks.sweep": ["ratings_ladder WHERE stale_at IS NOT NULL"],
    "games.notices.tasks.send_mail": ["notices_notice WHERE mail_due_at <= %(now)s"],
    "games.notices.tasks.send_pushes": ["notices_push WHERE due_at <= %(now)s"],
    "games.notices.tasks.broadcast": [
        "notices_newsitem WHERE send_at <= %(now)s",
        "notices_broadcast WHERE due_at <= %(now)s",
    ],
    "games.chat.tasks.tell_unread": ["chat_message WHERE tell_at <= %(now)s"],
    "games.study.tasks.review": ["play_match WHERE awaits_review = TRUE"],
}
_LOOK = "SELECT " + ", ".join(
    " OR ".join(f"EXISTS (SELECT 1 FROM {rows})" for rows in kinds) for kinds in WORK.values()
)


def sweeps_with_work(now: datetime) -> set[str]:
    moments = {"now": now, "told_by": now - TIME_TO_TELL, "read_by": now - READING_TIME}
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(_LOOK, {name: adapt(moment) for name, moment in moments.items()})
        return {task for task, has_work in zip(WORK, cursor.fetchone(), strict=True) if has_work}
