"""The Celery app and its schedule.

No task is given an `eta`: Redis can lose or repeat those. Every deadline is a row in the database,
and these sweeps act on the rows that are due.
"""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheepclub.settings")

# The fewest seconds between two runs. Beat sends a sweep only if `due_work` finds it something.
PERIODS = {
    "games.play.tasks.move_bots": 0.5,
    "games.play.tasks.sweep": 0.5,
    "tournaments.tasks.sweep": 1.1,
    "games.transfers.tasks.sweep": 1.1,
    "games.live.tasks.relay": 0.5,
    "games.ratings.tasks.sweep": 1.1,
    "sheepclub.health.pulse": 4,
    "games.notices.tasks.send_mail": 4,
    "games.notices.tasks.send_pushes": 1.1,
    "games.notices.tasks.broadcast": 1.1,
    "games.chat.tasks.tell_unread": 4,
    "games.study.tasks.review": 5,
    "games.play.tasks.clear_away": 3600,
    "games.notices.tasks.forget_old": 3600,
    "games.transfers.tasks.forget_old": 3600,
    "tournaments.tasks.discard_abandoned_imports": 3600,
    "games.players.tasks.clear_expired_sessions": 6 * 3600,
}
# Sweeps that queued up while no worker ran are dropped, since the next one does their work.
STALE_AFTER_SECONDS = 30

app = Celery("sheepclub")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    imports=["sheepclub.health"],
    beat_scheduler="sheepclub.scheduler:SweepScheduler",
    beat_schedule={
        task: {"task": task, "schedule": seconds, "options": {"expires": STALE_AFTER_SECONDS}}
        for task, seconds in PERIODS.items()
    },
)
if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
    # Celery otherwise opens SQLite afresh for every task. PostgreSQL has its pool.
    app.conf.update(CELERY_DB_REUSE_MAX=10**9)
app.autodiscover_tasks()
