"""What follows a player's second missed league match in a row. The caller holds the lock."""

from collections.abc import Collection
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.notices.actions.telling import retract_from_organisers, tell
from games.players.models import Member
from tournaments.actions.common import log
from tournaments.actions.telling import retract_from, tell_entrants
from tournaments.models import Entry, Tournament
from tournaments.queries.misses import missing_repeatedly


def flag_repeated_misses(tournament: Tournament, forfeited: Collection[int], now: datetime) -> None:
    """Of the members, by id, who have just missed one."""
    playing = tournament.entries.filter(member__in=forfeited, status=Entry.Status.PLAYING)
    for entry in missing_repeatedly(playing):
        retract_from_organisers("missed-twice", _at_desk(entry))
        organisers, named = Member.objects.filter(is_organiser=True), {"what": tournament.name}
        tell(organisers, "missed-twice", _at_desk(entry), now, who=entry.member.name, **named)
        # Who plays for a team is for its captain to say.
        if tournament.pauses_after_misses and not tournament.team_boards:
            _set(entry, Entry.Status.MISSING)
            tell_entrants(tournament, [entry.member], "set-aside", now)
            text = _("%(name)s has missed two matches in a row, and is not paired until back.")
            log(tournament, None, now, text, name=entry)


def pardon(tournament: Tournament, members: Collection[Member], now: datetime) -> None:
    """For those whose forfeit has been taken back."""
    entries = tournament.entries.filter(member__in=members)
    for entry in set(entries) - set(missing_repeatedly(entries)):
        retract_from_organisers("missed-twice", _at_desk(entry))
        if tournament.pauses_after_misses and entry.status == Entry.Status.MISSING:
            _set(entry, Entry.Status.PLAYING)
            retract_from(tournament, [entry.member], "set-aside")
            log(tournament, None, now, _("%(name)s is no longer marked absent."), name=entry)


def _set(entry: Entry, status: Entry.Status) -> None:
    entry.status = status
    entry.save(update_fields=["status"])
    refresh_members(entry.member_id)


def _at_desk(entry: Entry) -> str:
    return f"{reverse('desk')}#entry-{entry.pk}"
