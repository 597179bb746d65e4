"""A friendly on a real board is rated once, however many of its players record it."""

import pytest

from games.play.actions import casual
from games.play.models import CasualResult
from games.players.actions.roster import add_member
from games.ratings.models import Result
from games.rules.verdicts import read_verdict
from tests.ratings.test_club_life import record
from tests.support.club import GAME, NOW
from tests.support.notices import said_to
from tests.support.visitor import tidy


def send(client, by, opponent, own, **fields):
    client.force_login(by)
    return record(client, opponent, own=own, figure_1=2 - own, **fields)


def counts():
    return CasualResult.objects.count(), Result.objects.count()


@pytest.mark.both_databases
def test_the_mirror_entry_is_a_confirmation(client, ann, bob):
    send(client, ann, bob, 2)
    assert "confirmed, once" in client.get(send(client, bob, ann, 0).url).text
    assert (counts(), said_to(ann)) == ((0, 1), ["Your result against Bob is confirmed"])
    assert not bob.notices.exists()


def test_mirrors_that_an_earlier_version_stored_are_rated_once(ann, bob):
    for by, other, text in ((ann, bob, "2-0"), (bob, ann, "0-2")):
        casual.record(
            CasualResult(game=GAME), by, [other], read_verdict(text, 2, 2), NOW, NOW, True
        )
    CasualResult.objects.update(is_another=False)
    casual.confirm(CasualResult.objects.get(by=ann).pk, bob)
    assert counts() == (0, 1)


@pytest.mark.parametrize(
    ("is_confirmed", "own", "question"),
    [(False, 1, "Ann has recorded a different result"), (True, 0, "recorded already")],
)
def test_a_doubtful_entry_is_asked_about(client, ann, bob, is_confirmed, own, question):
    send(client, ann, bob, 2)
    if is_confirmed:
        casual.confirm(CasualResult.objects.get().pk, bob)
    assert question in send(client, bob, ann, own).text
    assert sum(counts()) == 1
    send(client, bob, ann, own, is_another="on")
    assert sum(counts()) == 2


def test_two_real_matches_with_one_result_both_count(client, ann, bob):
    send(client, ann, bob, 2)
    send(client, bob, ann, 0, is_another="on")
    for each in CasualResult.objects.all():
        casual.confirm(each.pk, each.members[1])
    assert counts() == (0, 2)


def test_one_that_only_an_organiser_can_confirm_is_on_the_desk(client, organiser, ann):
    send(client, ann, add_member("Walter", organiser, NOW), 2)
    client.force_login(organiser)
    assert "Ann 2, Walter 0" in tidy(client.get(organiser.notices.get().path))
    casual.confirm(CasualResult.objects.get().pk, organiser)
    assert not organiser.notices.exists()


def test_an_organiser_records_a_result_between_any_members(client, organiser, ann, bob, cat):
    send(client, bob, ann, 0)
    send(client, organiser, bob, 2, player=ann.pk)
    assert (counts(), said_to(bob)) == ((0, 1), ["Your result against Ann is confirmed"])
    assert "recorded already" in send(client, organiser, bob, 2, player=ann.pk).text
    send(client, cat, bob, 2, player=ann.pk)
    assert (counts(), CasualResult.objects.get().by) == ((1, 1), cat)
