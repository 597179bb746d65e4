"""Creating, changing and deleting a tournament."""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.play.actions.openings import require_seat_count
from games.players.models import Club, Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions.common import lock_as_organiser, log, refresh, refresh_entrants
from tournaments.actions.eligibility import outside_category
from tournaments.actions.entries import admit_from_waiting_list, join_several
from tournaments.actions.placings import award_titles, series_of
from tournaments.actions.prizes import copy_prizes
from tournaments.actions.progress import replan, reschedule, settle
from tournaments.actions.telling import tell_deleted
from tournaments.models import Bye, Entry, Table, Tournament
from tournaments.models.events import NAME_LENGTH
from tournaments.queries.exports import check_tiebreaks
from tournaments.queries.prizes import prize_list_of
from tournaments.queries.series import SeriesTable
from tournaments.queries.windows import usual_fallback
from tournaments.standings.cards import Kind

RESERVED_SLUGS = {"new", "import"}
FIXED_ONCE_STARTED = (
    *("game", "variant", "options", "rated", "quicker_win"),
    *("format", "table_size", "seeding", "scoring", "needs_check_in", "team_boards"),
)
KEIZER_FIGURES = (
    *("top_value_factor", "bye_twelfths", "absence_twelfths"),
    *("absences_counted", "opponents_avoided"),
)
FIXED_ONCE_CUT = ("cut", "third_place", "tiebreaks", "rounds_planned", "bye_share", *KEIZER_FIGURES)
SETTINGS = (
    "place",
    *("name", "description", "venue", "format", "table_size", "seeding", "rounds_planned"),
    *("cut", "cut_quicker_win", "third_place", "extra_pairs", "scoring", "tiebreaks"),
    *("bye_share", "requested_bye_share", "entry_limit", "needs_check_in", "keeps_teams_apart"),
    *("players_report", "starts_rounds_itself", "round_break", "round_length"),
    *("window_days", "agreement_notice", "pauses_after_misses", *KEIZER_FIGURES),
    *("boards", "pairs_itself", "best_results", "online_wait", "hall_wait", "longest_wait"),
    *("team_boards", "encounter_win", "encounter_draw", "line_up_notice"),
    *("category", "has_team_scores", "team_best"),
)


def create(tournament: Tournament, by: Member | None, now: datetime) -> Tournament:
    """`by` is None for the site's own jobs."""
    if by is not None:
        require_organiser(by)
    _check(tournament)
    if tournament.system.is_open_ended:
        tournament.rounds_planned = tournament.system.length(tournament, 0)
    save_new(tournament, now)
    log(tournament, by, now, _("Created the tournament."))
    return tournament


def copy_of(earlier: Tournament) -> Tournament:
    """Not yet saved. It has the settings that were asked for, and none of the times."""
    copy = Tournament(**earlier.terms(), **{name: getattr(earlier, name) for name in SETTINGS})
    whole = earlier.festival or earlier
    copy.name, copy.category = next_name(whole.name), whole.category
    copy.one_prize_each = earlier.one_prize_each
    copy.rounds_planned = max(earlier.rounds_asked or 0, earlier.rounds_planned)
    if not earlier.system.takes_length:
        copy.rounds_planned = Tournament().rounds_planned
    if earlier.is_from_sheet:
        copy.rounds_planned = Tournament().rounds_planned
    if copy.seeding == Tournament.Seeding.GIVEN:
        copy.seeding = Tournament().seeding
    return copy


def next_name(name: str) -> str:
    """A name with a date in it is left for the organiser to change."""
    if numbered := re.fullmatch(r"(\D* )([0-9]+)", name):
        following = f"{numbered[1]}{int(numbered[2]) + 1}"
    else:
        following = name if re.search(r"\d", name) else f"{name} 2"
    return following if len(following) <= NAME_LENGTH else name


@transaction.atomic
def run_again(
    tournament: Tournament, earlier: Tournament, by: Member | None, now: datetime
) -> Tournament:
    """Create it, in each of the earlier one's series that takes repeats and has room."""
    create(tournament, by, now)
    prizes = prize_list_of(earlier.sections or [earlier])
    copy_prizes(
        (each for each in prizes if tournament.ranks_teams or not each.is_for_teams), tournament
    )
    for each in earlier.in_series.filter(series__takes_repeats=True).select_related("series"):
        planned = each.series.events_planned
        if not planned or len(SeriesTable(each.series).events) < planned:
            each.series.events.create(tournament=tournament)
    award_titles(series_of(tournament))
    return tournament


