"""Operations for finding a time, for a match's thread, and for the club's announcements."""

from datetime import date, datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Path, Query, Schema, Status
from pydantic import AwareDatetime

from games.chat.actions import writing
from games.chat.models import MESSAGE_LENGTH, Message
from games.chat.phrases import PHRASES
from games.chat.queries import readers_with
from games.notices.models import NewsItem
from games.play.actions import proposals
from games.play.actions.availability import HOURS_IN_A_WEEK, set_availability
from games.play.actions.locks import own_among
from games.play.models import Availability, Match
from games.play.models.availability import MOST_DAYS_AWAY
from games.play.models.bookings import MOST_TIMES_AT_ONCE
from games.play.queries import shown_matches
from games.play.suggestions import suggestions
from sheepclub.api.access import answers, caller, router
from sheepclub.api.acting import DONE, JOIN, NOTHING, PLAY, READ, Sent
from sheepclub.api.shapes import Id, Paged, Paging, Slug
from tournaments.actions import replies
from tournaments.models import Tournament


class Week(Sent):
    hours: list[Annotated[int, Field(ge=0, lt=HOURS_IN_A_WEEK)]] = Field(
        max_length=HOURS_IN_A_WEEK, description="24 × day + hour, from Monday, in the member's zone"
    )
    days_away: list[date] = Field([], max_length=MOST_DAYS_AWAY)


class Suggested(Schema):
    at: datetime
    suits_everyone: bool


class Proposed(Schema):
    id: int
    at: datetime
    is_now: bool
    note: str
    accepted: list[int] = Field(description="Positions")


class Times(Schema):
    leg: int
    at: datetime | None = Field(description="Until a time is fixed, the fallback")
    is_agreed: bool
    agree_by: datetime | None
    latest: datetime | None
    suggested: list[Suggested]
    proposed: list[Proposed]


class NewOffer(Sent):
    leg: Id
    times: list[AwareDatetime] = Field(min_length=1, max_length=MOST_TIMES_AT_ONCE)


class NewMessage(Sent):
    key: str = Field(
        pattern=f"^{writing.KEY.pattern}$", description="Sent twice, it is stored once"
    )
    text: str = Field("", description=f"At most {MESSAGE_LENGTH} characters")
    phrase: Literal["", *PHRASES] = Field("", description="In place of a text")  # type: ignore[valid-type]


class Said(Schema):
    id: int
    author_id: int
    text: str
    phrase: str
    is_removed: bool
    sent_at: datetime


class Announced(Schema):
    id: int
    title: str
    text: str
    happens_at: datetime | None
    place: str
    posted_at: datetime


class Answer(Sent):
    is_coming: bool


@router.get("/me/week", auth=READ, response=answers(Week))
def week(request: HttpRequest) -> Any:
    """The caller's usual week, and their days away."""
    stored = Availability.objects.filter(member=caller(request)).first() or Availability()
    return {"hours": stored.hours, "days_away": stored.days_away}


@router.put("/me/week", auth=PLAY, response=DONE)
def set_week(request: HttpRequest, sent: Week) -> Any:
    """Replace them."""
    set_availability(caller(request), sent.hours, sent.days_away, timezone.now())
    return NOTHING


@router.get("/matches/{match_id}/times", auth=READ, response=answers(list[Times]))
def times(request: HttpRequest, match_id: Path[Id]) -> Any:
    """For a player: the time of each leg that has or needs one."""
    match, now = get_object_or_404(shown_matches(), pk=match_id), timezone.now()
    own_among(players := match.read_players(), caller(request).pk)
    members = [each.member for each in players]
    return [
        {name: getattr(each, name) for name in ("leg", "at", "is_agreed", "agree_by", "latest")}
        | {
            "suggested": [
                {"at": at, "suits_everyone": not unsuited}
                for at, unsuited in (suggestions(each, members, now) if each.is_unarranged else ())
            ],
            "proposed": [offer for offer in each.proposals.all() if offer.is_open(now)],
        }
        for each in match.bookings.prefetch_related("proposals")
    ]


@router.post("/matches/{match_id}/times", auth=PLAY, response=DONE)
def offer_times(request: HttpRequest, match_id: Path[Id], sent: NewOffer) -> Any:
    """Offer times. Naming one that is on offer accepts it."""
    match = get_object_or_404(Match, pk=match_id)
    proposals.offer(match.pk, caller(request).pk, sent.leg, sent.times, "", timezone.now())
    return NOTHING


@router.delete("/proposals/{proposal_id}", auth=PLAY, response=DONE)
def decline_times(request: HttpRequest, proposal_id: Path[Id]) -> Any:
    """Decline or withdraw a time, with those that were offered with it."""
    proposals.decline_offer(proposal_id, caller(request).pk, timezone.now())
    return NOTHING


@router.get("/matches/{match_id}/messages", auth=PLAY, response=answers(Paged[Said]))
def messages(request: HttpRequest, match_id: Path[Id], paging: Query[Paging]) -> Any:
    """A match's thread, the latest first, for its readers."""
    readers_with(match_id, caller(request).pk)
    return paging.of(Message.objects.filter(match=match_id).order_by("-pk"))


@router.post("/matches/{match_id}/messages", auth=PLAY, response=answers(Said, 201))
def say(request: HttpRequest, match_id: Path[Id], sent: NewMessage) -> Any:
    """Write in it."""
    return Status(201, writing.say(match_id, caller(request).pk, **sent.dict(), now=timezone.now()))


@router.get("/me/announcements", auth=READ, response=answers(Paged[Announced]))
def announcements(request: HttpRequest, paging: Query[Paging]) -> Any:
    """Those to the whole club, and those that went to the caller."""
    return paging.of(NewsItem.objects.sent_to(caller(request)))


@router.put("/tournaments/{slug}/reply", auth=JOIN, response=DONE)
def reply(request: HttpRequest, slug: Path[Slug], sent: Answer) -> Any:
    """Say whether one is coming to an event's next night."""
    tournament = get_object_or_404(Tournament, slug=slug)
    replies.reply(tournament.pk, caller(request), sent.is_coming, timezone.now())
    return NOTHING
