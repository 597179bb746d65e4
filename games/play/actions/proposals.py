"""How players agree a time: propose, accept, decline, or counter with another."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.play.actions import bookings
from games.play.actions.announce import announce_progress, refresh_players
from games.play.actions.endings import lock_and_end_played_out, lock_own_and_end_played_out
from games.play.actions.locks import require_unpaused
from games.play.actions.notify import all_but, stop_chasing, tell_of_leg
from games.play.actions.waiting_room import go_ahead
from games.play.models import Booking, Match, Participant, Proposal
from games.play.models.bookings import MOST_TIMES_AT_ONCE
from games.play.queries import legs_to_arrange, times_offered
from games.play.suggestions import other_matches
from games.players.models import Member
from games.players.permissions import require_may_write
from games.players.times import require_coming, when
from games.rules.errors import Refused

NOW_MEANS = timedelta(minutes=10)
STILL_THERE = timedelta(minutes=2)
MOST_PROPOSALS = 30

Status = Proposal.Status


def propose(
    match_id: int, member_id: int, leg: int, at: datetime | None, note: str, now: datetime
) -> Proposal:
    """With no time, to play now. It declines the times that were waiting for this player."""
    return offer(match_id, member_id, leg, [at] if at else [], note, now)[0]


@transaction.atomic
def offer(
    match_id: int, member_id: int, leg: int, times: Collection[datetime], note: str, now: datetime
) -> list[Proposal]:
    """As `propose`, with several times, any of which settles it. One on offer is accepted."""
    match, own = lock_own_and_end_played_out(match_id, member_id)
    booking, times = _booking_for(match, leg, now), sorted(set(times))
    if len(times) > MOST_TIMES_AT_ONCE:
        raise Refused(_("Offer at most %(most)d times at once.") % {"most": MOST_TIMES_AT_ONCE})
    for at in times:
        _require_fits(booking, at, now)
    if not times:
        _require_can_start(booking)
    if note:
        require_may_write(own.member, [each.member for each in match.read_players()])
    standing = [each for each in booking.proposals.all() if each.is_open(now)]
    known = [e for e in standing if (e.at in times and not e.is_now if times else e.is_now)]
    overtaken = other_matches(known, match.read_players()).overtaken if known else ()
    for each in (known := [each for each in known if each.pk not in overtaken]):
        _accept(each, own, now)
        if each.status == Status.AGREED:
            return [each]
    new = [at for at in times if at not in {each.at for each in known}]
    if known and not new:
        return known
    if own.proposals.filter(offered_with=None).count() >= MOST_PROPOSALS:
        raise Refused(_("That is too many proposals. Ask an organiser to set the time."))
    countered = [each.pk for each in standing if times and own.position not in each.accepted]
    booking.proposals.filter(pk__in=countered).update(status=Status.DECLINED)
    made: list[Proposal] = []
    for at in new or [now + NOW_MEANS]:
        facts = {"offered_with": made[0].pk} if made else {"note": note}
        made.append(
            booking.proposals.create(
                by=own, at=at, is_now=not times, accepted=[own.position], made_at=now, **facts
            )
        )
    kind = "proposed-now" if not times else "proposed" if len(made) == 1 else "offered"
    link = {"offer_id": made[0].pk} if times else {}
    _tell_others(booking, own, kind, now, time=made[-1].at, note=note, **link)
    _hold(match, now)
    return [*known, *made]


@transaction.atomic
def accept(proposal_id: int, member_id: int, now: datetime) -> None:
    proposal, own = _lock(proposal_id, member_id)
    if proposal.status == Status.AGREED:
        return
    if not proposal.is_open(now):
        raise Refused(_("That time is no longer on offer."), "gone")
    if other_matches([proposal], own.match.read_players()).overtaken:
        raise Refused(
            _("Since that time was offered, it has been taken for another match."), "gone"
        )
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
def decline_offer(proposal_id: int, member_id: int, now: datetime) -> None:
    """As `decline`, for all the times that were offered with it."""
    proposal, own = _lock(proposal_id, member_id)
    together = list(times_offered(proposal.offer_id))
    left = [each for each in together if each.is_open(now) or each.status == Status.AGREED]
    if len(left) < 2:
        decline((left or together)[0].pk, member_id, now)
        return
    status = Status.WITHDRAWN if proposal.by == own else Status.DECLINED
    Proposal.objects.filter(pk__in=[each.pk for each in left]).update(status=status)
    _tell_others(proposal.booking, own, "declined-all", now)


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
    _note_heard(booking, own)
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


def _note_heard(booking: Booking, own: Participant) -> None:
    booking.heard_from = sorted({*booking.heard_from, own.position})
    booking.save(update_fields=["heard_from"])
    stop_chasing(booking, [own.position])


def _tell_others(
    booking: Booking, own: Participant, kind: str, now: datetime, **facts: object
) -> None:
    match = own.match
    _note_heard(booking, own)
    others = all_but(match, own.position)
    tell_of_leg(booking, kind, now, others, who=own.member.name, **facts)
    refresh_players(match)
