"""Makes an unrated, over-the-board tournament from a TRF.

The largest file is a third of a million rows, and on SQLite every move waits for a transaction.
So the rows are stored a batch at a time, out of sight, and one last transaction shows them all.
Until then the tournament has the status IMPORTING and an address that nobody can guess, and its
new members are only visitors.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, time, timedelta
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members, refresh_pages
from games.play.models import Match, Participant
from games.players.models import Member
from games.players.names import tidy
from games.players.permissions import require_organiser
from games.rules.catalogue import GAMES
from games.rules.errors import Refused, quoted
from games.rules.matches import Placing
from games.rules.verdicts import Verdict
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from tournaments.actions.common import log
from tournaments.actions.events import require_free_slug, save_new
from tournaments.actions.placings import award, store_final_ranks
from tournaments.actions.team_imports import add_encounters, add_teams, team_settings
from tournaments.actions.trf_matching import members_for
from tournaments.files.trf import Report
from tournaments.formats.catalogue import FORMATS
from tournaments.models import (
    Bye,
    ByeRequest,
    Encounter,
    Entry,
    KeptApart,
    Round,
    Table,
    Tournament,
)
from tournaments.pairing.plans import Note
from tournaments.queries.history import History
from tournaments.standings.cards import Kind, Line

MAX_SLUG = 60
ROWS_AT_ONCE = 100
# An import that began this long ago and is still hidden was killed.
ABANDONED_AFTER = timedelta(minutes=15)
STATUSES = {
    Kind.PLAYED: Match.Status.FINISHED,
    Kind.IN_PLAY: Match.Status.PLAYING,
    Kind.FORFEIT_WIN: Match.Status.FORFEITED,
    Kind.FORFEIT_LOSS: Match.Status.FORFEITED,
}
LEVEL = Verdict((Placing(1, 1.0), Placing(1, 1.0)))
T = TypeVar("T")


def import_trf(
    report: Report, slug: str, by: Member | None, now: datetime, choices: Choices | None = None
) -> Tournament:
    if by is not None:
        require_organiser(by)
    check_can_import(report, slug)
    members = members_for(report, choices or Choices(), Notes(), now)
    tournament = _start_hidden(report, slug, now)
    played_at = datetime.combine(report.started, time(12), UTC) if report.started else now
    try:
        entries = _add_entries(tournament, report, members)
        for number in range(1, report.rounds + 1):
            lines = {each.card.number: each.card.lines[number - 1] for each in report.players}
            _add_round(tournament, number, lines, entries, played_at, report)
        _add_requests(tournament, report, entries)
        _show(tournament, slug, played_at, by, now)
    except BaseException:
        # If the database is what failed, `discard_abandoned` tries again later.
        with suppress(DatabaseError):
            discard(tournament.pk, now)
        raise
    for remark in report.remarks:
        log(tournament, None, now, "%(remark)s", remark=remark)
    return tournament


def check_can_import(report: Report, slug: str) -> None:
    check_slug(slug)
    require_free_slug(slug)
    _rounds_planned(report)


def discard_abandoned(now: datetime) -> None:
    abandoned = _hidden().filter(created_at__lt=now - ABANDONED_AFTER)
    for tournament_id in list(abandoned.values_list("pk", flat=True)):
        discard(tournament_id, now)


def require_no_import_of(*members: Member) -> None:
    if _hidden().filter(entries__member__in=members).exists():
        raise Refused(_("An import is under way. Try again when it has finished."))


def _hidden() -> QuerySet[Tournament]:
    return Tournament.with_hidden.filter(status=Tournament.IMPORTING)


@contextmanager
def _while_wanted(tournament: Tournament) -> Iterator[None]:
    """One short transaction, unless the import has been taken for dead."""
    with transaction.atomic():
        if not _hidden().select_for_update().filter(pk=tournament.pk, ended_at=None).exists():
            raise Refused(_("The import was held up for too long, and nothing was imported."))
        yield


def _batches(rows: Sequence[T]) -> list[Sequence[T]]:
    return [rows[start : start + ROWS_AT_ONCE] for start in range(0, len(rows), ROWS_AT_ONCE)]


def check_slug(slug: str) -> None:
    try:
        validate_slug(slug or "none")
    except ValidationError:
        text = _("%(slug)s cannot be in an address. Use letters, digits and hyphens.")
        raise Refused(text % {"slug": quoted(slug)}) from None
    if len(slug) > MAX_SLUG:
        raise Refused(_("A slug is at most %(most)d characters.") % {"most": MAX_SLUG})


@transaction.atomic
def _start_hidden(report: Report, slug: str, now: datetime) -> Tournament:
    planned = _rounds_planned(report)
    total = min(planned, report.draw.rounds) if report.draw else planned
    system = FORMATS[report.system]
    is_on_legs = report.win != 1 and not system.weighs_results
    return Tournament.objects.create(
        name=tidy("".join(filter(str.isprintable, report.name)))[:80] or slug or str(_("Imported")),
        slug=secrets.token_hex(16),
        game=next(iter(GAMES)),
        rated=False,
        venue=Tournament.Venue.BOARD,
        format=report.system.value,
        seeding=Tournament.Seeding.GIVEN,
        bye_share=report.bye_share,
        starts_rounds_itself=False,
        given_fixtures={str(number): pairs for number, pairs in report.ahead.items()},
        rounds_planned=planned,
        rounds_total=total,
        is_cut_short=bool(report.draw and total < report.draw.rounds),
        third_place=bool(report.draw and report.draw.third_place),
        scoring=Tournament.Scoring.GAME if is_on_legs else Tournament.Scoring.MATCH,
        **team_settings(report),
        tiebreaks=list(report.tiebreaks) if system.takes_tiebreaks else [],
        status=Tournament.IMPORTING,
        created_at=now,
    )


def _rounds_planned(report: Report) -> int:
    """A Swiss that does not say how long it is stays open for one more round."""
    system = FORMATS[report.system]
    usual = system.length(Tournament(), len(report.teams if report.scheme else report.players))
    if system.is_open_ended:
        if report.rounds > usual:
            text = _("This format has at most %(most)d rounds, and the file has %(rounds)d.")
            raise Refused(text % {"most": usual, "rounds": report.rounds})
        return usual
    if report.rounds_planned or report.draw:
        return report.rounds_planned or (report.draw.rounds if report.draw else 0)
    return report.rounds + 1 if system.takes_length else max(report.rounds, usual, *report.ahead)


def _add_entries(tournament: Tournament, report: Report, members: list[Member]) -> dict[int, Entry]:
    entries = [
        Entry(tournament=tournament, member=member, number=player.card.number, rating=player.rating)
        for player, member in zip(report.players, members, strict=True)
    ]
    with _while_wanted(tournament):
        add_teams(tournament, report, entries)
    for batch in _batches(entries):
        with _while_wanted(tournament):
            Member.objects.bulk_create(each.member for each in batch if each.member.pk is None)
            Entry.objects.bulk_create(batch)
    return {entry.number or 0: entry for entry in entries}


def _add_requests(tournament: Tournament, report: Report, entries: dict[int, Entry]) -> None:
    for batch in _batches(list(report.requests.items())):
        with _while_wanted(tournament):
            ByeRequest.objects.bulk_create(
                ByeRequest(entry=entries[player], round=number, share=share)
                for (player, number), share in batch
            )
    for pairs in _batches(list(report.apart.items())):
        with _while_wanted(tournament):
            KeptApart.objects.bulk_create(
                KeptApart(one=entries[one], other=entries[other], rounds=list(rounds))
                for (one, other), rounds in pairs
            )


def _add_round(
    tournament: Tournament,
    number: int,
    lines: dict[int, Line],
    entries: dict[int, Entry],
    at: datetime,
    report: Report,
) -> None:
    draw, field = report.draw, [each.number for each in report.teams] if report.scheme else entries
    is_postponed = number < report.rounds
    is_on = any(line.kind is Kind.IN_PLAY for line in lines.values())
    if is_on and is_postponed:
        # As `settle` has it: only the podium waits for an adjourned match.
        is_last_on = any(each.card.lines[-1].kind is Kind.IN_PLAY for each in report.players)
        is_on = not (is_last_on or tournament.has_main_round_after(report.rounds))
    with _while_wanted(tournament):
        round_ = tournament.rounds.create(
            number=number,
            is_knockout=draw is not None,
            pool=list(draw.seeds if draw else field) if number == 1 else [],
            started_at=at,
            ended_at=None if is_on else at,
        )
    pairs = []
    for player, line in lines.items():
        if line.opponents and player < line.opponents[0]:
            is_second = line.seat == 2 or lines[line.opponents[0]].seat == 1
            seated = (player, line.opponents[0])[:: -1 if is_second else 1]
            pairs.append([(entries[each], lines[each]) for each in seated])
    table_of: dict[int | None, int] = {}
    fixtures = [each for each in report.fixtures if each.round == number]
    for some in _batches(
        list(enumerate(sorted(fixtures, key=lambda each: not each.boards), start=1))
    ):
        with _while_wanted(tournament):
            table_of |= add_encounters(round_, dict(some), entries)
    numbered = [(table_of.get(pair[0][0].number, at), pair) for at, pair in enumerate(pairs, 1)]
    for batch in _batches(numbered):
        _add_tables(round_, dict(batch), draw.slots if draw else {}, is_postponed)
    notes = [Note("imported")]
    byes = [
        Bye(round=round_, entry=entries[player], kind=line.kind, share=line.share, notes=notes)
        for player, line in lines.items()
        if line.kind in ((Kind.BYE,) if draw else (Kind.BYE, Kind.REQUESTED, Kind.REST))
        or (line.kind is Kind.FORFEIT_WIN and not line.opponents)
    ]
    for rests in _batches(byes):
        with _while_wanted(tournament):
            Bye.objects.bulk_create(rests)


def _add_tables(
    round_: Round,
    pairs: dict[int, list[tuple[Entry, Line]]],
    slots: Mapping[tuple[int, int], int],
    is_postponed: bool,
) -> None:
    tournament, at = round_.tournament, round_.started_at
    legs, shared = tournament.rules.legs, tournament.terms() | {"official": True, "online": False}
    matches = {
        number: Match(
            **shared,
            players=2,
            legs=legs,
            status=STATUSES[line.kind],
            opened_at=at,
            provisional=LEVEL.dump() if is_postponed and line.kind is Kind.IN_PLAY else None,
            ended_at=None if line.kind is Kind.IN_PLAY else at,
        )
        for number, [(_entry, line), _second] in pairs.items()
    }
    participants = [
        Participant(
            match=match,
            member=entry.member,
            position=position,
            game_points=line.share * legs,
            rank=None if match.is_playing else 1 if line.share else 2,
            forfeited=line.kind is Kind.FORFEIT_LOSS,
        )
        for number, match in matches.items()
        for position, (entry, line) in enumerate(pairs[number], start=1)
    ]
    tables = [
        Table(
            round=round_,
            number=number,
            slot=slots.get((round_.number, pairs[number][0][0].number or 0), 0),
            match=match,
            is_settled=not match.is_playing,
        )
        for number, match in matches.items()
    ]
    with _while_wanted(tournament):
        Match.objects.bulk_create(matches.values())
        Participant.objects.bulk_create(participants)
        Table.objects.bulk_create(tables)


def _show(
    tournament: Tournament, slug: str, played_at: datetime, by: Member | None, now: datetime
) -> None:
    """As `settle` would leave it, but with the standings worked out before the lock is taken."""
    history, ranked = History(tournament), []
    tournament.slug = slug
    tournament.status = Tournament.Status.RUNNING if history.rounds else Tournament.Status.OPEN
    if sum(each.ended_at is not None for each in history.rounds) >= tournament.rounds_total:
        tournament.status, tournament.ended_at = Tournament.Status.FINISHED, played_at
        ranked = history.standings()
    players = Member.objects.filter(entries__tournament=tournament)
    with _while_wanted(tournament):
        store_final_ranks(ranked)
        players.filter(status=Member.Status.VISITOR).update(status=Member.Status.ACTIVE)
        if not tournament.is_over:
            # Whoever was suspended or left meanwhile could not be withdrawn from a hidden event.
            gone = tournament.entries.exclude(member__status=Member.Status.ACTIVE)
            gone.update(status=Entry.Status.WITHDRAWN)
        save_new(tournament, now)
        award(tournament)
        log(tournament, by, now, _("Imported the tournament from a TRF."))
    refresh_pages("members", "matches")
    refresh_members(*players.filter(login__isnull=False).values_list("pk", flat=True))


def discard(tournament_id: int, now: datetime) -> None:
    """A hidden one. In batches too, and in an order that can be taken up again after a crash."""
    hidden = _hidden().filter(pk=tournament_id)
    if not hidden.update(ended_at=now):
        return
    for batch in _ids(Match.objects.filter(table__round__tournament=tournament_id)):
        with transaction.atomic():
            Table.objects.filter(match__in=batch).delete()
            Match.objects.filter(pk__in=batch).delete()
    for batch in _ids(Encounter.objects.filter(round__tournament=tournament_id)):
        Encounter.objects.filter(pk__in=batch).delete()
    for batch in _ids(KeptApart.objects.filter(one__tournament=tournament_id)):
        KeptApart.objects.filter(pk__in=batch).delete()
    for model in (Bye, ByeRequest):
        for batch in _ids(model.objects.filter(entry__tournament=tournament_id)):
            model.objects.filter(pk__in=batch).delete()
    for batch in _ids(Member.objects.filter(entries__tournament=tournament_id)):
        with transaction.atomic():
            Entry.objects.filter(tournament=tournament_id, member__in=batch).delete()
            Member.objects.filter(pk__in=batch, status=Member.Status.VISITOR).delete()
    hidden.delete()


def _ids(rows: QuerySet[Any]) -> list[Sequence[int]]:
    return _batches(list(rows.order_by().values_list("pk", flat=True)))
