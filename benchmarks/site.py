"""A scratch club in this process, for benchmarks that call the actions directly."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection

from games.live.hub import hub


@contextmanager
def scratch_site() -> Iterator[None]:
    with TemporaryDirectory(prefix="sheepclub-bench-") as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(SHEEPCLUB_DATA=folder, DJANGO_SETTINGS_MODULE="sheepclub.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        # As the serving process, so that events do not go into the database.
        hub.is_serving = True
        yield
        connection.close()
