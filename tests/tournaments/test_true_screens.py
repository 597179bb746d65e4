"""What the desk, the projector and the printer say about an event is true, and said one way."""

import re

import pytest

from games.players.models import Club, Member
from games.rules.errors import Refused
from tests.support.club import NOW
from tournaments.actions import drafts, entries

HOME = "/tournaments/cup/"


@pytest.fixture
def read(client, organiser):
    client.force_login(organiser)

    def read(path):
        page = client.get(HOME + path)
        assert page.status_code == 200
        main = re.search(r"(?s)<main.*</(main|aside)>", page.text)[0]
        return " ".join(re.sub(r"<[^>]*>", " ", main).split())

    return read


def test_the_waiting_list_shows_check_in_and_the_preview_who_is_left_out(hall, read):
    event = hall(5, entry_limit=3, needs_check_in=True)
    for name in ("P1", "P2", "P4"):
        event.do(entries.check_in, name, True)
    assert re.search("P4 ✓ Here .* P5 Check in", read("players/").partition("Waiting list")[2])
    drafts.preview(event.pk, event.by)
    left_out = read("draft/").partition("Not paired")[2]
    assert re.findall(r"P\d", left_out) == ["P3", "P5"]


def test_typing_an_entered_players_name_checks_them_in(hall):
    event = hall(2, entry_limit=1, needs_check_in=True)
    typed = [entries.walk_in(event.pk, name, event.by, NOW) for name in ("p1", "p2")]
    assert [(each.checked_in, each.status) for each in typed] == [
        (True, "playing"),
        (True, "waiting"),
    ]
    with pytest.raises(Refused, match="in already"):
        entries.walk_in(event.pk, "p1", event.by, NOW)


@pytest.mark.parametrize("path", ["projector/", "print/slips/", "print/tables/", "results/"])
@pytest.mark.slow
def test_finals_and_playoffs_are_labelled(hall, read, path):
    event = hall(4, format="knockout", third_place=True)
    event.play_round()
    event.start()
    event.score(event.table_of("P1"), "1-1")
    assert all(label in read(path) for label in ("Final, play-off", "Third place"))


@pytest.mark.parametrize("path", ["", "projector/", "print/tables/", "results/"])
def test_a_tie_that_the_higher_seed_won_says_so(hall, read, path):
    event = hall(4, format="knockout", extra_pairs=0)
    event.start()
    event.score(event.table_of("P1"), "1-1")
    assert "Level, so the higher seed is placed ahead: P1." in read(path)


@pytest.mark.parametrize("path", ["", "projector/", "print/tables/", "print/names/", "players/1/"])
def test_a_round_off_has_one_name(hall, read, path):
    hall(3, format="round-robin").start()
    assert set(re.findall(r"\b(round off|bye|rests?|sits out)\b", read(path))) == {"round off"}


def test_printed_standings_name_their_round(hall, read):
    event = hall(4, rounds_planned=2)
    event.play_round()
    assert "Standings after round 1" in read("print/standings/")
    event.start()
    assert "Standings during round 2" in read("print/standings/")
    for table in event.tables():
        event.score(table, "1-1")
    assert "Final standings, after round 2" in read("print/standings/")


@pytest.mark.parametrize(("format_", "is_open"), [("swiss", True), ("knockout", False)])
def test_newcomers_are_promised_the_next_round_only_where_they_can_play_it(
    hall, read, format_, is_open
):
    hall(4, format=format_).start()
    promises = "from the next round" in read("players/"), "Scan to join" in read("projector/")
    assert promises == (is_open, is_open)


@pytest.mark.parametrize("is_private", [False, True])
def test_an_unapproved_member_is_promised_only_what_they_can_see(client, ann, is_private):
    Club.objects.update(is_private=is_private)
    Member.objects.filter(pk=ann.pk).update(status="pending")
    client.force_login(ann)
    page = client.get("/account/").text
    assert ("let you in shortly" in page, "you can watch" in page) == (True, not is_private)
