"""Who owes an answer, in a match that has no agreed time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import F, Prefetch, Q, QuerySet

from games.play.models import Booking, Match, Participant, Proposal
from games.play.models.bookings import awaiting_answer
from games.play.models.matches import FIXTURES
from games.play.queries import shown_matches

# Where between the pairing and the deadline each reminder falls.
REMINDED_AFTER = (0.4, 0.8)
SHORTEST_CHASED = timedelta(hours=4)


@dataclass(frozen=True)
class Unarranged:
    booking: Booking
    players: Sequence[Participant]
    now: datetime

    @property
    def match(self) -> Match:
        return self.booking.match

    @cached_property
    def proposals(self) -> list[Proposal]:
        """Since it last came to need a time."""
        since = self.booking.asked_at or self.match.opened_at
        return [each for each in self.booking.proposals.all() if each.made_at >= since]

    @cached_property
    def on_offer(self) -> list[Proposal]:
        return [each for each in self.booking.proposals.all() if each.is_open(self.now)]

    @property
    def owing(self) -> list[Participant]:
        """Those who have to answer an offer or, if none is open, to make one."""
        present = [each for each in self.players if each.member.is_approved]
        asked = [each for each in present if self.awaiting(each)]
        return asked if self.on_offer else self.silent or present

    def awaiting(self, player: Participant) -> list[Proposal]:
        return awaiting_answer(self.on_offer, player.position, len(self.players))

    @property
    def since(self) -> datetime:
        asked_at = self.booking.asked_at or self.match.opened_at
        return min((each.made_at for each in self.on_offer), default=asked_at)

    @property
    def silent(self) -> list[Participant]:
        heard = {*self.booking.heard_from, *(at for e in self.proposals for at in e.accepted)}
        return [each for each in self.players if each.position not in heard]

    @property
    def lone_offerer(self) -> Participant | None:
        """The one who has made offers, if everyone else has never said a word."""
        heard = [each for each in self.players if each not in self.silent]
        return heard[0] if len(heard) == 1 and self._offered_at else None

    @property
    def can_be_awarded(self) -> bool:
        """Only if, after an offer, the silent side has been reminded or let the deadline pass."""
        booking = self.booking
        chances = (booking.chased_at, None if booking.is_unarranged else booking.agree_by)
        has_had_one = any(at <= chance for at in self._offered_at for chance in chances if chance)
        could_answer = has_had_one and all(each.member.login for each in self.silent)
        is_whole = self.match.official and not self.match.leg
        return bool(is_whole and could_answer and self.lone_offerer)

    @property
    def _offered_at(self) -> list[datetime]:
        """An offer to play now is too brief to count."""
        standing = (each for each in self.proposals if each.status != Proposal.Status.WITHDRAWN)
        return [each.made_at for each in standing if not each.is_now]


def unarranged(now: datetime, matches: QuerySet[Match] | None = None) -> list[Unarranged]:
    """The nearest deadline first. One that has fallen back stays while one side is silent."""
    waiting = Booking.objects.filter(leg=F("match__leg") + 1, agree_by__isnull=False).filter(
        Q(stage=Booking.Stage.ARRANGING) | Q(stage=Booking.Stage.FIXED, is_agreed=False)
    )
    playing = (shown_matches() if matches is None else matches).filter(
        status=Match.Status.PLAYING, is_booked=True, pk__in=waiting.values("match")
    )
    in_full = FIXTURES.joined_to(playing).prefetch_related(
        Prefetch("participants", Participant.objects.select_related("member")),
        "bookings__proposals",
    )
    found = [
        Unarranged(booking, list(match.participants.all()), now)
        for match in in_full
        for booking in match.bookings.all()
        if booking.leg == match.leg + 1 and not match.is_reported
    ]
    shown = (each for each in found if each.booking.is_unarranged or each.lone_offerer)
    return sorted(shown, key=lambda each: (each.booking.agree_by, each.booking.pk))


def next_reminder(booking: Booking, now: datetime) -> datetime | None:
    """Of those between its coming to need a time and its deadline."""
    since, deadline = booking.asked_at, booking.agree_by
    if since is None or deadline is None or deadline - since < SHORTEST_CHASED:
        return None
    steps = (since + (deadline - since) * share for share in REMINDED_AFTER)
    return next((each for each in steps if each > now), None)
