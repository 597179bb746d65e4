import pytest

from games.ratings import queries
from tests.support.club import GAME, rate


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
