"""What anyone can see of a tournament."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.players.web import download, download_csv, page_of
from tournaments.models import Tournament
from tournaments.queries import displays, lists
from tournaments.queries.exports import as_csv, as_trf
from tournaments.queries.history import History
from tournaments.queries.prospects import prospect_of
from tournaments.views.common import chosen_round, with_tournament


def index(request: HttpRequest) -> HttpResponse:
    over = lists.listed_tournaments().exclude(status__in=lists.CURRENT)
    context = {"current": lists.current_tournaments(), "page": page_of(request, over, 20)}
    return render(request, "tournaments/index.html", context)


@with_tournament
def detail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    history = History(tournament)
    paired, field = len(history.rounds), list(tournament.entries.select_related("member"))
    own = next((entry for entry in field if entry.member_id == request.user.pk), None)
    unfinished = next((each for each in history.rounds if each.ended_at is None), None)
    rounds_remain = not tournament.is_over and (not paired or paired < tournament.rounds_total)
    swiss_to_come = tournament.swiss_rounds_after(paired)
    context = displays.round_context(history, chosen_round(request, history.rounds)) | {
        "entries": field,
        "playing": sum(entry.is_playing for entry in field),
        "own_entry": own,
        "has_bye": own and unfinished and unfinished.byes.filter(entry=own).exists(),
        "prospect": own and prospect_of(history, own.number),
        "stage_reached": len(history.knockout_rounds),
        "unfinished": unfinished,
        "next_round": paired + 1,
        "rounds_remain": rounds_remain,
        "may_overlap": tournament.may_overlap(paired + 1),
        "timetable": list(lists.coming_round_times().filter(tournament=tournament)),
        "takes_entries": rounds_remain and (not paired or bool(swiss_to_come)),
        "swiss_to_come": swiss_to_come,
        "standings": history.standings() if paired else [],
        "bracket": displays.bracket_columns(history),
    }
    return render(request, "tournaments/detail.html", context)


@with_tournament
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    history = History(tournament)
    rows = history.standings() if history.rounds else []
    context = {
        "tournament": tournament,
        "numbered": history.entries,
        "standings": rows,
        "grid": displays.all_play_all(rows) if tournament.is_round_robin else None,
    }
    return render(request, "tournaments/crosstable.html", context)


@with_tournament
def player_card(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    history = History(tournament)
    row = next((row for row in history.standings() if row.entry.number == number), None)
    if row is None:
        raise Http404
    own = (each for each in history.meetings if any(p.number == number for p in each.players))
    context = {
        "tournament": tournament,
        "numbered": history.entries,
        "row": row,
        "lines": dict(enumerate(history.cards[number].lines, start=1)),
        "table_ids": {each.round: each.table_id for each in own if each.pair == 0},
    }
    return render(request, "tournaments/card.html", context)


@with_tournament
def standings_csv(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return download_csv(as_csv(tournament, tournament.tiebreak_order), f"{tournament.slug}.csv")


@with_tournament
def trf(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return download(as_trf(tournament), "text/plain", f"{tournament.slug}.trf")
