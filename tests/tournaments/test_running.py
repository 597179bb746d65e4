from datetime import timedelta

import pytest

from games.play.actions import challenges, deadlines, waiting_room
from games.play.models import Challenge, Match
from games.players.permissions import Forbidden
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.club import GAME, NOW, after, new_member, play_leg, rate
from tournaments.actions import control, entries, events, rounds
from tournaments.models import Tournament
from tournaments.queries.history import History


@pytest.fixture
def event(organiser):
    def make(players=4, start=True, **settings):
        settings = {"name": "Cup", "game": GAME, "rounds_planned": 3} | settings
        tournament = events.create(Tournament(**settings), organiser, NOW)
        for index in range(1, players + 1):
            member = new_member(f"P{index}")
            entries.join(tournament.pk, member, member, NOW)
        if start:
            rounds.start_round(tournament.pk, 1, organiser, NOW)
        tournament.refresh_from_db()
        return tournament

    return make


def finish_round(tournament, now=NOW):
    """The member who signed up first wins each match. No signal fires, as after a crash."""
    for match in Match.objects.filter(status="playing"):
        winner = min((each.member for each in match.participants.all()), key=lambda each: each.pk)
        play_leg(match, winner, now)
        play_leg(match, winner)
    rounds.sweep(now + timedelta(seconds=20))
    tournament.refresh_from_db()


def table(tournament):
    return [(str(row.entry), row.standing.card.points) for row in History(tournament).standings()]


def member(tournament, name):
    return tournament.entries.get(member__name=name).member


@pytest.mark.both_databases
def test_the_next_round_starts_by_itself_after_the_break_and_only_once(event):
    tournament = event(round_break=timedelta(seconds=60))
    finish_round(tournament)
    rounds.sweep(after(79))
    assert tournament.rounds.count() == 1
    rounds.sweep(after(80))
    rounds.start_round_if_due(tournament.pk, after(80))
    assert tournament.rounds.count() == 2


def test_or_it_waits_for_the_organisers_word(event, organiser):
    tournament = event(starts_rounds_itself=False)
    with pytest.raises(Refused, match="still being played"):
        rounds.start_round(tournament.pk, 2, organiser, NOW)
    finish_round(tournament)
    rounds.sweep(after(9999))
    assert tournament.rounds.count() == 1
    rounds.start_round(tournament.pk, 2, organiser, after(9999))
    with pytest.raises(Refused, match="not the next"):
        rounds.start_round(tournament.pk, 2, organiser, after(9999))
    assert tournament.rounds.count() == 2


def test_the_last_result_ends_the_tournament_without_waiting_for_a_sweep(
    event, django_capture_on_commit_callbacks
):
    tournament = event(players=2)
    assert tournament.rounds_planned == 1
    with django_capture_on_commit_callbacks(execute=True):
        for _leg in range(2):
            play_leg(Match.objects.get(), member(tournament, "P2"))
    tournament.refresh_from_db()
    assert tournament.status == "finished"
    assert table(tournament) == [("P2", 1), ("P1", 0)]


def test_starting_numbers_go_by_rating(event, organiser):
    tournament = event(players=3, start=False)
    points = {member(tournament, "P3").pk: 2, member(tournament, "P1").pk: 0}
    rate(points, NOW)
    rounds.start_round(tournament.pk, 1, organiser, NOW)
    assert [str(entry) for entry in tournament.entries.all()] == ["P3", "P2", "P1"]


def test_a_bye_scores_a_win_and_is_not_rated(event):
    tournament = event(players=3)
    finish_round(tournament)
    assert table(tournament) == [("P3", 1), ("P1", 1), ("P2", 0)]
    assert Result.objects.count() == 1


def test_a_no_show_forfeits_and_sits_out_until_they_are_back(event, organiser):
    tournament = event(players=2 + 2, starts_rounds_itself=False)
    first, second = (each.match for each in tournament.rounds.get().tables.all())
    for _leg in range(2):
        play_leg(second, member(tournament, "P2"))
    waiting_room.arrive(first.pk, member(tournament, "P1").pk, NOW)
    deadlines.sweep(after(120))
    rounds.sweep(after(120))
    assert dict(table(tournament)) == {"P1": 1, "P2": 1, "P3": 0, "P4": 0}
    rounds.start_round(tournament.pk, 2, organiser, after(200))
    absent = member(tournament, "P3")
    assert absent.participations.count() == 1
    entries.join(tournament.pk, absent, absent, NOW)
    finish_round(tournament, after(200))
    rounds.start_round(tournament.pk, 3, organiser, after(400))
    assert absent.participations.count() == 2


