"""Splitting one entry list into sections."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_lazy as _

from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh_entrants
from tournaments.actions.entries import STANDING, admit_from_waiting_list
from tournaments.actions.events import copy_of, create
from tournaments.actions.placings import award_titles, series_of
from tournaments.actions.prizes import copy_prizes
from tournaments.actions.telling import retract_from, tell_entrants
from tournaments.actions.timetable import Times, lay_out
from tournaments.models import Draft, Entry, Festival, Helper, KeptApart, SeriesEvent, Tournament
from tournaments.models.events import NAME_LENGTH
from tournaments.queries.sections import Section

# Each section's tables begin at 1, 11, 21 or the like, with room for this many latecomers' tables.
TABLES_TO_SPARE, ROUND_NUMBER = 5, 10


def why_not_split(tournament: Tournament) -> str:
    if tournament.status != Tournament.Status.OPEN or tournament.is_imported:
        return str(_("Only an event that has not started can be split into sections."))
    if tournament.festival_id or tournament.pyramid_id:
        return str(_("It has been split already."))
    if tournament.team_boards or not tournament.system.has_rounds:
        return str(_("A team event or a drop-in night cannot be split into sections."))
    return ""


@transaction.atomic
def split_into_sections(
    tournament_id: int, sections: Sequence[Section], by: Member, now: datetime
) -> Tournament:
    """The event becomes the first. The others get its settings, times, helpers and prizes."""
    whole = lock_as_organiser(tournament_id, by)
    _check(whole, sections)
    festival = Festival.objects.create(name=whole.name, category=whole.category)
    prizes, first_table = list(whole.prizes.all()), 1
    Draft.objects.filter(tournament=whole).delete()
    refresh_entrants(whole)
    whole.prizes.all().delete()
    whole.entry_limit = None
    admit_from_waiting_list(whole, now)
    whole.entries.update(status=Entry.Status.PLAYING)
    for at, section in enumerate(sections):
        part = copy_of(whole) if at else whole
        ending = f", {section.name}"
        part.name = festival.name[: NAME_LENGTH - len(ending)] + ending
        part.festival, part.section, part.category = festival, section.name, section.category
        part.first_table = first_table
        if at:
            _open(create(part, by, now), whole, section.members, by, now)
        else:
            part.save()
        # A prize for another section's category could only be won there.
        others = {each.category for each in sections} - {section.category, None}
        copy_prizes((each for each in prizes if each.category not in others), part)
        tables = len(section.members) // 2 + TABLES_TO_SPARE
        first_table += ROUND_NUMBER * -(-tables // ROUND_NUMBER)
    apart = KeptApart.objects.filter(one__tournament__festival=festival)
    apart.exclude(one__tournament=F("other__tournament")).delete()
    award_titles(series_of(whole))
    log(whole, by, now, _("Split the entries into sections."))
    return whole


def _check(whole: Tournament, sections: Sequence[Section]) -> None:
    if reason := why_not_split(whole):
        raise Refused(reason, "stale")
    placed = sorted(member.pk for each in sections for member in each.members)
    if placed != sorted(whole.entries.values_list("member", flat=True)):
        raise Refused(_("The players have changed. Look the groups over again."), "stale")
    if len(sections) < 2:
        raise Refused(_("That makes fewer than two sections."))
    for each in sections:
        if len(each.members) < 2:
            raise Refused(_("%(section)s needs at least two players.") % {"section": each.name})


def _open(
    part: Tournament, whole: Tournament, members: Sequence[Member], by: Member, now: datetime
) -> None:
    whole.entries.filter(member__in=members).update(tournament=part)
    retract_from(whole, members, *STANDING)
    tell_entrants(part, members, "entered", now, by)
    Helper.objects.bulk_create(
        Helper(tournament=part, member_id=each.member_id) for each in whole.helpers.all()
    )
    SeriesEvent.objects.bulk_create(
        SeriesEvent(tournament=part, series_id=each.series_id, weight=each.weight)
        for each in whole.in_series.all()
    )
    coming = whole.round_times.filter(starts_at__gt=now)
    times = {each.number: Times(each.starts_at, each.fallback_at) for each in coming}
    lay_out(part.pk, times, by, now)
