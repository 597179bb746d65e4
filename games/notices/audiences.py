"""The parts of the club that an announcement can go to. The apps above this one declare them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.functional import Promise

from games.players.models import Member


class Audience(NamedTuple):
    heading: Promise
    # Each group's argument for `members`, and its name.
    choices: Callable[[], Iterable[tuple[object, object]]]
    members: Callable[[str], QuerySet[Member]]


AUDIENCES: dict[str, Audience] = {}


def audience_choices() -> list[tuple[Promise, list[tuple[str, str]]]]:
    """By heading. A key is a kind and its argument, such as `event:12`."""
    groups = (
        (each.heading, [(f"{kind}:{key}", str(name)) for key, name in each.choices()])
        for kind, each in AUDIENCES.items()
    )
    return [group for group in groups if group[1]]


def members_of(key: str) -> QuerySet[Member]:
    kind, _colon, argument = key.partition(":")
    if not key:
        return Member.objects.full()
    return AUDIENCES[kind].members(argument).filter(status=Member.Status.ACTIVE)
