"""Why a file is not imported as it stands."""

from collections.abc import Sequence

from games.rules.errors import Refused


class BadSheet(Refused):
    """Each problem is one line, and names its row."""

    code = "bad-sheet"

    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


class Question(Refused):
    """The file can be read once someone has made a choice. `topic` is its name in `Choices`."""

    code = "question"
    topic = ""

    def __init__(self, message: object, code: str | None = None, topic: str = "") -> None:
        super().__init__(message, code)
        self.topic = topic or self.topic


class NoHeadings(BadSheet):
    """Too few of the columns are known."""


class Skipped(Exception):
    """A row that holds nothing to import. The message says why."""
