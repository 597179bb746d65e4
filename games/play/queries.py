from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, F, Max, Prefetch, Q, QuerySet, Window
from django.db.models.functions import Rank

from games.play.models import CasualResult, Challenge, Game, Match, Participant
from games.players.models import Club, Member
from games.ratings.models import Rating, RatingSettings
from games.rules.elo import Strength

SOON = timedelta(minutes=10)
DECIDED = (Match.Status.FINISHED, Match.Status.FORFEITED)


def listed_matches() -> QuerySet[Match]:
    """Matches with all that a list of them shows, in a fixed number of queries."""
    participants = Prefetch("participants", Participant.objects.select_related("member"))
    return Match.objects.select_related("rated_result").prefetch_related(
        participants, "rated_result__lines"
    )


def matches_in_play() -> QuerySet[Match]:
    return unfinished_matches().filter(online=True)


def unfinished_matches() -> QuerySet[Match]:
    return listed_matches().filter(status=Match.Status.PLAYING).order_by("-pk")


def decided_matches() -> QuerySet[Match]:
    return listed_matches().filter(status__in=DECIDED).order_by("-ended_at", "-pk")


def listed_challenges(now: datetime) -> QuerySet[Challenge]:
    current = Challenge.objects.filter(expires_at__gt=now)
    return current.select_related("host").prefetch_related("guests__member")


def challenges_awaiting(member: Member, now: datetime) -> QuerySet[Challenge]:
    return listed_challenges(now).filter(guests__member=member, guests__accepted=False)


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
            pair = [
                known.get((offer.game, offer.variant, pk), Strength(elo.start))
                for pk in (viewer.pk, rival)
            ]
            legs = offer.rules.legs
            after = (elo.rate(pair, [won, legs - won], legs)[0] for won in (legs, legs / 2, 0))
            offer.stake = tuple(round(each.rating) - round(pair[0].rating) for each in after)
    return listed


def casual_results() -> QuerySet[CasualResult]:
    return CasualResult.objects.select_related("by").prefetch_related("opponents__member")


def rated_matches_today(one: Member, other: Member, now: datetime) -> int:
    """Casual ones, by the club's calendar."""
    midnight = now.astimezone(Club.objects.get().zone).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    today = Match.objects.filter(
        opened_at__gte=midnight, opened_at__lt=midnight + timedelta(days=1)
    )
    counted = today.filter(rated=True, official=False).exclude(status=Match.Status.ABORTED)
    return counted.filter(participants__member=one).filter(participants__member=other).count()


@dataclass(frozen=True)
class Engagement:
    """An unfinished match, from one player's side."""

    match: Match
    opponents: list[Member]
    # None between legs.
    game: Game | None
    my_turn: bool

    def holds_player(self, now: datetime) -> bool:
        """Whether a live clock is running, or about to."""
        next_leg_at = self.match.next_leg_at
        is_on = self.game is not None or (next_leg_at is not None and next_leg_at < now + SOON)
        return self.match.pace == Match.Pace.LIVE and is_on

    @property
    def is_pressing(self) -> bool:
        return (
            self.my_turn
            or not self.match.online
            or (self.match.pace == Match.Pace.LIVE and self.game is not None)
        )


def engagements(member: Member) -> list[Engagement]:
    """The most pressing first."""
    running = Prefetch("games", Game.objects.filter(status=Game.Status.PLAYING), "running")
    found = []
    for match in unfinished_matches().filter(participants__member=member).prefetch_related(running):
        players = list(match.participants.all())
        own = next(each for each in players if each.member_id == member.pk)
        game = next(iter(match.running), None)
        seat = match.seat_of(own.position, match.leg)
        if game and seat in game.seats_out:
            continue
        my_turn = game is not None and game.turn == seat
        opponents = [each.member for each in players if each is not own]
        found.append(Engagement(match, opponents, game, my_turn))
    return sorted(found, key=lambda each: (each.match.pace != Match.Pace.LIVE, not each.my_turn))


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
