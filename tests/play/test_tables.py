"""More than two seats, and moves out of turn, through the same write path."""

from datetime import timedelta

import pytest
from django.core.cache import cache

from games.play.actions import challenges, deadlines, moves, waiting_room
from games.play.engagements import engagements
from games.play.history import record_of
from games.play.models import Challenge
from games.play.queries import best_scores
from games.ratings.queries import ladder_rows
from games.rules.errors import Refused
from games.rules.records import replay
from tests.support.club import NOW, after, current_game
from tests.support.tables import OPENING, SCRIPTED, WOOLY_BULLY, lay, new_table, send
from tests.support.visitor import TERMS

CLOCK = {"base_time": timedelta(minutes=1), "increment": timedelta(seconds=2)}
STOP = {"do": "stop"}


@pytest.fixture
def match(ann, bob, cat):
    """Everyone has moved once, and Ann's clock runs."""
    match = new_table(ann, bob, cat, deal=SCRIPTED, **CLOCK)
    for member, move in zip((ann, bob, cat), [*OPENING, lay(10, "VVVV", 0, -1)], strict=True):
        send(match, member, move)
    return match


def ladder():
    return {row.member.name: round(row.value) for row in ladder_rows(WOOLY_BULLY, "standard")}


@pytest.mark.both_databases
def test_of_two_moves_for_one_cell_the_first_stands_and_the_other_keeps_its_tile(match, bob, cat):
    send(match, cat, lay(9, "WOLF", 2, 1), after=3)
    with pytest.raises(Refused, match="cell is taken"):
        send(match, bob, lay(6, "WOLF", 2, 1), after=3)
    assert 6 in current_game(match).state().hands[1]


@pytest.mark.both_databases
def test_a_move_that_was_overtaken_stands_if_still_legal_and_is_applied_once(match, ann, cat):
    send(match, cat, lay(9, "WOLF", 2, 1), after=3)
    assert [send(match, ann, lay(3, "VVVV", 0, -2), after=3) for _ in range(2)] == [5, 5]
    with pytest.raises(Refused, match="position has changed"):
        send(match, ann, lay(2, "HUNTER", 2, 1), after=3)


def test_a_wolf_earns_no_increment_and_the_clock_in_turn_runs_on(match, ann, cat):
    send(match, cat, lay(9, "WOLF", 2, 1), after(5))
    send(match, ann, lay(2, "HUNTER", 2, 1), after(10))
    game = current_game(match)
    assert (game.clock_seat, game.remaining_ms) == (1, [50_000, 60_000, 60_000])


def test_the_interrupted_clock_waits_for_a_free_turn(match, bob):
    send(match, bob, {"do": "reveal", "at": [0, 2]}, after(10))
    assert current_game(match).clock_seat == 2
    send(match, bob, {"do": "pass"}, after(40))
    game = current_game(match)
    assert (game.clock_seat, game.remaining_ms) == (1, [50_000, 32_000, 60_000])


def test_after_a_flag_the_others_play_on_and_the_table_is_one_rated_result(match, ann, bob, cat):
    deadlines.sweep(after(61))
    assert engagements(ann, NOW) == []
    with pytest.raises(Refused, match="out of this game"):
        moves.resign(match.pk, ann.pk, 1, after(62))
    send(match, bob, STOP, after(62))
    send(match, cat, STOP, after(63))
    assert [(each.rank, each.score) for each in match.participants.all()] == [
        (3, 2),
        (1, 6),
        (2, 0),
    ]
    assert ladder() == {"Bob": 1520, "Cat": 1500, "Ann": 1480}
    assert [seat.rank for seat in replay(record_of(current_game(match))).outcome.seats] == [3, 1, 2]


def test_a_move_out_of_turn_lets_an_overdue_flag_fall_first(match, cat):
    send(match, cat, lay(9, "WOLF", 2, 1), after(61))
    assert [move.exit for move in current_game(match).moves.all()][3:] == ["time", ""]


