"""Drop-in nights: how well they are paired, and what a result costs as the night goes on."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from django.utils import timezone

from benchmarks.report import Row
from benchmarks.site import scratch_site
from tournaments.pairing.drop_in import pair_free
from tournaments.pairing.lobby import Lobby, Waiter
from tournaments.standings.cards import Card, Kind, Line

FIELD, TIMED, PLAYED_BEFORE = 200, 40, (0, 1000)
# In seconds. People arrive during the first hour.
NIGHT, ARRIVALS = 3 * 3600, 3600
MATCH_SECONDS = {"hall": (600, 1500), "online": (180, 600)}
NIGHTS = {5: 200, 12: 100, 200: 3}

Pairer = Callable[[Lobby], Sequence[Sequence[int]]]


class Quality(NamedTuple):
    mean_wait: float
    longest_wait: float
    # Shares of the matches.
    last_opponent: float
    met_before: float
    # The mean difference between a player's matches begun in one role and in the other.
    imbalance: float

    def __str__(self) -> str:
        return (
            f"wait {self.mean_wait:.0f} s, longest {self.longest_wait:.0f}; again at once"
            f" {self.last_opponent:.0%}, at all {self.met_before:.0%}; roles ±{self.imbalance:.1f}"
        )


def first_come(lobby: Lobby) -> list[tuple[int, int]]:
    queue = [each.number for each in lobby.free]
    return list(zip(queue[::2], queue[1::2], strict=False))


def simulate(pair: Pairer, players: int, venue: str, chance: Random) -> Quality:
    lines: dict[int, list[Line]] = {number: [] for number in range(1, players + 1)}
    # When, and who is free from then. Nobody, where only a wait has run out.
    coming: list[tuple[float, Sequence[int]]] = [(chance.uniform(0, ARRIVALS), [n]) for n in lines]
    heapq.heapify(coming)
    free: dict[int, float] = {}
    waits, repeats, here = [], [], set[int]()

    def lobby(now: float) -> Lobby:
        cards = [Card(number, tuple(lines[number])) for number in free]
        waiters = [Waiter(c, now - free[c.number], c.points, venue == "online") for c in cards]
        return Lobby(waiters, len(here) - len(free))

    while coming and coming[0][0] < NIGHT:
        now, freed = heapq.heappop(coming)
        free |= dict.fromkeys(freed, now)
        here.update(freed)
        for one, other in pair(lobby(now)):
            met = [line.opponents for line in lines[one]]
            repeats.append((met[-1:] == [(other,)], (other,) in met))
            waits += [now - free.pop(one), now - free.pop(other)]
            won = chance.choice((0, 0.5, 1))
            lines[one].append(Line(Kind.PLAYED, won, opponents=(other,), seat=1))
            lines[other].append(Line(Kind.PLAYED, 1 - won, opponents=(one,), seat=2))
            heapq.heappush(coming, (now + chance.uniform(*MATCH_SECONDS[venue]), [one, other]))
        coming = sorted(each for each in coming if each[1])
        if seconds := lobby(now).next_change():
            heapq.heappush(coming, (now + seconds + 0.001, []))
    roles = (abs(sum(3 - 2 * (line.seat or 0) for line in each)) for each in lines.values())
    at_once, at_all = map(fmean, zip(*repeats, strict=True))
    return Quality(fmean(waits), max(waits), at_once, at_all, fmean(roles))


def quality() -> Iterator[Row]:
    for venue in MATCH_SECONDS:
        for players, nights in NIGHTS.items():
            found = []
            for pair in (pair_free, first_come):
                runs = [simulate(pair, players, venue, Random(seed)) for seed in range(nights)]
                found.append(str(Quality(*map(fmean, zip(*runs, strict=True)))))
            yield Row(f"Drop-in of {players}, {venue}", found[0], f"first come: {found[1]}")


def cost() -> Iterator[Row]:
    """In the hall. A drop-in's cost is the mean of two results, since a table needs both."""
    with scratch_site():
        from games.players.models import Club, Member
        from games.rules.verdicts import read_verdict
        from tournaments.actions import entries, events, results, rounds
        from tournaments.models import Table, Tournament

        chance, now = Random(1), timezone.now()
        Club.objects.create(pk=1, name="Benchmark")
        organiser = Member.objects.create(name="Organiser", login="organiser", is_organiser=True)

        def started(kind: str) -> Tournament:
            first = Member.objects.count()
            names = (f"player {number}" for number in range(first, first + FIELD))
            field = Member.objects.bulk_create(
                Member(name=each, login=each, joined_at=now) for each in names
            )
            event = Tournament(name=kind, game="shepherds-and-wolf", venue="board", format=kind)
            entries.take_register(
                events.create(event, organiser, now).pk, field, [], organiser, now
            )
            rounds.start_round(event.pk, 1, organiser, now)
            return event

        def milliseconds_for_a_result(event: Tournament) -> float:
            in_play = Table.objects.filter(round__tournament=event, match__status="playing")
            table = chance.choice(in_play.select_related("match").order_by("pk")[:10])
            verdict = read_verdict(chance.choice(("2-0", "1-1", "0-2")), 2, 2)
            before = process_time()
            results.set_result(table.pk, verdict, table.stamp, organiser, now)
            return 1000 * (process_time() - before)

        night, played = started("drop-in"), 0
        for target in PLAYED_BEFORE:
            for _ in range(played, target):
                milliseconds_for_a_result(night)
            played, swiss = target + TIMED, started("swiss")
            both = [list(map(milliseconds_for_a_result, (night, swiss))) for _ in range(TIMED)]
            own, base = zip(*both, strict=True)
            taken = median(map(fmean, zip(own[::2], own[1::2], strict=True)))
            yield Row(
                f"A drop-in result and its pairing, after {target} matches",
                f"{taken:.0f} ms, {taken / median(base):.1f}×",
                f"Swiss {median(base):.0f} ms",
                "≤ 2×",
                taken <= 2 * median(base),
            )
