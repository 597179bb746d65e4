from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from django.db.models import Count, F, Max, Prefetch, Q, QuerySet, Window
from django.db.models.functions import Rank

from games.play.last_terms import stake
from games.play.models import (
    Booking,
    CasualResult,
    Challenge,
    Guest,
    Match,
    Participant,
    Proposal,
    Terms,
)
from games.play.models.matches import FIXTURES
from games.players.models import Club, Member
from games.ratings.models import Rating, RatingSettings
from games.rules.elo import Strength
from games.rules.matches import Placing

UNDECIDED = (Match.Status.PLAYING, Match.Status.ABORTED, Match.Status.VOID)
PAST_MIDNIGHT = timedelta(hours=3)


def shown_matches() -> QuerySet[Match]:
    """Without those of a tournament that is still being imported."""
    return FIXTURES.shown_among(Match.objects.all())


def listed_matches() -> QuerySet[Match]:
    """Matches with all that a list of them shows, in a fixed number of queries."""
    participants = Prefetch("participants", Participant.objects.select_related("member"))
    return (
        shown_matches()
        .select_related("rated_result")
        .prefetch_related(participants, "rated_result__lines")
    )


def matches_in_play() -> QuerySet[Match]:
    return unfinished_matches().filter(online=True, is_booked=False, has_bots=False)


def unfinished_matches() -> QuerySet[Match]:
    return listed_matches().filter(status=Match.Status.PLAYING).order_by("-pk")


def decided_matches(member: Member | None = None) -> QuerySet[Match]:
    """Games with bots, and solo games, are listed only among their own player's."""
    whose = (
        Q(pk__in=member.participations.values("match"))
        if member
        else Q(has_bots=False, players__gt=1)
    )
    # Put this way round, so that the database walks the matches by date and not by status.
    decided = listed_matches().filter(whose).exclude(status__in=UNDECIDED)
    return decided.order_by("-ended_at", "-pk")


def void_matches() -> QuerySet[Match]:
    """Outside tournaments, whose tables lead to their own."""
    return (
        listed_matches()
        .filter(status=Match.Status.VOID, official=False)
        .order_by("-ended_at", "-pk")
    )


def listed_challenges(now: datetime) -> QuerySet[Challenge]:
    current = Challenge.objects.filter(expires_at__gt=now)
    return current.select_related("host").prefetch_related("guests__member")


def challenges_awaiting(member: Member, now: datetime) -> QuerySet[Challenge]:
    return listed_challenges(now).filter(guests__member=member, guests__accepted=False)


def challenges_awaiting_each(
    members: Sequence[Member], now: datetime
) -> dict[int, list[Challenge]]:
    """With their stakes. Those whom nobody has challenged share one query."""
    guests = Guest.objects.filter(member__in=members, accepted=False)
    challenged = set(guests.values_list("member_id", flat=True))
    return {
        each.pk: with_stakes(challenges_awaiting(each, now), each) if each.pk in challenged else []
        for each in members
    }


def challenges_made_or_joined(member: Member, now: datetime) -> QuerySet[Challenge]:
    joined = member.guest_seats.filter(accepted=True).values("challenge")
    return listed_challenges(now).filter(Q(host=member) | Q(pk__in=joined))


def with_stakes(offers: Iterable[Challenge], viewer: Member) -> list[Challenge]:
    """Note the viewer's stake on each rated challenge for two whose other player is known."""
    listed, rivals = list(offers), []
    for offer in listed:
        players = [offer.host, *(guest.member for guest in offer.guests.all())]
        if (
            offer.rated
            and offer.players == 2
            and (others := [each for each in players if each != viewer])
        ):
            rivals.append((offer, others[0].pk))
    if rivals:
        elo = RatingSettings.current().elo
        stored = Rating.objects.filter(
            member__in=[viewer.pk, *(pk for _offer, pk in rivals)]
        ).select_related("ladder")
        known = {
            (r.ladder.game, r.ladder.variant, r.member_id): Strength(r.value, r.results)
            for r in stored
        }
        for offer, rival in rivals:
            own, theirs = (
                known.get((offer.game, offer.variant, pk), Strength(elo.start))
                for pk in (viewer.pk, rival)
            )
            offer.stake = stake(elo, own, theirs, offer.rules.legs)
    return listed


def casual_results() -> QuerySet[CasualResult]:
    return CasualResult.objects.select_related("by").prefetch_related("opponents__member")


def results_for_organisers() -> list[CasualResult]:
    return [each for each in casual_results() if each.needs_an_organiser]


def records_alike(terms: Terms, players: Collection[Member], at: datetime) -> list[CasualResult]:
    """Those waiting that could be of the same match: its game and its players, on its day."""
    found = casual_results().filter(
        game=terms.game, variant=terms.variant, by__in=players, played_at__range=_same_sitting(at)
    )
    return [each for each in found if set(each.members) == set(players)]


