"""Drawn starts for real boards. The solver opens for one that is over, so repeats are avoided."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from games.play.models import Match, Participant, Terms
from games.players.models import Member

Deal = dict[str, Any]
REMEMBERED_FOR = timedelta(days=14)
DRAWS = 40


def draw_for_the_hall(terms: Terms, avoided: Sequence[Deal | None] = ()) -> Deal:
    """One that is not to be avoided, or failing that the one that comes latest among those."""
    chance, drawn = SystemRandom(), []
    for _draw in range(DRAWS):
        deal = dict(terms.rules.deal(terms.variant, 2, tuple(terms.options), chance).deal)
        if deal not in avoided:
            return deal
        drawn.append(deal)
    return max(drawn, key=avoided.index)


def deal_real_boards(
    matches: Sequence[Match], tables: Sequence[Sequence[Member]], now: datetime
) -> None:
    """Give each that has no start one that is new to its players, and on no other board."""
    waiting = [
        (match, members)
        for match, members in zip(matches, tables, strict=True)
        if match.official and not match.online and not match.deal
    ]
    if not waiting:
        return
    recent = Match.objects.filter(deal__isnull=False, opened_at__gte=now - REMEMBERED_FOR)
    on_boards = list(recent.filter(status=Match.Status.PLAYING).values_list("deal", flat=True))
    everyone = [member.pk for _match, members in waiting for member in members]
    seats = Participant.objects.filter(member__in=everyone, match__in=recent).order_by("-match_id")
    had = defaultdict(list)
    for member_id, deal in seats.values_list("member_id", "match__deal"):
        had[member_id].append(deal)
    for match, members in waiting:
        own = [deal for member in members for deal in had[member.pk]]
        match.deal = draw_for_the_hall(match, [*own, *on_boards])
        on_boards.append(match.deal)
