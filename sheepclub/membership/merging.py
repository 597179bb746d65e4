"""Making one member of two, with both their histories."""

from datetime import datetime

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.chat.models import Message, ReadMark
from games.live.publish import recheck_sessions, refresh_pages
from games.notices.actions.membership import retract_sign_up
from games.notices.actions.telling import tell
from games.notices.kinds import WAYS_IN
from games.notices.models import NewsReader, Notice, Preferences
from games.play.models import Availability, CasualOpponent, CasualResult, ChosenTerms, Participant
from games.play.queries import casual_results
from games.players.actions.accounts import save_login
from games.players.models import NOTE_LENGTH, CategoryMember, Member, Token
from games.players.permissions import require_organiser
from games.ratings.actions.results import move_results
from games.rules.errors import Refused
from games.transfers.actions.jobs import drop_previews
from sheepclub.membership.standing import (
    pass_on_results_of,
    require_no_match_under_way,
    withdraw_from_challenges,
)
from tournaments.actions.imports import require_no_import_of
from tournaments.actions.placings import award_titles
from tournaments.models import (
    Account,
    Award,
    Entry,
    Festival,
    Helper,
    LogEntry,
    Reply,
    Report,
    Series,
    Team,
    Title,
    Tournament,
)

Pointers = tuple[tuple[type[models.Model], str], ...]
MOVED: Pointers = (
    (Participant, "member"),
    (CasualResult, "by"),
    (CasualOpponent, "member"),
    (Entry, "member"),
    (LogEntry, "by"),
    (Report, "by"),
    (Report, "disputed_by"),
    (Account, "by"),
    (Notice, "member"),
    (Title, "member"),
    (Award, "member"),
    (Team, "captain"),
    (Message, "author"),
)
# With what each is one of. Where both have a row, the duplicate's goes.
MOVED_UNLESS_SHARED: Pointers = (
    (CategoryMember, "category"),
    (Helper, "tournament"),
    (Reply, "tournament"),
    (NewsReader, "item"),
    (ReadMark, "match"),
)
MOVED_WITH_THE_LOGIN: Pointers = (
    (Preferences, "member"),
    (Token, "member"),
    (Availability, "member"),
    (ChosenTerms, "member"),
)


@transaction.atomic
def merge(kept: Member, duplicate: Member, by: Member, now: datetime | None = None) -> None:
    """`kept` keeps its name, and its login if it has one. The duplicate is deleted."""
    require_organiser(by)
    both = Member.objects.select_for_update(no_key=True).in_bulk([kept.pk, duplicate.pk])
    if len(both) < 2:
        raise Refused(_("Choose two different members."))
    kept, duplicate = both[kept.pk], both[duplicate.pk]
    require_no_import_of(kept, duplicate)
    _require_one_person(kept, duplicate)
    require_no_match_under_way(duplicate)
    now = now or timezone.now()
    drop_previews()
    withdraw_from_challenges(duplicate, now)
    retract_sign_up(duplicate)
    move_results(duplicate, kept)
    # Mail that still waits for the duplicate would lead into the wrong account.
    duplicate.notices.filter(kind__in=WAYS_IN).delete()
    Notice.objects.filter(path=duplicate.get_absolute_url()).update(path=kept.get_absolute_url())
    duplicate.messages.update(key=None)
    duplicate.complaints.exclude(message__complaints__by=kept).update(by=kept)
    for model, field in MOVED + (MOVED_WITH_THE_LOGIN if kept.login is None else ()):
        model._base_manager.filter(**{field: duplicate}).update(**{field: kept})
    for model, field in MOVED_UNLESS_SHARED:
        rows = model._base_manager
        shared = {f"{field}__in": list(rows.filter(member=kept).values_list(field, flat=True))}
        rows.filter(member=duplicate).exclude(**shared).update(member=kept)
    recheck_sessions(duplicate.pk)
    Member.objects.filter(pk=duplicate.pk).delete()
    takes_login = kept.login is None and duplicate.login is not None
    if takes_login:
        kept.password, kept.email = duplicate.password, duplicate.email or kept.email
        kept.time_zone, kept.language = duplicate.time_zone, duplicate.language
        kept.is_program = duplicate.is_program
        kept.claims.all().delete()
    kept.former_names += [*duplicate.former_names, duplicate.name]
    for name in ("team", "birth_year", "guardian_email", "invited_at"):
        setattr(kept, name, getattr(kept, name) or getattr(duplicate, name))
    kept.note = _both_notes(kept, duplicate)
    kept.is_guest &= duplicate.is_guest
    kept.is_silenced |= duplicate.is_silenced
    kept.is_organiser |= duplicate.is_organiser
    kept.joined_at = min(kept.joined_at, duplicate.joined_at)
    if kept.login is None:
        kept.email = kept.email or duplicate.email
    kept.save()
    if takes_login:
        save_login(kept)
    award_titles(Series.objects.all())
    pass_on_results_of(kept, now)
    tell({kept} - {by}, "merged", kept.get_absolute_url(), now, who=duplicate.name)
    refresh_pages("members", "names", "matches", "tournaments")


def _both_notes(kept: Member, duplicate: Member) -> str:
    note = " ".join(dict.fromkeys(filter(None, [kept.note, duplicate.note])))
    if len(note) > NOTE_LENGTH:
        raise Refused(_("Their private notes are too long to be kept together. Shorten one first."))
    return note


def _require_one_person(kept: Member, duplicate: Member) -> None:
    if not kept.is_approved:
        raise Refused(_("Merge into a member in good standing."))
    if len({kept.birth_year, duplicate.birth_year} - {None}) > 1:
        raise Refused(_("Their years of birth differ. If they are one person, correct that first."))
    events, festivals = Tournament.objects.all(), Festival.objects.all()
    for each in (kept, duplicate):
        playing = each.entries.exclude(status=Entry.Status.WITHDRAWN)
        festivals = festivals.filter(pk__in=playing.values("tournament__festival"))
        events = events.filter(entries__member=each)
    if event := events.first() or festivals.first():
        raise Refused(_("Both are in %(event)s. Withdraw one before it starts.") % {"event": event})
    have_met = (
        kept.participations.filter(match__participants__member=duplicate).exists()
        or kept.result_lines.filter(result__lines__member=duplicate).exists()
        or any({kept, duplicate} <= set(each.members) for each in casual_results())
    )
    if have_met:
        raise Refused(_("These two have played each other, so they are not one person."))
