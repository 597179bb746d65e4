"""Runs Celery's worker and beat beside the web server."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from celery.beat import Service
from django.conf import settings

from sheepclub.celery import app

logger = logging.getLogger(__name__)

# Enough that slow mail, push, a long pairing and an import together never hold up the clocks.
WORKER_THREADS = 7
CELERY = [sys.executable, "-m", "celery", "--app", "sheepclub.celery", "--quiet"]
WORKER = [*CELERY, "worker", "--pool", "threads", "--concurrency", str(WORKER_THREADS)]
BEAT = [*CELERY, "beat"]
RESTART_AFTER_SECONDS = 2


@contextmanager
def in_this_process() -> Iterator[None]:
    """Without Redis the broker is this process's memory, so both run here as threads."""
    app.loader.import_default_modules()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        # Unlimited. On this broker a full prefetch window is only reopened every two seconds.
        prefetch_multiplier=0,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    beat = Service(app, max_interval=1, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=worker.start, name="celery-worker", daemon=True).start()
    threading.Thread(target=beat.start, name="celery-beat", daemon=True).start()
    try:
        yield
    finally:
        beat.stop(wait=True)
        worker.consumer.call_soon(worker.consumer.task_consumer.cancel)


@contextmanager
def as_child_processes() -> Iterator[None]:
    stopping = threading.Event()
    keepers = [
        threading.Thread(target=_keep_running, args=(command, stopping))
        for command in (WORKER, BEAT)
    ]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep_running(command: list[str], stopping: threading.Event) -> None:
    # Absolute, since the child starts in the folder from which `sheepclub` can be imported.
    paths = {"SHEEPCLUB_DATA": str(settings.DATA_FOLDER), "SHEEPCLUB_URL": settings.SITE_URL}
    environment = os.environ | paths
    while not stopping.is_set():
        process = subprocess.Popen(command, cwd=settings.PACKAGE.parent, env=environment)
        while process.poll() is None and not stopping.wait(0.5):
            pass
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        process.kill()
        if not stopping.wait(RESTART_AFTER_SECONDS):
            logger.error("Celery's %s stopped; starting it again", command[len(CELERY)])
