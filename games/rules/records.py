"""Game records: one game's set-up and moves as a JSON object."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.rules.catalogue import rules_for
from games.rules.contract import STANDARD, Action, Json, Outcome, Rules, Setup
from games.rules.errors import BadRecord, Refused, quoted
from games.rules.matches import adjudicated
from games.rules.text import decode

RECORD_VERSION = 1
MAX_RECORD_BYTES = 1_000_000


@dataclass(frozen=True)
class Replay:
    rules: Rules[Any]
    setup: Setup
    actions: tuple[Action, ...]
    outcome: Outcome | None


def write_record(rules: Rules[Any], setup: Setup, actions: Iterable[Action]) -> dict[str, Json]:
    record: dict[str, Json] = {"version": RECORD_VERSION, "game": rules.key}
    if setup.variant != STANDARD:
        record["variant"] = setup.variant
    return record | rules.write_setup(setup) | {"moves": list(map(rules.write_action, actions))}


def parse_record(content: bytes) -> Json:
    if len(content) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record is at most {MAX_RECORD_BYTES:,} bytes, and this is larger.")
    try:
        text = decode(content)
    except Refused as error:
        raise BadRecord(str(error)) from error
    if not text.strip():
        raise BadRecord("The file is empty.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"The file is not JSON: {error.msg} at {place}.") from error
    except (RecursionError, ValueError) as error:
        raise BadRecord("The file nests too deeply, or has a number too long to read.") from error


def replay(record: Json) -> Replay:
    """Check a record move by move. Raises BadRecord, naming the move at fault."""
    try:
        rules, setup = _read_heading(record)
        state = rules.start(setup)
    except Refused as error:
        raise BadRecord(str(error)) from error
    actions = []
    for number, written in enumerate(record["moves"], start=1):
        try:
            actions.append(rules.read_action(state, written))
            state = rules.apply(state, actions[-1])
        except Refused as error:
            raise BadRecord(f"Move {number}, {quoted(written, 100)}: {error}") from error
    outcome = rules.outcome(state) or _read_adjudication(record.get("adjudicated"), setup.seats)
    return Replay(rules, setup, tuple(actions), outcome)


def _read_adjudication(ranks: Json, seats: int) -> Outcome | None:
    if ranks is None:
        return None
    if not isinstance(ranks, list) or [type(rank) for rank in ranks] != [int] * seats:
        raise BadRecord(f'"adjudicated" lists a rank for each of the {seats} seats.')
    return adjudicated(ranks)


def _read_heading(record: Json) -> tuple[Rules[Any], Setup]:
    if not isinstance(record, dict) or "game" not in record:
        raise BadRecord('A record is a JSON object with the keys "game" and "moves".')
    version = record.get("version", 1)
    if type(version) is not int:
        raise BadRecord(f'"version" is a whole number without quotes, not {quoted(version)}.')
    if not 1 <= version <= RECORD_VERSION:
        raise BadRecord(
            f"The record has version {quoted(version)}; the newest that this Sheepclub reads "
            f"is {RECORD_VERSION}."
        )
    rules = rules_for(record["game"])
    if not isinstance(record.get("moves"), list):
        raise BadRecord('The record has no list of "moves".')
    named = record.get("variant")
    variant = rules.variant(STANDARD if named is None else named)
    return rules, rules.read_setup(variant.key, record)
