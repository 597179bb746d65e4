import csv
import unicodedata
from collections.abc import Iterable, Sequence
from io import StringIO


def as_text(cell: object) -> object:
    """Keep a spreadsheet from reading someone's name as a formula.

    >>> as_text("=1+1"), as_text(-2)
    ("'=1+1", -2)
    """
    if not isinstance(cell, str):
        return cell
    # Full-width signs start a formula too, in East Asian editions.
    is_risky = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_risky else cell


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    # All text is quoted, since a spreadsheet may split on semicolons as well.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return text.getvalue()
