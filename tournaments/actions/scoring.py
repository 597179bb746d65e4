"""Storing a table's result, whoever has given it."""

from datetime import datetime

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.notices.actions.telling import retract
from games.play.actions.endings import lock_and_end_played_out
from games.play.actions.notify import tell_of_ruling
from games.play.actions.results import decide
from games.players.models import Member
from games.rules.errors import Refused
from games.rules.verdicts import Verdict
from tournaments.actions.common import lock, log
from tournaments.actions.misses import pardon
from tournaments.actions.progress import settle
from tournaments.actions.telling import retract_from
from tournaments.models import Entry, Report, Table, Tournament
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


def require_unchanged(table: Table, stamp: str) -> None:
    if table.stamp != stamp:
        raise Refused(
            _("Not saved: table %(number)d has just changed, and stands as %(result)s.")
            % {"number": table.number, "result": describe(table.match.verdict, names_at(table))},
            "stale",
        )


def require_fits(table: Table, verdict: Verdict) -> None:
    if not verdict.is_void and len(verdict.placings) != table.match.players:
        raise Refused(_("That result is for another number of players."))


def count_revision(table: Table) -> None:
    Table.objects.filter(pk=table.pk).update(revision=table.revision + 1)


def concerned_with(table: Table) -> set[Member]:
    helpers = Member.objects.filter(helping__tournament=table.round.tournament_id)
    return {*names_at(table), *helpers, *Member.objects.filter(is_organiser=True)}


def retract_questions(table: Table) -> None:
    members = [each.pk for each in concerned_with(table)]
    retract(members, ["confirm", "disputed"], table.get_absolute_url())
    refresh_members(*members)


def store_result(
    tournament: Tournament, table: Table, verdict: Verdict, by: Member, now: datetime
) -> None:
    before, names = table.match.verdict, names_at(table)
    require_fits(table, verdict)
    match = decide(table.match_id, verdict, now)
    count_revision(table)
    # A result that its players have just handed in at the desk is no news to them.
    usual = "ruled" if match.online else ""
    if report := Report.objects.filter(table=table).first():
        usual = "confirmed" if report.verdict == verdict and not report.disputed_by else "ruled"
        report.delete()
        retract_questions(table)
    tell_of_ruling(match, before, table.get_absolute_url(), by, now, usual)
    text = (
        _("Corrected %(place)s, from %(before)s to %(result)s.")
        if before
        else _("%(place)s: %(result)s.")
    )
    log(
        tournament,
        by,
        now,
        text,
        place=table.place if before else capfirst(table.place),
        before=describe(before, names),
        result=describe(verdict, names),
    )
    for position in before.absent - verdict.absent if before else ():
        _excuse(tournament, table, names[position - 1], now)
        if table.round.fallback_at:
            pardon(tournament, [names[position - 1]], now)
    if table.sitting:
        # So that the players' cards are made again.
        Table.objects.filter(pk=table.pk).update(is_settled=False)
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
    retract_from(tournament, [member], "set-aside")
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
