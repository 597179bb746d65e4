"""The parts of pages that are kept live by pushing them, each named after its template.

A region is rendered without the request. A shared one is not told who is looking either, so it can
hold nothing personal, and one rendering serves everyone until one of its topics changes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from django.core import signing

from games.live.publish import member_topic, page_topic
from games.rules.errors import Malformed

Context = dict[str, Any]
Loader = TypeVar("Loader", bound=Callable[..., Context])


@dataclass(frozen=True)
class Region:
    load: Callable[..., Context]
    # In a topic, {0} stands for the region's first argument.
    topics: Sequence[str]
    is_personal: bool
    # It shows nothing of the club, so a members-only site shows it to someone not yet let in.
    is_own_business: bool = False


REGIONS: dict[str, Region] = {}


def shared(template: str, *topics: str) -> Callable[[Loader], Loader]:
    """For `load(rendering, *arguments)`. Any of them may show names, so all follow the members."""
    return _register(template, (*topics, "members"), is_personal=False)


def personal(
    template: str, *topics: str, is_own_business: bool = False
) -> Callable[[Loader], Loader]:
    """For `load(rendering, viewer, *arguments)`. It also follows the viewer, and any renaming."""
    kind = {"is_personal": True, "is_own_business": is_own_business}
    return _register(template, (*topics, "names"), **kind)


def _register(template: str, topics: Sequence[str], **kind: bool) -> Callable[[Loader], Loader]:
    def register(load: Loader) -> Loader:
        REGIONS[template] = Region(load, topics, **kind)
        return load

    return register


class Wanted(NamedTuple):
    """A region as one page shows it: all that its HTML depends on, besides its topics."""

    template: str
    arguments: tuple[str | int | None, ...]
    language: str
    zone: str
    # Of a personal region, unless a visitor is looking.
    member_id: int | None
    is_for_outsiders: bool = False

    @property
    def region(self) -> Region:
        return REGIONS[self.template]

    @property
    def topics(self) -> list[str]:
        own = [member_topic(self.member_id)] if self.member_id else []
        return own + [page_topic(each.format(*self.arguments)) for each in self.region.topics]

    def sign(self) -> str:
        """So that a socket can ask only for what a page has shown."""
        return signing.Signer(salt=__name__).sign_object(self)

    @classmethod
    def unsign(cls, signed: str) -> "Wanted":
        try:
            template, arguments, *rest = signing.Signer(salt=__name__).unsign_object(signed)
            wanted = cls(template, tuple(arguments), *rest)
        except (signing.BadSignature, UnicodeError):
            wanted = None
        if wanted is None or wanted.template not in REGIONS:
            raise Malformed("No page has that region.")
        return wanted
