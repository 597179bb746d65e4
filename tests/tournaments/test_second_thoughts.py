"""Putting a correction, an undo or an early finish right again."""

import pytest

from games.play.actions import deadlines
from games.ratings.models import Rating
from games.rules.errors import Refused
from tests.support.club import NOW, after
from tests.support.tables import WOOLY_BULLY
from tests.support.visitor import tidy
from tournaments.actions import arbiting, control, entries, events, rounds


def test_a_loser_who_went_home_and_is_put_through_does_not_forfeit_unasked(hall):
    event = hall(4, format="knockout")
    event.play_round()
    event.do(entries.leave, "P4")
    event.start()
    event.wins("P4", 1)
    assert [table.match.status for table in event.tables()] == ["playing"]


@pytest.mark.parametrize("slip", ["void", "0-2"])
def test_a_slip_in_a_semi_final_that_is_put_right_restores_the_final(hall, slip):
    event = hall(4, format="knockout")
    event.play_round(after(1))
    event.play_round(after(2))
    before = (event.standings(), dict(Rating.objects.values_list("member", "value")))
    event.score(event.table_of("P1", 1), slip, after(3))
    event.wins("P1", 1, after(4))
    assert event.tournament.status == "finished"
    assert (event.standings(), dict(Rating.objects.values_list("member", "value"))) == before


def test_a_forfeit_corrected_after_the_cut_puts_the_player_into_it(hall):
    event = hall(8, rounds_planned=1, cut=4)
    event.play_round()
    event.score(event.table_of("P1"), "void")
    arbiting.reseat(event.table_of("P1").pk, False, event.by, NOW)
    event.score(event.table_of("P1"), "-+")
    event.start()
    event.wins("P1", 1)
    assert sorted(event.pairings()) == [["P1", "P4"], ["P2", "P3"]]


def test_in_a_round_robin_it_stops_the_forfeits_that_followed(hall):
    event = hall(4, format="round-robin")
    event.start()
    event.score(event.table_of("P1"), "-+")
    event.wins("P2")
    event.play_round()
    event.wins("P1", 1)
    assert event.statuses()["P1"] == "playing"


def test_undoing_round_one_gives_back_the_rounds_that_a_small_field_lost(hall):
    event = hall(2, rounds_planned=5)
    event.start()
    rounds.undo_round(event.pk, event.tournament.rounds.get().pk, event.by, NOW)
    assert event.tournament.rounds_planned == 5


def test_a_finished_event_reopens_for_another_round_or_a_cut(hall):
    event = hall(6, rounds_planned=1)
    for change in ({"rounds_planned": 2}, {"cut": 2}):
        event.play_out()
        edited = event.tournament
        vars(edited).update(change)
        events.update(edited, event.by, NOW)
        assert event.tournament.status == "running"
    event.play_out()
    assert [each.is_knockout for each in event.tournament.rounds.all()] == [False, False, True]


def test_an_early_finish_can_be_taken_back_or_go_to_the_cut_instead(hall):
    event = hall(6, format="round-robin", cut=2)
    event.play_round()
    control.finish_early(event.pk, event.by, NOW)
    assert event.tournament.status == "finished"
    control.play_on(event.pk, event.by, NOW)
    assert (event.tournament.status, event.tournament.rounds_total) == ("running", 6)
    control.cut_now(event.pk, event.by, NOW)
    event.play_out()
    assert event.tournament.rounds.count() == 2


def test_a_stale_settings_form_reverts_nothing(hall):
    event = hall(4)
    first, second = event.tournament, event.tournament
    seen = events.settings_stamp(first)
    first.cut, second.description = 4, "Bring cake"
    events.update(first, event.by, NOW, seen)
    with pytest.raises(Refused, match="have changed"):
        events.update(second, event.by, NOW, seen)
    assert event.tournament.cut == 4


@pytest.mark.both_databases
def test_a_line_typed_twice_does_not_decide_the_playoff(client, hall):
    event = hall(2, format="knockout")
    event.start()
    client.force_login(event.by)
    answers = [
        client.post("/tournaments/cup/rounds/1/result/", {"line": "1 1-1"}) for _ in range(2)
    ]
    assert "Save the change" in answers[1].text
    assert [table.match.status for table in event.tables()] == ["finished", "playing"]


def test_a_match_replayed_during_a_pause_starts_when_play_resumes(hall, ann, bob):
    event = hall(0, venue="online", format="knockout")
    event.enter(ann)
    event.enter(bob)
    event.start()
    event.score(event.tables()[0], "void")
    control.pause(event.pk, event.by, after(1))
    arbiting.reseat(event.tables()[0].pk, True, event.by, after(600))
    control.resume(event.pk, event.by, after(700))
    deadlines.sweep(after(700))
    assert event.tables()[0].match.leg == 1


def test_the_correction_form_remembers_who_won_a_tie(client, hall):
    event = hall(3, game=WOOLY_BULLY, table_size=3)
    event.start()
    event.score(event.tables()[0], "10 9* 9")
    client.force_login(event.by)
    page = tidy(client.get(event.tables()[0].get_absolute_url()))
    assert [f'name="ahead" value="{seat}" checked' in page for seat in (1, 2, 3)] == [
        False,
        True,
        False,
    ]


def test_those_waiting_and_here_take_the_places_of_those_who_are_not(hall):
    event = hall(6, entry_limit=3, needs_check_in=True)
    for name in ("P1", "P4", "P5", "P6"):
        event.do(entries.check_in, name, True)
    event.start()
    assert sorted(event.points()) == ["P1", "P4", "P5"]
    assert (event.statuses()["P4"], event.statuses()["P6"]) == ("playing", "waiting")
