import pytest
from django.db import IntegrityError, transaction
from django.forms.models import model_to_dict

from games.live import rows
from games.play.actions import arbiting, recent
from games.play.models import Game, Match, Move
from games.ratings import queries
from tests.support.club import GAME, NOW, after, current_game, new_match, play, rate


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


def test_many_rows_are_made_and_stored_as_django_does_it(ann):
    count = rows.ROWS_AT_ONCE + 1
    shared = {"game": "wooly-bully", "players": 2, "legs": 1, "opened_at": NOW}
    expected = Match.objects.bulk_create(Match(**shared, version=n) for n in range(count))
    made = rows.insert_all(rows.new(Match, **shared, version=n) for n in range(count))
    assert made[0].options is not made[1].options
    stored = Match.objects.in_bulk()
    for own, djangos in zip(made, expected, strict=True):
        assert model_to_dict(stored[own.pk], exclude=["id"]) == model_to_dict(
            djangos, exclude=["id"]
        )
    with pytest.raises(TypeError, match="no field colour"):
        rows.new(Match, colour="red")


def test_a_failed_inner_block_undoes_its_own_rows_alone(ann, bob):
    match = new_match(ann, bob)

    def store_twice():
        with transaction.atomic():
            with transaction.atomic():
                match.version = 99
                rows.update(match, "version")
            rows.insert(current_game(match))

    with transaction.atomic():
        play(match, "@c7")
        version = match.version
        with pytest.raises(IntegrityError):
            store_twice()
    assert (Match.objects.get().version, Move.objects.count()) == (version, 1)


@pytest.mark.parametrize("many", [1, 200])
def test_strengths_are_the_same_whether_or_not_the_whole_ladder_is_read(
    ann, bob, cat, many, monkeypatch
):
    monkeypatch.setattr(queries, "MANY_MEMBERS", many)
    rate({ann.pk: 2, bob.pk: 0})
    found = queries.strengths(GAME, "standard", [ann.pk, cat.pk])
    assert {pk: (each.rating > 1500, each.results) for pk, each in found.items()} == {
        ann.pk: (True, 1),
        cat.pk: (False, 0),
    }