@transaction.atomic
def create_with_players(
    tournament: Tournament, earlier: Tournament, by: Member, now: datetime
) -> Tournament:
    """Enter those who saw the earlier one through, and can play in this."""
    run_again(tournament, earlier, by, now)
    stayed = Entry.objects.filter(
        tournament__in=earlier.sections or [earlier], status=Entry.Status.PLAYING
    )
    members = [each.member for each in stayed.select_related("member").order_by("pk")]
    join_several(tournament.pk, able_to_enter(tournament, members), by, now)
    return tournament


def able_to_enter(tournament: Tournament, members: Sequence[Member]) -> list[Member]:
    outside = outside_category(tournament, members)
    return [e for e in members if e.is_approved and tournament.can_seat(e) and e not in outside]


def save_new(tournament: Tournament, now: datetime) -> None:
    """Store it under its own slug, or else under the first free one that its name gives."""
    tournament.created_at = now
    stem = tournament.slug or slugify(tournament.name)[:60].strip("-_") or "tournament"
    is_chosen = bool(tournament.slug)
    for attempt in count(1):
        tournament.slug = stem if attempt == 1 else f"{stem}-{attempt}"
        if tournament.slug not in RESERVED_SLUGS:
            try:
                with transaction.atomic():
                    return tournament.save()
            except IntegrityError:
                if not Tournament.objects.filter(slug=tournament.slug).exists():
                    raise
        if is_chosen:
            require_free_slug(stem)


def require_free_slug(slug: str) -> None:
    if slug in RESERVED_SLUGS or Tournament.objects.filter(slug=slug).exists():
        raise Refused(_("The address “%(slug)s” is taken. Choose another.") % {"slug": slug})


@transaction.atomic
def update(edited: Tournament, by: Member, now: datetime, seen: str = "") -> None:
    """Store new settings. Matches that are under way keep the terms that they began with."""
    tournament = lock_as_organiser(edited.pk, by)
    if tournament.status == Tournament.Status.CANCELLED:
        raise Refused(_("This tournament was cancelled."), "over")
    if tournament.is_from_sheet:
        raise Refused(_("A past event has only its placings. To change it, import it again."))
    if seen and seen != settings_stamp(tournament):
        text = _("Not saved: the settings have changed since you opened them. Open Settings again.")
        raise Refused(text, "stale")
    _check(edited)
    names = (*SETTINGS, *edited.terms())
    changed = [name for name in names if getattr(edited, name) != getattr(tournament, name)]
    _check_can_change(tournament, edited, changed)
    if "round_length" in changed and not tournament.system.has_rounds:
        _move_the_end(tournament, edited.round_length)
    for name in changed:
        before, after = getattr(tournament, name), getattr(edited, name)
        setattr(tournament, name, after)
        text = _("Changed %(setting)s from “%(before)s” to “%(after)s”.")
        log(tournament, by, now, text, setting=name.replace("_", " "), before=before, after=after)
    if {"name", "place", "round_length"} & set(changed):
        # So that calendars take the change.
        tournament.round_times.update(sequence=F("sequence") + 1, changed_at=now)
    if "window_days" in changed:
        _refit_timetable(tournament, now)
    _apply_to_rounds(tournament, changed, now)
    tournament.save()
    if tournament.is_over or not tournament.system.has_rounds:
        settle(tournament.pk, now)
    admit_from_waiting_list(tournament, now)
    refresh_entrants(tournament)


def settings_stamp(tournament: Tournament) -> str:
    values = [getattr(tournament, name) for name in (*SETTINGS, *tournament.terms())]
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


@transaction.atomic
def delete(tournament_id: int, by: Member, now: datetime | None = None) -> None:
    tournament = lock_as_organiser(tournament_id, by)
    if tournament.rounds.exists():
        raise Refused(_("A tournament that has started cannot be deleted. Cancel it instead."))
    tell_deleted(tournament, by, now or timezone.now())
    refresh(tournament)
    refresh_entrants(tournament)
    series = series_of(tournament)
    tournament.delete()
    award_titles(series)


def _check(tournament: Tournament) -> None:
    require_seat_count(tournament, tournament.table_size)
    check_tiebreaks(tournament, tournament.tiebreaks)
    if tournament.online and tournament.time_control is None:
        raise Refused(_("An online tournament needs a clock, so that no round can stall."))
    tournament.system.check(tournament)
    if tournament.team_boards:
        _check_for_teams(tournament)
    tournament.needs_check_in |= not tournament.system.has_rounds
    is_slow = tournament.online and tournament.pace == Tournament.Pace.DAYS
    if is_slow and not tournament.system.has_rounds:
        raise Refused(_("A drop-in night is played in one evening, so it needs a live clock."))
    if tournament.window_days and tournament.online and tournament.pace == Tournament.Pace.DAYS:
        raise Refused(_("Games of days a move need no arranging. Play their rounds at once."))


