"""Why a table or bye is not the ideal one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from tournaments.pairing.plans import Breach, Note, Rest, Seating
from tournaments.pairing.situation import Situation
from tournaments.standings.cards import Kind


def explained(tables: Sequence[tuple[int, ...]], situation: Situation) -> tuple[Seating, ...]:
    floats = _floats(tables, situation)
    return tuple(Seating(table, (*_forced(table, situation), *floats[table])) for table in tables)


def by_hand(table: tuple[int, ...], situation: Situation) -> tuple[Note, ...]:
    """An organiser's own table breaks no rule, but they should see what they have done."""
    warnings = (Note(f"chosen-{note.code}", note.players) for note in _clashes(table, situation))
    return (Note("by-hand"), *warnings)


def bye_for(player: int, situation: Situation) -> Rest:
    had_one = situation.cards[player].of_kind(Kind.BYE)
    note = Note(Breach.SECOND_BYE if had_one else "bye", (player,))
    return Rest(player, Kind.BYE, situation.bye_share, note)


def requested_byes(situation: Situation) -> list[Rest]:
    return [
        Rest(player, Kind.REQUESTED, share, Note("requested", (player,)))
        for player, share in situation.requested.items()
    ]


def walkover(player: int, round_of_knockout: int) -> Rest:
    code = "seeded-bye" if round_of_knockout == 1 else "unopposed"
    return Rest(player, Kind.BYE, 1, Note(code, (player,)))


def withdrawals(players: tuple[int, ...], situation: Situation) -> tuple[Note, ...]:
    return tuple(Note("withdrawn", (each,)) for each in players if each not in situation.active)


def _clashes(table: tuple[int, ...], situation: Situation) -> Iterator[Note]:
    for pair in combinations(table, 2):
        if situation.apart.forbids(*pair):
            yield Note(Breach.APART, pair)
        if pair[1] in situation.cards[pair[0]].met:
            yield Note(Breach.REPEAT, pair)


def _forced(table: tuple[int, ...], situation: Situation) -> Iterator[Note]:
    for note in _clashes(table, situation):
        # At larger tables people are bound to meet again, so that is no breach.
        is_usual = situation.table_size > 2 and note.code == Breach.REPEAT
        yield Note("meet-again", note.players) if is_usual else note


def _floats(
    tables: Sequence[tuple[int, ...]], situation: Situation
) -> dict[tuple[int, ...], list[Note]]:
    points = {player: situation.cards[player].points for table in tables for player in table}
    sizes = Counter(points.values())
    odd_above = {
        score for score in sizes if sum(size for each, size in sizes.items() if each >= score) % 2
    }
    notes: dict[tuple[int, ...], list[Note]] = {table: [] for table in tables}
    for table in tables:
        high, *_others, low = sorted(table, key=lambda player: -points[player])
        if points[high] == points[low]:
            continue
        if situation.table_size > 2:
            code = "mixed-table"
        elif points[high] in odd_above:
            code = "float-odd"
            odd_above.remove(points[high])
        else:
            code = "float-blocked"
        notes[table].append(Note(code, (high, low)))
    return notes
