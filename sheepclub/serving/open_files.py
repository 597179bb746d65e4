"""Every connection is an open file, and macOS starts a program with room for only 256."""

import sys
from contextlib import suppress

# macOS reports no hard limit, yet refuses more than its kernel allows: on older versions, 10,240.
LIMITS_TO_TRY = (65_536, 24_576, 10_240, 4_096)
ENOUGH_FOR_A_HALL = 4_096


def raise_limit() -> int | None:
    """Returns the limit on open files as it now stands, if there is one."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for limit in LIMITS_TO_TRY:
        wanted = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
        if wanted <= soft:
            break
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return soft
