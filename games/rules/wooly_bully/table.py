"""The tiles that have been laid: where another fits, and the fields and forests that they form."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from games.rules.contract import Json
from games.rules.errors import IllegalMove
from games.rules.wooly_bully.tiles import COLOURS, FOREST, HUNTER, KIND_NAMES, WOLF, edges
from games.rules.words import gettext as _
from games.rules.words import gettext_noop

Cell = tuple[int, int]
# A cell and a side: 0 is north, and they go round clockwise.
Quarter = tuple[Cell, int]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
SIDE_NAMES = (
    gettext_noop("north"),
    gettext_noop("east"),
    gettext_noop("south"),
    gettext_noop("west"),
)
ANY = "."


def beside(cell: Cell, side: int) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


@lru_cache(maxsize=2048)
def needs_met_by(face: str) -> frozenset[str]:
    """Every pattern of neighbours, such as `r..V`, that a face matches."""
    return frozenset(map("".join, product(*((edge, ANY) for edge in edges(face)))))


@dataclass(frozen=True, eq=False)
class Region:
    """A field, a forest or a village."""

    kind: str
    quarters: list[Quarter]
    open_edges: int

    @property
    def size(self) -> int:
        return len(self.quarters)

    @property
    def is_enclosed(self) -> bool:
        return self.open_edges == 0

    @property
    def cells(self) -> set[Cell]:
        return {cell for cell, _side in self.quarters}


@dataclass(frozen=True)
class Table:
    # In the order laid, and never changed.
    faces: Mapping[Cell, str]

    def dump(self) -> Json:
        return [[x, y, face] for (x, y), face in self.faces.items()]

    @classmethod
    def load(cls, dumped: Json) -> "Table":
        return cls({(x, y): face for x, y, face in dumped})

    def with_face(self, cell: Cell, face: str) -> "Table":
        return Table({**self.faces, cell: face})

    def neighbours(self, cell: Cell) -> int:
        return sum(beside(cell, side) in self.faces for side in range(4))

    def needs(self, cell: Cell) -> str:
        """What each edge of a tile laid here has to be."""
        around = (self.faces.get(beside(cell, side)) for side in range(4))
        return "".join(edges(face)[side - 2] if face else ANY for side, face in enumerate(around))

    @cached_property
    def open_cells(self) -> dict[Cell, str]:
        around = ((x + across, y + up) for x, y in self.faces for across, up in STEPS)
        return {cell: self.needs(cell) for cell in dict.fromkeys(around) if cell not in self.faces}

    def places_for(self, face: str) -> list[Cell]:
        met = needs_met_by(face)
        return [cell for cell, needs in self.open_cells.items() if needs in met]

    def check_fit(self, cell: Cell, face: str) -> None:
        if cell in self.faces:
            raise IllegalMove(_("That cell is taken: a tile already lies there."))
        needs = self.needs(cell)
        if needs == ANY * 4:
            raise IllegalMove(_("A tile must share an edge with one that is already laid."))
        for side, edge, needed in zip(SIDE_NAMES, edges(face), needs, strict=True):
            if needed not in (edge, ANY):
                raise IllegalMove(
                    _("It does not fit: the {0} edge is {1}, but its neighbour is {2}.").format(
                        _(side), _(KIND_NAMES[edge]), _(KIND_NAMES[needed])
                    )
                )

    @cached_property
    def region_at(self) -> dict[Quarter, Region]:
        kinds = {cell: edges(face) for cell, face in self.faces.items()}
        found: dict[Quarter, Region] = {}
        for start in product(kinds, range(4)):
            if start not in found:
                region = _flood(kinds, start)
                found.update(dict.fromkeys(region.quarters, region))
        return found

    @cached_property
    def regions(self) -> list[Region]:
        return list(dict.fromkeys(self.region_at.values()))

    @cached_property
    def fields(self) -> list[Region]:
        return [region for region in self.regions if region.kind in COLOURS]

    def cells_showing(self, face: str) -> list[Cell]:
        return [cell for cell, shown in self.faces.items() if shown == face]

    def forests_with(self, face: str) -> set[Region]:
        """A killed wolf lies under its hunter, so every wolf that shows is alive."""
        return {self.region_at[cell, 0] for cell in self.cells_showing(face)}

    def would_join(self, cell: Cell, forests: set[Region]) -> bool:
        return any(
            self.region_at.get((beside(cell, side), (side + 2) % 4)) in forests for side in range(4)
        )

    @cached_property
    def wolves_at(self) -> dict[Region, list[Cell]]:
        """For each threatened field, the wolves in the forests that it touches."""
        threats: dict[Region, list[Cell]] = {}
        for wolf in self.cells_showing(WOLF):
            forest = self.region_at[wolf, 0]
            touched = (
                self.region_at[cell, (side + turn) % 4]
                for cell, side in forest.quarters
                for turn in (1, 3)
            )
            for region in dict.fromkeys(touched):
                if region.kind != FOREST:
                    threats.setdefault(region, []).append(wolf)
        return threats

    def places_for_special(self, face: str) -> list[Cell]:
        """Where a wolf or a hunter may go, the wolves that a hunter can kill included."""
        closed = self.forests_with(HUNTER if face == WOLF else WOLF)
        beside_forest = [
            cell for cell in self.places_for(face) if not self.would_join(cell, closed)
        ]
        return beside_forest + (self.cells_showing(WOLF) if face == HUNTER else [])


def _flood(kinds: dict[Cell, str], start: Quarter) -> Region:
    kind = kinds[start[0]][start[1]]
    quarters, seen, open_edges = [start], {start}, 0
    for cell, side in quarters:
        here, across = kinds[cell], beside(cell, side)
        joined = [
            (cell, other) for other in ((side + 1) % 4, (side + 3) % 4) if here[other] == kind
        ]
        if across in kinds:
            joined.append((across, (side + 2) % 4))
        else:
            open_edges += 1
        for quarter in joined:
            if quarter not in seen:
                seen.add(quarter)
                quarters.append(quarter)
    return Region(kind, quarters, open_edges)
