"""Who is in. Members act for themselves, and organisers and helpers for anyone."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Max, Q
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members, refresh_pages
from games.notices.actions.telling import tell
from games.play.actions.practice import require_bots_for
from games.play.models import Match
from games.players.actions.stand_ins import bot_members
from games.players.models import Member
from games.players.names import fold, plain
from games.players.permissions import require_organiser
from games.ratings.queries import strengths
from games.rules.errors import Refused
from tournaments.actions.attendance import mark
from tournaments.actions.common import (
    as_logged,
    lock,
    log,
    refresh,
    require_desk,
    require_unfinished,
)
from tournaments.actions.eligibility import (
    outside_category,
    require_category,
    require_no_other_section,
    require_seatable,
)
from tournaments.actions.progress import note_change_of_players
from tournaments.actions.telling import retract_from, tell_entrants
from tournaments.models import Entry, LogEntry, Table, Team, Tournament

# Notices of how an entry stands, each of which replaces the last.
STANDING = ("entered", "waiting", "admitted", "withdrawn", "set-aside")


def lock_for(tournament_id: int, member: Member, by: Member) -> Tournament:
    if member != by:
        require_desk(tournament_id, by)
    tournament = lock(tournament_id)
    require_unfinished(tournament)
    refresh_members(member.pk)
    return tournament


def entry_of(tournament: Tournament, member: Member) -> Entry:
    entry = tournament.entries.filter(member=member).first()
    if entry is None:
        raise Refused(_("%(name)s is not in this tournament.") % {"name": member})
    return entry


@transaction.atomic
def join(
    tournament_id: int,
    member: Member,
    by: Member,
    now: datetime,
    past_limit: bool = False,
    is_exception: bool = False,
) -> Entry:
    """Enter, or come back. Once play has started this counts from the next round."""
    tournament = lock_for(tournament_id, member, by)
    if past_limit:
        require_desk(tournament_id, by)
    [entry] = enter(tournament, [member], by, now, past_limit, is_exception)
    note_change_of_players(tournament, now)
    return entry


@transaction.atomic
def join_several(
    tournament_id: int,
    members: Iterable[Member],
    by: Member,
    now: datetime,
    is_exception: bool = False,
) -> list[Entry]:
    """All of them or, if one is refused, none."""
    require_desk(tournament_id, by)
    tournament, chosen = lock_for(tournament_id, by, by), list(dict.fromkeys(members))
    refresh_members(*(each.pk for each in chosen))
    return enter(tournament, chosen, by, now, is_exception=is_exception)


@transaction.atomic
def walk_in(
    tournament_id: int,
    name: str,
    by: Member,
    now: datetime,
    is_exception: bool = False,
    **details: Any,
) -> Entry:
    """Enter, if need be, and check in the member of that name, who is made one if there is none.

    `details` are the newcomer's, who is only a guest if a helper adds them.
    """
    require_desk(tournament_id, by)
    tournament = lock_for(tournament_id, by, by)
    alike = Member.objects.people().filter(plain_name=plain(name))
    found = [each for each in alike if fold(each.name) == fold(name)] or list(alike)
    if len(found) > 1:
        raise Refused(
            _("Several members are called %(name)s. Choose the right one from the list.")
            % {"name": name}
        )
    known = tournament.entries.filter(member__in=found).first()
    if known and known.status in (Entry.Status.PLAYING, Entry.Status.WAITING):
        if tournament.is_checking_in(tournament.rounds.count()) and not known.checked_in:
            check_in(tournament_id, found[0], True, by, now)
            return entry_of(tournament, found[0])
        if known.is_playing:
            text = _("%(name)s is in already. For someone else, add an initial.")
            raise Refused(text % {"name": found[0]})
    if not found:
        found = [Member.without_login(name, now, **details)]
        found[0].is_guest |= not by.is_organiser
        found[0].save()
        refresh_pages("members")
    entry = _enter_as_here(tournament, found[0], by, now, is_exception)
    may_set_team = not known and (by.is_organiser or not entry.team)
    if details.get("team") and entry.team != details["team"] and may_set_team:
        entry.team = details["team"]
        entry.save()
    return entry


def _enter_as_here(
    tournament: Tournament, member: Member, by: Member, now: datetime, is_exception: bool = False
) -> Entry:
    entry = join(tournament.pk, member, by, now, is_exception=is_exception)
    if tournament.system.pairs_who_is_here:
        mark(tournament, [member], True, by, now)
        note_change_of_players(tournament, now)
    else:
        tournament.entries.filter(pk=entry.pk).update(checked_in=True)
    return entry_of(tournament, member)


@transaction.atomic
def add_bot(tournament_id: int, key: str, by: Member, now: datetime) -> Entry:
    """Its matches count in the tournament, but are not rated."""
    tournament = lock_for(tournament_id, by, by)
    require_organiser(by)
    require_bots_for(tournament.game, [key])
    entered = set(tournament.entries.values_list("member_id", flat=True))
    copies = bot_members([key] * (tournament.entries.filter(member__bot=key).count() + 1), now)
    bot = next(each for each in copies if each.pk not in entered)
    return _enter_as_here(tournament, bot, by, now)


@transaction.atomic
def leave(tournament_id: int, member: Member, by: Member, now: datetime) -> None:
    """Results so far stand, and a match under way goes on. Rounds missed score nothing."""
    tournament = lock_for(tournament_id, member, by)
    for entry in tournament.entries.filter(member=member).exclude(status=Entry.Status.WITHDRAWN):
        if entry.number is None:
            entry.delete()
        else:
            entry.status = Entry.Status.WITHDRAWN
            entry.checked_in &= not tournament.system.pairs_who_is_here
            entry.save()
        log(tournament, by, now, _("%(name)s withdrew."), name=member)
        tournament.replies.filter(member=member).update(is_coming=False)
        retract_from(tournament, [member], *STANDING)
        tell_entrants(tournament, [member], "withdrawn", now, by)
        _tell_opponents(tournament, member, now)
    admit_from_waiting_list(tournament, now)
    note_change_of_players(tournament, now)


def _tell_opponents(tournament: Tournament, leaver: Member, now: datetime) -> None:
    tables = Table.objects.filter(round__tournament=tournament, match__status=Match.Status.PLAYING)
    for table in tables.filter(match__participants__member=leaver).select_related("match"):
        others = {each.member for each in table.match.read_players()} - {leaver}
        path = table.match.times_url if table.match.is_booked else table.get_absolute_url()
        tell(others, "opponent-left", path, now, who=leaver.name, what=tournament.name)


@transaction.atomic
def check_in(tournament_id: int, member: Member, is_here: bool, by: Member, now: datetime) -> None:
    tournament = lock_for(tournament_id, member, by)
    if is_here and tournament.system.pairs_who_is_here:
        enter(tournament, [member], by, now)
    entry_of(tournament, member)
    mark(tournament, [member], is_here, by, now)
    if is_here and tournament.system.pairs_who_is_here:
        retract_from(tournament, [member], "set-aside")
    note_change_of_players(tournament, now)


@transaction.atomic
def take_register(
    tournament_id: int, come: Sequence[Member], gone: Sequence[Member], by: Member, now: datetime
) -> None:
    """Check some in, entering them if need be, and others out."""
    require_desk(tournament_id, by)
    tournament = lock_for(tournament_id, by, by)
    enter(tournament, come, by, now)
    mark(tournament, gone, False, by, now)
    mark(tournament, come, True, by, now)
    note_change_of_players(tournament, now)


def admit_from_waiting_list(tournament: Tournament, now: datetime) -> None:
    """Only before the start: later, nobody can know whether they are still around."""
    if tournament.status != Tournament.Status.OPEN:
        return
    waiting = tournament.entries.filter(status=Entry.Status.WAITING).select_related("member")
    room = _room(tournament)
    admitted = list(waiting.order_by("pk")[:room])
    for entry in admitted:
        entry.status = Entry.Status.PLAYING
    text = _("%(name)s moved up from the waiting list.")
    _store(tournament, [(entry, text) for entry in admitted], None, now)
    refresh_members(*(entry.member_id for entry in admitted))
    retract_from(tournament, (entry.member for entry in admitted), *STANDING)
    tell_entrants(tournament, (entry.member for entry in admitted), "admitted", now)


def enter(
    tournament: Tournament,
    members: Sequence[Member],
    by: Member,
    now: datetime,
    past_limit: bool = False,
    is_exception: bool = False,
    squad: Team | None = None,
) -> list[Entry]:
    """In a few queries however many they are, since on SQLite every move waits meanwhile.

    The caller holds the lock. An exception lets in those who are outside the event's category.
    """
    if tournament.team_boards and squad is None:
        raise Refused(_("This is a team event, so an organiser enters each player in a squad."))
    known = {each.member_id: each for each in tournament.entries.filter(member__in=members)}
    new = [each for each in members if each.pk not in known]
    if is_exception:
        require_organiser(by)
    else:
        require_category(tournament, new)
    excepted = outside_category(tournament, new) if is_exception else {}
    require_no_other_section(tournament, members)
    takes_entries = squad or tournament.takes_entries(tournament.rounds.count())
    room = None if past_limit else _room(tournament)
    entries, changes = [], []
    for member in members:
        require_seatable(tournament, member)
        entry = known.get(member.pk) or Entry(
            tournament=tournament, team=member.team, squad=squad, status=Entry.Status.WITHDRAWN
        )
        entry.member = member
        entries.append(entry)
        if entry.is_playing:
            continue
        if entry.number is None and not takes_entries:
            raise Refused(
                _("It is too late to enter: the draw for the remaining rounds is made."), "too-late"
            )
        if entry.is_struck_out:
            text = _(
                "The results of %(name)s are struck out. An organiser must restore them first."
            )
            raise Refused(text % {"name": member})
        has_place = entry.number is not None and entry.status == Entry.Status.MISSING
        if room is not None and room <= 0 and not has_place:
            if entry.number is not None:
                text = _(
                    "Someone has taken the place of %(name)s. An organiser can bring them back."
                )
                raise Refused(text % {"name": member}, "full")
            if entry.status == Entry.Status.WAITING:
                continue
            entry.status, text = Entry.Status.WAITING, _("%(name)s is on the waiting list.")
        else:
            entry.status, room = Entry.Status.PLAYING, room and room - (not has_place)
            text = _("%(name)s is back.") if entry.number else _("%(name)s entered.")
        if member in excepted:
            text = _("%(name)s entered, as an exception to the event’s category.")
        changes.append((entry, text))
    _store(tournament, changes, by, now)
    come_back = [entry.member_id for entry, _text in changes]
    tournament.replies.filter(member__in=come_back, is_coming=False).delete()
    retract_from(tournament, (entry.member for entry, _text in changes), *STANDING)
    for kind, status in (("entered", Entry.Status.PLAYING), ("waiting", Entry.Status.WAITING)):
        alike = (entry.member for entry, _text in changes if entry.status == status)
        tell_entrants(tournament, alike, kind, now, by)
    return entries


def _room(tournament: Tournament) -> int | None:
    """How many places are free, or None if there is no limit."""
    if tournament.entry_limit is None:
        return None
    # Someone who has played and then missed a match keeps their place until they withdraw.
    has_place = Q(status=Entry.Status.PLAYING) | Q(
        status=Entry.Status.MISSING, number__isnull=False
    )
    return max(0, tournament.entry_limit - tournament.entries.filter(has_place).count())


def _store(
    tournament: Tournament,
    changes: Sequence[tuple[Entry, str | Promise]],
    by: Member | None,
    now: datetime,
) -> None:
    """Save each entry with its line of the log. Latecomers get the next starting numbers."""
    if not changes:
        return
    entries = [entry for entry, _text in changes]
    last = tournament.entries.aggregate(last=Max("number"))["last"] or 0
    if last or tournament.status == Tournament.Status.RUNNING:
        late = [each for each in entries if each.is_playing and each.number is None]
        strength = strengths(tournament.game, tournament.variant, [each.member_id for each in late])
        for number, entry in enumerate(late, start=last + 1):
            entry.number, entry.rating = number, round(strength[entry.member_id].rating)
    Entry.objects.bulk_create(
        entries,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["status", "number", "rating"],
    )
    with as_logged():
        LogEntry.objects.bulk_create(
            LogEntry(tournament=tournament, by=by, at=now, text=str(text) % {"name": entry})
            for entry, text in changes
        )
    refresh(tournament)
