from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    figure: str
    baseline: str = ""
    target: str = ""
    is_met: bool = True


def report(rows: Sequence[Row]) -> bool:
    """Print figures beside their baselines and targets, and say whether all were met."""
    table = [("", "figure", "baseline", "target", "")]
    for row in rows:
        verdict = ("met" if row.is_met else "MISSED") if row.target else ""
        table.append((row.what, row.figure, row.baseline, row.target, verdict))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
    return all(row.is_met for row in rows)
