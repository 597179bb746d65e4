"""The thread that records that the site is up."""

import logging
from threading import Event

from django.db import DatabaseError, InterfaceError, connection

from games.live import uptime
from games.live.disk import is_disk_full
from sheepclub import health

logger = logging.getLogger(__name__)


def keep_beating(stopping: Event, has_beaten: Event) -> None:
    last_trouble = ""
    while not stopping.is_set():
        trouble = ""
        try:
            if connection.connection is None:
                _connect_without_syncing()
            uptime.beat()
            has_beaten.set()
        except (DatabaseError, InterfaceError) as error:
            if is_disk_full(error):
                trouble = "The disk is full. Play waits until space is freed."
                health.note_disk_full()
            else:
                trouble = f"The database cannot be reached: {' '.join(str(error).split())}"
                connection.close()
        except Exception:
            logger.exception("The heartbeat failed")
        if trouble and trouble != last_trouble:
            logger.warning(trouble)
        last_trouble = trouble
        stopping.wait(uptime.BEAT.total_seconds())


def _connect_without_syncing() -> None:
    """A laptop should not wake its disk twice a second.

    The next synced commit takes these along. Beats that a power cut loses only lengthen the outage.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=NORMAL")
