"""Imports finished events that have placings and no rounds, from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from games.players.names import fold
from games.rules.catalogue import rules_for
from games.rules.errors import Refused, quoted
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet
from games.sheets.standings import PastEvent, read_standings
from games.transfers.actions.importers import Checked
from games.transfers.actions.people import People, new_names
from games.transfers.models import Import
from games.transfers.queries import club_zone
from tournaments.actions.common import lock, log, refresh, refresh_entrants
from tournaments.actions.events import save_new
from tournaments.actions.placings import award_titles, series_of
from tournaments.models import Entry, Placing, Series, Tournament

EVENTS_PREVIEWED, PLACES_PREVIEWED = 20, 10


def check(content: bytes, choices: Choices, notes: Notes, now: datetime) -> Checked:
    zone = club_zone()
    notes.series = list(Series.objects.values_list("slug", "name"))
    if choices.series and choices.series not in dict(notes.series):
        raise Refused(gettext("There is no series {0}.").format(quoted(choices.series)))
    read = read_standings(content, now.astimezone(zone).date(), choices, notes)
    if notes.series:
        notes.depends_on("series")
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED)
    here = {
        _identity(name, at.astimezone(zone).date(), game)
        for name, at, game in finished.values_list("name", "ended_at", "game")
        if at
    }
    new = []
    for event in read:
        if _identity(event.name, event.day, event.game) in here:
            text = gettext("{0} of that date is here already, and is left as it is.")
            notes.skip(text.format(quoted(event.name)), *(each.row for each in event.placed))
        else:
            new.append(event)
    people = People((each.name for event in new for each in event.placed), choices, notes)
    rows = [_as_stored(each, people) | {"series": choices.series} for each in new]
    if people.problems:
        raise BadSheet(people.problems)
    summary = {
        "new": len(new),
        "known": len(read) - len(new),
        "new_members": new_names(people.listed),
        "events": [_shown(each) for each in new[:EVENTS_PREVIEWED]],
    }
    return Checked(rows, summary, people.listed, at_once=1)


def _identity(name: str, day: date, game: str) -> tuple[object, ...]:
    """One that is named after its year was dated today, if that year had not ended."""
    is_yearly = re.search(r"(19|20)[0-9]{2}( ?[-–/] ?[0-9]+)?$", name)
    return fold(name), game, None if is_yearly else day


def _as_stored(event: PastEvent, people: People) -> dict[str, Any]:
    places = [people.place_of(each.name, each.row) for each in event.placed]
    times = Counter(places)
    people.problems += [
        gettext("Row {0}: one player is in it twice.").format(each.row)
        for each, place in zip(event.placed, places, strict=True)
        if times[place] > 1
    ]
    placed = [(at, e.rank, e.points, e.cells) for at, e in zip(places, event.placed, strict=True)]
    ended_at = datetime.combine(event.day, time(12), club_zone())
    return event._asdict() | {"day": ended_at.isoformat(), "placed": placed}


def _shown(event: PastEvent) -> dict[str, Any]:
    best = sorted(event.placed, key=lambda each: each.rank)[:PLACES_PREVIEWED]
    return {
        "name": event.name,
        "day": str(event.day),
        "game": rules_for(event.game).full_title(event.variant),
        "players": len(event.placed),
        "placed": [[each.rank, each.name, each.points] for each in best],
    }


def store(job: Import, events: Sequence[dict[str, Any]]) -> int:
    for event in events:
        tournament = _add_event(event, job.people, job.touched_at)
        for series in Series.objects.filter(slug=event["series"]):
            series.events.create(tournament=tournament)
        award_titles(series_of(tournament))
        log(tournament, None, job.touched_at, gettext_lazy("Imported from a spreadsheet."))
        refresh_entrants(tournament)
        job.traces.create(stored=[tournament.pk, tournament.slug])
    return len(events)


def _add_event(event: dict[str, Any], people: Sequence[int], now: datetime) -> Tournament:
    tournament = Tournament(
        name=event["name"],
        game=event["game"],
        variant=event["variant"],
        table_size=min(rules_for(event["game"]).variant(event["variant"]).seat_counts),
        rated=False,
        venue=Tournament.Venue.BOARD,
        seeding=Tournament.Seeding.GIVEN,
        starts_rounds_itself=False,
        rounds_planned=0,
        is_from_sheet=True,
        sheet_headings=event["headings"],
        status=Tournament.Status.FINISHED,
        ended_at=datetime.fromisoformat(event["day"]),
    )
    save_new(tournament, now)
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            member_id=people[place],
            number=number,
            final_rank=rank,
            final_points=points or 0,
            has_played=True,
        )
        for number, (place, rank, points, _cells) in enumerate(event["placed"], start=1)
    )
    Placing.objects.bulk_create(
        Placing(entry=entry, rank=rank, points=points, cells=cells)
        for entry, (_place, rank, points, cells) in zip(entries, event["placed"], strict=True)
    )
    return tournament


def take_back(stored: Sequence[Any]) -> None:
    pk, slug = stored
    if Tournament.objects.filter(pk=pk, slug=slug, is_from_sheet=True).exists():
        tournament = lock(pk)
        refresh(tournament)
        refresh_entrants(tournament)
        series = series_of(tournament)
        tournament.delete()
        award_titles(series)
