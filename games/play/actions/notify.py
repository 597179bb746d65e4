"""Notices to the players of a match, each of which names that player's opponents."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from games.notices.actions.telling import retract, send
from games.notices.models import Notice
from games.play.models import Game, Match
from games.players.models import Member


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
