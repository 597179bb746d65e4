"""Renders regions: a shared one once for each revision, and personal ones for many at a time."""

import gzip
import hashlib
import time
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, TypeVar

import orjson
from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.live import audience, revisions
from games.live.regions import Context, Wanted

Value = TypeVar("Value")

# Whoever shows a region puts their own token in place of this.
CSRF_PLACEHOLDER = "placeholder"
# Some of what a shared region says changes with the time alone.
SHARED_FOR_SECONDS = 60
MOST_SHARED_KEPT = 100


@dataclass(frozen=True)
class Rendered:
    template: str
    html: str

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2s(self.html.encode(), digest_size=8).hexdigest()

    @property
    def message(self) -> bytes:
        facts = {"name": self.template, "digest": self.digest, "html": self.html}
        return orjson.dumps({"type": "region", **facts})

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.message, 5)


@dataclass
class Kept:
    lock: Lock = field(default_factory=Lock)
    revision: str = ""
    rendered: Rendered | None = None


@lru_cache(MOST_SHARED_KEPT)
def _kept(wanted: Wanted) -> Kept:
    return Kept()


def _key(work: Callable[..., Any], arguments: Hashable) -> Hashable:
    return work, arguments, translation.get_language(), audience.is_outside()


class Rendering:
    """One look at the site, for one page or for one round of pushes."""

    def __init__(self) -> None:
        self.now = timezone.now()
        # All those for whom the personal region in hand is about to be rendered.
        self.audience: Sequence[Any] = ()
        self._revisions: dict[str, str] | None = {}
        self._once: dict[Hashable, Any] = {}
        self._by_member: dict[Hashable, dict[int, Any]] = {}
        self._by_context: dict[Hashable, tuple[Context, Rendered]] = {}

    def read_revisions(self, topics: Iterable[str]) -> None:
        """Before anything that depends on them is read, or a change could fall between the two."""
        if self._revisions is not None and (new := set(topics) - self._revisions.keys()):
            found = revisions.read(new)
            self._revisions = None if found is None else self._revisions | found

    def revision_of(self, wanted: Wanted) -> str | None:
        self.read_revisions(topics := wanted.topics)
        if self._revisions is None:
            return None
        minute = "" if wanted.region.is_personal else f"{time.time() // SHARED_FOR_SECONDS:.0f}"
        return ".".join([*(self._revisions[topic] for topic in topics), minute])

    def render(self, wanted: Wanted, viewer: Any) -> Rendered:
        revision = self.revision_of(wanted)
        if wanted.region.is_personal:
            return self._render(wanted, viewer)
        if revision is None:
            return self._render(wanted)
        kept = _kept(wanted)
        # Whoever arrives meanwhile waits for this one.
        with kept.lock:
            if kept.rendered is None or kept.revision != revision:
                kept.rendered, kept.revision = self._render(wanted), revision
            return kept.rendered

    def once(self, work: Callable[..., Value], *arguments: Hashable) -> Value:
        """For what several regions or viewers need. A context that they share is rendered once."""
        key = _key(work, arguments)
        if key not in self._once:
            self._once[key] = work(*arguments)
        return self._once[key]

    def for_all(
        self, work: Callable[..., Mapping[int, Value]], viewer: Any, *arguments: Hashable
    ) -> Value:
        """The viewer's part of `work(members, *arguments)`, which is done for the audience."""
        known = self._by_member.setdefault(_key(work, arguments), {})
        if viewer.pk not in known:
            members = [
                each for each in {viewer, *self.audience} if each.pk and each.pk not in known
            ]
            known.update(work(members, *arguments))
        return known[viewer.pk]

    def _render(self, wanted: Wanted, *viewer: Any) -> Rendered:
        with (
            translation.override(wanted.language),
            timezone.override(wanted.zone),
            audience.override(wanted.is_for_outsiders),
        ):
            context = wanted.region.load(self, *viewer, *wanted.arguments)
            key = (id(context), wanted._replace(member_id=None))
            if key not in self._by_context:
                html = render_to_string(wanted.template, context | {"csrf_token": CSRF_PLACEHOLDER})
                # With the context, so that its id is not used again.
                self._by_context[key] = context, Rendered(wanted.template, html)
        return self._by_context[key][1]
