from fractions import Fraction
from itertools import combinations
from math import ceil
from random import Random

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from games.rules.errors import Refused
from tests.support.bookings import DAY, HOUR
from tests.support.club import NOW
from tests.support.commands import as_json, run
from tests.support.visitor import TOURNAMENT, table_rows
from tests.tournaments.random_events import random_event
from tests.tournaments.test_files import row
from tournaments.actions import control, entries, events, rounds, wishes
from tournaments.pairing.neighbours import pair_neighbours
from tournaments.pairing.plans import Apart
from tournaments.pairing.situation import System
from tournaments.standings.cards import Kind
from tournaments.standings.keizer import Figures, keizer_standings


@pytest.fixture
def load(db, tmp_path):
    def load(*rounds_of_each, heading=""):
        rows = [row(n, "ABCDEF"[n - 1], "", each) for n, each in enumerate(rounds_of_each, start=1)]
        (tmp_path / "k.trf").write_text("\n".join([heading, *rows]))
        slug = f"k{len(rounds_of_each[0])}"
        run("import_trf", tmp_path / "k.trf", "--slug", slug, "--format", "keizer")
        return slug

    return load


def totals(slug):
    return [(each["name"], each["points"]) for each in as_json("standings", slug)]


def test_the_example_of_the_rules(load):
    first = ["   4 w 1", "   3 w 0", "   2 b 1", "   1 b 0"]
    second = ["   3 b 1", "   4 b 1", "   1 w 0", "   2 w 0"]
    assert totals(load(*first)) == [("A", 7), ("C", 7), ("B", 4), ("D", 2)]
    both = map("  ".join, zip(first, second, strict=True))
    assert totals(load(*both, heading="XXR 2")) == [("A", 11), ("C", 7), ("B", 5), ("D", 2)]
    assert sorted(map(sorted, as_json("pair_round", "k18")["tables"])) == [[1, 2], [3, 4]]


def test_a_files_byes_and_absences(load):
    slug = load("   2 w +", "   1 b -", "0000 - U", "0000 - F", "0000 - H", "0000 - Z")
    values = {"A": 8 * 5 / 3, "C": 6 * 5 / 3, "D": 5 * 5 / 3, "B": 7, "E": 4 * 4 / 3, "F": 3}
    assert totals(slug) == [(name, pytest.approx(total)) for name, total in values.items()]
    with pytest.raises(CommandError, match="takes no tie-breaks"):
        run("standings", slug, "--tiebreaks", "BH")


def by_the_book(cards):
    """The rules as they are written, with fractions and no short cut."""
    order = sorted(cards)
    for last in range(1, len(cards[1].lines) + 1):
        value = {n: ceil(1.5 * (len(cards) - 1)) - place for place, n in enumerate(order)}
        total = {number: Fraction(value[number]) for number in cards}
        for number, card in cards.items():
            excused = [line for line in card.lines[:last] if line.kind is Kind.REQUESTED]
            total[number] += (
                Fraction(min(5, sum(e.share == 0.5 for e in excused)), 3) * value[number]
            )
            for index, line in enumerate(card.lines[:last]):
                is_free = line.kind is Kind.REQUESTED and line.share == 1
                if is_free or line.kind in (Kind.BYE, Kind.FORFEIT_WIN):
                    total[number] += Fraction(2, 3) * value[number]
                for other in line.opponents if line.kind is Kind.PLAYED else ():
                    lead = line.share - cards[other].lines[index].share
                    won = 1 if lead > 0 else Fraction(1, 2) if lead == 0 else 0
                    total[number] += Fraction(won * value[other], len(line.opponents))
        order = sorted(cards, key=lambda number, total=total: (-total[number], number))
    return [(number, float(total[number])) for number in order]


@given(st.integers(2, 14), st.integers(1, 9), st.integers(), st.sampled_from([2, 4]))
def test_totals_follow_the_rules_and_their_working_adds_up(players, length, seed, table_size):
    for situation, plan, cards in random_event(players, length, seed, table_size, System.KEIZER):
        seated = [each for table in plan.tables for each in table.players]
        assert sorted(seated + [each.player for each in plan.rests]) == sorted(situation.active)
        ranked = keizer_standings(cards, Figures())
        assert [(each.card.number, each.points) for each in ranked] == by_the_book(cards)
        for each in ranked:
            assert sum(part.value for part in each.total.parts) == pytest.approx(each.points)


