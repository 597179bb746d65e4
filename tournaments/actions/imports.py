"""Makes an unrated, over-the-board tournament from a TRF."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, time

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.play.models import Match, Participant
from games.players.models import Member
from games.players.names import fold, tidy
from games.players.permissions import require_organiser
from games.rules.catalogue import GAMES
from games.rules.errors import Refused, quoted
from tournaments.actions.common import log
from tournaments.actions.events import save_new
from tournaments.actions.progress import settle
from tournaments.files.trf import Report
from tournaments.models import Bye, ByeRequest, Entry, Round, Table, Tournament
from tournaments.pairing.plans import Note
from tournaments.pairing.round_robin import rounds_in_cycle
from tournaments.pairing.situation import System
from tournaments.standings.cards import Kind, Line

MAX_SLUG = 60
STATUSES = {
    Kind.PLAYED: Match.Status.FINISHED,
    Kind.IN_PLAY: Match.Status.PLAYING,
    Kind.FORFEIT_WIN: Match.Status.FORFEITED,
    Kind.FORFEIT_LOSS: Match.Status.FORFEITED,
}


@transaction.atomic
def import_trf(report: Report, slug: str, by: Member | None, now: datetime) -> Tournament:
    if by is not None:
        require_organiser(by)
    _check_slug(slug)
    planned = report.rounds_planned or _rounds_implied(report)
    tournament = Tournament(
        name=tidy("".join(filter(str.isprintable, report.name)))[:80] or slug or str(_("Imported")),
        slug=slug,
        game=next(iter(GAMES)),
        rated=False,
        venue=Tournament.Venue.BOARD,
        format=report.system.value,
        seeding=Tournament.Seeding.GIVEN,
        bye_share=report.bye_share,
        starts_rounds_itself=False,
        rounds_planned=planned,
        rounds_total=planned,
        status=Tournament.Status.RUNNING if report.rounds else Tournament.Status.OPEN,
    )
    save_new(tournament, now)
    entered = Entry.objects.bulk_create(
        Entry(tournament=tournament, member=member, number=player.card.number, rating=player.rating)
        for player, member in zip(report.players, _members(report, now), strict=True)
    )
    entries = {entry.number or 0: entry for entry in entered}
    played_at = datetime.combine(report.started, time(12), UTC) if report.started else now
    for number in range(1, report.rounds + 1):
        pool = list(entries) if number == 1 else []
        round_ = tournament.rounds.create(number=number, pool=pool, started_at=played_at)
        lines = {player.card.number: player.card.lines[number - 1] for player in report.players}
        _add_round(round_, lines, entries)
    ByeRequest.objects.bulk_create(
        ByeRequest(entry=entries[player], round=number, share=share)
        for (player, number), share in report.requests.items()
    )
    log(tournament, by, now, _("Imported the tournament from a TRF."))
    settle(tournament.pk, played_at)
    tournament.refresh_from_db()
    return tournament


def _check_slug(slug: str) -> None:
    try:
        validate_slug(slug or "none")
    except ValidationError:
        text = _("%(slug)s cannot be in an address. Use letters, digits and hyphens.")
        raise Refused(text % {"slug": quoted(slug)}) from None
    if len(slug) > MAX_SLUG:
        raise Refused(_("A slug is at most %(most)d characters.") % {"most": MAX_SLUG})


def _rounds_implied(report: Report) -> int:
    """A Swiss that does not say how long it is stays open for one more round."""
    if report.system is System.SWISS:
        return report.rounds + 1
    cycles = 2 if report.system is System.DOUBLE_ROUND_ROBIN else 1
    return max(report.rounds, cycles * rounds_in_cycle(len(report.players)))


def _members(report: Report, now: datetime) -> list[Member]:
    """A name stands for a member only where it can mean nobody else."""
    known = defaultdict(list)
    for member in Member.objects.active():
        known[fold(member.name)].append(member)
    times = Counter(fold(player.name) for player in report.players)
    members = []
    for name in (tidy(player.name) for player in report.players):
        if times[fold(name)] == len(known[fold(name)]) == 1:
            members.append(known[fold(name)][0])
        else:
            members.append(Member.without_login(name, now))
    Member.objects.bulk_create(member for member in members if member.pk is None)
    return members


def _add_round(round_: Round, lines: dict[int, Line], entries: dict[int, Entry]) -> None:
    tournament, at = round_.tournament, round_.started_at
    pairs = []
    for number, line in lines.items():
        if line.opponents and number < line.opponents[0]:
            is_second = line.seat == 2 or lines[line.opponents[0]].seat == 1
            pairs.append((number, line.opponents[0])[:: -1 if is_second else 1])
    legs, shared = tournament.rules.legs, tournament.terms() | {"official": True, "online": False}
    matches = Match.objects.bulk_create(
        Match(
            **shared,
            players=2,
            legs=legs,
            status=STATUSES[lines[first].kind],
            opened_at=at,
            ended_at=None if lines[first].kind is Kind.IN_PLAY else at,
        )
        for first, _second in pairs
    )
    Participant.objects.bulk_create(
        Participant(
            match=match,
            member=entries[number].member,
            position=position,
            game_points=lines[number].share * legs,
            rank=None if match.is_playing else 1 if lines[number].share else 2,
            forfeited=lines[number].kind is Kind.FORFEIT_LOSS,
        )
        for match, pair in zip(matches, pairs, strict=True)
        for position, number in enumerate(pair, start=1)
    )
    Table.objects.bulk_create(
        Table(round=round_, number=number, match=match, is_settled=not match.is_playing)
        for number, match in enumerate(matches, start=1)
    )
    Bye.objects.bulk_create(
        Bye(
            round=round_,
            entry=entries[number],
            kind=line.kind,
            share=line.share,
            notes=[Note("imported")],
        )
        for number, line in lines.items()
        if line.kind in (Kind.BYE, Kind.REQUESTED)
    )
