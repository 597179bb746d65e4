"""Invented events, played out with random results that favour the better seed."""

from random import Random

from games.rules.matches import opponents_beaten, ranks_of
from tournaments.files.trf import Player, Report
from tournaments.files.trf_writer import write_trf
from tournaments.pairing.situation import System
from tournaments.pairing.swiss import pair_round
from tournaments.standings.cards import Card, Kind, Line


def play_tables(
    cards: list[Card], tables: list[tuple[int, ...]], win: float, chance: Random
) -> list[Card]:
    """Anyone not seated has a bye."""
    lines = {}
    for table in tables:
        form = [round(chance.gauss(-3 * number / len(cards), 1.5)) for number in table]
        for seat, (number, beaten) in enumerate(
            zip(table, opponents_beaten(ranks_of(form)), strict=True), 1
        ):
            share, others = (
                beaten / (len(table) - 1),
                tuple(each for each in table if each != number),
            )
            lines[number] = Line(Kind.PLAYED, round(share * win, 6), beaten, others, seat, share)
    bye = Line(Kind.BYE, win, share=1)
    return [Card(card.number, (*card.lines, lines.get(card.number, bye))) for card in cards]


def swiss_after(players: int, rounds: int, chance: Random) -> list[Card]:
    cards = [Card(number) for number in range(1, players + 1)]
    for _ in range(rounds):
        cards = play_tables(cards, list(pair_round(cards).boards), 1, chance)
    return cards


def as_trf(cards: list[Card], rounds_planned: int) -> bytes:
    players = tuple(Player(f"Player {card.number}", 2600 - card.number, card) for card in cards)
    report = Report("Benchmark", System.SWISS, players, rounds_planned)
    return write_trf(report, {card.number: card.number for card in cards}).encode()
