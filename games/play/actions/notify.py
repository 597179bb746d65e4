"""Notices to the players of a match, each of which names that player's opponents."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from django.urls import reverse

from games.live.publish import refresh_pages
from games.notices.actions.telling import retract, retract_from_organisers, send
from games.notices.models import Notice
from games.play.models import Booking, Game, Match
from games.players.models import Member
from games.rules.contract import Exit
from games.rules.verdicts import Verdict

RULINGS = ("missed", "walkover", "left-walkover", "ruled", "corrected", "voided", "rerated")
CHASERS = ("chased", "last-call")


def drafts_for(players: Sequence[Member], kind: str, path: str, **facts: Any) -> list[Notice]:
    def others(member: Member) -> str:
        return ", ".join(each.name for each in players if each != member)

    return [
        Notice(member=each, kind=kind, path=path, **{"who": others(each)} | facts)
        for each in players
    ]


def tell_players(
    match: Match,
    kind: str,
    path: str,
    now: datetime,
    positions: Collection[int] | None = None,
    **facts: Any,
) -> None:
    players = [each.member for each in match.participants.select_related("member")]
    drafts = enumerate(drafts_for(players, kind, path, **facts), start=1)
    send((draft for at, draft in drafts if positions is None or at in positions), now)


def tell_of_leg(
    booking: Booking,
    kind: str,
    now: datetime,
    positions: Collection[int] | None = None,
    **facts: Any,
) -> None:
    """It names the leg, unless the whole match goes by this one time."""
    match = booking.match
    is_split = booking.leg > 1 or match.bookings.filter(leg__gt=1, at__isnull=False).exists()
    leg = booking.leg if is_split else 0
    tell_players(match, kind, booking.get_absolute_url(), now, positions, leg=leg, **facts)


def tell_of_ruling(
    match: Match, before: Verdict | None, path: str, by: Member, now: datetime, usual: str = ""
) -> None:
    """After `decide`. A first result that holds no surprise is told as `usual`, or not at all."""
    players, after = [each.member for each in match.read_players()], match.verdict or Verdict()
    if before:
        retract([each.pk for each in players], RULINGS, path)
    if after.is_void:
        retract([each.pk for each in players], ["called-off"], match.times_url)
    drafts = drafts_for(players, "corrected" if before else usual, path)
    for position, draft in enumerate(drafts, start=1):
        if after.is_void:
            draft.kind = "voided"
        elif position in after.absent - (before.absent if before else set()):
            draft.kind = "missed"
        elif match.status == Match.Status.FORFEITED and not before:
            draft.kind = "walkover"
    send((each for each in drafts if each.kind and each.member != by), now)


def tell_those_gone(game: Game, now: datetime) -> None:
    """At the end of a match: those who were out before its last move, or all in a slow game."""
    match = game.match
    is_slow = match.pace != Match.Pace.LIVE
    if not (game.seats_out or is_slow) or match.players == 1 or match.is_practice:
        return
    last = game.moves.filter(number=game.move_count).exclude(exit=Exit.TIME).first()
    gone = [
        each.position
        for each in match.participants.all()
        if (seat := match.seat_of(each.position, game.leg)) != (last and last.seat)
        and (is_slow or (match.legs == 1 and seat in game.seats_out))
        and not each.forfeited
    ]
    if is_slow:
        members = [each.member_id for each in match.participants.all()]
        retract(members, ["your-move"], match.get_absolute_url())
    tell_players(match, "over", match.get_absolute_url(), now, gone)


def path_at_desk(match: Match) -> str:
    return f"{reverse('desk')}#match-{match.pk}"


def stop_chasing(booking: Booking, positions: Collection[int] | None = None) -> None:
    """Take back what says that these players, or else any, have not answered."""
    match = booking.match
    if booking.chased_at:
        players = match.participants.values_list("position", "member")
        members = [pk for at, pk in players if positions is None or at in positions]
        retract(members, CHASERS, match.times_url)
    if booking.at and booking.agree_by and booking.stage != Booking.Stage.ARRANGING:
        retract_from_organisers("unanswered", path_at_desk(match))
    refresh_pages("bookings")


def all_but(match: Match, position: int) -> set[int]:
    return set(range(1, match.players + 1)) - {position}


def call_to_move(game: Game, now: datetime) -> None:
    """In a slow game, when the turn has passed."""
    match = game.match
    if match.pace == Match.Pace.LIVE or match.players == 1 or match.is_practice:
        return
    path, players = match.get_absolute_url(), range(1, match.players + 1)
    retract(list(match.participants.values_list("member_id", flat=True)), ["your-move"], path)
    in_turn = [each for each in players if match.seat_of(each, game.leg) == game.turn]
    tell_players(match, "your-move", path, now, in_turn)
