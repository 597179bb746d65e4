from collections import Counter
from random import Random

import pytest

from tournaments.pairing.swiss import pair_round
from tournaments.standings import ranking
from tournaments.standings.cards import Card, Event, Kind, Line


def fresh(players):
    return [Card(number) for number in range(1, players + 1)]


def play_round(cards, pairing, result):
    lines = {pairing.bye: Line(Kind.BYE, 1, 2)}
    for board in pairing.boards:
        first, second = board
        won = result(first, second)
        lines[first] = Line(Kind.PLAYED, won / 2, won, (second,), 1)
        lines[second] = Line(Kind.PLAYED, 1 - won / 2, 2 - won, (first,), 2)
    return [Card(card.number, (*card.lines, lines[card.number])) for card in cards]


def run_event(players, rounds, seed):
    chance, cards, pairings = Random(seed), fresh(players), []
    for number in range(1, rounds + 1):
        pairings.append(pair_round(cards, rounds - number))
        cards = play_round(cards, pairings[-1], lambda *_pair: chance.randint(0, 2))
    return cards, pairings


def rank(cards):
    return ranking.rank(Event({card.number: card for card in cards}), ["GP", "BH"])


def pairs(pairing):
    return [tuple(sorted(board)) for board in pairing.boards]


def all_matchings(numbers):
    if not numbers:
        yield []
    for other in numbers[1:]:
        for rest in all_matchings([each for each in numbers[1:] if each != other]):
            yield [(numbers[0], other), *rest]


def test_round_one_sets_the_top_half_against_the_bottom_with_alternate_roles():
    pairing = pair_round(fresh(9))
    assert list(pairing.boards) == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert pairing.bye == 9


def test_winners_meet_winners_and_everyone_changes_role():
    cards = play_round(fresh(8), pair_round(fresh(8)), lambda first, second: 2 * (first < second))
    boards = list(pair_round(cards).boards)
    assert boards == [(4, 1), (2, 3), (5, 8), (7, 6)]


@pytest.mark.parametrize("seed", range(15))
def test_score_gaps_are_the_smallest_that_avoid_repeats(seed):
    cards, earlier = run_event(10, 3, seed)
    met = {pair for pairing in earlier for pair in pairs(pairing)}

    def gaps(matching):
        return sum((cards[one - 1].points - cards[two - 1].points) ** 2 for one, two in matching)

    legal = (each for each in all_matchings(list(range(1, 11))) if met.isdisjoint(each))
    assert gaps(pairs(pair_round(cards))) == min(map(gaps, legal))


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(2, 1), (3, 3), (5, 5), (6, 5), (7, 7), (8, 7), (9, 4), (10, 9), (31, 7)],
)
def test_everyone_is_seated_once_with_no_repeat_and_no_second_bye(players, rounds):
    for seed in range(6):
        _cards, pairings = run_event(players, rounds, seed)
        for pairing in pairings:
            seated = [number for pair in pairs(pairing) for number in pair]
            assert sorted(filter(None, [*seated, pairing.bye])) == list(range(1, players + 1))
        assert max(Counter(pair for each in pairings for pair in pairs(each)).values()) == 1
        byes = [pairing.bye for pairing in pairings if pairing.bye]
        assert len(byes) == len(set(byes))


@pytest.mark.parametrize("seed", range(5))
def test_leg_one_roles_stay_balanced(seed):
    cards, _pairings = run_event(32, 6, seed)
    as_shepherds = Counter(sum(line.seat == 1 for line in card.lines) for card in cards)
    assert set(as_shepherds) <= {2, 3, 4}
    assert as_shepherds[3] >= 24


def test_the_bye_passes_over_free_wins_and_missed_rounds():
    cards = [
        Card(1, (Line(Kind.PLAYED, 1, 2, (8,), 1),)),
        Card(2, (Line(Kind.FORFEIT_WIN, 1, 2, (9,), 1),)),
        Card(3, (Line(Kind.ABSENT),)),
    ]
    assert pair_round(cards).bye == 1


def test_standings_go_by_match_points_then_game_points_then_buchholz():
    def card(number, *rounds):
        return Card(number, tuple(Line(Kind.PLAYED, *each[:2], (each[2],)) for each in rounds))

    cards = [
        card(1, (1, 1, 2), (0, 0, 3)),
        card(2, (0, 1, 1), (1, 2, 4)),
        card(3, (0.5, 1, 4), (1, 2, 1)),
        card(4, (0.5, 1, 3), (0, 0, 2)),
    ]
    table = [
        (each.card.number, each.tiebreaks["GP"].value, each.tiebreaks["BH"].value)
        for each in rank(cards)
    ]
    assert table == [(3, 3, 1.5), (2, 3, 1.5), (1, 1, 2.5), (4, 1, 2.5)]


def test_buchholz_separates_the_otherwise_level_and_true_ties_share_a_rank():
    cards, _pairings = run_event(12, 4, seed=1)
    standings = rank(cards)
    keys = [
        (each.card.points, each.tiebreaks["GP"].value, each.tiebreaks["BH"].value)
        for each in standings
    ]
    assert keys == sorted(keys, reverse=True)
    assert len({key[:2] for key in keys}) < len(set(keys))
    assert [each.rank for each in standings] == [keys.index(key) + 1 for key in keys]


def test_buchholz_for_unplayed_rounds():
    cards = [
        Card(1, (Line(Kind.PLAYED, 1, 2, (2,)), Line(Kind.PLAYED, 1, 2, (3,)))),
        Card(2, (Line(Kind.PLAYED, 0, 0, (1,)), Line(Kind.ABSENT))),
        Card(3, (Line(Kind.BYE, 1, 2), Line(Kind.PLAYED, 0, 0, (1,)))),
    ]
    # 2 left, so counts as ½ to others. 3's bye counts as an opponent on 3's own score.
    assert {each.card.number: each.tiebreaks["BH"].value for each in rank(cards)} == {
        1: 1.5,
        2: 2,
        3: 3,
    }
