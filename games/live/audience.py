"""Whether what is being made is for an outsider: anyone but a signed-in, approved member."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Value = TypeVar("Value")

# For an outsider, what has been looked up on their behalf. Otherwise None.
_outsider: ContextVar[dict[Any, Any] | None] = ContextVar("outsider", default=None)


def is_outsider(user: Any) -> bool:
    return not getattr(user, "is_full_member", False)


def is_outside() -> bool:
    return _outsider.get() is not None


def activate(outside: bool) -> None:
    _outsider.set({} if outside else None)


@contextmanager
def override(outside: bool) -> Iterator[None]:
    token = _outsider.set({} if outside else None)
    try:
        yield
    finally:
        _outsider.reset(token)


def once(look_up: Callable[[], Value]) -> Value:
    """So that a page of a hundred juniors reads the club's settings one time."""
    if (known := _outsider.get()) is None:
        return look_up()
    if look_up not in known:
        known[look_up] = look_up()
    return known[look_up]