def _check_for_teams(tournament: Tournament) -> None:
    if not tournament.system.takes_teams:
        raise Refused(_("Teams play a Swiss or a round robin."))
    if tournament.table_size > 2 or tournament.cut:
        raise Refused(_("A team event has two players at each board, and no top cut."))
    if tournament.entry_limit or tournament.needs_check_in:
        raise Refused(_("A team event has squads and line-ups, and no entry limit or check-in."))
    if tournament.encounter_draw >= tournament.encounter_win:
        raise Refused(_("Winning an encounter must earn more than drawing it."))


def _check_can_change(tournament: Tournament, edited: Tournament, changed: list[str]) -> None:
    is_entered = tournament.entries.exists() or tournament.teams.exists()
    if is_entered and bool(edited.team_boards) != bool(tournament.team_boards):
        raise Refused(_("Remove the entries before changing between players and teams."))
    if tournament.festival_id and (edited.team_boards or not edited.system.has_rounds):
        raise Refused(_("A team event or a drop-in night cannot be split into sections."))
    if not edited.ranks_teams and tournament.prizes.filter(is_for_teams=True).exists():
        raise Refused(_("It has a prize for teams. Take that off the prize list first."))
    without_login = tournament.entries.filter(member__login=None, member__bot="").first()
    has_bots = tournament.entries.exclude(member__bot="").exists()
    if has_bots and (edited.venue != Tournament.Venue.ONLINE or edited.window_days):
        raise Refused(_("Computer players only enter online rounds that are played at once."))
    if edited.venue == Tournament.Venue.ONLINE and without_login:
        raise Refused(_("%(name)s has no login, so cannot play online.") % {"name": without_login})
    latest = tournament.rounds.last()
    if latest is None:
        return
    fixed = fixed_settings(tournament)
    for name in changed:
        if name in fixed:
            setting = name.replace("_", " ")
            raise Refused(_("It is too late: “%(setting)s” cannot change.") % {"setting": setting})
    if not latest.is_knockout and edited.rounds_planned < latest.number:
        raise Refused(_("%(rounds)d rounds have been paired already.") % {"rounds": latest.number})


def fixed_settings(tournament: Tournament) -> tuple[str, ...]:
    latest = tournament.rounds.last() if tournament.pk else None
    if latest is None:
        return ("seeding",) if tournament.seeding == Tournament.Seeding.GIVEN else ()
    if latest.is_knockout:
        return FIXED_ONCE_STARTED + FIXED_ONCE_CUT
    system = tournament.system
    fixed = FIXED_ONCE_STARTED + (() if system.takes_length else ("rounds_planned",))
    return tuple(name for name in fixed if name != "needs_check_in" or not system.pairs_who_is_here)


def _apply_to_rounds(tournament: Tournament, changed: list[str], now: datetime) -> None:
    latest = tournament.rounds.last()
    if latest is None:
        if "starts_rounds_itself" in changed:
            reschedule(tournament, now)
        return
    if {"rounds_planned", "cut"} & set(changed):
        replan(tournament, now)
    if "bye_share" in changed:
        byes = Bye.objects.filter(round__tournament=tournament, kind=Kind.BYE)
        byes.update(share=tournament.bye_share)
    if "extra_pairs" in changed and tournament.rules.playoff_variant:
        unplayed = Table.objects.filter(round=latest, round__is_knockout=True, is_settled=False)
        unplayed.update(pairs_allowed=tournament.extra_pairs)
    if not tournament.is_over:
        reschedule(tournament, now)


def _move_the_end(night: Tournament, length: timedelta) -> None:
    for each in night.rounds.all():
        start = each.timer_ends_at - night.round_length if each.timer_ends_at else each.started_at
        each.timer_ends_at = start + length if length else None
        each.save()


def _refit_timetable(tournament: Tournament, now: datetime) -> None:
    zone, length = Club.objects.get().zone, timedelta(days=tournament.window_days)
    for row in tournament.round_times.filter(number__gt=tournament.rounds.count()):
        row.fallback_at = usual_fallback(row.starts_at, length, zone) if length else None
        row.sequence, row.changed_at, row.remind_at = row.sequence + 1, now, None
        row.save()
