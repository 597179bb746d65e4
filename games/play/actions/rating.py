"""Keeps the ladder in step with a match's result. The caller holds the match's lock."""

from collections.abc import Sequence

from games.play.models import Match, Participant
from games.ratings.actions.results import amend_result, record_result
from games.ratings.outcomes import Part
from games.rules.matches import opponents_beaten
from games.rules.verdicts import Verdict


def rate(match: Match, verdict: Verdict, players: Sequence[Participant] | None = None) -> None:
    """Add, change or remove its rated result. The caller saves the match."""
    parts = _parts(verdict, players or match.read_players()) if _counts(match, verdict) else {}
    if match.rated_result:
        amend_result(match.rated_result, parts)
        match.rated_result = match.rated_result if parts else None
    elif parts and match.ended_at:
        match.rated_result = record_result(
            match.game, match.variant, match.legs, parts, match.ended_at
        )


def _counts(match: Match, verdict: Verdict) -> bool:
    return match.rated and len(verdict.placings) - len(verdict.absent) > 1


def _parts(verdict: Verdict, players: Sequence[Participant]) -> dict[int, Part]:
    played = {
        player.member_id: placing
        for player, placing in zip(players, verdict.placings, strict=True)
        if player.position not in verdict.absent
    }
    points = [each.game_points for each in played.values()]
    if verdict.absent:
        # Beating a no-show at a table counts in an event, but not on the ladder.
        points = opponents_beaten([each.rank for each in played.values()])
    return {pk: Part(won, played[pk].score) for pk, won in zip(played, points, strict=True)}
