"""On SQLite every move waits for a transaction, so a larger field must not mean more queries."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.live.models import Announcement
from games.play.actions.announce import match_topic
from games.play.actions.results import decide, void_all
from games.play.models import Game, Match, Participant
from games.players.models import Member
from games.ratings import queries as rating_queries
from games.ratings.actions import results as rating_actions
from games.ratings.models import Rating
from games.rules.verdicts import Verdict
from tests.support.club import NOW, after, play, play_leg
from tournaments.actions import control, entries, events, results, rounds
from tournaments.formats import contract
from tournaments.forms.desk import verdict_for
from tournaments.models import Table

LATER = NOW + timedelta(minutes=1)


def newcomers(count, prefix="N"):
    names = (f"{prefix}{number}" for number in range(1, count + 1))
    return [Member.objects.create(name=name, login=name.lower()) for name in names]


def queries(action, *arguments):
    with CaptureQueriesContext(connection) as made:
        action(*arguments)
    return len(made)


def test_a_larger_field_takes_no_more_queries(hall, organiser):
    def counts(size):
        board, online = hall(0, entry_limit=2), hall(0, venue="online")
        field, by = newcomers(size, f"P{size}-"), (organiser, LATER)
        found = {"enter": queries(entries.join_several, board.pk, field, *by)}
        edited = board.tournament
        edited.entry_limit = None
        found["admit"] = queries(events.update, edited, *by)
        board.start()
        found["undo"] = queries(rounds.undo_round, board.pk, board.tables()[0].round_id, *by)
        board.start()
        found["cancel"] = queries(control.cancel, board.pk, *by)
        entries.join_several(online.pk, field, *by)
        online.start()
        found["pause"] = queries(control.pause, online.pk, *by)
        found["resume"] = queries(control.resume, online.pk, *by)
        found["undo online"] = queries(
            rounds.undo_round, online.pk, online.tables()[0].round_id, *by
        )
        online.start()
        found["cancel online"] = queries(control.cancel, online.pk, *by)
        return found

    small, large = counts(4), counts(12)
    assert {name for name in large if large[name] > small[name]} == set()


def test_several_latecomers_are_numbered_in_turn_up_to_the_limit(hall):
    event = hall(4, entry_limit=6)
    event.start()
    one, two, three = newcomers(3)
    made = entries.join_several(
        event.pk, [one, event.members["P1"], one, two, three], event.by, NOW
    )
    assert list(event.tournament.entries.filter(member__login__startswith="n")) == [
        made[0],
        *made[2:],
    ]
    assert [(each.number, each.status) for each in made] == [
        (5, "playing"),
        (1, "playing"),
        (6, "playing"),
        (None, "waiting"),
    ]
    said = [text for _by, text in event.log()[-3:]]
    assert said == ["N1 entered.", "N2 entered.", "N3 is on the waiting list."]


def test_cancelling_voids_the_boards_in_play_and_leaves_the_sweep_nothing(hall):
    event = hall(6)
    event.start()
    event.wins("P1")
    control.cancel(event.pk, event.by, LATER)
    assert sorted(Match.objects.values_list("status", "ended_at")) == [
        ("finished", NOW),
        ("void", LATER),
        ("void", LATER),
    ]
    assert not Table.objects.filter(is_settled=False).exists()


@pytest.mark.parametrize("actions", [[control.pause], [control.pause, control.resume]])
def test_every_board_hears_of_a_pause_and_of_its_end(hall, actions):
    event = hall(0, venue="online")
    entries.join_several(event.pk, newcomers(4), event.by, NOW)
    event.start()
    for action in actions:
        before = dict(Match.objects.values_list("pk", "version"))
        Announcement.objects.all().delete()
        action(event.pk, event.by, LATER)
    assert len(before) == 2
    for match in Match.objects.all():
        heard = Announcement.objects.get(topic=match_topic(match.pk)).event
        assert heard["version"] == match.version > before[match.pk]


def test_voiding_together_stores_what_voiding_one_by_one_would(hall):
    event = hall(0, venue="online")
    entries.join_several(event.pk, newcomers(6), event.by, NOW)
    event.start()
    one, two, _unstarted = (each.match for each in event.tables())
    play(one, "@e3", "c1-b2", now=after(5))
    play_leg(two, two.participants.first().member)

    def stored_after(action):
        with transaction.atomic():
            action(list(Match.objects.values_list("pk", flat=True)))
            rows = [
                list(model.objects.order_by("pk").values()) for model in (Match, Game, Participant)
            ]
            transaction.set_rollback(True)
        return rows

    assert stored_after(lambda ids: void_all(ids, LATER)) == stored_after(
        lambda ids: [decide(each, Verdict(), LATER) for each in ids]
    )


@pytest.mark.parametrize("result", ["void", "0-2", "1-1"])
@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("form", ["swiss", "knockout"])
@pytest.mark.slow
def test_a_preview_rates_outside_its_transaction_what_saving_will(
    hall, monkeypatch, form, number, result
):
    event = hall(4, format=form)
    event.play_round()
    event.play_round(LATER)
    table, depths, fold = event.table_of("P1", number), set(), rating_queries._fold
    before = shown_ratings()
    monkeypatch.setattr(rating_actions, "fold_some", lambda ladder: None)
    monkeypatch.setattr(
        rating_queries,
        "_fold",
        lambda *given: depths.add(len(connection.atomic_blocks)) or fold(*given),
    )
    effects = results.consequences(table.pk, verdict_for(table.match, result), event.by, LATER)
    assert depths == {len(connection.atomic_blocks)}
    monkeypatch.undo()
    event.score(table, result, LATER)
    promised = before | {each.who: each.after for each in effects.ratings}
    assert {name: rating for name, rating in promised.items() if rating} == shown_ratings()


def shown_ratings():
    return {str(each.member): each.shown for each in Rating.objects.all()}


def test_a_preview_ranks_the_field_outside_its_transaction(hall, monkeypatch):
    event = hall(5)
    event.play_round()
    depths, rank = [], contract.rank
    monkeypatch.setattr(
        contract,
        "rank",
        lambda *given: depths.append(len(connection.atomic_blocks)) or rank(*given),
    )
    effects = results.consequences(event.table_of("P1").pk, Verdict(), event.by, LATER)
    assert "P1" in [each.who for each in effects.standings]
    assert set(depths) == {len(connection.atomic_blocks)}
