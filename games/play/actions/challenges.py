"""Offering a casual match, and taking one up."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations
from random import SystemRandom

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.live.publish import refresh_members, refresh_pages
from games.play.actions.openings import open_match, require_seat_count
from games.play.models import Challenge, Guest, Match, Terms
from games.play.queries import engagements, rated_matches_today
from games.players.models import Member
from games.players.permissions import require_approved
from games.ratings.models import RatingSettings
from games.rules.errors import Refused

# A live game starts the moment it is accepted, so its host must still be around.
LIVE_CHALLENGE_LIFE = timedelta(minutes=20)
SLOW_CHALLENGE_LIFE = timedelta(days=7)


@transaction.atomic
def challenge(
    terms: Terms, host: Member, invited: Sequence[Member], now: datetime, players: int = 2
) -> Challenge:
    """Invite members. Any seats left over are offered in the lobby."""
    if host in invited:
        raise Refused(_("You cannot challenge yourself."))
    require_seat_count(terms, players)
    if len(set(invited)) != len(invited) or len(invited) >= players:
        raise Refused(_("Invite each member once, and no more than there are seats."))
    for member in (host, *invited):
        _require_can_play(member)
    lock_members([host])
    require_under_daily_limit(terms, [host, *invited], now)
    for earlier in host.challenges.filter(players=players):
        same_guests = {guest.member for guest in earlier.guests.all()} == set(invited)
        if same_guests and earlier.terms() == terms.terms():
            return earlier
    offer = Challenge.objects.create(
        **terms.terms(),
        host=host,
        players=players,
        is_open=len(invited) + 1 < players,
        expires_at=now
        + (LIVE_CHALLENGE_LIFE if terms.pace == Terms.Pace.LIVE else SLOW_CHALLENGE_LIFE),
    )
    Guest.objects.bulk_create(Guest(challenge=offer, member=member) for member in invited)
    _refresh(offer)
    return offer


@transaction.atomic
def play_alone(terms: Terms, member: Member, now: datetime) -> Match:
    """Start a solo game, or return to the one that is unfinished."""
    _require_can_play(member)
    lock_members([member])
    for each in engagements(member):
        if (each.match.game, each.match.variant) == (terms.game, terms.variant):
            return each.match
    return open_match(terms, [member], now)


def play_again(match: Match, member: Member, now: datetime) -> Match | None:
    """Offer the same players the same terms, or accept if one of them already has."""
    others = [each.member for each in match.participants.exclude(member=member)]
    if len(others) == match.players:
        raise Refused(_("You have no seat in this match."), "not-seated")
    if not others:
        return play_alone(match, member, now)
    for offer in Challenge.objects.filter(host__in=others, guests__member=member):
        if offer.terms() == match.terms():
            return accept(offer.pk, member, now)
    challenge(match, member, others, now, match.players)
    return None


@transaction.atomic
def accept(challenge_id: int, member: Member, now: datetime) -> Match | None:
    """Take a seat. The match starts, and is returned, when that fills the table."""
    _require_can_play(member)
    expected = Q(challenges=challenge_id) | Q(guest_seats__challenge=challenge_id)
    lock_members([member, *Member.objects.filter(expected)])
    offer = _lock(challenge_id)
    if offer.expires_at <= now:
        raise Refused(_("That challenge has expired."), "gone")
    if member == offer.host:
        raise Refused(_("That is your own challenge."))
    is_guest = offer.guests.filter(member=member).exists()
    if not is_guest and offer.guests.count() + 1 >= offer.players:
        raise Refused(_("That challenge is for someone else."))
    offer.guests.update_or_create(member=member, defaults={"accepted": True})
    seated = [offer.host, *(guest.member for guest in offer.guests.filter(accepted=True))]
    require_under_daily_limit(offer, seated, now)
    if offer.pace == Terms.Pace.LIVE:
        _require_free(seated, now)
    if len(seated) < offer.players:
        _refresh(offer)
        return None
    seated = _draw_seats(offer, seated)
    _remove(offer)
    stand_down(offer, seated)
    return open_match(offer, seated, now)


def stand_down(terms: Terms, members: Sequence[Member]) -> None:
    """Withdraw members who are starting a live match from every other live challenge."""
    if terms.pace != Terms.Pace.LIVE:
        return
    live = Challenge.objects.filter(pace=Terms.Pace.LIVE)
    for offer in live.filter(host__in=members):
        _remove(offer)
    for guest in Guest.objects.filter(challenge__in=live, member__in=members, accepted=True):
        withdraw(guest.challenge_id, guest.member)


@transaction.atomic
def withdraw(challenge_id: int, member: Member) -> None:
    """The host cancels, or a guest declines or gives up a seat."""
    offer = _lock(challenge_id)
    guest = offer.guests.filter(member=member).first()
    if guest and offer.is_open:
        _refresh(offer)
        guest.delete()
    elif guest or member == offer.host:
        _remove(offer)
    else:
        raise Refused(_("That challenge is for someone else."))


@transaction.atomic
def expire(challenge_id: int, now: datetime) -> None:
    for offer in Challenge.objects.select_for_update().filter(pk=challenge_id, expires_at__lte=now):
        _remove(offer)


def _draw_seats(terms: Terms, members: list[Member]) -> list[Member]:
    """By lot. In a game for teams, the host and the first guest are one of them."""
    lot = SystemRandom()
    if not terms.rules.variant(terms.variant).teams:
        return lot.sample(members, len(members))
    half = len(members) // 2
    teams = [lot.sample(team, half) for team in lot.sample([members[:half], members[half:]], 2)]
    return [member for pair in zip(*teams, strict=True) for member in pair]


def _lock(challenge_id: int) -> Challenge:
    offer = Challenge.objects.select_for_update().filter(pk=challenge_id).first()
    if offer is None:
        raise Refused(_("That challenge has been taken or withdrawn."), "gone")
    return offer


def lock_members(members: Sequence[Member]) -> None:
    """So that two challenges accepted at once cannot both pass the checks below."""
    ids = [member.pk for member in members]
    list(Member.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def _require_can_play(member: Member) -> None:
    require_approved(member)
    if member.login is None:
        raise Refused(_("%(name)s has no login, so cannot play online.") % {"name": member})


def _require_free(members: Sequence[Member], now: datetime) -> None:
    for member in members:
        if any(each.holds_player(now) for each in engagements(member)):
            raise Refused(_("%(name)s is in the middle of a live game.") % {"name": member}, "busy")


def require_under_daily_limit(terms: Terms, members: Sequence[Member], now: datetime) -> None:
    if not terms.rated:
        return
    limit = RatingSettings.current().daily_limit
    for one, other in combinations(members, 2):
        if rated_matches_today(one, other, now) >= limit:
            raise Refused(
                _(
                    "%(one)s and %(other)s have played %(limit)d rated matches in a day, which is "
                    "the limit. You can still play unrated."
                )
                % {"one": one, "other": other, "limit": limit},
                "daily-limit",
            )


def _remove(offer: Challenge) -> None:
    _refresh(offer)
    offer.delete()


def _refresh(offer: Challenge) -> None:
    refresh_members(offer.host_id, *offer.guests.values_list("member_id", flat=True))
    if offer.is_open:
        refresh_pages("lobby")
