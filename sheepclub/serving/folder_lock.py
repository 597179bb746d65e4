"""Keeps a data folder to one site. The operating system frees the lock when its process ends."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

from games.rules.errors import Refused


@contextmanager
def lock_data_folder(refusal: str) -> Iterator[None]:
    # The soft kind is a file that only has to exist, so it could outlast a killed site.
    lock = FileLock(settings.DATA_FOLDER / "site.lock", blocking=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refused(refusal) from None
    except OSError as error:
        raise Refused(
            f"Cannot lock {lock.lock_file}: {error.strerror}. "
            "The data folder must be writable, and on this computer's own disk."
        ) from error
    try:
        yield
    finally:
        lock.release()
