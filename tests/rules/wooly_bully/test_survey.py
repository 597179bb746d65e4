"""The survey that is carried from move to move, against one worked out from the definitions."""

from itertools import product
from random import Random

import pytest
import rustworkx

from games.rules.contract import STANDARD, Action
from games.rules.wooly_bully.survey import beside
from games.rules.wooly_bully.tiles import edges
from tests.rules.wooly_bully.games import RULES


def plain_regions(faces):
    quarters = list(product(faces, range(4)))
    graph = rustworkx.PyGraph()
    node = dict(zip(quarters, graph.add_nodes_from(quarters), strict=True))
    for cell, side in quarters:
        kinds = edges(faces[cell])
        if kinds[side] == kinds[side - 1]:
            graph.add_edge(node[cell, side], node[cell, (side - 1) % 4], None)
        if beside(cell, side) in faces:
            graph.add_edge(node[cell, side], node[beside(cell, side), (side + 2) % 4], None)
    regions = ([quarters[n] for n in each] for each in rustworkx.connected_components(graph))
    return sorted((sorted(each), sum(beside(*at) not in faces for at in each)) for each in regions)


def plain_needs(faces, cell):
    around = (faces.get(beside(cell, side)) for side in range(4))
    return "".join(edges(face)[side - 2] if face else "." for side, face in enumerate(around))


@pytest.mark.parametrize("seed", range(4))
def test_regions_and_open_cells_are_right_after_every_move(seed):
    chance = Random(seed)
    state = RULES.start(RULES.deal(STANDARD, 3, (), chance))
    while seat := state.turn:
        moves = [each for each in RULES.legal_moves(state, seat) if each != {"do": "stop"}]
        state = RULES.apply(state, Action(seat, chance.choice(moves)))
        table, faces = state.table, state.table.faces
        found = sorted((sorted(each.quarters), each.open_edges) for each in table.regions)
        assert found == plain_regions(faces)
        empty = {beside(*each) for each in product(faces, range(4))} - faces.keys()
        assert table.open_cells == {cell: plain_needs(faces, cell) for cell in empty}
        assert list(table.region_at) == list(product(faces, range(4)))
        reloaded = RULES.load(state.setup, RULES.dump(state))
        assert RULES.views(state, [seat]) == RULES.views(reloaded, [seat])
    assert len(state.table.faces) > 55