def all_pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_pairings([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


@given(st.integers(1, 4), st.integers())
def test_a_recent_opponent_is_met_only_where_no_pairing_avoids_it(tables, seed):
    chance, order = Random(seed), list(range(1, 2 * tables + 1))
    lately = {pair for pair in combinations(order, 2) if chance.random() < 0.45}
    avoided = {n: {sum(pair) - n for pair in lately if n in pair} for n in order}
    fewest = min(len(lately & {*each}) for each in all_pairings(order))
    assert len(lately & {*pair_neighbours(order, avoided, Apart())}) == fewest


@pytest.fixture
def season(hall):
    return hall(6, format="keizer", needs_check_in=True)


def tick(event, *names):
    entries.take_register(event.pk, [event.members[name] for name in names], [], event.by, NOW)


def test_those_who_have_come_are_paired_and_the_rest_stay_entrants(season):
    tick(season, "P1", "P2", "P4", "P5", "P6")
    season.do(wishes.request_bye, "P3", 1, True)
    season.do(wishes.request_bye, "P4", 1, True)
    season.play_round()
    assert season.pairings() == [["P1", "P2"], ["P4", "P5"]]
    assert season.points() == {"P1": 15, "P4": 9, "P3": 8, "P2": 7, "P6": 5, "P5": 4}
    assert season.start().rests[0].player == 5
    assert set(season.statuses().values()) == {"playing"}


def test_each_night_starts_with_nobody_here(season):
    tick(season, "P1", "P2")
    season.play_round()
    rounds.sweep(NOW + 2 * HOUR)
    season.play_round()
    rounds.sweep(NOW + DAY)
    with pytest.raises(Refused, match="two players who are here"):
        season.start()


def test_a_member_gives_any_number_of_absences_of_which_five_count(hall, ann):
    event = hall(2, format="keizer")
    event.enter(ann)
    for number in range(1, 8):
        wishes.request_bye(event.pk, ann, number, True, ann, NOW)
        event.play_round()
    worth = {name: 3 - place for place, (_rank, name, _points) in enumerate(event.standings())}
    assert event.points()["Ann"] == pytest.approx(worth["Ann"] * (1 + 5 / 3))


def test_a_season_ends_on_the_organisers_word_or_after_sixty_rounds(hall):
    event = hall(2, format="keizer", starts_rounds_itself=True)
    event.play_round()
    assert (event.tournament.next_round_at, event.tournament.rounds_total) == (None, 60)
    control.finish_early(event.pk, event.by, NOW)
    assert event.tournament.status == "finished"


def test_its_figures_can_be_changed_in_mid_season(season):
    tick(season, "P1", "P2", "P3")
    season.play_round()
    edited = season.tournament
    edited.top_value_factor, edited.bye_twelfths = 3, 6
    events.update(edited, season.by, NOW)
    assert [season.points()[name] for name in ("P1", "P3")] == [15 + 14, 13 + 6.5]


def test_a_night_at_the_desk_and_a_players_card(client, organiser, ann, bob, cat):
    client.force_login(organiser)
    settings = {"format": "keizer", "venue": "board", "needs_check_in": "on", "name": "Season"}
    home = client.post("/tournaments/new/", TOURNAMENT | settings).url
    client.force_login(cat)
    client.post(f"{home}check-in/")
    client.force_login(organiser)
    preview = client.post(f"{home}register/", {"here": [ann.pk, bob.pk], "pair": ""}, follow=True)
    client.post(f"{home}draft/publish/", {"stamp": preview.context["stamp"]})
    assert "Standings before round 1" in client.get(f"{home}print/standings/").text
    client.post(f"{home}rounds/1/result/", {"line": "1 1-1"})
    assert table_rows(client.get(f"{home}players/1/").text, "working") == [
        ["", "Own value", "3"],
        ["1", "Ann", "1/2 × 2 = 1"],
    ]


def test_it_comes_back_from_its_own_file(season, tmp_path):
    tick(season, "P1", "P2", "P4", "P5", "P6")
    season.do(wishes.request_bye, "P3", 2, True)
    for _round in range(3):
        season.play_round()
    (tmp_path / "cup.trf").write_text(run("export_trf", "cup"))
    run("import_trf", tmp_path / "cup.trf", "--slug", "copy")
    assert as_json("standings", "copy") == as_json("standings", "cup")
