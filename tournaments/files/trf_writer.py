from collections.abc import Iterator, Mapping
from itertools import groupby

from tournaments.files.trf import Player, Report
from tournaments.files.trf_headings import MAX_ROUNDS
from tournaments.files.trf_team_writer import team_records
from tournaments.pairing.situation import System
from tournaments.standings.cards import Kind, Line

SYSTEMS = {
    System.SWISS: "Individual: Swiss-System",
    System.ROUND_ROBIN: "Individual: Round-Robin",
    System.DOUBLE_ROUND_ROBIN: "Individual: Double Round-Robin",
    System.KNOCKOUT: "Individual: Knockout",
    System.KEIZER: "Individual: Keizer",
}
CODES = {
    Kind.IN_PLAY: " ",
    Kind.FORFEIT_WIN: "+",
    Kind.FORFEIT_LOSS: "-",
    Kind.VOID: "-",
    Kind.BYE: "U",
    Kind.REST: "Z",
    Kind.ABSENT: "Z",
    Kind.STRUCK_OUT: "Z",
}


def write_trf(report: Report, ranks: Mapping[int, int]) -> str:
    lines = [f"012 {report.name}"]
    if report.started:
        lines.append(f"042 {report.started:%Y/%m/%d}")
    system = SYSTEMS[report.system].replace("Individual", "Team" if report.scheme else "Individual")
    lines += [f"062 {len(report.players)}", f"092 {system}"]
    if report.rounds_planned:
        lines += [f"142 {report.rounds_planned}", f"XXR {report.rounds_planned}"]
    if (report.win, report.bye_share) != (1, 1):
        lines += _scoring(report.win, report.win * report.bye_share)
    if report.tiebreaks:
        lines.append(f"202 {','.join(report.tiebreaks)}")
    lines += [_player(player, ranks[player.card.number], report) for player in report.players]
    lines += _apart(report)
    lines += team_records(report) if report.scheme else ()
    # A round that awaits its result ends in a blank, without which gacrux does not see it.
    return "".join((e if e.startswith("001") else e.rstrip()) + "\n" for e in lines)


def _apart(report: Report) -> Iterator[str]:
    """Pairing programs know one record or the other."""
    for (one, other), rounds in sorted(report.apart.items()):
        runs = groupby(enumerate(rounds or range(1, MAX_ROUNDS + 1)), lambda e: e[1] - e[0])
        for run in ([number for _at, number in each] for _gap, each in runs):
            yield f"260 {run[0]:>3} {run[-1]:>3} {one:>4} {other:>4}"
        if not rounds:
            yield f"XXP {one} {other}"


def _scoring(win: float, bye: float) -> list[str]:
    """As FIDE's format of 2025 has it, and as older programs do."""
    values = {"W": win, "D": win / 2, "L": 0, "P": bye}
    older = {
        "WW": win,
        "BW": win,
        "WD": win / 2,
        "BD": win / 2,
        "HPB": win / 2,
        "FPB": win,
        "FW": win,
    }
    older = (older if win != 1 else {}) | {"PAB": bye}
    return [
        "162  " + "".join(f"{name}{value:>4.1f}    " for name, value in values.items()),
        "XXS " + " ".join(f"{name}={value:.1f}" for name, value in older.items()),
    ]


def _player(player: Player, rank: int, report: Report) -> str:
    number, rounds = player.card.number, [_round(line) for line in player.card.lines]
    shares = [line.share for line in player.card.lines]
    for index in sorted(index for who, index in report.requests if who == number):
        rounds += [" " * 8] * (index - 1 - len(rounds))
        # FIDE's own checker counts a bye that is still to come.
        shares.append(report.requests[number, index])
        rounds.append(_round(Line(Kind.REQUESTED, share=shares[-1])))
    points = report.win * sum(shares)
    # The column is four wide.
    total = f"{points:>4.1f}" if points < 100 else f"{points:>4g}"
    start = f"001 {number:>4}      {player.name[:33]:<33} {player.rating or '':>4}"
    return f"{start:<80}{total} {rank:>4}  " + "  ".join(rounds)


def _round(line: Line) -> str:
    by_share = "0=1" if line.kind is Kind.PLAYED else "ZHF"
    code = CODES.get(line.kind) or by_share[round(2 * line.share)]
    if not line.opponents:
        return f"0000 - {code}"
    return f"{line.opponents[0]:>4} {'w' if line.seat == 1 else 'b'} {code}"
