"""Operations that act as a token's member."""

import re
from datetime import date
from typing import Any, Literal

from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Path, Schema, Status
from pydantic import AwareDatetime, ConfigDict

from games.live import uptime
from games.play.actions import casual, challenges, moves, openings, waiting_room
from games.play.forms.casual import CasualResultForm
from games.play.forms.challenges import GUEST_FIELDS, ChallengeForm
from games.play.models import Match, Terms
from games.play.queries import casual_results
from games.players.models import Token
from games.rules.contract import STANDARD
from games.rules.errors import Malformed
from sheepclub.api import shapes, team_shapes
from sheepclub.api.access import PersonalToken, answers, caller, router
from sheepclub.api.shapes import Id, Slug, Text
from tournaments.actions import entries, results
from tournaments.actions.line_ups import give_line_up
from tournaments.forms.desk import verdict_for
from tournaments.models import Table, Team, Tournament

READ, PLAY, JOIN, REPORT = map(PersonalToken, Token.Scope)
DONE, NOTHING = answers(None, 204), Status(204, None)


class Sent(Schema):
    # A misspelt "opponents" would otherwise post a challenge to the whole lobby.
    model_config = ConfigDict(extra="forbid")


class NewChallenge(Sent):
    game: Slug
    variant: Slug = STANDARD
    options: list[Slug] = Field([], max_length=5)
    opponents: list[Id] = Field([], max_length=3, description="Seats left over are open to anyone")
    players: int = Field(2, ge=2, le=4)
    rated: bool = True
    pace: Literal["live", "days", "untimed"] = "live"
    minutes: float = 5
    increment: int = 3
    days: int = 2
    quicker_win: bool = False
    proposed_at: AwareDatetime | None = Field(None, description="To play later, and not at once")


class Offered(Schema):
    challenge: shapes.Challenge | None = None
    match: shapes.Match | None = Field(None, description="Once every seat is taken")


class Leg(Sent):
    leg: Id


class NewMove(Leg):
    after: int = Field(ge=0, le=2**31 - 1, description="How many moves the leg has had")
    move: str | dict[str, Any] = Field(examples=["@c7"])


class Stored(Schema):
    leg: int
    number: int


class Report(Sent):
    result: Text = Field(examples=["2-0"], description="Legs won or scores, in the table's order")


class NewResult(Sent):
    game: Slug
    variant: Slug = STANDARD
    day: date
    opponents: list[Id] = Field(min_length=1, max_length=3)
    figures: list[int] = Field(min_length=2, max_length=4, description="The caller's comes first")
    is_another: bool = Field(False, description="Not the match that an opponent has recorded")


def _require_valid(form: BaseForm) -> None:
    causes = []
    for name, errors in form.errors.items():
        if re.match("opponent|guest", name):
            causes.append(f"opponents: member {form.data.get(name)} cannot be chosen. {errors[0]}")
        else:
            field = re.sub(r"^(own|figure_\d)$", "figures", name)
            causes.append(f"{field}: {errors[0]}".removeprefix("__all__: "))
    if causes:
        raise Malformed(" ".join(causes))


def _match_id(match_id: int) -> int:
    # As on a socket, time lost to an outage is given back before anything is judged.
    uptime.beat_if_late()
    return get_object_or_404(Match, pk=match_id).pk


@router.get("/me", auth=READ, response=answers(shapes.Profile))
def me(request: HttpRequest) -> Any:
    """The token's member."""
    return caller(request)


@router.post("/challenges", auth=PLAY, response=answers(Offered, 201))
def challenge(request: HttpRequest, sent: NewChallenge) -> Any:
    """Challenge members, or anyone. A solo variant starts at once."""
    pause = Terms._meta.get_field("leg_interval").get_default().seconds
    fields = sent.dict(exclude={"proposed_at"}) | dict(
        zip(GUEST_FIELDS, sent.opponents, strict=False)
    )
    fields |= {"game": f"{sent.game}/{sent.variant}", "leg_interval_0": pause, "leg_interval_1": 1}
    form, now = ChallengeForm(fields, caller(request)), timezone.now()
    _require_valid(form)
    if len(sent.opponents) >= form.seat_count:
        raise Malformed(f"opponents: this game seats only {form.seat_count}.")
    if "players" in sent.model_fields_set and sent.players != form.seat_count:
        raise Malformed(f"players: this game seats {form.seat_count}.")
    if unused := set(sent.options) - set(form.terms.options):
        raise Malformed(f"options: this game does not have {', '.join(sorted(unused))}.")
    if form.seat_count == 1:
        return Status(201, {"match": challenges.play_alone(form.terms, caller(request), now)})
    later = challenges.Later(sent.proposed_at)
    offer = challenges.challenge(
        form.terms, caller(request), form.invited, now, form.seat_count, later
    )
    return Status(201, {"challenge": offer})


@router.post("/challenges/{challenge_id}/accept", auth=PLAY, response=answers(Offered))
def accept(request: HttpRequest, challenge_id: Path[Id]) -> Any:
    """Take a seat."""
    return {"match": challenges.accept(challenge_id, caller(request), timezone.now())}


