from django.forms.models import model_to_dict

from games.live import rows
from games.play.actions import arbiting, recent
from games.play.models import Game, Match, Move
from tests.support.club import NOW, after, current_game, new_match, play


def test_rows_are_read_and_written_as_django_does_it(ann, bob):
    match = new_match(ann, bob, options=["drawn-start"])
    play(match, match.rules.legal_moves(current_game(match).state(), 1)[0])
    for model in (Match, Game, Move, type(ann)):
        expected = model.objects.first()
        row = rows.fetch_one(model, id=expected.pk)
        assert model_to_dict(row) == model_to_dict(expected)
        rows.update(row)
        assert model_to_dict(model.objects.first()) == model_to_dict(expected)


def test_a_remembered_game_is_dropped_once_anything_else_changes_it(
    ann, bob, django_capture_on_commit_callbacks
):
    match = new_match(ann, bob)
    with django_capture_on_commit_callbacks(execute=True):
        play(match, "@c7")
    kept = recent.take(match.pk, 1)
    assert kept.game.move_count == 1
    with django_capture_on_commit_callbacks(execute=True):
        recent.keep(kept)
    arbiting.add_time(match.pk, [1], after(60) - NOW, NOW)
    assert recent.take(match.pk, 1) is None
