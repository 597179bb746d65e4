"""What players are told that a result means for them."""

import re
from unittest import mock

from games.play.actions import deadlines
from tests.support.bookings import DAY, told
from tests.support.club import NOW, WOLF_WINS, new_member, play, play_leg
from tournaments.actions import control, rounds
from tournaments.queries.displays import bracket_columns
from tournaments.queries.history import History
from tournaments.queries.prospects import prospect_of, stage_of


def prospects(event):
    history = History(event.tournament)
    return [prospect_of(history, number).text for number in sorted(history.entries)]


def online(hall, players, **settings):
    event = hall(0, venue="online", **settings)
    for number in range(1, players + 1):
        event.enter(new_member(f"P{number}"))
    event.start()
    return event


def follows(client, member, match, now=NOW):
    client.force_login(member)
    with mock.patch("django.utils.timezone.now", return_value=now):
        page = client.get("/summons/", {"here": match.get_absolute_url()}).text
    found = re.search(r'(<p id="what-follows".*?)<a href', page, re.DOTALL)
    return found and " ".join(re.sub(r"<.*?>|\d+\s(minute|second)s?", "", found[1]).split())


def test_each_stage_of_a_knockout_says_who_is_through_out_and_placed(hall):
    event = hall(5, format="knockout", third_place=True)
    event.play_round()
    semis, out = "You are through. Next: Semi-finals.", "You are out of the knockout."
    assert prospects(event) == [*[semis] * 4, out]
    event.start()
    assert prospects(event) == [*[""] * 4, out]
    for name in ("P1", "P2"):
        event.wins(name)
    final, third = "You are through. Next: Final.", "You play next for third place."
    assert prospects(event) == [final, final, third, third, out]
    event.play_round()
    assert sorted(map(stage_of, event.tables())) == ["Final", "Third place"]
    placed = [f"You finish in place {place}." for place in (2, 3, 4)]
    assert prospects(event) == ["You win the tournament!", *placed, out]


def test_whoever_misses_the_cut_is_told_and_not_offered_to_leave(hall, client):
    event = online(hall, 4, rounds_planned=1, cut=2)
    for name in ("P1", "P2"):
        event.wins(name)
    client.force_login(event.members["P4"])
    for _before_it_starts_and_after in range(2):
        page = client.get("/tournaments/cup/").text
        assert ("not in the top cut" in page, "/leave/" in page) == (True, False)
        assert prospects(event)[:2] == ["", ""]
        if len(event.tables()) > 1:
            event.start()


def test_nobody_is_promised_a_round_after_an_early_finish(hall):
    event = hall(4, format="knockout", third_place=True)
    event.start()
    event.wins("P1")
    control.finish_early(event.pk, event.by, NOW)
    assert prospects(event) == [""] * 4


def test_a_no_show_in_a_knockout_is_out_and_not_asked_to_come_back(hall, client):
    event = online(hall, 4, format="knockout")
    table = event.table_of("P4")
    event.score(table, "-+" if str(table.match).startswith("P4") else "+-")
    client.force_login(event.members["P4"])
    page = client.get("/tournaments/cup/").text
    assert ("out of the knockout" in page, "you’re back" in page) == (True, False)
    assert "can come back" not in client.get("/").text


def test_the_board_counts_down_to_a_playoff_and_then_names_the_champion(hall, client):
    event = online(hall, 2, format="knockout", extra_pairs=1)
    match, first = event.tables()[0].match, event.members["P1"]
    play(match, *WOLF_WINS)
    assert follows(client, first, match) is None
    deadlines.sweep(now := match.next_leg_at)
    play(match, *WOLF_WINS, now=now)
    rounds.sweep(now)
    assert follows(client, first, match) == "The play-off starts in ."
    assert follows(client, event.by, match) is None
    event.score(playoff := event.tables()[1], "1-1")
    assert follows(client, first, playoff.match) == (
        "Level, so the higher seed is placed ahead: P1. You win the tournament!"
    )
    assert follows(client, first, playoff.match, NOW + DAY) is None
    [(_stage, [box])] = bracket_columns(History(event.tournament))
    assert box.how_decided == "Level, so the higher seed wins"


def test_the_board_counts_down_to_the_next_round_and_old_calls_stop_counting(hall, client):
    event = online(hall, 4, starts_rounds_itself=True)
    first = event.members["P1"]
    assert first.notices.filter(kind="paired", is_seen=False).count() == 1
    for _leg in range(2):
        play_leg(match := event.table_of("P1").match, first)
    assert follows(client, first, match) == "1 table is still playing."
    event.wins("P2")
    assert follows(client, first, match) == "The next round starts in ."
    assert not first.notices.filter(kind="paired", is_seen=False).exists()
    control.cancel(event.pk, event.by, NOW)
    assert (told(first)[-1], follows(client, first, match)) == ("cancelled", None)


def test_the_board_of_a_swiss_gives_the_final_placing(hall, client):
    event = online(hall, 4, rounds_planned=1)
    event.wins("P1")
    event.score(event.table_of("P2"), "1-1")
    said = [follows(client, event.members[n], event.table_of(n).match) for n in ("P1", "P3")]
    assert said == ["You win the tournament!", "You finish in place 4."]


def test_a_rounds_end_leaves_the_notices_of_a_namesake_event_alone(hall, ann, bob):
    first, second = hall(0), hall(0)
    for event in (first, second):
        for member in (ann, bob):
            event.enter(member)
        event.start()
    first.wins("Ann")
    unseen = ann.notices.get(kind="paired", is_seen=False)
    assert unseen.path == second.tables()[0].get_absolute_url()
