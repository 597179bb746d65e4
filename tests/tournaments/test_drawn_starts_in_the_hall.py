"""A drawn start on real boards: who is shown it, how long it is kept, and what it shuts."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.actions.openings import create_matches
from games.play.models import Challenge, Match
from games.players.models import Club
from games.ratings.models import RatingSettings
from games.rules.shepherds_and_wolf.board import SHEPHERDS, Position, square_name
from games.rules.shepherds_and_wolf.notation import read_position
from games.rules.shepherds_and_wolf.solver import winning_moves
from games.study.queries import is_in_play
from tests.support.club import GAME, rate
from tests.support.events import Hall
from tests.support.notices import signed_in
from tests.support.visitor import TERMS

HARD = {"options": ["drawn-start-hard"]}


def start_of(table):
    return read_position(table.match.deal["start"], 2)


def squares(table):
    position = start_of(table)
    return [*map(square_name, sorted(position.shepherds)), square_name(position.wolf)]


def diagrams(page):
    captions = re.findall(r"<figcaption>(.*?)</figcaption>", page.text, re.DOTALL)
    return [re.findall(r"\b[a-h][1-8]\b", each) for each in captions]


@pytest.fixture
def hall(organiser, ann):
    hall = Hall(organiser, 5, **HARD)
    hall.enter(ann)
    hall.start()
    return hall


def test_a_round_has_one_start_on_the_projector_the_slips_and_the_phones(hall, organiser, ann):
    tables, path, desk = hall.tables(), hall.tournament.get_absolute_url(), signed_in(organiser)
    assert [squares(each) for each in tables] == [start := squares(tables[0])] * 3
    assert diagrams(desk.get(f"{path}projector/")) == [start]
    assert diagrams(desk.get(f"{path}print/slips/")) == [start] * 3
    for page in ("/", path, hall.table_of("Ann").get_absolute_url()):
        assert diagrams(signed_in(ann).get(page)) == [start]


def test_it_is_kept_with_the_match_through_a_correction(hall, client):
    before = hall.table_of("Ann")
    hall.wins("Ann")
    hall.score(before, "1-1")
    match = hall.table_of("Ann").match
    assert diagrams(client.get(match.get_absolute_url(), follow=True)) == [squares(before)]
    assert client.get(f"/api/v1/matches/{match.pk}").json()["deal"] == before.match.deal


@pytest.mark.slow
def test_each_round_and_each_table_of_a_night_draws_afresh(organiser):
    cup = Hall(organiser, 8, format="round-robin", **HARD)
    cup.play_out()
    assert len({each.deal["start"] for each in cup.tournament.rounds.all()}) == 7
    night = Hall(organiser, 0, name="Night", format="drop-in", **HARD)
    for number in range(14):
        night.enter(f"N{number}")
    night.pair()
    starts = [squares(each) for each in night.tables()]
    assert len(set(map(tuple, starts))) == len(starts) == 7
    assert diagrams(signed_in(organiser).get("/tournaments/night/projector/")) == starts


def test_nobody_is_dealt_one_start_twice_in_a_night(organiser):
    night = Hall(organiser, 2, format="drop-in", **HARD)
    members = [each.member for each in night.tournament.entries.all()]
    for _match in range(25):
        create_matches(night.tournament, [members], night.now, official=True, online=False)
        Match.objects.update(status=Match.Status.FINISHED)
    assert len({each.deal["start"] for each in Match.objects.all()}) == 25


def test_the_usual_start_needs_no_diagram(organiser):
    (hall := Hall(organiser, 2)).start()
    assert hall.tables()[0].match.deal is None
    assert diagrams(signed_in(organiser).get("/tournaments/cup/print/slips/")) == []


def test_the_solver_is_shut_all_the_way_down_until_the_last_board_ends(hall, ann):
    line = [start_of(hall.tables()[0])]
    while moves := (winning_moves(line[-1]) or line[-1].moves):
        line.append(line[-1].after(min(moves)))
    early = Position(wolf=line[0].wolf, to_move=SHEPHERDS, stride=2)
    assert not is_in_play(early, "standard", None)
    assert is_in_play(early, "standard", ann.pk)
    for table in hall.tables():
        assert all(is_in_play(each, "standard", None) for each in line)
        hall.score(table, "2-0")
    assert not any(is_in_play(each, "standard", ann.pk) for each in line)


def chosen_start(page):
    field = re.search(r'<select name="position".*?</select>', page.text, re.DOTALL)[0]
    return re.search(r'value="([^"]*)" selected', field)[1]


@pytest.mark.parametrize("usual", ["", "drawn-start-hard"])
def test_the_forms_offer_the_clubs_usual_start(organiser, usual):
    Club.objects.update(usual_start=usual)
    for path in ("/challenges/new/", "/tournaments/new/?kind=night"):
        assert chosen_start(signed_in(organiser).get(path)) == usual


def test_a_program_still_sends_it_among_the_options_but_only_one(ann, bob):
    client, sent = signed_in(ann), TERMS | {"opponent": bob.pk}
    both = client.post("/challenges/new/", sent | HARD | {"position": "drawn-start"})
    assert "Choose one kind of drawn start" in both.text
    client.post("/challenges/new/", sent | {"options": "drawn-start"})
    assert Challenge.objects.get().options == ["drawn-start"]


@pytest.mark.parametrize(
    ("newcomers_until", "level", "won", "told"),
    [(0, 11, 9, True), (0, 10, 10, False), (0, 19, 0, False), (10, 25, 0, False)],
)
@pytest.mark.slow
def test_the_desk_suggests_them_once_established_members_draw_most_matches(
    organiser, ann, bob, newcomers_until, level, won, told
):
    RatingSettings(pk=1, provisional_results=newcomers_until).save()
    for number, legs in enumerate([1] * level + [2] * won):
        rate({ann.pk: legs, bob.pk: 2 - legs}, timezone.now() - timedelta(days=50 - number))
    desk = signed_in(organiser)
    assert (f"{level} of the last {level + won} matches" in desk.get("/desk/").text) is told
    assert ('id="drawn-starts"' in desk.get("/desk/").text) is told
    desk.post("/desk/drawn-starts/")
    assert 'id="drawn-starts"' not in desk.get("/desk/").text
    signed_in(ann).post(f"/ladders/{GAME}/standard/challenge/", {"opponent": bob.pk})
    assert Challenge.objects.get().options == ["drawn-start"]
    assert not Match.objects.exists()