def is_rated_already(terms: Terms, placings: Mapping[Member, Placing], at: datetime) -> bool:
    """Whether a friendly on a real board had this very result on that day."""
    found = listed_matches().filter(
        game=terms.game,
        variant=terms.variant,
        status=Match.Status.FINISHED,
        online=False,
        official=False,
        ended_at__range=_same_sitting(at),
        participants__member=next(iter(placings)),
    )
    return any(
        placings
        == {p.member: Placing(p.rank or 0, p.game_points, p.score) for p in each.participants.all()}
        for each in found
    )


def _same_sitting(at: datetime) -> tuple[datetime, datetime]:
    """The club's day, and a little more for an evening that runs past midnight."""
    club = Club.objects.get()
    end = club.end_of(club.day_at(at))
    return min(end - timedelta(days=1), at - PAST_MIDNIGHT), max(end, at + PAST_MIDNIGHT)


def results_awaiting_each(members: Sequence[Member]) -> dict[int, list[CasualResult]]:
    found: dict[int, list[CasualResult]] = {member.pk: [] for member in members}
    for result in casual_results().filter(opponents__member__in=members).distinct():
        for opponent in result.opponents.all():
            found.get(opponent.member_id, []).append(result)
    return found


def rated_matches_today(one: Member, other: Member, now: datetime) -> int:
    """Casual ones, by the club's calendar."""
    midnight = now.astimezone(Club.objects.get().zone).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    today = Match.objects.filter(
        opened_at__gte=midnight, opened_at__lt=midnight + timedelta(days=1)
    )
    counted = today.filter(rated=True, official=False).exclude(status=Match.Status.ABORTED)
    counted = counted.exclude(online=True, leg=0)
    return counted.filter(participants__member=one).filter(participants__member=other).count()


def legs_to_arrange(match: Match) -> range:
    """Those whose time its players can still choose."""
    is_theirs = (
        match.players > 1 and not match.has_bots and (not match.official or match.bookings.exists())
    )
    if not (match.is_playing and is_theirs):
        return range(0)
    return range(match.leg + 1, (match.legs if match.online else int(match.is_booked)) + 1)


def times_offered(offer_id: int) -> QuerySet[Proposal]:
    first = Proposal.objects.filter(pk=offer_id, offered_with=None)
    together = Proposal.objects.filter(Q(pk=offer_id) | Q(offered_with=offer_id))
    return together.filter(booking__in=first.values("booking"))


def forfeit_to_overturn(match: Match) -> Booking | None:
    """A missed time, unless the others have played on or an organiser has ruled since."""
    if not match.is_playing and match.fixture and match.fixture.is_cancelled:
        return None
    if match.status == Match.Status.FORFEITED and not (match.begun or match.is_ruled):
        return match.bookings.filter(leg=1).first()
    booking = match.bookings.filter(stage=Booking.Stage.MISSED).first()
    if booking is None or match.is_playing or match.is_ruled:
        return None
    has_moves = any(any(each.moves_made) for each in match.games.filter(leg__gte=booking.leg))
    return None if has_moves else booking


def may_appeal(player: Participant, missed: Booking) -> bool:
    """Anyone whose match was lost to a no-show, but not one to whom it was conceded."""
    return player.forfeited or missed.stage == Booking.Stage.MISSED or player.match.leg > 0


def forfeits_since(moment: datetime, most: int) -> list[Match]:
    """Those that can be overturned, and are in a tournament or have been appealed against."""
    is_missed = Q(match__status=Match.Status.FORFEITED) | Q(stage=Booking.Stage.MISSED)
    missed = Booking.objects.filter(is_missed, match__ended_at__gte=moment).values("match")
    appealed = Participant.objects.filter(match__in=missed).exclude(appeal="").values("match")
    found = listed_matches().filter(Q(official=True, pk__in=missed) | Q(pk__in=appealed))
    latest = found.filter(is_ruled=False).order_by("-ended_at")[:most]
    return [each for each in latest if forfeit_to_overturn(each)]


def best_scores(game: str, variant: str) -> QuerySet[Member]:
    """For a solo variant: each member's `best` score, and how many `attempts` they finished."""
    scored = Member.objects.filter(
        participations__match__game=game,
        participations__match__variant=variant,
        participations__score__isnull=False,
    )
    return (
        scored.annotate(best=Max("participations__score"), attempts=Count("participations"))
        .annotate(rank=Window(Rank(), order_by=F("best").desc()))
        .order_by("-best", "attempts", "pk")
    )


def position_in(match_id: int, member_id: int | None) -> int:
    """A member's position in a match, or 0 for a spectator."""
    own = Participant.objects.filter(match_id=match_id, member_id=member_id or 0)
    return own.values_list("position", flat=True).first() or 0