@router.delete("/challenges/{challenge_id}", auth=PLAY, response=DONE)
def withdraw(request: HttpRequest, challenge_id: Path[Id]) -> Any:
    """Cancel or decline a challenge, or give up a seat at it."""
    challenges.turn_down(challenge_id, caller(request), timezone.now())
    return NOTHING


@router.post("/matches/{match_id}/moves", auth=PLAY, response=answers(Stored))
def move(request: HttpRequest, match_id: Path[Id], sent: NewMove) -> Any:
    """Play a move. Sending it again is harmless."""
    number = moves.play_move(
        _match_id(match_id),
        caller(request).pk,
        **sent.dict(),
        now=timezone.now(),
        clock=timezone.now,
    )
    return {"leg": sent.leg, "number": number}


@router.post("/matches/{match_id}/resign", auth=PLAY, response=DONE)
def resign(request: HttpRequest, match_id: Path[Id], sent: Leg) -> Any:
    """Give up one leg."""
    moves.resign(_match_id(match_id), caller(request).pk, sent.leg, timezone.now(), timezone.now)
    return NOTHING


@router.post("/matches/{match_id}/arrive", auth=PLAY, response=DONE)
def arrive(request: HttpRequest, match_id: Path[Id]) -> Any:
    """Be present in the waiting room of a match that has an agreed time."""
    waiting_room.arrive(_match_id(match_id), caller(request).pk, timezone.now())
    return NOTHING


@router.post("/matches/{match_id}/ready", auth=PLAY, response=DONE)
def ready(request: HttpRequest, match_id: Path[Id], sent: Leg) -> Any:
    """Ask for the next leg to start early."""
    openings.declare_ready(_match_id(match_id), caller(request).pk, sent.leg, timezone.now())
    return NOTHING


@router.put("/tournaments/{slug}/entry", auth=JOIN, response=answers(shapes.Entry))
def join(request: HttpRequest, slug: Path[Slug]) -> Any:
    """Enter a tournament, or come back to it."""
    tournament = get_object_or_404(Tournament, slug=slug)
    return entries.join(tournament.pk, caller(request), caller(request), timezone.now())


@router.delete("/tournaments/{slug}/entry", auth=JOIN, response=DONE)
def leave(request: HttpRequest, slug: Path[Slug]) -> Any:
    """Withdraw from a tournament."""
    tournament = get_object_or_404(Tournament, slug=slug)
    entries.leave(tournament.pk, caller(request), caller(request), timezone.now())
    return NOTHING


class NewLineUp(Sent):
    members: list[Id | None] = Field(max_length=40, description="By board. Null leaves one empty")


@router.put("/teams/{team_id}/line-up", auth=JOIN, response=answers(team_shapes.LineUp))
def line_up(request: HttpRequest, team_id: Path[Id], sent: NewLineUp) -> Any:
    """As a captain, give the line-up for the next round."""
    entered = dict(get_object_or_404(Team, pk=team_id).entries.values_list("member", "pk"))
    players = [each and entered.get(each, -1) for each in sent.members]
    return {"is_in_order": give_line_up(team_id, players, caller(request), timezone.now())}


@router.post("/tables/{table_id}/report", auth=REPORT, response=answers(shapes.Table))
def report(request: HttpRequest, table_id: Path[Id], sent: Report) -> Any:
    """Report one's own table. It counts once an opponent reports the same, unless disputed."""
    verdict = verdict_for(get_object_or_404(Table, pk=table_id).match, sent.result)
    results.report(table_id, verdict, caller(request), timezone.now())
    return Table.objects.get(pk=table_id)


@router.get("/casual-results", auth=READ, response=answers(list[shapes.CasualResult]))
def awaiting(request: HttpRequest) -> Any:
    """Casual results that wait for the caller to confirm them."""
    return casual_results().filter(opponents__member=caller(request))


@router.post("/casual-results", auth=REPORT, response=answers(shapes.CasualResult, 201))
def record_result(request: HttpRequest, sent: NewResult) -> Any:
    """Record a friendly from a real board. It counts once an opponent confirms or records it."""
    if len(sent.figures) != len(sent.opponents) + 1:
        raise Malformed("figures: give one for the caller and one for each opponent.")
    fields: dict[str, Any] = {
        "game": f"{sent.game}/{sent.variant}",
        "day": sent.day,
        "own": sent.figures[0],
        "is_another": sent.is_another,
    }
    for number, pair in enumerate(zip(sent.opponents, sent.figures[1:], strict=True), start=1):
        fields[f"opponent_{number}"], fields[f"figure_{number}"] = pair
    _require_valid(form := CasualResultForm(fields, caller(request)))
    return Status(201, casual.record(by=caller(request), now=timezone.now(), **form.cleaned_data))


@router.post("/casual-results/{result_id}/confirm", auth=REPORT, response=answers(shapes.Match))
def confirm(request: HttpRequest, result_id: Path[Id]) -> Any:
    """Confirm a casual result, which rates it."""
    return casual.confirm(result_id, caller(request))


@router.delete("/casual-results/{result_id}", auth=REPORT, response=DONE)
def reject(request: HttpRequest, result_id: Path[Id]) -> Any:
    """Reject a casual result, or withdraw one's own."""
    casual.reject(result_id, caller(request))
    return NOTHING
