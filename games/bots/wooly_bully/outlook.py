"""One colour's fields, in a form that is quick to try placements on.

A slot is one side of an empty cell. A field is enclosed when no slot borders it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from games.rules.wooly_bully.survey import ANY, STEPS, Cell, Region, beside
from games.rules.wooly_bully.table import Table, needs_met_by
from games.rules.wooly_bully.tiles import FOREST, HUNTER, SPECIAL_FACES, WOLF, tile_set, ways_to_lie

Slot = tuple[int, int, int]
SAFE, EXPOSED, WOLVED = range(3)
# What is left of a field's worth for each cell still to fill, if tiles exist that close it there.
HOPE = 0.88


class Field(NamedTuple):
    size: int
    slots: frozenset[Slot]
    # From the forests that it touches.
    danger: int


class Outlook(NamedTuple):
    colour: str
    # What is left of a field's worth at each level of danger.
    safety: Sequence[float]
    # Of the table as it really is: the danger of the forest beside each slot that has one.
    woods: Mapping[Slot, int]
    needs: dict[Cell, str]
    laid: frozenset[Cell]
    growing: tuple[Field, ...]
    # The worth of the best enclosed field.
    secured: float

    @classmethod
    def of(cls, table: Table, colour: str, safety: Sequence[float]) -> "Outlook":
        dangers = _forest_dangers(table)
        fields = [
            Field(each.size, _slots(table, each), _danger(table, each, dangers))
            for each in table.fields
            if each.kind == colour
        ]
        woods = {slot: level for each, level in dangers.items() for slot in _slots(table, each)}
        secured = max((f.size * safety[f.danger] for f in fields if not f.slots), default=0)
        growing = tuple(each for each in fields if each.slots)
        return cls(
            colour, safety, woods, table.open_cells, frozenset(table.faces), growing, secured
        )

    def after(self, cell: Cell, face: str) -> "Outlook":
        (x, y), laid = cell, self.laid | {cell}
        needs = self.needs.copy()
        needed = needs.pop(cell)
        for side, (across, up) in enumerate(STEPS):
            if needed[side] == ANY:
                there, back = (x + across, y + up), (side + 2) % 4
                was = needs.get(there, ANY * 4)
                needs[there] = was[:back] + face[side] + was[back + 1 :]
        growing, secured = self.growing, self.secured
        for sides, forest_sides in _flocks(face, self.colour):
            entries = {(x, y, side) for side in sides}
            size, others = len(sides), []
            slots = {
                (x + STEPS[side][0], y + STEPS[side][1], (side + 2) % 4)
                for side in sides
                if needed[side] == ANY
            }
            danger = max((self.woods.get((x, y, s), EXPOSED) for s in forest_sides), default=SAFE)
            for field in growing:
                if entries.isdisjoint(field.slots):
                    others.append(field)
                else:
                    size, danger = size + field.size, max(danger, field.danger)
                    slots |= field.slots - entries
            if slots:
                others.append(Field(size, frozenset(slots), danger))
            else:
                secured = max(secured, size * self.safety[danger])
            growing = tuple(others)
        return Outlook(self.colour, self.safety, self.woods, needs, laid, growing, secured)

    def promise(self, field: Field) -> float:
        worth = (field.size + 1) * self.safety[field.danger]
        for cell in {slot[:2] for slot in field.slots}:
            worth *= _closability(self.needs[cell], self.colour)
        return worth

    def worth(self) -> float:
        best = self.secured
        for field in self.growing:
            if field.size >= best:
                best = max(best, self.promise(field))
        return best

    def plan(
        self, hand: Sequence[str], draws: Sequence[str], turns: int, width: int
    ) -> tuple[float, list[tuple[Cell, str]]]:
        """The best field that these tiles can close if nobody interferes, and the way to it."""
        best: tuple[float, list[tuple[Cell, str]]] = (self.secured, [])
        beam = [(self, tuple(hand), 0, best[1])]
        for _turn in range(turns):
            tried = []
            for outlook, held, drawn, path in beam:
                for cell, face, index in outlook._next_lays(held, targets=1 if path else 2):
                    after, onward = outlook.after(cell, face), [*path, (cell, face)]
                    if after.secured > best[0]:
                        best = (after.secured, onward)
                    count = drawn + 4 - outlook.needs[cell].count(ANY)
                    rest = (*held[:index], *held[index + 1 :], *draws[drawn:count])
                    hope = max(map(after.promise, after._largest(2)), default=0)
                    tried.append((hope, (after, rest, count, onward)))
            tried.sort(key=lambda each: -each[0])
            beam = [state for _hope, state in tried[:width]]
        return best

    def _largest(self, count: int) -> list[Field]:
        return sorted(self.growing, key=lambda field: -field.size * self.safety[field.danger])[
            :count
        ]

    def _next_lays(self, hand: Sequence[str], targets: int) -> Iterator[tuple[Cell, str, int]]:
        """Every cell of a field must be filled, so it is enough to try the one with fewest ways."""
        for field in sorted(self._largest(3), key=self.promise, reverse=True)[:targets]:
            cells = sorted({slot[:2] for slot in field.slots})
            ways = [(cell, _ways(hand, self.needs[cell])) for cell in cells]
            if possible := [each for each in ways if each[1]]:
                cell, faces = min(possible, key=lambda each: len(each[1]))
                yield from ((cell, face, index) for face, index in faces.items())


def _ways(hand: Iterable[str], needs: str) -> dict[str, int]:
    return {face: index for index, tile in enumerate(hand) for face in _fitting(tile, needs)}


@cache
def _fitting(tile: str, needs: str) -> tuple[str, ...]:
    ordinary = (face for face in ways_to_lie(tile) if face not in SPECIAL_FACES)
    return tuple(face for face in ordinary if needs in needs_met_by(face))


@cache
def _closability(needs: str, colour: str) -> float:
    """By how many of the tile set would fit a cell, and how many of those add no open edge."""
    fits = closes = 0
    for tile in tile_set():
        faces = _fitting(tile, needs)
        fits += bool(faces)
        closes += any(face.count(colour) == needs.count(colour) for face in faces)
    return HOPE * max(closes / (closes + 0.7), 0.85 * fits / (fits + 1))


@cache
def _flocks(face: str, colour: str) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each joined group of the colour on a face, with the forest quarters that it touches."""
    table, flocks = Table({(0, 0): face}), []
    for field in table.fields:
        if field.kind == colour:
            sides = tuple(side for _cell, side in field.quarters)
            near = {table.region_at[(0, 0), (side + turn) % 4] for side in sides for turn in (1, 3)}
            forests = (each for each in near if each.kind == FOREST)
            flocks.append((sides, tuple(side for each in forests for _cell, side in each.quarters)))
    return flocks


def _slots(table: Table, region: Region) -> frozenset[Slot]:
    facing = ((beside(cell, side), (side + 2) % 4) for cell, side in region.quarters)
    return frozenset((*cell, side) for cell, side in facing if cell not in table.faces)


def _forest_dangers(table: Table) -> dict[Region, int]:
    wolved, guarded = table.forests_with(WOLF), table.forests_with(HUNTER)
    return {
        each: WOLVED if each in wolved else SAFE if each in guarded or each.is_enclosed else EXPOSED
        for each in table.regions
        if each.kind == FOREST
    }


def _danger(table: Table, field: Region, forests: Mapping[Region, int]) -> int:
    near = (
        table.region_at[cell, (side + turn) % 4] for cell, side in field.quarters for turn in (1, 3)
    )
    return max((forests.get(each, SAFE) for each in near), default=SAFE)
