"""The tiles that have been laid: where another fits, and the fields and forests that they form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice, product

from games.rules.contract import Json
from games.rules.errors import IllegalMove
from games.rules.wooly_bully.survey import ANY, Cell, Quarter, Region, Survey, beside
from games.rules.wooly_bully.tiles import COLOURS, FOREST, HUNTER, KIND_NAMES, WOLF, edges
from games.rules.words import gettext as _
from games.rules.words import gettext_noop

SIDE_NAMES = (
    gettext_noop("north"),
    gettext_noop("east"),
    gettext_noop("south"),
    gettext_noop("west"),
)


@lru_cache(maxsize=2048)
def needs_met_by(face: str) -> frozenset[str]:
    """Every pattern of neighbours, such as `r..V`, that a face matches."""
    return frozenset(map("".join, product(*((edge, ANY) for edge in edges(face)))))


@dataclass(frozen=True)
class Table:
    # In the order laid, and never changed.
    faces: Mapping[Cell, str]
    # Of its first tiles, so that a move need not go over those again.
    surveyed: Survey = field(default_factory=Survey, compare=False, repr=False)

    def dump(self) -> Json:
        return [[x, y, face] for (x, y), face in self.faces.items()]

    @classmethod
    def load(cls, dumped: Json) -> "Table":
        return cls({(x, y): face for x, y, face in dumped})

    def with_face(self, cell: Cell, face: str) -> "Table":
        # A hunter on a wolf changes no edge, so the survey holds for that too.
        return Table({**self.faces, cell: face}, vars(self).get("_survey", self.surveyed))

    @cached_property
    def _survey(self) -> Survey:
        return self.surveyed.extended(islice(self.faces.items(), self.surveyed.tiles, None))

    def neighbours(self, cell: Cell) -> int:
        return sum(beside(cell, side) in self.faces for side in range(4))

    @property
    def open_cells(self) -> dict[Cell, str]:
        return self._survey.open_cells

    def places_for(self, face: str) -> list[Cell]:
        met = needs_met_by(face)
        return [cell for cell, needs in self.open_cells.items() if needs in met]

    def check_fit(self, cell: Cell, face: str) -> None:
        if cell in self.faces:
            raise IllegalMove(_("That cell is taken: a tile already lies there."))
        if not (needs := self.open_cells.get(cell)):
            raise IllegalMove(_("A tile must share an edge with one that is already laid."))
        for side, edge, needed in zip(SIDE_NAMES, edges(face), needs, strict=True):
            if needed not in (edge, ANY):
                raise IllegalMove(
                    _("It does not fit: the {0} edge is {1}, but its neighbour is {2}.").format(
                        _(side), _(KIND_NAMES[edge]), _(KIND_NAMES[needed])
                    )
                )

    @property
    def region_at(self) -> dict[Quarter, Region]:
        return self._survey.region_at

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
