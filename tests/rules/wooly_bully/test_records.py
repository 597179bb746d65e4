import json

import pytest

from games.rules.errors import BadRecord
from games.rules.records import replay
from tests.support.paths import reference

SETUP = {"colours": "rb", "bag": ["Vrrb/FFyk"] * 10}
LAY = {"seat": 1, "do": "lay", "tile": 1, "face": "rbVr", "at": [0, 1]}
RECORD = {"game": "wooly-bully", "setup": SETUP, "moves": [LAY]}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_reference_games_give_their_results(players):
    record = json.loads(reference(f"wooly-bully/{players}-players.json").read_text())
    expected = json.loads(reference(f"wooly-bully/{players}-players.expected.json").read_text())
    assert [vars(seat) for seat in replay(record).outcome.seats] == expected["seats"]


def test_a_record_brings_its_own_tiles_and_may_carry_notes():
    moves = [LAY | {"note": "bold"}, {"seat": 2, "do": "stop"}, {"seat": 1, "do": "time"}]
    assert [seat.score for seat in replay(RECORD | {"moves": moves}).outcome.seats] == [0, 6]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"setup": None}, 'needs a "setup"'),
        ({"setup": SETUP | {"colours": "rr"}}, "a different one"),
        ({"setup": SETUP | {"colours": "r"}}, "2 or 3 or 4 players"),
        ({"setup": SETUP | {"bag": ["rrrr/rrrr", "rrrr"]}}, "Tile 2 of the bag"),
        ({"setup": SETUP | {"bag": ["rrrr/rrrr"] * 401}}, "at most 400"),
        ({"variant": "partners"}, "for 4 players"),
        ({"variant": "lone-wolf"}, "not a face"),
        ({"options": ["fast"]}, "no option 'fast'"),
        ({"moves": [LAY | {"seat": 3}]}, "Move 1.*from 1 to 2"),
        ({"moves": [LAY | {"at": [0, True]}]}, "two whole numbers"),
        ({"moves": [LAY | {"do": ["lay"]}]}, "must be one of"),
        ({"moves": [LAY, LAY]}, "Move 2.*not your turn"),
    ],
)
def test_a_bad_record_names_the_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        replay(RECORD | change)
