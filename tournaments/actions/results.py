"""Entering, correcting and reporting a table's result."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.notices.actions.telling import retract, tell
from games.play.actions.announce import refresh_players
from games.play.actions.endings import lock_and_end_played_out
from games.play.actions.results import decide
from games.players.models import Member
from games.players.permissions import require_organiser
from games.ratings.models import ResultLine
from games.ratings.queries import eventual_ratings, ratings_if, with_legs
from games.rules.errors import Refused
from games.rules.verdicts import Verdict
from tournaments.actions.common import lock, log
from tournaments.actions.progress import settle
from tournaments.models import Entry, Report, Table, Tournament
from tournaments.queries.history import History
from tournaments.wording import describe


def lock_table(table_id: int) -> tuple[Tournament, Table]:
    found = Table.objects.filter(pk=table_id)
    tournament = lock(found.values_list("round__tournament_id", flat=True).first() or 0)
    if (table := found.select_related("round").first()) is None:
        raise Refused(_("That table is no longer part of the round."), "gone")
    table.match = lock_and_end_played_out(table.match_id)
    return tournament, table


def names_at(table: Table) -> list[Member]:
    return [each.member for each in table.match.participants.select_related("member")]


@transaction.atomic
def set_result(table_id: int, verdict: Verdict, stamp: str, by: Member, now: datetime) -> None:
    """Enter, correct or void a result. `stamp` says which result the organiser last saw."""
    require_organiser(by)
    tournament, table = lock_table(table_id)
    if table.match.verdict == verdict:
        return
    if table.stamp != stamp:
        raise Refused(
            _("Not saved: table %(number)d has just changed, and stands as %(result)s.")
            % {"number": table.number, "result": describe(table.match.verdict, names_at(table))},
            "stale",
        )
    _store(tournament, table, verdict, by, now)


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
    require_organiser(by)
    with transaction.atomic():
        tournament, table = lock_table(table_id)
        last_logged = tournament.log.values_list("pk", flat=True).first() or 0
        histories = [History(tournament).read()]
        # Whatever else the change strikes out was played after it.
        rated = ResultLine.objects.filter(
            result__match__table__round__tournament=tournament,
            played_at__gte=table.match.ended_at or now,
        )
        removed = with_legs(rated)
        _store(tournament, table, verdict, by, now)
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
        {row.entry.member: (row.standing.rank, row.standing.card.points) for row in rows}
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
def report(table_id: int, verdict: Verdict, by: Member, now: datetime) -> None:
    """A player's own account. It confirms an opponent's if it is the same, or else disputes it."""
    tournament, table = _lock_own_table(table_id, by)
    if verdict.is_void or len(verdict.absent) >= table.match.players - 1:
        raise Refused(_("Only an organiser can record a forfeit or make a match void."))
    earlier = Report.objects.filter(table=table).first()
    if earlier and earlier.by != by and earlier.verdict == verdict:
        _store(tournament, table, verdict, by, now)
        return
    if earlier and earlier.by != by:
        dispute(table_id, by, now)
    else:
        Report.objects.update_or_create(
            table=table, defaults={"by": by, "result": verdict.dump(), "disputed_by": None}
        )
        others = [each for each in names_at(table) if each != by]
        _retract_notices(table)
        tell(others, "confirm", table.get_absolute_url(), now, who=by.name)
    text = _("Reported round %(round)d, table %(table)d: %(result)s.")
    result = describe(verdict, names_at(table))
    log(tournament, by, now, text, round=table.round.number, table=table.number, result=result)


@transaction.atomic
def dispute(table_id: int, by: Member, now: datetime) -> None:
    tournament, table = _lock_own_table(table_id, by)
    if Report.objects.filter(table=table, disputed_by=None).exclude(by=by).update(disputed_by=by):
        text = _("Disputed the report from round %(round)d, table %(table)d.")
        log(tournament, by, now, text, round=table.round.number, table=table.number)
        _retract_notices(table)
        told = (each for each in _concerned(table) if each != by)
        tell(told, "disputed", table.get_absolute_url(), now, who=by.name, what=str(table))


def _concerned(table: Table) -> set[Member]:
    return {*names_at(table), *Member.objects.filter(is_organiser=True)}


def _retract_notices(table: Table) -> None:
    members = [each.pk for each in _concerned(table)]
    retract(members, ["confirm", "disputed"], table.get_absolute_url())


def _lock_own_table(table_id: int, by: Member) -> tuple[Tournament, Table]:
    tournament, table = lock_table(table_id)
    players = names_at(table)
    if by not in players:
        raise Refused(_("You have no seat in this match."), "not-seated")
    if table.match.online or not tournament.players_report:
        raise Refused(_("Players do not report the results of this table."))
    if not table.match.is_playing:
        raise Refused(_("This table has its result. If it is wrong, tell an organiser."), "over")
    refresh_players(table.match)
    return tournament, table


def _store(
    tournament: Tournament, table: Table, verdict: Verdict, by: Member, now: datetime
) -> None:
    before, names = table.match.verdict, names_at(table)
    if not verdict.is_void and len(verdict.placings) != len(names):
        raise Refused(_("That result is for another number of players."))
    decide(table.match_id, verdict, now)
    Table.objects.filter(pk=table.pk).update(revision=table.revision + 1)
    if Report.objects.filter(table=table).delete()[0]:
        _retract_notices(table)
    text = _("Round %(round)d, table %(table)d: %(result)s.")
    if before:
        text = _("Corrected round %(round)d, table %(table)d, from %(before)s to %(result)s.")
    place = {"round": table.round.number, "table": table.number}
    log(
        tournament,
        by,
        now,
        text,
        **place,
        before=describe(before, names),
        result=describe(verdict, names),
    )
    for position in before.absent - verdict.absent if before else ():
        _excuse(tournament, table, names[position - 1], now)
    settle(tournament.pk, now)


def _excuse(tournament: Tournament, table: Table, member: Member, now: datetime) -> None:
    """A forfeit that was a slip keeps nobody out of later rounds, or of the top cut."""
    entry = tournament.entries.filter(member=member, status=Entry.Status.MISSING).first()
    later = Table.objects.filter(round__tournament=tournament, round__number__gt=table.round.number)
    forfeits = later.filter(match__participants__member=member, match__participants__forfeited=True)
    if entry is None or not all(each.is_walkover for each in forfeits):
        return
    entry.status = Entry.Status.PLAYING
    entry.save()
    log(tournament, None, now, _("%(name)s is no longer marked absent."), name=member)
    cut = tournament.rounds.filter(is_knockout=True).first()
    if (
        cut
        and not table.round.is_knockout
        and entry.number not in cut.pool
        and len(cut.pool) >= tournament.cut
    ):
        cut.pool.append(entry.number)
        cut.save()