def test_a_no_show_who_is_back_before_the_round_ends_is_paired(event):
    tournament = event()
    first, second = (each.match for each in tournament.rounds.get().tables.all())
    second.games.update(deadline=None)
    deadlines.sweep(after(120))
    rounds.sweep(after(120))
    late = first.participants.first().member
    entries.join(tournament.pk, late, late, NOW)
    finish_round(tournament, after(130))
    assert tournament.entries.get(member=late).status == "playing"


def test_leaving_keeps_results_and_a_late_entry_starts_on_nothing(event, ann):
    tournament = event()
    finish_round(tournament)
    leaver = member(tournament, "P1")
    entries.leave(tournament.pk, leaver, leaver, NOW)
    assert entries.join(tournament.pk, ann, ann, NOW).number == 5
    rounds.sweep(after(999))
    assert (leaver.participations.count(), ann.participations.count()) == (1, 1)
    assert dict(table(tournament)).items() >= {"P1": 1, "Ann": 0}.items()


def test_with_one_player_left_it_waits_for_an_organiser(event, organiser):
    tournament = event(players=3)
    finish_round(tournament)
    for name in ("P1", "P2"):
        entries.leave(tournament.pk, member(tournament, name), organiser, NOW)
    rounds.sweep(after(999))
    tournament.refresh_from_db()
    assert (tournament.status, tournament.next_round_at) == ("running", None)
    control.finish_early(tournament.pk, organiser, after(1000))
    tournament.refresh_from_db()
    assert (tournament.status, tournament.rounds_total) == ("finished", 1)


@pytest.mark.both_databases
def test_a_field_that_changes_during_pairing_is_paired_again(event, organiser, ann, monkeypatch):
    tournament = event(players=3, start=False)
    pair_round = rounds.plan_without_stalling

    def pair_while_ann_joins(*arguments):
        if not ann.entries.exists():
            entries.join(tournament.pk, ann, ann, NOW)
        return pair_round(*arguments)

    monkeypatch.setattr(rounds, "plan_without_stalling", pair_while_ann_joins)
    rounds.start_round(tournament.pk, 1, organiser, NOW)
    assert ann.participations.count() == 1


def test_only_organisers_run_a_tournament(event, ann):
    tournament = event(start=False)
    for attempt in (
        lambda: rounds.start_round(tournament.pk, 1, ann, NOW),
        lambda: control.finish_early(tournament.pk, ann, NOW),
        lambda: events.delete(tournament.pk, ann),
        lambda: events.update(tournament, ann, NOW),
        lambda: entries.leave(tournament.pk, member(tournament, "P1"), ann, NOW),
    ):
        with pytest.raises(Forbidden):
            attempt()


def test_a_tournament_needs_a_clock_and_two_players(event):
    with pytest.raises(Refused, match="needs a clock"):
        event(players=0, pace="untimed")
    with pytest.raises(Refused, match="at least two"):
        event(players=1)


def test_settings_can_change_during_play_but_not_the_game(event, organiser):
    tournament = event(starts_rounds_itself=False)
    finish_round(tournament)
    tournament.starts_rounds_itself = True
    events.update(tournament, organiser, after(500))
    rounds.sweep(after(500))
    assert tournament.rounds.count() == 2
    tournament.variant = "one-step"
    with pytest.raises(Refused, match="cannot change"):
        events.update(tournament, organiser, after(500))


def test_every_name_gets_a_usable_address(event):
    slugs = [event(0, False, name=name).slug for name in ("Cup", "Cup", "New", "羊の杯")]
    assert slugs == ["cup", "cup-2", "new-2", "tournament"]


def test_a_round_withdraws_its_players_live_challenges(event, organiser):
    tournament = event(start=False)
    challenges.challenge(Challenge(game=GAME), member(tournament, "P1"), [], NOW)
    rounds.start_round(tournament.pk, 1, organiser, NOW)
    assert not Challenge.objects.exists()
