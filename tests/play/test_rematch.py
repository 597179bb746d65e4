from datetime import timedelta

import pytest

from games.play.actions import deadlines, moves, openings
from games.ratings.models import Result
from games.rules.errors import Refused
from tests.support.club import NOW, WOLF_WINS, after, current_game, new_match, play, play_leg

pytestmark = pytest.mark.both_databases


@pytest.fixture
def match(ann, bob):
    """Bob has won leg one as the wolf."""
    match = new_match(ann, bob, leg_interval=timedelta(seconds=15))
    play(match, *WOLF_WINS)
    return match


def results(match):
    match.refresh_from_db()
    return [
        (each.rank, each.game_points, each.rating_line.change) for each in match.participants.all()
    ]


def test_leg_two_starts_after_the_interval_exactly_once_with_the_roles_swapped(match, ann, bob):
    deadlines.sweep(after(14))
    assert match.games.count() == 1
    deadlines.sweep(after(15))
    openings.start_leg_if_due(match.pk, after(16))
    assert match.games.count() == 2
    assert [seat.participant.member for seat in current_game(match).seats.all()] == [bob, ann]


def test_it_starts_early_when_both_are_ready(match, ann, bob):
    openings.declare_ready(match.pk, ann.pk, 2, after(1))
    openings.declare_ready(match.pk, ann.pk, 2, after(1))
    assert match.games.count() == 1
    openings.declare_ready(match.pk, bob.pk, 2, after(2))
    openings.declare_ready(match.pk, bob.pk, 2, after(2))
    deadlines.sweep(after(20))
    assert [game.started_at for game in match.games.all()] == [NOW, after(2)]


def test_ready_is_refused_during_a_leg_and_from_a_spectator(match, ann, bob, cat):
    with pytest.raises(Refused, match="no seat"):
        openings.declare_ready(match.pk, cat.pk, 2, NOW)
    with pytest.raises(Refused, match="not waiting"):
        openings.declare_ready(new_match(ann, bob).pk, ann.pk, 2, NOW)


def test_walking_away_from_leg_two_is_a_rated_loss_of_it(match, ann):
    deadlines.sweep(after(15))
    with pytest.raises(Refused, match="too late to abort"):
        moves.abort(match.pk, ann.pk, after(16))
    deadlines.sweep(after(15 + 301))
    assert results(match) == [(2, 0, -40), (1, 2, 40)]


def test_a_match_is_one_result_and_only_when_both_legs_are_over(match, ann):
    assert not Result.objects.exists()
    play_leg(match, ann)
    assert results(match) == [(1, 1, 0), (1, 1, 0)]
    assert Result.objects.count() == 1


def test_the_quicker_win_decides_the_match_but_not_the_ratings(ann, bob):
    match = new_match(ann, bob, quicker_win=True)
    play(match, "@e7", "c1-b2", "e7-g5", "b2-a3", "g5-e3", "a3-b4", "e3-c1")
    play_leg(match, ann)
    assert results(match) == [(1, 1, 0), (2, 1, 0)]


def test_an_unrated_match_leaves_the_ladder_alone(ann, bob):
    match = new_match(ann, bob, rated=False)
    play_leg(match, ann)
    play_leg(match, ann)
    assert match.status == "finished"
    assert not Result.objects.exists()
