import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import date
from pathlib import Path
from time import sleep
from typing import Any

from django.utils import timezone

from games.players.commands import ReportCommand, read_file
from games.players.names import fold
from games.ratings.actions.folding import catch_up
from games.rules.errors import Refused, quoted
from games.sheets.cells import DateOrder
from games.sheets.choices import Choices
from games.sheets.grids import MAX_BYTES, NoHeadings
from games.sheets.notes import Notes, sentences
from games.sheets.problems import Question
from games.transfers.actions import checking, jobs
from games.transfers.actions.people import members_by_name
from games.transfers.models import Import

# Between transactions, so that a site on the same SQLite file gets its turn.
BREATHER_SECONDS = 0.03
HOW_TO_ANSWER = {
    "date_order": "Say which with --date-order dmy or mdy.",
    "score_order": "Say which with --score-order dmy or mdy.",
    "day": "Give the day with --date, as 2026-03-14.",
    "game": "Say which with --game shepherds-and-wolf or wooly-bully.",
    "skip_other_games": "Use --skip-other-games.",
    "event": "Give its name with --event.",
}
# After a refusal that is not a question, where the choice may be what is missing.
WORTH_TRYING = {
    "encoding": "--encoding names the file's encoding, such as cp1250.",
    "sheet": "--sheet chooses a sheet.",
    "fill_down": "--fill-down reads an empty date or game as the one above.",
}


def pair(text: str) -> tuple[str, str]:
    left, sign, right = text.rpartition("=")
    if not sign or not left.strip():
        raise ArgumentTypeError(f"{quoted(text)} needs an = between its two parts")
    return left.strip(), right.strip()


def day(text: str) -> str:
    return date.fromisoformat(text).isoformat()


class FileCommand(ReportCommand):
    """Reads a file by the choices on its command line, and says what it did with it."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="check it, and change nothing")
        parser.add_argument("--encoding", help="of a file that is not Unicode, such as cp1250")
        parser.add_argument(
            "--same",
            type=pair,
            action="append",
            metavar="NAME=MEMBER",
            help="a name in the file is that member's; with no member, it is someone new",
        )

    def add_date_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--date-order", type=DateOrder, choices=DateOrder, help="for 03/04/2026"
        )
        parser.add_argument("--date", dest="day", type=day, help="if the file gives none")

    @contextmanager
    def reading(self, options: dict[str, Any]) -> Iterator[Choices]:
        self.notes = Notes()
        named = {each.name: options.get(each.name) for each in fields(Choices)}
        named |= {"columns": dict(options.get("column") or ()), "names": _same(options)}
        try:
            yield Choices(**{name: each for name, each in named.items() if each is not None})
        except Question as question:
            raise Refused(f"{question} {HOW_TO_ANSWER[question.topic]}") from None
        except Refused as refusal:
            hints = [WORTH_TRYING[each] for each in self.notes.topics if each in WORTH_TRYING]
            if isinstance(refusal, NoHeadings):
                hints.insert(0, 'Use --column "HEADING=FIELD", or a column\'s number: "2=FIELD".')
                hints.insert(1, f"The fields are: {', '.join(self.notes.fields)}.")
            raise Refused("\n".join([str(refusal), *hints])) from None

    def report_all(self, options: dict[str, Any], value: dict[str, Any], lines: list[str]) -> None:
        notes = self.notes
        said = [f"Not used: {', '.join(notes.unread)}."] * bool(notes.unread)
        said += [f"Skipped. {each}" for each in sentences(notes.skipped)]
        said += sentences(notes.readings)
        if "encoding" in notes.topics and not options["encoding"]:
            said.append(f"If they are wrong, {WORTH_TRYING['encoding']}")
        said += [
            f'{name} is taken to be {member}. For someone new, use --same "{name}=".'
            if is_taken
            else f'{name} is someone new, unless they are {member}: use --same "{name}={member}".'
            for name, _id, member, is_taken in notes.offers
        ]
        for line in said if options["json"] else ():
            self.stderr.write(line)
        self.report(options, notes.as_json() | value, [*lines, *said])


class ImportCommand(FileCommand):
    kind: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--column",
            type=pair,
            action="append",
            metavar="HEADING=FIELD",
            help="what a column holds, by its heading or its number; with no field, leave it out",
        )
        parser.add_argument(
            "--headings-row", type=int, choices=range(31), metavar="N", help="0 if there is none"
        )
        parser.add_argument("--sheet", help="of a workbook that has several")

    def run_import(
        self, options: dict[str, Any], order: DateOrder | None = None
    ) -> checking.Checked:
        now, content = timezone.now(), read_file(options["file"], MAX_BYTES)
        with self.reading(options) as choices:
            checked = checking.check(self.kind, content, order, now, choices, self.notes)
        if options["dry_run"]:
            return checked
        self.require_settled(checked, choices)
        job = Import.objects.create(kind=self.kind, status=Import.Status.READING, touched_at=now)
        jobs.stage(job, checked, self.notes)
        Import.objects.filter(pk=job.pk).update(filename=options["file"].name[:100])
        jobs.confirm(job.pk, None, now)
        carry_on(job, self.stderr)
        job.refresh_from_db(fields=["status"])
        if job.status != Import.Status.DONE:
            raise Refused("The members changed while the file was being checked. Try again.")
        return checked

    def require_settled(self, checked: checking.Checked, choices: Choices) -> None:
        """Refuse whatever a preview would only have proposed."""


def carry_on(job: Import, stderr: Any) -> None:
    while jobs.apply_next(timezone.now()) or catch_up():
        if sys.stderr.isatty():
            job.refresh_from_db(fields=["rows", "rows_done"])
            stderr.write(f"{job.rows_done:,} of {job.rows:,} rows stored", ending="\r")
        sleep(BREATHER_SECONDS)


def _same(options: dict[str, Any]) -> dict[str, int]:
    named, chosen = members_by_name() if options["same"] else {}, {}
    for name, member in options["same"] or ():
        found = named.get(fold(member), [])
        if member and len(found) != 1:
            raise Refused(f"--same: {len(found)} members are called {quoted(member)}.")
        chosen[fold(name)] = found[0].pk if member else 0
    return chosen
