"""The regions and the open cells of a table, which are brought up to date a tile at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from games.rules.wooly_bully.tiles import edges

Cell = tuple[int, int]
# A cell and a side: 0 is north, and they go round clockwise.
Quarter = tuple[Cell, int]

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
ANY = "."


def beside(cell: Cell, side: int) -> Cell:
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


@dataclass(frozen=True, eq=False, slots=True)
class Region:
    """A field, a forest or a village."""

    kind: str
    quarters: tuple[Quarter, ...]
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


_NOWHERE = Region("", (), 0)


@dataclass(frozen=True)
class Survey:
    # In the order laid, and each cell's four sides in turn.
    region_at: dict[Quarter, Region] = field(default_factory=dict)
    # What each edge of a tile laid there has to be, such as `r..V`.
    open_cells: dict[Cell, str] = field(default_factory=dict)

    @property
    def tiles(self) -> int:
        return len(self.region_at) // 4

    def extended(self, laid: Iterable[tuple[Cell, str]]) -> "Survey":
        survey = Survey(dict(self.region_at), dict(self.open_cells))
        for cell, face in laid:
            survey._add_regions(cell, edges(face))
            survey._open_around(cell, edges(face))
        return survey

    def _add_regions(self, cell: Cell, kinds: str) -> None:
        # Holds the four places in order, whichever way the sides are joined.
        self.region_at.update(((cell, side), _NOWHERE) for side in range(4))
        for patch in _patches(kinds):
            facing = (self.region_at.get((beside(cell, side), (side + 2) % 4)) for side in patch)
            met = [region for region in facing if region]
            joined = dict.fromkeys(met)
            # Where two edges meet, neither is open any longer.
            open_edges = sum(each.open_edges for each in joined) + len(patch) - 2 * len(met)
            own = tuple((cell, side) for side in patch)
            quarters = sum((each.quarters for each in joined), ()) + own
            region = Region(kinds[patch[0]], quarters, open_edges)
            self.region_at.update(dict.fromkeys(quarters, region))

    def _open_around(self, cell: Cell, kinds: str) -> None:
        self.open_cells.pop(cell, None)
        for side, kind in enumerate(kinds):
            across, facing = beside(cell, side), (side + 2) % 4
            if (across, facing) not in self.region_at:
                needs = self.open_cells.get(across, ANY * 4)
                self.open_cells[across] = needs[:facing] + kind + needs[facing + 1 :]


@lru_cache(maxsize=2048)
def _patches(kinds: str) -> list[tuple[int, ...]]:
    """The sides that are joined on a face. Opposite quarters only touch at a point.

    >>> _patches("rbrr")
    [(0, 2, 3), (1,)]
    >>> _patches("rbrb")
    [(0,), (1,), (2,), (3,)]
    """
    patches = []
    for side, kind in enumerate(kinds):
        alike = tuple(other for other in range(4) if kinds[other] == kind)
        has_neighbour = kind in (kinds[side - 1], kinds[(side + 1) % 4])
        patches.append(alike if has_neighbour else (side,))
    return list(dict.fromkeys(patches))
