"""A tournament as a TRF, whose ranks follow from what the file holds, and what that leaves out."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.play.models import Match
from games.rules.catalogue import GAMES
from games.rules.errors import Refused
from tournaments.files.trf import FIDE_TIEBREAKS, NAME, Player, Report, TeamSheet
from tournaments.files.trf_writer import write_trf
from tournaments.models import ByeRequest, KeptApart, Tournament
from tournaments.queries.history import History
from tournaments.queries.teams import Teams, scheme_of
from tournaments.standings.cards import Card, Event, Kind, Line
from tournaments.standings.ranking import Standing

# What an imported win is, in legs.
LEGS = 2


def as_trf(tournament: Tournament) -> str:
    """The Swiss or round robin without its top cut, or a knockout without its play-offs."""
    history = History(tournament)
    if tournament.table_size > 2:
        raise Refused(_("A TRF can only hold two-player matches."))
    if not tournament.system.has_rounds:
        raise Refused(_("A TRF holds rounds, and a drop-in night has none."))
    if tournament.is_from_sheet:
        raise Refused(_("A TRF holds rounds, and this event has only its placings."))
    if not history.entries:
        raise Refused(_("Players get their starting numbers when round 1 starts."))
    planned = min(tournament.main_rounds, tournament.rounds_total) or tournament.rounds_total
    event = _as_written(history)
    report = Report(
        tournament.name,
        tournament.system.key,
        tuple(
            Player(str(each), each.rating, event.cards[number])
            for number, each in history.entries.items()
        ),
        None if tournament.system.is_open_ended else planned,
        1 if tournament.system.is_bracket else tournament.bye_share,
        history.rounds[0].started_at.date() if history.rounds else None,
        _requests(history, planned),
        event.win,
        _kept_tiebreaks(tournament),
        apart=_apart(tournament),
    )
    if tournament.team_boards:
        report = _with_teams(report, Teams(history))
    return write_trf(report, _ranks(_ranked_as_written(history, event)))


def _apart(tournament: Tournament) -> dict[tuple[int, int], tuple[int, ...]]:
    kept = KeptApart.objects.filter(one__tournament=tournament)
    return {
        (min(one, other), max(one, other)): tuple(rounds)
        for one, other, rounds in kept.values_list("one__number", "other__number", "rounds")
        if one and other and not tournament.system.has_draw
    }


def _with_teams(report: Report, teams: Teams) -> Report:
    """Someone who has left a squad stays in it, since their boards do."""
    entries = sorted(teams.history.entries.items(), key=lambda each: each[1].squad_place)
    sheets = tuple(
        TeamSheet(number, team.name, tuple(n for n, each in entries if each.squad_id == team.pk))
        for number, team in teams.numbered.items()
    )
    scheme, fixtures = scheme_of(teams.tournament), tuple(teams.fixtures)
    return replace(report, teams=sheets, scheme=scheme, fixtures=fixtures, requests={}, bye_share=1)


def left_out_of_trf(history: History) -> list[str]:
    """In words, for before the download."""
    tournament, meetings = history.tournament, history.meetings
    played = [each for each in meetings if each.status == Match.Status.FINISHED]
    is_scored = tournament.rules.legs == 1
    has_quicker_wins = not is_scored and any(
        not each.is_level and len({player.game_points for player in each.players}) == 1
        for each in played
    )
    may_differ = not tournament.system.is_bracket and (is_scored or has_quicker_wins)
    first = history.rounds[0] if history.rounds else None
    losses = {
        _("The top cut is left out, and the ranks are those before it."): (
            bool(tournament.cut) and not tournament.system.is_bracket
        ),
        _("The scores are left out. It is read back as Shepherds and Wolf."): is_scored,
        _("A quicker win is written as a draw."): has_quicker_wins and _is_on_legs(tournament),
        _("A quicker win is written as an ordinary win."): (
            has_quicker_wins and not _is_on_legs(tournament)
        ),
        _("A level match is written as a win for whoever went through, without its play-offs."): (
            tournament.system.is_bracket and any(each.is_level for each in played)
        ),
        _("The rest of the bracket is left out, and is read back as the seeding gives it."): (
            tournament.system.is_bracket
            and len(history.rounds) < tournament.rounds_total
            and (tournament.third_place or bool(first and first.swaps))
        ),
        _("The file cannot hold every tie-break, so some ranks differ from the standings."): (
            may_differ
            and _ranks(_ranked_as_written(history, _as_written(history)))
            != _ranks(history.ranked(history.event))
        ),
        _("A void match is written as a double forfeit."): any(
            each.status == Match.Status.VOID for each in meetings
        ),
        _("An adjourned match is written with its provisional result."): bool(history.provisional),
        _("The points are match points, and it is read back with the usual Keizer figures."): (
            tournament.system.weighs_results
        ),
        _("The fixtures that are still to come are left out."): any(
            number > len(history.rounds) for number in tournament.fixtures_ahead
        ),
        _("The team scores are left out."): tournament.has_team_scores,
        _("Results that are struck out are left out."): bool(history.struck_out),
        _("Names are cut to 33 characters."): any(
            len(str(each)) > NAME.stop - NAME.start for each in history.entries.values()
        ),
    }
    return [text for text, applies in losses.items() if applies]


def _is_on_legs(tournament: Tournament) -> bool:
    is_chosen = tournament.scoring == Tournament.Scoring.GAME and tournament.rules.legs == LEGS
    return is_chosen and not tournament.system.is_bracket


def _kept_tiebreaks(tournament: Tournament) -> tuple[str, ...]:
    """The usual ones go unsaid, and so come back as they were."""
    return tuple(each for each in tournament.tiebreaks if each in FIDE_TIEBREAKS)


def _as_written(history: History) -> Event:
    tournament = history.tournament
    win = LEGS if _is_on_legs(tournament) else 1
    winners = {
        (index + 1, player): finish.order[:1] == (player,)
        for (index, _slot), finish in history.finishes.items()
        for player in finish.players
    }

    def written(round_: int, player: int, line: Line) -> Line:
        share = line.share
        if line.kind is Kind.PLAYED and tournament.system.is_bracket:
            if (round_, player) not in winners:
                return replace(line, kind=Kind.IN_PLAY, share=0)
            share = float(winners[round_, player])
        elif line.kind is Kind.PLAYED and win == LEGS:
            share = line.game_points / LEGS
        return replace(line, points=share * win, game_points=share * LEGS, share=share, score=None)

    cards = history.counted(history.cards_to_pair_on)
    return Event(
        {
            number: Card(
                number, tuple(written(at, number, line) for at, line in enumerate(card.lines, 1))
            )
            for number, card in cards.items()
        },
        win,
        tournament.system.cycles > 0,
    )


def _ranked_as_written(history: History, event: Event) -> list[Standing]:
    tournament = history.tournament
    if tournament.system.is_bracket:
        return [row.standing for row in history.standings()]
    read_back = Tournament(
        game=next(iter(GAMES)),
        format=tournament.format,
        scoring=Tournament.Scoring.GAME if event.win == LEGS else Tournament.Scoring.MATCH,
        tiebreaks=list(_kept_tiebreaks(tournament)),
    )
    return History(read_back).ranked(event)


def _ranks(standings: list[Standing]) -> dict[int, int]:
    return {each.card.number: each.rank for each in standings}


def _requests(history: History, planned: int) -> dict[tuple[int, int], float]:
    tournament, paired = history.tournament, len(history.rounds)
    asked = ByeRequest.objects.filter(entry__tournament=tournament, round__gt=paired)
    requests = {
        (number, index): tournament.requested_bye_share if share is None else share
        for number, index, share in asked.values_list("entry__number", "round", "share")
        if number
    }
    if not tournament.system.has_draw and paired < planned:
        gone = (number for number, each in history.entries.items() if not each.is_playing)
        requests |= {(number, paired + 1): 0.0 for number in gone}
    return requests
