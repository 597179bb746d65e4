"""Offering a casual match, and taking one up."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.publish import refresh_members, refresh_pages
from games.notices.actions.telling import retract, tell
from games.play.actions.eligibility import (
    lock_members,
    require_can_play,
    require_free,
    require_under_daily_limit,
)
from games.play.actions.friendlies import book_friendly
from games.play.actions.notify import all_but, tell_players
from games.play.actions.openings import open_match, require_seat_count
from games.play.actions.practice import require_bots_for
from games.play.actions.solo import set_clock
from games.play.engagements import engagements
from games.play.models import Challenge, Guest, Match, Terms
from games.players import limits
from games.players.actions.stand_ins import bot_members
from games.players.models import Member
from games.players.permissions import require_may_write
from games.players.times import require_coming
from games.rules.errors import Refused

# A live game starts the moment it is accepted, so its host must still be around.
LIVE_CHALLENGE_LIFE = timedelta(minutes=20)
SLOW_CHALLENGE_LIFE = timedelta(days=7)
OFFERS = ("challenged", "challenged-for", "rematch")


@dataclass(frozen=True)
class Later:
    """A proposed time, for a challenge that is not to be played at once."""

    proposed_at: datetime | None = None
    fallback_at: datetime | None = None
    note: str = ""


AT_ONCE = Later()


@transaction.atomic
def challenge(
    terms: Terms,
    host: Member,
    invited: Sequence[Member],
    now: datetime,
    players: int = 2,
    later: Later = AT_ONCE,
    is_rematch: bool = False,
) -> Challenge:
    """Invite members. Any seats left over are offered in the lobby."""
    if host in invited:
        raise Refused(_("You cannot challenge yourself."))
    require_seat_count(terms, players)
    if len(set(invited)) != len(invited) or len(invited) >= players:
        raise Refused(_("Invite each member once, and no more than there are seats."))
    for member in (host, *invited):
        require_can_play(member)
    if later.note:
        require_may_write(host, [host, *invited])
    terms.rated &= not any(each.is_program for each in (host, *invited))
    lock_members([host])
    for moment in filter(None, (later.proposed_at, later.fallback_at)):
        require_coming(moment, now)
    require_under_daily_limit(terms, [host, *invited], later.proposed_at or now)
    for earlier in host.challenges.filter(players=players, **asdict(later)):
        same_guests = {guest.member for guest in earlier.guests.all()} == set(invited)
        if same_guests and earlier.terms() == terms.terms():
            return earlier
    limits.OFFERS.count(host.pk)
    life = LIVE_CHALLENGE_LIFE if terms.pace == Terms.Pace.LIVE else SLOW_CHALLENGE_LIFE
    offer = Challenge.objects.create(
        **terms.terms(),
        **asdict(later),
        host=host,
        players=players,
        is_open=len(invited) + 1 < players,
        expires_at=later.proposed_at or now + life,
    )
    Guest.objects.bulk_create(Guest(challenge=offer, member=member) for member in invited)
    if players == 2:
        chosen = terms.terms() | {"chosen_at": now}
        host.chosen_terms.update_or_create(game=terms.game, variant=terms.variant, defaults=chosen)
    kind = "challenged-for" if later.proposed_at else "rematch" if is_rematch else "challenged"
    facts = {"who": host.name, "what": offer.game_title, "note": later.note}
    tell(invited, kind, _path_of(offer), now, time=offer.expires_at, **facts)
    _refresh(offer)
    return offer


def challenge_or_accept(terms: Terms, host: Member, rival: Member, now: datetime) -> Match | None:
    """Challenge them, or accept if they have already offered the same."""
    for offer in rival.challenges.filter(guests__member=host, players=2, expires_at__gt=now):
        if offer.terms() == terms.terms() and not offer.proposed_at:
            return accept(offer.pk, host, now)
    challenge(terms, host, [rival], now)
    return None


@transaction.atomic
def play_alone(terms: Terms, member: Member, now: datetime) -> Match:
    """Start a solo game, or return to the one that is unfinished, with the clock now asked for."""
    require_can_play(member)
    lock_members([member])
    for each in engagements(member, now):
        if (each.match.game, each.match.variant) == (terms.game, terms.variant):
            return set_clock(each.match.pk, terms, now)
    return open_match(terms, [member], now)


def play_again(match: Match, member: Member, now: datetime) -> Match | None:
    """Offer the same players the same terms, or accept if one of them already has."""
    others = [each.member for each in match.participants.exclude(member=member)]
    if len(others) == match.players:
        raise Refused(_("You have no seat in this match."), "not-seated")
    partner = _partner_in(match, member)
    others = sorted((each for each in others if not each.bot), key=lambda each: each != partner)
    if match.players == 1:
        return play_alone(match, member, now)
    for offer in Challenge.objects.filter(host__in=others, guests__member=member):
        if offer.terms() == match.terms() and not offer.proposed_at:
            return accept(offer.pk, member, now)
    with transaction.atomic():
        offer = challenge(match, member, others, now, match.players, is_rematch=True)
        if partner:
            offer.guests.exclude(member=partner).update(is_rival=True)
    return None


def _partner_in(match: Match, member: Member) -> Member | None:
    """Partners sit opposite each other."""
    if not match.rules.variant(match.variant).teams:
        return None
    seated = [each.member for each in match.participants.all()]
    return seated[seated.index(member) - len(seated) // 2]


@transaction.atomic
def accept(
    challenge_id: int, member: Member, now: datetime, wants_other_time: bool = False
) -> Match | None:
    """Take a seat. The match is made, and is returned, when that fills the table."""
    require_can_play(member)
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
    offer.guests.update_or_create(
        member=member, defaults={"accepted": True, "wants_other_time": wants_other_time}
    )
    seated = [offer.host, *(guest.member for guest in offer.guests.filter(accepted=True))]
    require_under_daily_limit(offer, seated, offer.proposed_at or now)
    if offer.pace == Terms.Pace.LIVE and not offer.proposed_at:
        require_free(seated, now)
    if len(seated) < offer.players:
        _refresh(offer)
        return None
    if offer.proposed_at:
        match = book_friendly(offer, offer.proposed_at, _draw_seats(offer, seated), now)
        _remove(offer)
        return match
    return _start(offer, seated, member, now)


@transaction.atomic
def fill_with_bots(challenge_id: int, host: Member, bot: str, now: datetime) -> Match:
    """Start at once with those who have accepted. It is then unrated."""
    lock_members([host, *Member.objects.filter(guest_seats__challenge=challenge_id)])
    offer = _lock(challenge_id)
    if host != offer.host or offer.proposed_at:
        raise Refused(_("Only its host can fill a table, and only to play at once."))
    require_bots_for(offer.game, [bot])
    seated = [host, *(guest.member for guest in offer.guests.filter(accepted=True))]
    if offer.pace == Terms.Pace.LIVE:
        require_free(seated, now)
    return _start(
        offer, seated + bot_members([bot] * (offer.players - len(seated)), now), host, now
    )


def _start(offer: Challenge, members: list[Member], member: Member, now: datetime) -> Match:
    seated = _draw_seats(offer, members)
    _remove(offer)
    stand_down(offer, seated, now)
    match = open_match(offer, seated, now)
    others = all_but(match, seated.index(member) + 1)
    tell_players(match, "accepted", match.get_absolute_url(), now, others)
    return match


def stand_down(terms: Terms, members: Sequence[Member], now: datetime | None = None) -> None:
    """Withdraw members who are starting a live match from every other live challenge."""
    live = Challenge.objects.filter(pace=Terms.Pace.LIVE, proposed_at=None)
    if terms.pace != Terms.Pace.LIVE or not live.exists():
        return
    for offer in live.filter(host__in=members):
        withdraw(offer.pk, offer.host, now)
    for guest in Guest.objects.filter(challenge__in=live, member__in=members, accepted=True):
        if Challenge.objects.filter(pk=guest.challenge_id).exists():
            withdraw(guest.challenge_id, guest.member, now)


@transaction.atomic
def withdraw(challenge_id: int, member: Member, now: datetime | None = None) -> None:
    """The host cancels, or a guest declines or gives up a seat."""
    _withdraw(_lock(challenge_id), member, now or timezone.now(), "pulled-out")


@transaction.atomic
def turn_down(challenge_id: int, member: Member, now: datetime) -> None:
    """As `withdraw`, but by a press of their own, of which the host is always told."""
    _withdraw(_lock(challenge_id), member, now, "turned-down")


def _withdraw(offer: Challenge, member: Member, now: datetime, for_host: str) -> None:
    guest, lobby = offer.guests.filter(member=member).first(), reverse("lobby")
    if guest and (for_host == "turned-down" or not offer.is_open):
        tell([offer.host], for_host, lobby, now, who=member.name)
    if guest and offer.is_open:
        _refresh(offer)
        retract([member.pk], OFFERS, _path_of(offer))
        guest.delete()
    elif guest or member == offer.host:
        # A host who thinks better of it need not trouble those who have not answered.
        others = (each.member for each in offer.guests.all() if guest or each.accepted)
        tell(set(others) - {member}, "pulled-out", lobby, now, who=member.name)
        _remove(offer)
    else:
        raise Refused(_("That challenge is for someone else."))


@transaction.atomic
def expire(challenge_id: int, now: datetime) -> None:
    for offer in Challenge.objects.select_for_update().filter(pk=challenge_id, expires_at__lte=now):
        seated = [offer.host, *(each.member for each in offer.guests.filter(accepted=True))]
        if offer.proposed_at or len(seated) > 1:
            tell(seated, "lapsed", reverse("lobby"), now, what=offer.game_title)
        _remove(offer)


def _draw_seats(offer: Challenge, members: list[Member]) -> list[Member]:
    """By lot. In a game for teams, the host and the first who is no rival are one of them."""
    lot = SystemRandom()
    if not offer.rules.variant(offer.variant).teams:
        return lot.sample(members, len(members))
    rivals = {each.member for each in offer.guests.filter(is_rival=True)}
    members = sorted(members, key=lambda each: each in rivals)
    half = len(members) // 2
    teams = [lot.sample(team, half) for team in lot.sample([members[:half], members[half:]], 2)]
    return [member for pair in zip(*teams, strict=True) for member in pair]


def _lock(challenge_id: int) -> Challenge:
    offer = Challenge.objects.select_for_update().filter(pk=challenge_id).first()
    if offer is None:
        raise Refused(_("That challenge has been taken or withdrawn."), "gone")
    return offer


def _remove(offer: Challenge) -> None:
    _refresh(offer)
    retract(list(offer.guests.values_list("member_id", flat=True)), OFFERS, _path_of(offer))
    offer.delete()


def _path_of(offer: Challenge) -> str:
    return f"{reverse('lobby')}#challenge-{offer.pk}"


def _refresh(offer: Challenge) -> None:
    refresh_members(offer.host_id, *offer.guests.values_list("member_id", flat=True))
    if offer.is_open:
        refresh_pages("lobby")
