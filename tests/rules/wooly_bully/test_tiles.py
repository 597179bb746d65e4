from collections import Counter
from random import Random

import pytest

from games.rules.errors import Malformed
from games.rules.wooly_bully.tiles import read_tile, recolour, tile_set
from tests.rules.wooly_bully.games import RULES, table


def sizes(*rows):
    return sorted((field.kind, field.size, field.is_enclosed) for field in table(*rows).fields)


def test_the_set_has_sixty_ordinary_tiles_and_a_wolf_and_a_hunter_of_each_colour():
    special = [tile for tile in tile_set() if tile.startswith(("WOLF", "HUNTER"))]
    assert len(tile_set()) == 68
    assert sorted(special) == [
        f"{face}/{colour * 4}" for face in ("HUNTER", "WOLF") for colour in "bkry"
    ]


def test_the_set_maps_onto_itself_when_the_colours_are_rotated():
    assert Counter(recolour(tile, 1) for tile in tile_set()) == Counter(tile_set())


def test_village_and_forest_never_share_a_face():
    with pytest.raises(Malformed, match="not a face"):
        read_tile("VFrr/rrrr")


def test_a_deal_gives_each_seat_a_colour_and_four_tiles_round_the_village_square():
    setup = RULES.deal("standard", 3, (), Random(1))
    state = RULES.start(setup)
    assert sorted(setup.deal["bag"]) == sorted(tile_set())
    assert len(set(setup.deal["colours"])) == 3
    assert state.hands == ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))
    assert state.table.faces == {(0, 0): "VVVV"}


def test_quarters_join_side_by_side_and_across_an_edge():
    assert sizes("rrVV VVrr") == [("r", 4, False)]


def test_opposite_quarters_join_only_through_one_between_them():
    assert sizes("rVrV") == [("r", 1, False), ("r", 1, False)]
    assert sizes("rrrV") == [("r", 3, False)]


def test_a_field_is_enclosed_when_none_of_it_faces_an_empty_cell():
    assert sizes("VrrV VVrr", "rrVV rVVr") == [("r", 8, True)]
    assert sizes("VrrV VVrr", "rrVV .") == [("r", 6, False)]


def test_no_tile_is_the_same_on_both_sides():
    assert not [tile for tile in tile_set() if tile[-4:] in tile.split("/")[0] * 2]
