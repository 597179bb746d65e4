import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.catalogue import GAMES
from games.rules.errors import BadRecord
from games.rules.records import MAX_RECORD_BYTES, parse_record, replay
from tests.support.club import GAME, WOLF_WINS

RECORD = {"game": GAME, "moves": WOLF_WINS, "players": ["Zoë Müller", "Seán"]}
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=6,
)


def ranks(record):
    return [seat.rank for seat in replay(record).outcome.seats]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_reads_in_any_usual_encoding(encoding):
    text = json.dumps(RECORD, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert ranks(parse_record(text.encode(encoding))) == [2, 1]


def test_case_and_stray_spaces_in_moves_do_not_matter():
    assert ranks({"game": GAME, "moves": [" @E3", "C1-B2 ", "Resign  W"]}) == [1, 2]


def test_a_record_can_start_from_a_position():
    record = {"game": GAME, "variant": "one-step", "start": "a3,c3,e3,g3 b2 w", "moves": ["b2-a1"]}
    assert ranks(record) == [2, 1]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["@e3", "c1-c2"]}, "Move 2, 'c1-c2': A shepherd steps"),
        ({"moves": [*WOLF_WINS, "a1-b2"]}, "Move 4, 'a1-b2': The game is over"),
        ({"moves": ["@e3", 5]}, "Move 2, 5: 5 is not a move"),
        ({"moves": "@e3"}, "no list"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"variant": "giant"}, "no variant 'giant'"),
        ({"version": 99}, "version 99"),
        ({"start": "a1"}, "not a position"),
    ],
)
def test_a_bad_record_names_the_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        replay(RECORD | change)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"game":\n oops}', "line 2"),
        (b"[" * 100_000, "nests too deeply"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most"),
    ],
    ids=["empty", "broken", "deep", "large"],
)
def test_a_bad_file_names_the_cause(content, cause):
    with pytest.raises(BadRecord, match=cause):
        parse_record(content)


@given(
    st.sampled_from(list(GAMES)),
    st.dictionaries(st.sampled_from(["version", "variant", "start", "setup", "options"]), ANY_JSON),
    st.lists(ANY_JSON, min_size=1),
)
def test_arbitrary_moves_are_refused_and_never_crash(game, heading, moves):
    with pytest.raises(BadRecord):
        replay({"game": game, "moves": [*moves, None]} | heading)


@given(st.binary())
def test_arbitrary_bytes_are_never_a_record(content):
    game = None
    with suppress(BadRecord):
        game = replay(parse_record(content))
    assert game is None
