"""Turns planned tables into matches, and takes tables away again. The caller holds the lock."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q

from games.live.publish import refresh_members, refresh_pages
from games.notices.actions.telling import retract_all
from games.play.actions.bookings import book
from games.play.actions.challenges import stand_down
from games.play.actions.hall_starts import draw_for_the_hall
from games.play.actions.openings import create_matches
from games.play.actions.results import decide, void_all
from games.play.models import Match, Terms
from games.players.models import Member
from games.rules.verdicts import forfeit
from tournaments.actions.telling import paths_to
from tournaments.models import Bye, Entry, FormerTable, Helper, Round, Table, Tournament
from tournaments.pairing.plans import Rest, Seating
from tournaments.queries.windows import window_for_new_table

ROUNDS_REMEMBERED = 20


def can_be_online(tournament: Tournament, entries: Iterable[Entry]) -> bool:
    return tournament.online and all(entry.member.can_play_online for entry in entries)


def is_online(tournament: Tournament, seating: Seating, entries: Mapping[int, Entry]) -> bool:
    is_possible = can_be_online(tournament, (entries[number] for number in seating.players))
    return is_possible and (
        seating.online is not False or tournament.venue != Tournament.Venue.MIXED
    )


def seat_tables(
    round_: Round,
    seatings: Mapping[int, Seating],
    entries: Mapping[int, Entry],
    start: datetime,
    pair: int = 0,
    walkovers: bool = False,
    sittings: Mapping[int, int] | None = None,
) -> list[Table]:
    """Make tables, by their numbers. Starting their games and `tell_pairings` are left to do.

    With `walkovers`, a table that lacks two players who are still in is forfeited at once.
    """
    tournament, tables = round_.tournament, []
    window = window_for_new_table(round_, start)
    terms = _playoff_terms(tournament) if pair else tournament
    has_playoffs = round_.is_knockout and tournament.rules.playoff_variant
    is_cut = (
        round_.is_knockout
        and tournament.stage_at(round_.number).first_round > 1
        and terms.rules.legs > 1
    )
    for online in (True, False):
        chosen = {
            n: each
            for n, each in seatings.items()
            if is_online(tournament, each, entries) == online
        }
        members = [[entries[number].member for number in each.players] for each in chosen.values()]
        is_together = chosen and not (online or pair or window or sittings)
        matches = create_matches(
            terms,
            members,
            start,
            official=True,
            online=online,
            deal=_deal_of(round_) if is_together else None,
            is_booked=window is not None,
            next_leg_at=start if online and not window else None,
            paused_at=start if online and tournament.paused_at else None,
            quicker_win=tournament.cut_quicker_win if is_cut else terms.quicker_win,
        )
        everyone = [member for table in members for member in table]
        if window:
            book(matches, window, start, members)
            refresh_pages("bookings")
        if online and not window:
            stand_down(terms, everyone, start)
        else:
            refresh_members(*(member.pk for member in everyone if member.login))
        tables += Table.objects.bulk_create(
            Table(
                round=round_,
                number=number,
                slot=seating.slot,
                pair=pair,
                sitting=sittings[number] if sittings else 0,
                pairs_allowed=tournament.extra_pairs if has_playoffs else 0,
                match=match,
                notes=seating.notes,
                is_told=False,
            )
            for (number, seating), match in zip(chosen.items(), matches, strict=True)
        )
    for table in tables if walkovers else ():
        present = [entries[number].is_playing for number in seatings[table.number].players]
        if sum(present) < 2:
            decide(table.match_id, forfeit(present, table.match.legs), start)
    return tables


def _deal_of(round_: Round) -> dict[str, Any] | None:
    """Drawn with its first real board, so that a table added later has the same."""
    if round_.tournament.draws_its_start:
        stored = Round.objects.filter(pk=round_.pk)
        earlier = Round.objects.filter(deal__isnull=False).order_by("-pk")[:ROUNDS_REMEMBERED]
        deal = draw_for_the_hall(round_.tournament, list(earlier.values_list("deal", flat=True)))
        stored.filter(deal__isnull=True).update(deal=deal)
        round_.refresh_from_db(fields=["deal"])
    return round_.deal


def give_numbers(entries: Mapping[int, Entry]) -> None:
    for number, entry in entries.items():
        entry.number = number
    # As an upsert, which is many times faster than bulk_update.
    Entry.objects.bulk_create(
        entries.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["number", "rating", "status"],
    )


def give_byes(round_: Round, rests: Sequence[Rest], entries: Mapping[int, Entry]) -> None:
    Bye.objects.bulk_create(
        Bye(
            round=round_,
            entry=entries[each.player],
            kind=each.kind,
            share=each.share,
            notes=[each.note],
        )
        for each in rests
    )
    refresh_members(*(entries[each.player].member_id for each in rests))


def remove_tables(tables: Iterable[Table], now: datetime) -> None:
    """Their matches are made void, which takes them off the ladder but keeps their games.

    Every notice of them is taken back, so the caller says what has happened instead.
    """
    match_ids = [table.match_id for table in tables]
    going = Table.objects.filter(match__in=match_ids)
    FormerTable.objects.bulk_create(
        (
            FormerTable(id=table, tournament_id=event)
            for table, event in going.values_list("pk", "round__tournament")
        ),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["tournament"],
    )
    paths = paths_to(going)
    going.delete()
    void_all(match_ids, now)
    concerned = Member.objects.filter(
        Q(participations__match__in=match_ids)
        | Q(is_organiser=True)
        | Q(pk__in=Helper.objects.values("member"))
    )
    retract_all(set(concerned.exclude(login=None).values_list("pk", flat=True)), paths)


def _playoff_terms(tournament: Tournament) -> Terms:
    terms = Match(**tournament.terms())
    terms.variant, terms.rated = tournament.rules.playoff_variant or tournament.variant, False
    terms.base_time /= 2
    if terms.pace == Terms.Pace.DAYS:
        terms.base_time = timedelta(days=max(terms.base_time.days, 1))
    return terms