def test_a_no_show_is_left_out_of_the_rating(ann, bob, cat):
    match = new_table(ann, bob, cat)
    for member in (bob, cat):
        waiting_room.arrive(match.pk, member.pk, NOW)
    deadlines.sweep(after(120))
    send(match, bob, STOP, after(121))
    send(match, cat, STOP, after(122))
    assert ladder() == {"Bob": 1520, "Cat": 1480}


@pytest.mark.slow
def test_a_table_starts_when_its_seats_are_full_in_an_order_drawn_by_lot(ann, bob, cat):
    first_seats = set()
    for _ in range(60):
        cache.clear()
        offer = challenges.challenge(Challenge(game=WOOLY_BULLY), ann, [bob], NOW, players=3)
        assert challenges.accept(offer.pk, cat, NOW) is None
        match = challenges.accept(offer.pk, bob, NOW)
        first_seats.add(match.participants.first().member)
        moves.abort(match.pk, ann.pk, NOW)
    assert first_seats == {ann, bob, cat}


def test_partners_are_seated_opposite_and_unrated(organiser, ann, bob, cat):
    terms = Challenge(game=WOOLY_BULLY, variant="partners")
    with pytest.raises(Refused, match="seats 4 players, not 2"):
        challenges.challenge(terms, ann, [bob], NOW)
    offer = challenges.challenge(terms, ann, [bob], NOW, players=4)
    match = [challenges.accept(offer.pk, member, NOW) for member in (cat, organiser, bob)][-1]
    positions = {each.member: each.position for each in match.participants.all()}
    assert abs(positions[ann] - positions[bob]) == 2
    assert not match.rated


def test_a_solo_game_starts_at_once_and_its_score_joins_the_best(client, ann):
    client.force_login(ann)
    form = TERMS | {"game": f"{WOOLY_BULLY}/lone-wolf", "pace": "untimed"}
    assert client.post("/challenges/new/", form).url == client.post("/challenges/new/", form).url
    match = ann.participations.get().match
    while (game := current_game(match)).is_playing:
        send(match, ann, match.rules.legal_moves(game.state(), 1)[0])
    score = replay(record_of(game)).outcome.seats[0].score
    given_up = challenges.play_again(match, ann, NOW)
    send(given_up, ann, match.rules.legal_moves(current_game(given_up).state(), 1)[0])
    moves.resign(given_up.pk, ann.pk, 1, NOW)
    assert [(each, each.best, each.attempts) for each in best_scores(WOOLY_BULLY, "lone-wolf")] == [
        (ann, score, 1)
    ]
    assert f"<b>{score}</b>" in client.get(f"/ladders/{WOOLY_BULLY}/lone-wolf/best/").text


def test_a_late_move_reads_the_snapshot_and_not_the_log(match, ann, django_assert_num_queries):
    with django_assert_num_queries(10) as queries:
        moves.play_move(match.pk, ann.pk, 1, 3, lay(3, "VVVV", 0, -2), NOW)
    assert not any('FROM "play_move"' in query["sql"] for query in queries)


def test_a_stop_that_was_overtaken_must_be_confirmed_again(match, ann, cat):
    send(match, cat, lay(9, "WOLF", 2, 1), after=3)
    with pytest.raises(Refused, match="position has changed"):
        send(match, ann, STOP, after=3)


def test_resigning_on_seeing_ones_hand_is_rated_and_a_stop_cannot_be_aborted(ann, bob, cat):
    match = new_table(ann, bob, cat)
    send(match, ann, STOP)
    with pytest.raises(Refused, match="too late to abort"):
        moves.abort(match.pk, bob.pk, NOW)
    moves.resign(match.pk, cat.pk, 1, NOW)
    send(match, bob, STOP)
    assert ladder() == {"Ann": 1520, "Bob": 1500, "Cat": 1480}
