"""Random events with late entries, withdrawals, returns, requested byes and forfeits."""

from random import Random

from games.rules.matches import opponents_beaten
from tournaments.formats.catalogue import FORMATS
from tournaments.pairing.planner import plan_round
from tournaments.pairing.plans import Apart
from tournaments.pairing.round_robin import rounds_in_cycle
from tournaments.pairing.situation import Situation, System
from tournaments.standings.cards import Card, Kind, Line


def random_event(players, rounds, seed, table_size=2, system=System.SWISS):
    """Yields each round's situation and plan, and the cards after it."""
    chance, numbers = Random(seed), range(1, players + 1)
    cards = {number: Card(number) for number in numbers}
    pairs = frozenset(
        tuple(sorted(chance.sample(numbers, 2))) for _ in range(chance.randrange(players))
    )
    apart = Apart(pairs, {each: chance.choice("abcd") for each in numbers if chance.random() < 0.3})
    away = {each for each in numbers if chance.random() < 0.1}
    has_draw = FORMATS[system].has_draw
    if has_draw:
        rounds = rounds_in_cycle(players)
    for number in range(1, rounds + 1):
        away ^= {each for each in numbers if chance.random() < (0.3 if each in away else 0.06)}
        active = tuple(each for each in numbers if each not in away)
        requested = {
            each: chance.choice([0, 0.5, 0.5, 1]) for each in active if chance.random() < 0.06
        }
        if len(active) - len(requested) < 2 or has_draw:
            active, requested = tuple(numbers), {}
        situation = Situation(
            system,
            cards,
            active,
            number,
            rounds - number,
            table_size,
            1,
            requested,
            apart,
            tuple(numbers),
        )
        plan = plan_round(situation)
        lines = {rest.player: Line(rest.kind, rest.share, share=rest.share) for rest in plan.rests}
        for table in plan.tables:
            lines |= random_result(table.players, chance)
        cards = {
            n: Card(n, (*card.lines, lines.get(n, Line(Kind.ABSENT)))) for n, card in cards.items()
        }
        yield situation, plan, cards


def random_result(players, chance):
    absent = {each for each in players if len(players) == 2 and chance.random() < 0.07}
    beaten = opponents_beaten([chance.randint(1, 3) for _ in players])
    lines = {}
    for seat, (player, won) in enumerate(zip(players, beaten, strict=True), start=1):
        kind, share = Kind.PLAYED, won / (len(players) - 1)
        if absent:
            kind, share = (Kind.FORFEIT_LOSS, 0) if player in absent else (Kind.FORFEIT_WIN, 1)
        lines[player] = Line(
            kind, share, 0, tuple(each for each in players if each != player), seat, share
        )
    return lines
