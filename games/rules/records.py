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
from games.rules.words import gettext as _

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
        raise BadRecord(
            _("A record is at most {0:,} bytes, and this is larger.").format(MAX_RECORD_BYTES)
        )
    try:
        text = decode(content)
    except Refused as error:
        raise BadRecord(str(error)) from error
    if not text.strip():
        raise BadRecord(_("The file is empty."))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(_("The file is not JSON: {0} at {1}.").format(error.msg, place)) from error
    except (RecursionError, ValueError) as error:
        raise BadRecord(
            _("The file nests too deeply, or has a number too long to read.")
        ) from error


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
            raise BadRecord(
                _("Move {0}, {1}: {2}").format(number, quoted(written, 100), error)
            ) from error
    outcome = rules.outcome(state) or _read_adjudication(record.get("adjudicated"), setup.seats)
    return Replay(rules, setup, tuple(actions), outcome)


def _read_adjudication(ranks: Json, seats: int) -> Outcome | None:
    if ranks is None:
        return None
    if not isinstance(ranks, list) or [type(rank) for rank in ranks] != [int] * seats:
        raise BadRecord(_('"adjudicated" lists a rank for each of the {0} seats.').format(seats))
    return adjudicated(ranks)


def _read_heading(record: Json) -> tuple[Rules[Any], Setup]:
    if not isinstance(record, dict) or "game" not in record:
        raise BadRecord(_('A record is a JSON object with the keys "game" and "moves".'))
    version = record.get("version", 1)
    if type(version) is not int:
        raise BadRecord(
            _('"version" is a whole number without quotes, not {0}.').format(quoted(version))
        )
    if not 1 <= version <= RECORD_VERSION:
        raise BadRecord(
            _("The record has version {0}; the newest that this Sheepclub reads is {1}.").format(
                quoted(version), RECORD_VERSION
            )
        )
    rules = rules_for(record["game"])
    if not isinstance(record.get("moves"), list):
        raise BadRecord(_('The record has no list of "moves".'))
    named = record.get("variant")
    variant = rules.variant(STANDARD if named is None else named)
    return rules, rules.read_setup(variant.key, record)
