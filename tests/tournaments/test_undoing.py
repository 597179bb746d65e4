"""Undoing a round gives back exactly what stood before it, and leaves nothing that leads to it."""

import pytest
from django.forms import model_to_dict

from games.rules.errors import Refused
from tests.support.bookings import told
from tests.support.club import NOW
from tests.support.notices import dead_links
from tournaments.actions import drafts, entries, results, rounds, wishes
from tournaments.forms.desk import verdict_for
from tournaments.models import ByeRequest, Draft, Report


def everything(event):
    tournament = event.tournament
    return (
        model_to_dict(tournament, exclude=["revision"]),
        list(tournament.entries.order_by("pk").values()),
        list(ByeRequest.objects.values()),
        list(Draft.objects.values("plan", "fingerprint")),
        event.standings(),
    )


def undo(event, *warned_of):
    rounds.undo_round(event.pk, event.tournament.rounds.last().pk, event.by, NOW, warned_of)


@pytest.mark.both_databases
def test_a_waiting_player_who_took_an_absentees_place_waits_again(hall):
    event = hall(5, entry_limit=4, needs_check_in=True)
    for name in ("P1", "P2", "P3", "P5"):
        event.do(entries.check_in, name, True)
    before = everything(event)
    event.start()
    undo(event)
    assert everything(event) == before
    event.do(entries.check_in, "P4", True)
    event.start()
    assert sorted(event.points()) == ["P1", "P2", "P3", "P4"]


@pytest.mark.parametrize(
    "settings",
    [
        {"rounds_planned": 9},
        {"rounds_planned": 2, "cut": 2},
        {"format": "round-robin"},
        {"format": "knockout", "third_place": True},
    ],
    ids=["swiss", "cut", "round-robin", "knockout"],
)
@pytest.mark.slow
def test_every_round_of_every_format_is_undone_exactly(hall, settings):
    event = hall(5, **settings)
    if event.tournament.is_swiss:
        event.do(wishes.request_bye, "P2", 2, True)
    while not event.tournament.is_over:
        before = everything(event)
        event.start()
        undo(event)
        assert everything(event) == before
        event.play_round()


def test_pairings_that_were_changed_by_hand_come_back_as_the_preview(hall):
    event = hall(4)
    drafts.preview(event.pk, event.by)
    drafts.swap(event.pk, Draft.objects.get().stamp, 2, 3, event.by)
    before = everything(event)
    rounds.publish_draft(event.pk, Draft.objects.get().stamp, event.by, NOW)
    undo(event)
    assert everything(event) == before
    rounds.publish_draft(event.pk, Draft.objects.get().stamp, event.by, NOW)
    assert event.pairings() == [["P1", "P2"], ["P3", "P4"]]


def test_a_latecomer_queues_behind_those_who_had_a_place(hall):
    event = hall(4, entry_limit=4, needs_check_in=True)
    for name in ("P1", "P2", "P3"):
        event.do(entries.check_in, name, True)
    event.start()
    event.enter("P5")
    undo(event)
    assert list(event.statuses().values()) == [*["playing"] * 4, "waiting"]


def test_a_phone_on_an_undone_table_is_led_to_the_tournament_and_told(hall, client, ann, bob):
    event = hall(0)
    for member in (ann, bob):
        event.enter(member)
    event.start()
    [table] = event.tables()
    undo(event)
    assert (told(ann), dead_links(ann.notices.all())) == (["entered", "undone"], [])
    client.force_login(ann)
    for path in (table.get_absolute_url(), "/tournaments/cup/players/1/"):
        assert client.get(path, follow=True).redirect_chain == [("/tournaments/cup/", 302)]
    sent = client.post(f"/tables/{table.pk}/report/", {"result": "2-0"}, follow=True)
    assert "no longer part of the round" in sent.text


def test_a_report_is_discarded_only_after_a_warning_and_stays_in_the_log(hall, client, ann):
    event = hall(1)
    event.enter(ann)
    event.start()
    [table] = event.tables()
    results.report(table.pk, verdict_for(table.match, "0-2"), ann, NOW)
    with pytest.raises(Refused, match="has reported a result at table 1"):
        undo(event)
    client.force_login(event.by)
    assert "reported will be discarded" in client.get("/tournaments/cup/results/").text
    client.post(f"/tournaments/cup/undo/{table.round_id}/", {"report": Report.objects.get().pk})
    assert event.log()[-2:] == [
        ("Olive", "Discarded the report from table 1: P1 0, Ann 2."),
        ("Olive", "Undid round 1."),
    ]
