"""How players agree a time: propose, accept, decline, or counter with another."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions import bookings
from games.play.actions.announce import announce_progress, refresh_players
from games.play.actions.endings import lock_and_end_played_out, lock_own_and_end_played_out
from games.play.actions.locks import require_unpaused
from games.play.actions.notify import all_but, tell_of_leg
from games.play.actions.waiting_room import go_ahead
from games.play.models import Booking, Match, Participant, Proposal
from games.play.queries import legs_to_arrange
from games.players.models import Member
from games.players.times import require_coming, when
from games.rules.errors import Refused

NOW_MEANS = timedelta(minutes=10)
STILL_THERE = timedelta(minutes=2)
MOST_PROPOSALS = 30

Status = Proposal.Status


@transaction.atomic
def propose(
    match_id: int, member_id: int, leg: int, at: datetime | None, note: str, now: datetime
) -> Proposal:
    """With no time, to play now. It declines the times that were waiting for this player."""
    match, own = lock_own_and_end_played_out(match_id, member_id)
    booking = _booking_for(match, leg, now)
    if at is None:
        _require_can_start(booking)
    else:
        _require_fits(booking, at, now)
    standing = [each for each in booking.proposals.all() if each.is_open(now)]
    for each in standing:
        if each.is_now if at is None else (each.at == at and not each.is_now):
            _accept(each, own, now)
            return each
    if own.proposals.count() >= MOST_PROPOSALS:
        raise Refused(_("That is too many proposals. Ask an organiser to set the time."))
    countered = [each.pk for each in standing if at and own.position not in each.accepted]
    booking.proposals.filter(pk__in=countered).update(status=Status.DECLINED)
    proposal = booking.proposals.create(
        by=own,
        at=at or now + NOW_MEANS,
        is_now=at is None,
        note=note,
        accepted=[own.position],
        made_at=now,
    )
    _tell_others(
        booking, own, "proposed" if at else "proposed-now", now, time=proposal.at, note=note
    )
    _hold(match, now)
    return proposal


@transaction.atomic
def accept(proposal_id: int, member_id: int, now: datetime) -> None:
    proposal, own = _lock(proposal_id, member_id)
    if proposal.status == Status.AGREED:
        return
    if not proposal.is_open(now):
        raise Refused(_("That time is no longer on offer."), "gone")
    _accept(proposal, own, now)


@transaction.atomic
def decline(proposal_id: int, member_id: int, now: datetime) -> None:
    """Or withdraw it, if it is one's own."""
    proposal, own = _lock(proposal_id, member_id)
    if proposal.status == Status.AGREED:
        raise Refused(_("That time has been agreed. To change it, propose another."), "stale")
    if proposal.is_open(now):
        proposal.status = Status.WITHDRAWN if proposal.by == own else Status.DECLINED
        proposal.save()
        time = proposal.made_at if proposal.is_now else proposal.at
        _tell_others(proposal.booking, own, "declined", now, time=time)


@transaction.atomic
def ask_for_a_moment(match_id: int, member_id: int, now: datetime) -> None:
    """Hold leg two back a little, for long enough to propose a time for it."""
    match, _own = lock_own_and_end_played_out(match_id, member_id)
    if match.leg + 1 in legs_to_arrange(match):
        _hold(match, now)


@transaction.atomic
def set_time(match_id: int, leg: int, at: datetime, now: datetime) -> None:
    """For an organiser, who may go beyond the window."""
    booking = _booking_for(lock_and_end_played_out(match_id), leg, now)
    booking.latest = booking.latest and max(booking.latest, at)
    _require_fits(booking, at, now)
    bookings.fix(booking, at, now, is_agreed=True)
    tell_of_leg(booking, "set", now, time=at)


def _accept(proposal: Proposal, own: Participant, now: datetime) -> None:
    booking, match = proposal.booking, proposal.booking.match
    if proposal.is_now:
        _require_can_start(booking)
    else:
        _require_fits(booking, proposal.at, now)
    if proposal.is_now and now - proposal.made_at > STILL_THERE:
        # The others may have walked away since, so the offer goes back to them.
        proposal.by, proposal.accepted = own, []
        proposal.made_at, proposal.at = now, now + NOW_MEANS
        _tell_others(booking, own, "proposed-now", now, time=proposal.at)
    proposal.accepted = sorted({*proposal.accepted, own.position})
    awaited = match.participants.filter(member__status=Member.Status.ACTIVE)
    if not awaited.exclude(position__in=proposal.accepted).exists():
        proposal.status = Status.AGREED
    proposal.save()
    if proposal.status != Status.AGREED:
        refresh_players(match)
    elif proposal.is_now:
        bookings.fix(booking, now, now, is_agreed=True)
        match.participants.filter(position__in=proposal.accepted).update(arrived=True)
        go_ahead(booking, now)
    else:
        bookings.fix(booking, proposal.at, now, is_agreed=True)
        kind = "agreed" if booking.leg == 1 else "agreed-second"
        tell_of_leg(booking, kind, now, time=proposal.at)


def _lock(proposal_id: int, member_id: int) -> tuple[Proposal, Participant]:
    found = Proposal.objects.filter(pk=proposal_id).select_related("booking")
    if (match_id := found.values_list("booking__match_id", flat=True).first()) is not None:
        match, own = lock_own_and_end_played_out(match_id, member_id)
        if proposal := found.first():
            proposal.booking.match = match
            return proposal, own
    raise Refused(_("That time is no longer on offer."), "gone")


def _booking_for(match: Match, leg: int, now: datetime) -> Booking:
    if leg not in legs_to_arrange(match):
        raise Refused(_("That game has started, or its time cannot be changed."), "too-late")
    latest = match.bookings.filter(leg=1).values_list("latest", flat=True).first()
    return match.bookings.get_or_create(leg=leg, defaults={"latest": latest, "changed_at": now})[0]


def _require_fits(booking: Booking, at: datetime, now: datetime) -> None:
    require_coming(at, now)
    if booking.latest and at > booking.latest:
        raise Refused(_("The match must start by %(time)s.") % {"time": when(booking.latest)})
    before = booking.match.bookings.filter(leg__lt=booking.leg, stage__in=Booking.PENDING).first()
    if before and (before.stage == Booking.Stage.ARRANGING or before.at is None):
        raise Refused(_("Agree a time for leg one first."))
    if before and before.at and at <= before.at:
        raise Refused(
            _("Leg two must come after leg one, on %(time)s.") % {"time": when(before.at)}
        )


def _require_can_start(booking: Booking) -> None:
    match = booking.match
    require_unpaused(match)
    if not (match.online and match.is_booked and booking.leg == match.leg + 1):
        raise Refused(_("That game cannot start just now."))


def _hold(match: Match, now: datetime) -> None:
    if match.leg and match.next_leg_at:
        ended_at = match.games.get(leg=match.leg).ended_at or now
        match.next_leg_at = max(match.next_leg_at, ended_at + bookings.HOLD)
        announce_progress(match, now)


def _tell_others(
    booking: Booking, own: Participant, kind: str, now: datetime, **facts: object
) -> None:
    match = own.match
    others = all_but(match, own.position)
    tell_of_leg(booking, kind, now, others, who=own.member.name, **facts)
    refresh_players(match)
