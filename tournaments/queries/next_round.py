"""What the next round would be made from, or why there cannot be one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games.ratings.queries import strengths
from games.rules.errors import Refused
from tournaments.formats.catalogue import FORMATS, TOP_CUT
from tournaments.formats.contract import Format
from tournaments.models import ByeRequest, Entry, Team, Tournament
from tournaments.pairing.knockout import bracket_for
from tournaments.pairing.situation import Situation, exchanged
from tournaments.queries.club_nights import is_later_night
from tournaments.queries.history import History
from tournaments.queries.lists import kept_apart
from tournaments.queries.squads import seeded_teams
from tournaments.queries.teams import Teams
from tournaments.standings.cards import Card


@dataclass(frozen=True)
class NextRound:
    number: int
    # By starting number. Before round one these are the numbers that they would be given.
    entries: dict[int, Entry]
    situation: Situation
    rounds_planned: int
    rounds_total: int
    log_length: int
    # The tournament's, as it was read.
    revision: int = 0
    # In a season: one more round tonight, ahead of those that are laid out for later nights.
    is_extra: bool = False
    # In a team event, whose situation and plan are of teams.
    teams: dict[int, Team] = field(default_factory=dict)

    @property
    def competitors(self) -> Mapping[int, Entry | Team]:
        return self.teams or self.entries

    @property
    def format(self) -> Format:
        """Of the stage that the round is in."""
        return FORMATS[self.situation.system]

    def fingerprint(self) -> str:
        who = [(number, entry.pk) for number, entry in (*self.entries.items(), *self.teams.items())]
        return hashlib.sha256(repr((self.number, who, self.situation)).encode()).hexdigest()


def next_round(tournament: Tournament) -> NextRound:
    # Before its rows are read, so that any change to them comes with a later revision.
    tournament.refresh_from_db()
    history = History(tournament)
    number = len(history.rounds) + 1
    if tournament.is_over:
        raise Refused(_("This tournament is over."), "over")
    require_rounds(tournament)
    if tournament.paused_at:
        raise Refused(_("The tournament is paused."), "paused")
    for each in history.rounds:
        if each.ended_at is None and not tournament.may_overlap(number):
            raise Refused(_("Round %(number)d is still being played.") % {"number": each.number})
    if history.provisional and not tournament.has_main_round_after(number - 1):
        raise Refused(_("An adjourned match must be finished first."))
    entries, teams, cards = _field(history)
    competitors: Mapping[int, Entry | Team] = teams if tournament.team_boards else entries
    active = tuple(each for each, competitor in competitors.items() if competitor.is_playing)
    system = tournament.system
    planned = system.length(tournament, len(active)) if number == 1 else tournament.main_rounds
    planned = tournament.main_rounds if tournament.given_fixtures else planned
    situation = Situation(system.key, cards, active, number, table_size=tournament.table_size)
    is_extra = is_later_night(tournament, number, timezone.now())
    if number > planned:
        situation = _in_knockout(situation, history)
    elif system.has_draw:
        first = history.rounds[0] if history.rounds else None
        situation = replace(situation, draw=exchanged(first.pool, first.swaps) if first else active)
        if tournament.seeding == Tournament.Seeding.GIVEN:
            ahead = tournament.fixtures_ahead
            situation = replace(situation, rounds_after=planned - number, fixtures=ahead)
    elif tournament.team_boards:
        situation = replace(situation, rounds_after=planned - number, bye_share=0.5)
    else:
        situation = _with_wishes(situation, tournament, entries, planned, is_extra)
    # A fixed draw goes on whoever has left, by forfeits.
    is_drawn = FORMATS[situation.system].has_draw and situation.round > 1
    if not is_drawn and len(situation.to_pair) < 2:
        text = _("A round needs at least two players who are here and have not asked for a bye.")
        raise Refused(
            _("A round needs at least two teams.") if tournament.team_boards else text, "too-few"
        )
    knocked_out = (
        len(situation.draw) if number > planned else min(tournament.cut, max(len(active), 2))
    )
    total = planned + len(bracket_for(knocked_out, tournament.table_size))
    return NextRound(
        number,
        entries,
        situation,
        planned,
        total,
        tournament.log.count(),
        tournament.revision,
        is_extra,
        teams,
    )


def _field(history: History) -> tuple[dict[int, Entry], dict[int, Team], dict[int, Card]]:
    """The players, any teams, and the cards of whichever are paired."""
    if not history.tournament.team_boards:
        if history.rounds:
            return history.entries, {}, history.cards_to_pair_on
        entries = seeded(history.tournament)
        return entries, {}, {each: Card(each) for each in entries}
    teams = Teams(history)
    if history.rounds:
        return history.entries, teams.numbered, teams.table_on(history.cards_to_pair_on).cards
    numbered, entries = seeded_teams(teams)
    return entries, numbered, {each: Card(each) for each in numbered}


def require_rounds(tournament: Tournament) -> None:
    if not tournament.system.has_rounds:
        text = _("A drop-in night has no rounds. Pair whoever is free, or make a table void.")
        raise Refused(text, "no-rounds")


def left_out(tournament: Tournament, coming: NextRound) -> list[Entry]:
    """Entrants who will have neither a table nor a bye, other than those who are out or gone."""
    if coming.teams or (coming.format.has_draw and coming.number > 1):
        return []
    paired = {coming.entries[number].pk for number in coming.situation.active}
    others = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).select_related("member")
    return [each for each in others.order_by("pk") if each.pk not in paired]


def field_size(tournament: Tournament) -> int:
    """In players, or in teams."""
    players = tournament.entries.filter(status=Entry.Status.PLAYING)
    return (tournament.teams if tournament.team_boards else players).count()


def rounds_to_come(tournament: Tournament) -> range:
    """Before the start: as many as the field so far would play, or as have been laid out."""
    paired, total = tournament.rounds.count(), tournament.rounds_total
    if not paired:
        size = max(2, field_size(tournament))
        system = tournament.system
        main = tournament.rounds_planned if system.takes_length else system.length(tournament, size)
        cut = size if system.is_bracket else tournament.cut
        laid_out = tournament.round_times.values_list("number", flat=True).last() or 0
        total = max(main + len(bracket_for(cut, tournament.table_size)), laid_out)
    return range(paired + 1, 0 if tournament.is_over else total + 1)


def seeded(tournament: Tournament) -> dict[int, Entry]:
    """Before the start: by the numbers that they would be given."""
    entered = tournament.entries.select_related("member")
    if tournament.seeding == Tournament.Seeding.GIVEN:
        return {entry.number or 0: entry for entry in entered.filter(number__isnull=False)}
    must_be_here = tournament.needs_check_in and not tournament.system.pairs_who_is_here
    entries = [
        each for each in entered if each.is_playing and (each.checked_in or not must_be_here)
    ]
    if must_be_here and tournament.entry_limit:
        # Those who are waiting, and here, take the places of those who are not.
        waiting = entered.filter(status=Entry.Status.WAITING, checked_in=True).order_by("pk")
        for entry in waiting[: max(0, tournament.entry_limit - len(entries))]:
            entry.status = Entry.Status.PLAYING
            entries.append(entry)
    standing = strengths(tournament.game, tournament.variant, [each.member_id for each in entries])
    if tournament.seeding == Tournament.Seeding.LOT:
        entries.sort(key=lambda entry: (entry.lot, entry.pk))
    else:
        entries.sort(key=lambda entry: (-standing[entry.member_id].rating, entry.pk))
    for entry in entries:
        entry.rating = round(standing[entry.member_id].rating)
    return dict(enumerate(entries, start=1))


def _with_wishes(
    situation: Situation,
    tournament: Tournament,
    entries: dict[int, Entry],
    planned: int,
    is_extra: bool,
) -> Situation:
    asked = ByeRequest.objects.filter(entry__tournament=tournament, round=situation.round)
    asked = asked.none() if is_extra else asked
    active = situation.active
    if tournament.needs_check_in and tournament.system.pairs_who_is_here:
        # Whoever has come after all plays.
        asked = asked.filter(entry__checked_in=False)
        excused = set(asked.values_list("entry_id", flat=True))
        active = tuple(n for n in active if entries[n].checked_in or entries[n].pk in excused)
    numbers = {entries[number].pk: number for number in active}
    requested = {
        numbers[each.entry_id]: tournament.requested_bye_share if each.share is None else each.share
        for each in asked.order_by("entry_id")
        if each.entry_id in numbers
    }
    return replace(
        situation,
        active=active,
        figures=tournament.system.figures(tournament),
        rounds_after=planned - situation.round,
        bye_share=tournament.bye_share,
        requested=requested,
        apart=kept_apart(tournament, entries, situation.round),
    )


def _in_knockout(situation: Situation, history: History) -> Situation:
    played = len(history.knockout_rounds)
    return replace(
        situation,
        system=TOP_CUT.key,
        round=played + 1,
        draw=history.seeds if played else history.seeds_from(situation.active),
        third_place=history.tournament.third_place,
        finishes=history.finishes,
    )
