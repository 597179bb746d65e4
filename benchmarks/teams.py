"""Starting a round of 100 teams of four, beside a Swiss round of the same 400 players."""

from collections.abc import Iterator
from random import Random
from statistics import median
from time import perf_counter

from django.utils import timezone

from benchmarks.report import Row
from benchmarks.site import scratch_site

TEAMS, BOARDS, ROUNDS = 100, 4, 7


def against_a_swiss() -> Iterator[Row]:
    with scratch_site():
        from games.play.models import Match, Participant
        from games.players.models import Club, Member
        from tournaments.actions import entries, events, rounds
        from tournaments.actions.progress import settle
        from tournaments.actions.teams import Squad, save_team
        from tournaments.models import Tournament

        chance, now = Random(1), timezone.now()
        Club.objects.create(pk=1, name="Benchmark")
        by = Member.objects.create(name="Organiser", login="organiser", is_organiser=True)
        names = (f"player {number}" for number in range(TEAMS * BOARDS))
        field = Member.objects.bulk_create(Member(name=each, login=each) for each in names)
        teams, swiss = (
            events.create(
                Tournament(
                    name="Open",
                    game="shepherds-and-wolf",
                    venue="board",
                    rounds_planned=ROUNDS,
                    team_boards=boards,
                ),
                by,
                now,
            )
            for boards in (BOARDS, 0)
        )
        entries.join_several(swiss.pk, field, by, now)
        for at in range(TEAMS):
            save_team(teams.pk, None, Squad(f"Team {at}", field[at::TEAMS]), by, now)

        def seconds_for_a_round(event: Tournament, number: int) -> tuple[float, float]:
            """To pair it, and to pair it again and publish it. Its results are random."""
            started = perf_counter()
            rounds.plan_next(event)
            paired = perf_counter()
            rounds.start_round(event.pk, number, by, now)
            taken = paired - started, perf_counter() - paired
            playing = Match.objects.filter(status="playing")
            first_wins = [each.pk for each in playing if chance.random() < 0.5]
            seats = Participant.objects.filter(match__in=playing)
            seats.update(rank=2, game_points=0)
            seats.filter(match__in=first_wins, position=1).update(rank=1, game_points=2)
            seats.exclude(match__in=first_wins).filter(position=2).update(rank=1, game_points=2)
            playing.update(status="finished", ended_at=now)
            settle(event.pk, now)
            return taken

        times = [
            [seconds_for_a_round(each, n) for each in (teams, swiss)] for n in range(1, ROUNDS + 1)
        ]
        ours, base = (
            [median(each[at][part] for each in times) for part in (0, 1)] for at in (0, 1)
        )
        shown = [f"{ours[at]:.3f} s, {ours[at] / base[at]:.2f}×" for at in (0, 1)]
        yield Row(
            "Pairing 100 teams of four",
            shown[0],
            f"Swiss of 400 {base[0]:.3f} s",
            "≤ 1×",
            ours[0] <= base[0],
        )
        yield Row("  and publishing the round too", shown[1], f"Swiss of 400 {base[1]:.3f} s")
