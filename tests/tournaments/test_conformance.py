"""What every format must do. Each is played at random, through the real actions."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from games.rules.errors import Refused
from tests.support.club import GAME, NOW
from tests.support.commands import as_json
from tests.support.tables import WOOLY_BULLY
from tournaments.actions import control, entries, events
from tournaments.formats.catalogue import FORMATS
from tournaments.models import Table, Tournament
from tournaments.queries.history import History
from tournaments.standings.cards import Card, Event, Kind, Line

EVERY_WAY = [
    pytest.param(system, {"format": key, "game": game, "table_size": size}, id=f"{key}-{size}")
    for key, system in FORMATS.items()
    for game, size in [(GAME, 2), (WOOLY_BULLY, 4)]
    if size == 2 or system.seats_more_than_two
]
every_way = pytest.mark.parametrize(("system", "settings"), EVERY_WAY)
every_format = pytest.mark.parametrize("system", FORMATS.values(), ids=FORMATS)


def in_play(event):
    return Table.objects.filter(round__tournament=event.pk, match__status="playing")


def score_at_random(event, chance):
    event.now += timedelta(minutes=1)
    for table in in_play(event):
        scores = " ".join(map(str, chance.sample(range(20), table.match.players)))
        legs = chance.choice(["2-0", "0-2"])
        event.score(table, legs if table.match.legs > 1 else scores, event.now)


def play_on(event, chance):
    event.pair()
    seated = Counter(in_play(event).values_list("match__participants__member", flat=True))
    assert set(seated.values()) == {1}
    score_at_random(event, chance)


def play_out(event, chance, rounds=2):
    for _round in range(rounds):
        if not event.tournament.is_over:
            play_on(event, chance)
    if not event.tournament.is_over:
        control.finish_early(event.pk, event.by, NOW)


def test_every_format_can_be_chosen():
    assert set(Tournament.Format.values) == set(FORMATS)


@every_way
@pytest.mark.slow
def test_it_is_played_to_final_standings_that_every_page_and_file_shows(
    hall, client, system, settings
):
    event = hall(7, **settings)
    play_out(event, Random(1))
    rows = History(event.tournament).standings()
    ranks = [row.standing.rank for row in rows]
    assert (event.tournament.status, ranks) == ("finished", sorted(ranks))
    assert sorted(row.entry.number for row in rows) == list(range(1, 8))
    assert [row.entry.final_rank for row in rows] == ranks
    from_the_api = client.get("/api/v1/tournaments/cup/standings").json()["items"]
    for shown in (as_json("standings", "cup"), from_the_api):
        assert [(each["rank"], each["points"]) for each in shown] == [
            (rank, pytest.approx(points)) for rank, _name, points in event.standings()
        ]
    client.force_login(event.by)
    pages = "crosstable/ players/1/ projector/ print/standings/ results/ players/ standings.csv"
    for path in ["", *pages.split()]:
        assert (
            "P1" in client.get(f"/tournaments/cup/{path}", follow=True).text or path == "results/"
        )


@every_way
@pytest.mark.slow
def test_a_correction_that_is_taken_back_changes_nothing(hall, system, settings):
    event = hall(8, **settings)
    play_out(event, Random(2))
    before, first = event.standings(), Table.objects.order_by("pk").first()
    figures = [f"{each.figure:g}" for each in first.match.verdict.placings]
    between = "-" if first.match.legs > 1 else " "
    event.score(first, "void")
    assert event.standings() != before
    event.score(first, between.join(figures))
    assert (event.standings(), event.tournament.status) == (before, "finished")


@every_way
@pytest.mark.slow
def test_a_latecomer_plays_unless_there_is_a_draw(hall, system, settings):
    event = hall(7, **settings)
    play_on(event, Random(3))
    if system.has_draw:
        with pytest.raises(Refused, match="too late"):
            event.enter("P8")
    else:
        event.enter("P8")
        event.pair()
        assert in_play(event).filter(match__participants__member=event.members["P8"]).exists()


@every_way
@pytest.mark.slow
def test_a_leaver_plays_no_more_and_keeps_a_rank(hall, system, settings):
    event = hall(8, **settings)
    play_on(event, Random(4))
    leader = event.standings()[0][1]
    event.do(entries.leave, leader)
    event.pair()
    is_seated = in_play(event).filter(match__participants__member=event.members[leader]).exists()
    # In a bracket, a larger table goes ahead, and they are its absentee.
    assert is_seated == (system.is_bracket and event.tournament.table_size > 2)
    assert leader in event.points()


@every_format
def test_bad_settings_are_refused_with_their_cause(organiser, system):
    bad = {"at least two players": {"cut": 1}, "seats 2 players": {"table_size": 3}}
    if not system.seats_more_than_two:
        bad["two at a table"] = {"game": WOOLY_BULLY, "table_size": 4}
    for cause, settings in bad.items():
        tournament = Tournament(**{"name": "Bad", "game": GAME, "format": system.key} | settings)
        with pytest.raises(Refused, match=cause):
            events.create(tournament, organiser, NOW)


@every_format
def test_it_ranks_competitors_that_are_not_members(system):
    """Two teams, of which the second has won an encounter worth two points."""
    cards = {
        1: Card(1, (Line(Kind.PLAYED, 0, 1.5, (2,), 1, 0),)),
        2: Card(2, (Line(Kind.PLAYED, 2, 2.5, (1,), 2, 1),)),
    }
    ranked = system.standings(Event(cards, win=2), system.usual_tiebreaks("GP"), Tournament())
    assert [(each.rank, each.card.number) for each in ranked] == [(1, 2), (2, 1)]


def test_a_top_cut_is_a_second_stage():
    stages = Tournament(rounds_planned=4, cut=8).stages
    assert [(each.format.key, each.first_round) for each in stages] == [
        ("swiss", 1),
        ("knockout", 5),
    ]
