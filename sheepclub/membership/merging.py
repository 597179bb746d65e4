"""Making one member of two, with both their histories."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.publish import recheck_sessions, refresh_pages
from games.notices.models import Preferences
from games.players.actions.accounts import save_login
from games.players.models import Member
from games.players.permissions import require_organiser
from games.ratings.actions.results import move_results
from games.rules.errors import Refused
from games.transfers.actions.jobs import drop_previews
from sheepclub.membership.standing import require_no_match_under_way
from tournaments.actions.imports import require_no_import_of
from tournaments.models import LogEntry, Tournament


@transaction.atomic
def merge(kept: Member, duplicate: Member, by: Member) -> None:
    """`kept` keeps its name, and its login if it has one. The duplicate is deleted."""
    require_organiser(by)
    both = Member.objects.select_for_update(no_key=True).in_bulk([kept.pk, duplicate.pk])
    if len(both) < 2:
        raise Refused(_("Choose two different members."))
    kept, duplicate = both[kept.pk], both[duplicate.pk]
    require_no_import_of(kept, duplicate)
    _require_one_person(kept, duplicate)
    require_no_match_under_way(duplicate)
    drop_previews()
    move_results(duplicate, kept)
    duplicate.participations.update(member=kept)
    duplicate.entries.update(member=kept)
    LogEntry.objects.filter(by=duplicate).update(by=kept)
    if kept.login is None:
        Preferences.objects.filter(member=duplicate).update(member=kept)
    recheck_sessions(duplicate.pk)
    Member.objects.filter(pk=duplicate.pk).delete()
    takes_login = kept.login is None and duplicate.login is not None
    if takes_login:
        kept.password, kept.email = duplicate.password, duplicate.email or kept.email
        kept.time_zone = duplicate.time_zone
    kept.former_names += [*duplicate.former_names, duplicate.name]
    kept.team = kept.team or duplicate.team
    kept.is_organiser |= duplicate.is_organiser
    kept.joined_at = min(kept.joined_at, duplicate.joined_at)
    if kept.login is None:
        kept.email = kept.email or duplicate.email
    kept.save()
    if takes_login:
        save_login(kept)
    refresh_pages("members", "names", "matches", "tournaments")


def _require_one_person(kept: Member, duplicate: Member) -> None:
    if not kept.is_approved:
        raise Refused(_("Merge into a member in good standing."))
    event = (
        Tournament.objects.filter(entries__member=kept).filter(entries__member=duplicate).first()
    )
    if event:
        raise Refused(_("Both are in %(event)s. Withdraw one before it starts.") % {"event": event})
    have_met = (
        kept.participations.filter(match__participants__member=duplicate).exists()
        or kept.result_lines.filter(result__lines__member=duplicate).exists()
    )
    if have_met:
        raise Refused(_("These two have played each other, so they are not one person."))
