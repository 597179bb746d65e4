"""A game in progress as an immutable value. Judging a move on it needs no database."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from games.play.models import Game
from games.play.models.games import MILLISECOND
from games.rules.clocks import NO_TIME, Clock
from games.rules.contract import Action, Rules

# After which the sweep ends a leg that is over, in case of a crash since its last move.
TIME_TO_END_LEG = timedelta(seconds=2)


class LiveGame(NamedTuple):
    match_id: int
    game_id: int
    leg: int
    players: int
    rules: Rules[Any]
    first_move_time: timedelta | None
    bot_pause: timedelta | None

    # The match's.
    version: int
    begun: bool

    state: Any
    move_count: int
    moves_made: tuple[int, ...]
    turn: int | None
    seats_out: tuple[int, ...]
    clock: Clock | None
    deadline: datetime | None

    @classmethod
    def of(cls, game: Game, state: Any = None) -> "LiveGame":
        """`state` is for a game that has no snapshot yet."""
        match = game.match
        return cls(
            match_id=match.pk,
            game_id=game.pk,
            leg=game.leg,
            players=match.players,
            rules=match.rules,
            first_move_time=match.first_move_time,
            bot_pause=match.bot_pause,
            version=match.version,
            begun=match.begun,
            state=game.state() if state is None else state,
            move_count=game.move_count,
            moves_made=tuple(game.moves_made),
            turn=game.turn,
            seats_out=tuple(game.seats_out),
            clock=game.clock,
            deadline=game.deadline,
        )

    def copy_to(self, game: Game) -> None:
        game.match.begun = self.begun
        game.keep_snapshot(self.state)
        game.move_count, game.moves_made = self.move_count, list(self.moves_made)
        game.turn, game.seats_out, game.deadline = self.turn, list(self.seats_out), self.deadline
        if self.clock:
            game.keep_clock(self.clock)

    def is_overdue(self, now: datetime, mover: int | None = None, lag: timedelta = NO_TIME) -> bool:
        """Whether the seat in turn has run out of time."""
        if self.turn is None or self.clock is None or self.deadline is None:
            return False
        if mover is not None and mover == self.clock.running:
            # The deadline allows for the greatest lag, but this move's own is known.
            return self.clock.left(self.turn, now, lag) < NO_TIME
        return self.deadline <= now

    def judge(self, action: Action, arrived_at: datetime, lag: timedelta = NO_TIME) -> "Judged":
        """Raises Refused. Its mover is charged up to its arrival, and no clock runs yet."""
        state, made = self.rules.apply(self.state, action), list(self.moves_made)
        if not action.exit:
            made[action.seat - 1] += 1
        in_turn = action.seat == self.turn and not action.exit
        turn_ended = in_turn and self.rules.ends_turn(action.move)
        after = self._replace(
            version=self.version + 1,
            begun=self.begun or sum(map(bool, made)) >= min(2, self.players),
            move_count=self.move_count + 1,
            moves_made=tuple(made),
        ).stopped_in(state, arrived_at, lag if in_turn else NO_TIME, turn_ended)
        return Judged(after, action, self.rules.describe(state, action), arrived_at)

    def stopped_in(
        self, state: Any, now: datetime, lag: timedelta = NO_TIME, turn_ended: bool = False
    ) -> "LiveGame":
        rules, turn = self.rules, self.rules.turn(state)
        return self._replace(
            state=state,
            turn=turn,
            seats_out=tuple(s for s in range(1, self.players + 1) if rules.is_out(state, s)),
            clock=self.clock and _in_milliseconds(self.clock.stop(now, lag, turn_ended)),
            # Someone else's move out of turn does not restart the time for a first move.
            deadline=self.deadline if turn == self.turn else None,
        )

    def handed_on(self, now: datetime) -> "LiveGame":
        """With the time of the seat in turn running from `now`."""
        clock, deadline, turn = self.clock, self.deadline, self.turn
        if clock and self.first_move_time is not None:
            if turn and self.leg == 1 and not self.moves_made[turn - 1]:
                # Nobody's clock runs until their first move has shown that they are here.
                deadline = deadline or now + self.first_move_time
            else:
                clock = clock.run(turn, now)
                deadline = clock.deadline()
        return self._replace(clock=clock, deadline=deadline if turn else now + TIME_TO_END_LEG)


class Judged(NamedTuple):
    """A legal action, and the game after it."""

    game: LiveGame
    action: Action
    # For the move list.
    text: str
    arrived_at: datetime


def _in_milliseconds(clock: Clock) -> Clock:
    """As the database keeps it."""
    remaining = tuple(left - left % MILLISECOND for left in clock.remaining)
    return Clock(clock.control, remaining, clock.running, clock.since)
