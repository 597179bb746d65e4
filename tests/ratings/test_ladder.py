import csv
import json
from datetime import datetime
from random import Random

import pytest

from games.players.permissions import Forbidden
from games.ratings.actions import folding
from games.ratings.actions.results import amend_result, save_settings
from games.ratings.models import Rating, RatingSettings
from games.ratings.outcomes import Part
from games.ratings.queries import eventual_ratings, ladder_rows
from games.rules.elo import Elo, Strength
from tests.support.club import GAME, NOW, after, new_member, rate
from tests.support.paths import reference


def ladder(variant="standard"):
    return {row.member.name: row.value for row in ladder_rows(GAME, variant)}


def test_the_reference_results_give_the_reference_ratings(organiser):
    expected = json.loads(reference("results/expected.json").read_text("utf-8"))[GAME]
    members = {name: new_member(name).pk for name in expected}
    for row in csv.DictReader(reference("results/clean.csv").read_text("utf-8").splitlines()):
        if row["Game"] == "Shepherds and Wolf":
            points = {members[row[f"Player {n}"]]: int(row[f"Score {n}"]) for n in (1, 2)}
            rate(points, datetime.fromisoformat(row["Date"] + "T12Z"))
    assert ladder() == pytest.approx(expected, abs=0.005)
    assert list(ladder()) == list(expected)


def test_results_apply_in_order_of_time_played_then_of_entry(ann, bob, cat, organiser):
    chance, members, entered = Random(3), [ann, bob, cat, organiser], []
    for _ in range(50):
        won = chance.randint(0, 2)
        entered.append((after(chance.randrange(12)), chance.sample(members, 2), [won, 2 - won]))
        played_at, pair, points = entered[-1]
        rate({pair[0].pk: won, pair[1].pk: 2 - won}, played_at)
    strength = dict.fromkeys(members, Strength(1500))
    for _time, pair, points in sorted(entered, key=lambda result: result[0]):
        strength |= zip(pair, Elo().rate([strength[each] for each in pair], points, 2), strict=True)
    assert ladder() == {member.name: each.rating for member, each in strength.items()}


def test_each_variant_has_its_own_ladder(ann, bob):
    rate({ann.pk: 0, bob.pk: 2}, variant="one-step")
    assert (ladder(), ladder("one-step")) == ({}, {"Bob": 1540, "Ann": 1460})


def test_new_settings_apply_to_every_past_result(organiser, ann, bob):
    rate({ann.pk: 2, bob.pk: 0}, NOW)
    with pytest.raises(Forbidden):
        save_settings(RatingSettings(pk=1), ann)
    save_settings(RatingSettings(pk=1, start=1000, provisional_k=10), organiser)
    assert ladder() == {"Ann": 1010, "Bob": 990}


@pytest.mark.both_databases
def test_a_change_far_back_is_folded_in_steps_to_the_same_ratings(
    organiser, ann, bob, cat, monkeypatch
):
    chance, members = Random(5), [ann, bob, cat, organiser]
    stored = [
        rate(
            dict(zip([each.pk for each in chance.sample(members, 2)], (2, 0), strict=True)),
            after(n // 3),
        )
        for n in range(30)
    ]
    monkeypatch.setattr(folding, "RESULTS_AT_ONCE", 4)
    amend_result(stored[1], {})
    rate({ann.pk: 1, bob.pk: 1}, after(99))
    amend_result(stored[0], {cat.pk: Part(1), bob.pk: Part(1)})
    promised = eventual_ratings(GAME, "standard")
    assert promised != dict(Rating.objects.values_list("member", "value"))
    steps = len(list(iter(folding.catch_up, False)))
    assert steps == 8
    assert promised == dict(Rating.objects.values_list("member", "value"))
    monkeypatch.undo()
    save_settings(RatingSettings(pk=1), organiser)
    assert promised == dict(Rating.objects.values_list("member", "value"))
