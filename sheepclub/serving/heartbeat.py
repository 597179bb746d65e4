"""The thread that records that the site is up."""

import logging
from threading import Event

from django.db import DatabaseError, InterfaceError, connection

from games.live import uptime

logger = logging.getLogger(__name__)


def keep_beating(stopping: Event, has_beaten: Event) -> None:
    while not stopping.is_set():
        try:
            uptime.beat()
            has_beaten.set()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The database cannot be reached: %s", " ".join(str(error).split()))
            connection.close()
        except Exception:
            logger.exception("The heartbeat failed")
        stopping.wait(uptime.BEAT.total_seconds())
