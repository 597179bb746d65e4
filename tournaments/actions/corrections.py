"""What a correction would change, and correcting the ratings alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.play.actions.notify import all_but, tell_players
from games.play.actions.results import rate_otherwise
from games.players.models import Member
from games.players.permissions import require_organiser
from games.ratings.models import ResultLine
from games.ratings.queries import eventual_ratings, ratings_if, with_legs
from games.rules.errors import Refused
from games.rules.verdicts import Verdict
from tournaments.actions.common import log, require_desk
from tournaments.actions.scoring import (
    count_revision,
    lock_table,
    names_at,
    require_fits,
    require_unchanged,
    store_result,
)
from tournaments.queries.history import History
from tournaments.wording import describe


@dataclass(frozen=True)
class Change:
    who: str
    before: object
    after: object


@dataclass(frozen=True)
class Consequences:
    # Of rank and points, of ratings, and what the site itself would do, in its log's words.
    standings: list[Change]
    ratings: list[Change]
    events: list[str]


def consequences(table_id: int, verdict: Verdict, by: Member, now: datetime) -> Consequences:
    """Make the change, compare, and take it back. What is shown is then what will happen."""
    with transaction.atomic():
        tournament, table = lock_table(table_id)
        require_desk(tournament.pk, by)
        last_logged = tournament.log.values_list("pk", flat=True).first() or 0
        histories = [History(tournament).read()]
        # Whatever else the change strikes out was played after it.
        rated = ResultLine.objects.filter(
            result__match__table__round__tournament=tournament,
            played_at__gte=table.match.ended_at or now,
        )
        removed = with_legs(rated)
        store_result(tournament, table, verdict, by, now)
        histories.append(History(tournament).read())
        added = with_legs(rated)
        logged = tournament.log.filter(pk__gt=last_logged, by=None).reverse()
        events = [each.text for each in logged]
        transaction.set_rollback(True)
    # Ranking a large field and rating a long log are slow, so they wait for the lock's release.
    ladder = tournament.game, tournament.variant
    ladders = eventual_ratings(*ladder), ratings_if(*ladder, removed, added)
    members = Member.objects.in_bulk(ladders[0] | ladders[1])
    places = (
        {row.entry.member: (row.standing.rank, row.standing.points) for row in rows}
        for rows in (each.standings() for each in histories)
    )
    ratings = (
        {members[pk]: round(rating) for pk, rating in each.items() if pk in members}
        for each in ladders
    )
    return Consequences(_changes(*places), _changes(*ratings), events)


def _changes(old: Mapping[Member, object], new: Mapping[Member, object]) -> list[Change]:
    moved = (who for who in {**new, **old} if old.get(who) != new.get(who))
    return [Change(str(who), old.get(who), new.get(who)) for who in moved]


@transaction.atomic
def correct_ratings(table_id: int, verdict: Verdict, stamp: str, by: Member, now: datetime) -> None:
    """The tournament keeps the result that it has. Giving that one again takes this back."""
    require_organiser(by)
    tournament, table = lock_table(table_id)
    match, names = table.match, names_at(table)
    if match.is_playing or not match.rated:
        raise Refused(_("Only a rated match that is over can be corrected for the ratings."))
    if verdict == (match.rated_verdict or match.verdict):
        return
    require_unchanged(table, stamp)
    require_fits(table, verdict)
    rate_otherwise(match, verdict, now)
    count_revision(table)
    others = all_but(match, names.index(by) + 1 if by in names else 0)
    tell_players(match, "rerated", table.get_absolute_url(), now, others)
    text = _("Rated %(place)s as %(result)s. The standings are unchanged.")
    result = describe(verdict, names)
    log(tournament, by, now, text, place=table.place, result=result)
