from collections import Counter
from itertools import combinations
from random import Random

from tournaments.pairing.plans import Apart
from tournaments.pairing.tables import seat_tables
from tournaments.standings.cards import Card, Kind, Line


def meetings_in_an_evening(players, chance):
    lines, meetings = dict.fromkeys(range(1, players + 1), ()), Counter()
    for _round in range(3):
        for table in seat_tables([Card(*each) for each in lines.items()], 4, Apart()):
            meetings.update(combinations(sorted(table), 2))
            for points, number in enumerate(chance.sample(table, len(table))):
                others = tuple(each for each in table if each != number)
                lines[number] += (Line(Kind.PLAYED, points, opponents=others),)
    return meetings


def test_no_pair_shares_a_table_all_evening():
    for seed in range(10):
        for players in (10, 11, 12):
            assert max(meetings_in_an_evening(players, Random(seed)).values()) == 2
