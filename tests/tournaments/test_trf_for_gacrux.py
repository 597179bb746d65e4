"""FIDE's own checker reads whatever is exported, at any moment of any event."""

import json
import runpy
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from games.rules.errors import Refused
from games.rules.verdicts import read_verdict
from tests.support.club import NOW
from tests.support.commands import run
from tests.support.events import Hall, TeamHall
from tournaments.actions import adjourning, entries, wishes
from tournaments.files.trf_reader import read_trf

SETTINGS = [
    {"rounds_planned": 4},
    {"rounds_planned": 4, "bye_share": 0.5, "requested_bye_share": 1},
    {"rounds_planned": 3, "scoring": "game", "bye_share": 0, "tiebreaks": ["BH/C1", "DE"]},
    {"rounds_planned": 2, "cut": 4},
    {"rounds_planned": 3, "game": "wooly-bully"},
    {"format": "round-robin"},
    {"format": "double-round-robin"},
    {"format": "knockout", "third_place": True},
    {"format": "keizer"},
    {"rounds_planned": 3, "team_boards": 2},
    {"format": "round-robin", "team_boards": 2},
]


def read_by_gacrux(text, folder):
    file, answer = folder / "out.trf", folder / "out.json"
    file.write_text(text, "utf-8")
    answer.unlink(missing_ok=True)
    arguments = ["gacrux", "-i", str(file), "--encoding", "utf-8", "-o", str(answer), "-t", "PTS"]
    with patch("sys.argv", arguments), suppress(SystemExit):
        runpy.run_module("gacrux.tiebreakchecker", run_name="__main__")
    said = json.loads(answer.read_text("utf-8"))
    assert (said["status"]["code"], said["status"]["error"]) == (0, []), text
    return said["tiebreakResult"]["competitors"]


def stir(event, chance):
    """Something that an evening can bring."""
    one, other = chance.sample(sorted(event.members), 2)
    pair, paired = (event.members[one], event.members[other]), event.tournament.rounds.count()
    happenings = [
        lambda: event.do(wishes.request_bye, one, paired + chance.randint(1, 2), True),
        lambda: event.do(wishes.request_bye, one, paired + 1, True),
        lambda: event.do(entries.leave, one),
        lambda: event.enter(f"Zoë Łateçomer-Wolfeschlegelsteinhausen {len(event.members)}"),
        lambda: wishes.keep_apart(event.pk, pair, True, event.by, NOW),
    ]
    with suppress(Refused):
        chance.choice(happenings)()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("settings", SETTINGS, ids=lambda each: " ".join(map(str, each.values())))
@pytest.mark.slow
def test_gacrux_reads_every_export(organiser, tmp_path, settings, seed):
    chance, settings = Random(f"{settings} {seed}"), dict(settings)
    if settings.pop("team_boards", 0):
        event = TeamHall(organiser, "ABCDE"[: chance.randint(3, 5)], **settings)
    else:
        event = Hall(organiser, chance.randint(5, 8), **settings)
    is_scored = "game" in settings
    results = (["9 1", "1 9", "5 5"] if is_scored else ["2-0", "0-2", "1-1"]) * 2
    results += ["+-", "-+", "--", "void"]

    def check():
        text = run("export_trf", "cup")
        ours = read_trf(text.encode())
        assert len(read_by_gacrux(text, tmp_path)) == len(ours.teams or ours.players)

    for _round in range(4):
        try:
            event.start()
        except Refused:
            break
        stir(event, chance)
        check()
        for table in event.tables():
            with suppress(Refused):
                if chance.random() < 0.1 and not is_scored:
                    adjourning.adjourn(
                        table.pk, read_verdict("1-1", 2, 2), table.stamp, event.by, NOW
                    )
                else:
                    event.score(table, chance.choice(results))
            if chance.random() < 0.3:
                check()
        stir(event, chance)
        check()
    assert event.tournament.rounds.exists()
