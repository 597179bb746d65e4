"""Reads a TRF against the club: who its players are, and whether it is here already."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Min
from django.utils.translation import gettext as _

from games.players.models import Member
from games.players.names import fold, tidy
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.transfers.actions.people import offer_members
from tournaments.files.trf import Report
from tournaments.files.trf_reader import read_trf
from tournaments.models import Entry, Tournament
from tournaments.models.events import NAME_LENGTH
from tournaments.pairing.situation import System


class Preview(NamedTuple):
    report: Report
    # One for each player. Those who are new are not saved.
    members: list[Member]
    alike: list[Tournament]

    @property
    def new_members(self) -> list[str]:
        return [each.name for each in self.members if each.pk is None]

    @property
    def warnings(self) -> list[str]:
        text = _("This event may be here already, as {0} ({1}).")
        return [*(text.format(e, e.get_absolute_url()) for e in self.alike), *self.report.remarks]


def preview(content: bytes, choices: Choices, notes: Notes, now: datetime) -> Preview:
    report = read_trf(content, System(choices.system) if choices.system else None, choices, notes)
    members = members_for(report, choices, notes, now)
    return Preview(report, members, _events_like(report, members))


def members_for(report: Report, choices: Choices, notes: Notes, now: datetime) -> list[Member]:
    """A name stands for a member only where it can mean nobody else."""
    known = defaultdict(list)
    for member in Member.objects.active():
        known[fold(member.name)].append(member)
    names = [tidy(player.name) for player in report.players]
    times = Counter(map(fold, names))
    found = {key: known[key][0] for key in times if times[key] == len(known.get(key, ())) == 1}
    unknown = [each for each in names if times[fold(each)] == 1 and fold(each) not in known]
    others = (each for key, group in known.items() if key not in times for each in group)
    found |= offer_members(unknown, others, choices, notes, is_a_list_of_players=True)
    claims = Counter(found.values())
    found = {key: member for key, member in found.items() if claims[member] == 1}
    notes.offers = [(name, pk, own, fold(name) in found) for name, pk, own, _was in notes.offers]
    for name in dict.fromkeys(names):
        if fold(name) not in found and (fold(name) in known or times[fold(name)] > 1):
            notes.say(
                _("More than one person is called {0}, so a new member is made.").format(name)
            )
    return [
        found.get(fold(name)) or Member.without_login(name, now, status=Member.Status.VISITOR)
        for name in names
    ]


def _events_like(report: Report, members: Sequence[Member]) -> list[Tournament]:
    """Those that share two of its name, its day and most of its players."""
    entries = Entry.objects.filter(member__in=[each.pk for each in members if each.pk])
    shared = dict(entries.order_by().values_list("tournament").annotate(Count("pk")))
    events = Tournament.objects.exclude(status=Tournament.Status.CANCELLED)
    alike: list[Tournament] = []
    for event in events.annotate(began=Min("rounds__started_at")):
        day = (began := event.began or event.ended_at) and began.date()
        is_same = (
            fold(event.name) == fold(report.name[:NAME_LENGTH]),
            day == report.started,
            2 * shared.get(event.pk, 0) > len(members),
        )
        # A club's regulars meet under one name every week.
        is_another_day = day and report.started and day != report.started
        if sum(is_same) > 1 and not is_another_day:
            alike.append(event)
    return alike
