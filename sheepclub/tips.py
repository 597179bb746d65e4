"""What the desk suggests: a new club's first steps, and drawn starts once they are needed."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Min
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.players.models import Club, Member
from games.ratings.models import RatingSettings, Result
from games.rules.catalogue import GAMES
from games.rules.contract import STANDARD
from tournaments.models import Tournament

FIRST_STEPS, STARTS = "first-steps", "drawn-starts"
SUGGESTED_START = "drawn-start"
LOOKED_BACK_ON = timedelta(days=180)
MATCHES_LOOKED_AT, FEWEST_MATCHES = 100, 20


class Step(NamedTuple):
    title: Promise
    route: str
    is_done: bool


class Level(NamedTuple):
    level: int
    matches: int


def first_steps(club: Club) -> list[Step]:
    """None once they are all done, or put away."""
    if FIRST_STEPS in club.hidden_tips:
        return []
    steps = [
        Step(_("Add your crest and colour"), "club-identity", bool(club.crest_id or club.accent)),
        Step(_("Say where and when you meet"), "club-identity", bool(club.meets)),
        Step(_("Bring your members in"), "imports", Member.objects.people()[1:].exists()),
        Step(_("Announce your first event"), "tournament-new", Tournament.objects.exists()),
    ]
    return [] if all(each.is_done for each in steps) else steps


def level_matches(club: Club, now: datetime) -> Level | None:
    """Of the latest between established members, if most were level from the usual start."""
    if club.usual_start or STARTS in club.hidden_tips:
        return None
    game = next(key for key, rules in GAMES.items() if rules.is_solved)
    recent = Result.objects.filter(
        ladder__game=game, ladder__variant=STANDARD, played_at__gte=now - LOOKED_BACK_ON
    )
    latest = recent.order_by("-played_at").values("pk")[: 10 * MATCHES_LOOKED_AT]
    established = (
        Result.objects.filter(pk__in=latest)
        .annotate(fewest=Min("lines__results_before"), least=Min("lines__share"))
        .filter(fewest__gte=RatingSettings.current().provisional_results)
    )
    rows = established.order_by("-played_at").values_list("least", "match__options")
    shares = [share for share, options in rows if not options][:MATCHES_LOOKED_AT]
    found = Level(shares.count(0.5), len(shares))
    return found if found.matches >= FEWEST_MATCHES and 2 * found.level > found.matches else None
