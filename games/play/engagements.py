"""A member's unfinished matches, and what each needs of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.play.models import Booking, Game, Match, Participant
from games.play.models.bookings import awaiting_answer
from games.play.models.matches import FIXTURES
from games.play.queries import shown_matches
from games.players.models import Member

SOON = timedelta(minutes=10)


@dataclass(frozen=True)
class Engagement:
    """An unfinished match, from one player's side."""

    match: Match
    opponents: list[Member]
    # None between legs.
    game: Game | None
    my_turn: bool
    # If the next leg waits for one.
    booking: Booking | None = None
    is_at_hand: bool = False
    has_proposal: bool = False
    owes_answer: bool = False
    # The first leg for which they owe one.
    proposed_leg: int = 0
    position: int = 0

    @property
    def role(self) -> str:
        """How they start, for someone who has no board on screen to show it."""
        named = {"role": self.match.rules.role_title(self.position).lower(), "seat": self.position}
        text = (
            _("you are the %(role)s first") if self.match.legs > 1 else _("you have seat %(seat)d")
        )
        return text % named if self.position else ""

    def holds_player(self, now: datetime) -> bool:
        """Whether a live clock is running, or about to."""
        next_leg_at = self.match.next_leg_at
        is_on = self.game is not None or (next_leg_at is not None and next_leg_at < now + SOON)
        return self.match.can_hold_players and (is_on or self.is_at_hand)

    @property
    def needs_a_time(self) -> bool:
        is_unset = self.booking is not None and self.booking.stage == Booking.Stage.ARRANGING
        return is_unset and not self.has_proposal

    @property
    def needs_me(self) -> bool:
        return self.is_pressing or self.needs_a_time

    @property
    def is_pressing(self) -> bool:
        match = self.match
        if match.pace == Match.Pace.UNTIMED and (match.is_practice or match.players == 1):
            return False
        if match.provisional and not (match.online or self.booking):
            return False
        if self.booking or self.owes_answer:
            return self.is_at_hand or self.owes_answer
        return (
            self.my_turn
            or not self.match.online
            or (self.match.pace == Match.Pace.LIVE and self.game is not None)
        )


def engagements(member: Member, now: datetime) -> list[Engagement]:
    """The most pressing first."""
    return engagements_of([member], now)[member.pk]


def engagements_of(members: Sequence[Member], now: datetime) -> dict[int, list[Engagement]]:
    """By member id, in a fixed number of queries."""
    found: dict[int, list[Engagement]] = {member.pk: [] for member in members}
    playing = Match.objects.filter(status=Match.Status.PLAYING)
    seated = Participant.objects.filter(match__in=playing, member__in=list(found))
    if match_ids := set(seated.values_list("match_id", flat=True)):
        for match in _in_full(
            shown_matches().filter(status=Match.Status.PLAYING, pk__in=match_ids)
        ):
            for own in match.participants.all():
                if own.member_id in found and (engagement := _engagement(match, own, now)):
                    found[own.member_id].append(engagement)
    for each in found.values():
        each.sort(
            key=lambda each: (
                not each.holds_player(now),
                each.match.online or not each.is_pressing,
                not each.my_turn,
                (each.booking and each.booking.at) or now,
            )
        )
    return found


def _in_full(matches: QuerySet[Match]) -> QuerySet[Match]:
    pending = Booking.objects.filter(stage__in=Booking.PENDING).prefetch_related("proposals")
    running = Game.objects.filter(status=Game.Status.PLAYING).defer("deal", "snapshot")
    return (
        FIXTURES.joined_to(matches)
        .prefetch_related(
            Prefetch("participants", Participant.objects.select_related("member")),
            Prefetch("games", running, "running"),
            Prefetch("bookings", pending, "pending"),
        )
        .order_by("-pk")
    )


def _engagement(match: Any, own: Participant, now: datetime) -> Engagement | None:
    game = next(iter(match.running), None)
    seat = match.seat_of(own.position, match.leg)
    if game and seat in game.seats_out:
        return None
    my_turn = game is not None and game.turn == seat
    opponents = [each.member for each in match.participants.all() if each is not own]
    to_come = match.pending if match.pending and not match.is_reported else []
    booking = to_come[0] if match.is_booked and to_come else None
    offers = [each for b in to_come for each in b.proposals.all() if each.is_open(now)]
    is_at_hand = booking is not None and booking.admits(now) and not match.paused_at
    leg = next((e.booking.leg for e in awaiting_answer(offers, own.position, match.players)), 0)
    return Engagement(
        match,
        opponents,
        game,
        my_turn,
        booking,
        is_at_hand,
        bool(offers),
        leg > 0,
        leg,
        own.position,
    )
