"""What happens to a season besides its plan: an extra round, an empty night, a change of day."""

from datetime import timedelta

import pytest
import time_machine

from games.play.engagements import engagements
from tests.support.bookings import DAY, HOUR
from tests.support.club import NOW, new_match
from tests.support.events import Hall
from tournaments.actions import control, entries, repeats, rounds, timetable, wishes
from tournaments.actions.divisions import split
from tournaments.actions.series import save_series
from tournaments.models import ByeRequest, Pyramid, Series, Tournament
from tournaments.queries.series import SeriesTable


@time_machine.travel(NOW, tick=False)
def test_an_extra_round_leaves_the_later_nights_and_their_absences_alone(hall, organiser):
    season = hall(4, format="keizer")
    season.play_round()
    weeks = {n: timetable.Times(NOW + 7 * DAY * (n - 1)) for n in (2, 3)}
    timetable.lay_out(season.pk, weeks, organiser, NOW)
    season.do(wishes.request_bye, "P1", 2, True)

    def planned():
        times = season.tournament.round_times.values_list("number", "starts_at")
        return dict(times), ByeRequest.objects.get().round

    before = planned()
    assert season.start().rests == ()
    assert planned() == ({3: NOW + 7 * DAY, 4: NOW + 14 * DAY}, 3)
    rounds.undo_round(season.pk, season.tournament.rounds.last().pk, organiser, NOW)
    assert planned() == before
    with time_machine.travel(NOW + 7 * DAY - HOUR):
        assert (1, "requested") in [(each.player, each.kind) for each in season.start().rests]
    assert planned() == before


def test_a_night_to_which_nobody_came_does_not_end_a_series(hall, organiser):
    (cup := hall(2)).play_out()
    night = hall(0, name="Holiday", format="drop-in", round_length=timedelta())
    both = {cup.tournament: 1, night.tournament: 1}
    series = save_series(Series(name="Year", events_planned=2), both, organiser, NOW)
    night.start()
    control.finish_early(night.pk, organiser, NOW)
    assert night.tournament.is_over
    assert (len(SeriesTable(series).finished), series.titles.count()) == (1, 0)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [("fewest_events", 5, "nobody would be ranked"), ("events_planned", 1, "More than that")],
)
def test_a_series_that_cannot_add_up_is_refused(hall, client, organiser, field, value, cause):
    ticked = {f"event_{hall(0, name=name).pk}": "on" for name in "AB"}
    client.force_login(organiser)
    assert cause in client.post("/series/new/", {"name": "Year", field: value} | ticked).text
    assert not Series.objects.exists()


def test_a_repeat_can_take_a_new_name_and_day(hall, organiser):
    first = hall(0, name="Sundays")
    timetable.set_start(first.tournament, NOW + DAY, organiser, NOW)
    repeats.set_repeat(first.pk, "week", (), organiser, NOW)
    timetable.set_start(first.tournament, NOW + 3 * DAY + HOUR, organiser, NOW)
    repeats.set_repeat(first.pk, "week", (), organiser, NOW, "Tuesdays", moves=True)
    repeats.create_if_due(first.tournament.repeat_id, NOW + 5 * DAY)
    made = Tournament.objects.latest("pk")
    assert made.name == "Tuesdays, 24 Mar 2026"
    assert made.round_times.get().starts_at == NOW + 10 * DAY + HOUR


def test_running_a_division_again_proposes_the_next_season_and_names_a_tie(hall, client, organiser):
    league = hall(4, format="round-robin")
    groups = dict(zip(league.members.values(), (1, 1, 2, 2), strict=True))
    top = split(league.pk, Pyramid(name="Year", moves=1), groups, organiser, NOW)
    for division, result in zip(top.divisions, ("2-0", "1-1"), strict=True):
        league.pk = division.pk
        league.start()
        league.score(league.tables()[0], result)
    client.force_login(organiser)
    page = client.get(f"/tournaments/{top.slug}/again/", follow=True).text
    assert "The next season" in page
    assert page.count("No tie-break separates") == page.count("separates P3, P4") == 1


def test_a_table_in_the_hall_comes_before_a_move_in_a_slow_game(organiser, ann, bob):
    new_match(bob, ann, pace="days", base_time=DAY)
    evening = Hall(organiser, 1)
    evening.enter(ann)
    evening.start()
    assert [(e.match.online, e.my_turn) for e in engagements(ann, NOW)] == [
        (False, False),
        (True, True),
    ]


def test_tonight_stops_pairing_someone_who_is_still_at_a_table(hall, client, organiser):
    night = hall(3, format="drop-in", pairs_itself=True, round_length=timedelta())
    entries.take_register(night.pk, list(night.members.values()), [], organiser, NOW)
    night.start()
    client.force_login(organiser)
    [leaver, stayer] = client.get("/tournaments/cup/results/").context["playing"]
    client.post("/tournaments/cup/check-out/", {"member": leaver.member_id})
    night.score(night.tables()[0], "2-0")
    [playing] = [str(each.match) for each in night.tables() if each.match.is_playing]
    assert (str(stayer) in playing, str(leaver) in playing) == (True, False)


def test_an_unknown_address_in_the_api_is_readable_json(client, organiser):
    response = client.get("/api/v1/series/", headers={"Accept-Encoding": "gzip"})
    assert (response.json()["code"], response.get("Content-Encoding")) == ("not-found", None)
