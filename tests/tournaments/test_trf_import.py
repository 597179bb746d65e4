"""A TRF is stored in short transactions, and shown all at once or not at all."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.play.actions import practice
from games.play.models import Match, Participant
from games.players.models import Member
from games.rules.errors import Refused
from sheepclub.due_work import sweeps_with_work
from sheepclub.membership.merging import merge
from sheepclub.membership.own_data import data_of
from sheepclub.membership.standing import suspend
from tests.tournaments.test_files import row
from tournaments.actions import imports
from tournaments.actions.progress import settle
from tournaments.files.trf_reader import read_trf
from tournaments.models import Bye, ByeRequest, Entry, Round, Table, Tournament
from tournaments.tasks import discard_abandoned_imports

NOW = timezone.now()
MODELS = (Tournament, Entry, Round, Table, Bye, ByeRequest, Match, Participant, Member)


def report(planned=3, last=" ", request="  0000 - H"):
    """Ann is a member. Round 2 is being played, unless `last` is its result."""
    lines = [
        f"012 Hidden Cup\nXXR {planned}",
        row(1, "Ann", "", f"   2 w 1     3 b {last}"),
        row(2, "Newcomer Two", "", f"   1 b 0     5 w {last}"),
        row(3, "Newcomer Three", "", f"   4 w +     1 w {last}"),
        row(4, "Newcomer Four", "", f"   3 b -  0000 - U{request}"),
        row(5, "Newcomer Five", "", f"0000 - U     2 b {last}"),
    ]
    return read_trf("\n".join(lines).encode())


def stored():
    return [list(model._base_manager.order_by("pk").values()) for model in MODELS]


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(imports, "ROWS_AT_ONCE", 1)


def at_the_last_step(monkeypatch, happening):
    """When every row is stored, and the standings are about to be read."""
    history = imports.History
    monkeypatch.setattr(imports, "History", lambda each: happening() or history(each))


@pytest.fixture
def killed(monkeypatch, ann):
    """An import that stopped without a chance to tidy up."""

    def kill(now=NOW):
        with monkeypatch.context() as patch:
            at_the_last_step(patch, lambda: 1 / 0)
            patch.setattr(imports, "discard", lambda *_: None)
            with pytest.raises(ZeroDivisionError):
                imports.import_trf(report(), "cup", None, now)
        assert Match.objects.count() == 4

    return kill


def test_each_batch_is_a_transaction_of_its_own(transactional_db):
    began = []

    def watch(execute, sql, *rest):
        if sql.startswith('INSERT INTO "play_match"'):
            began.append(connection.atomic_blocks[0])
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        imports.import_trf(report(), "cup", None, NOW)
    assert len(set(began)) == 4


def test_a_killed_import_shows_nothing_and_can_be_run_again(client, organiser, ann, killed):
    client.force_login(organiser)
    pages = ["/", "/desk/", "/tournaments/", "/members/", "/matches/", ann.get_absolute_url()]
    pages += ["/api/v1/tournaments", "/api/v1/matches", "/api/v1/members"]

    def showing():
        texts = {page: client.get(page).text for page in pages}
        return [page for page, text in texts.items() if "Newcomer" in text or "Hidden" in text]

    killed()
    assert showing() == []
    assert client.get("/tournaments/cup/").status_code == 404
    assert client.get(Match.objects.last().get_absolute_url()).status_code == 404
    assert client.get(Table.objects.last().get_absolute_url()).status_code == 404
    imports.import_trf(report(), "cup", None, NOW)
    assert showing() == pages
    assert Member.objects.people().filter(name="Newcomer Two").count() == 1


def test_a_member_sees_nothing_of_their_hidden_matches(client, ann, killed):
    client.force_login(ann)

    def showing():
        texts = [client.get("/").text, client.get("/summons/").text, str(data_of(ann))]
        return ["Newcomer" in text or "Hidden" in text for text in texts]

    killed()
    assert not any(showing())
    assert client.get(f"/api/v1/matches/{Match.objects.last().pk}/state").status_code == 404
    imports.import_trf(report(), "cup", None, NOW)
    assert all(showing())
    assert client.get(f"/api/v1/matches/{Match.objects.last().pk}/state").status_code == 200


def test_other_sweeps_leave_a_hidden_import_alone(killed, caplog):
    killed()
    before, later = stored(), NOW + timedelta(days=30)
    assert sweeps_with_work(later) == set()
    practice.clear_away(later)
    assert (stored(), caplog.text) == (before, "")


def test_a_member_suspended_meanwhile_is_withdrawn(organiser, ann, monkeypatch):
    at_the_last_step(monkeypatch, lambda: suspend(ann, organiser, NOW))
    tournament = imports.import_trf(report(), "cup", None, NOW)
    assert [each.member for each in tournament.entries.filter(status="withdrawn")] == [ann]


def test_what_a_killed_import_left_is_cleared_away_once_it_is_old(killed):
    before = stored()
    killed(timezone.now() - imports.ABANDONED_AFTER)
    imports.discard_abandoned(timezone.now() - timedelta(minutes=1))
    assert Match.objects.count() == 4
    discard_abandoned_imports()
    assert stored() == before


@pytest.mark.slow
def test_a_failure_at_any_write_leaves_nothing(ann):
    before, writes = stored(), []

    def fail(execute, sql, *rest):
        if sql.startswith("INSERT"):
            writes.append(sql)
            if len(writes) == failing:
                raise OperationalError("disk I/O error")
        return execute(sql, *rest)

    for failing in range(1, 29):  # noqa: B007
        writes.clear()
        with connection.execute_wrapper(fail), pytest.raises(OperationalError):
            imports.import_trf(report(), "cup", None, NOW)
        assert stored() == before
    assert "logentry" in writes[-1]


def test_an_import_that_was_taken_for_dead_does_not_show_its_remains(ann, monkeypatch):
    before = stored()
    at_the_last_step(monkeypatch, lambda: imports.discard_abandoned(NOW + timedelta(hours=1)))
    with pytest.raises(Refused, match="held up for too long"):
        imports.import_trf(report(), "cup", None, NOW)
    assert stored() == before


def test_an_address_taken_meanwhile_refuses_the_import(ann, monkeypatch):
    def take_it():
        Tournament.objects.create(name="Other", slug="cup", created_at=NOW)

    at_the_last_step(monkeypatch, take_it)
    with pytest.raises(Refused, match="is taken"):
        imports.import_trf(report(), "cup", None, NOW)
    assert [each.name for each in Tournament.with_hidden.all()] == ["Other"]
    assert not Member.objects.filter(name__startswith="Newcomer").exists()


def test_a_member_is_not_merged_from_under_an_import(organiser, ann, bob, killed):
    killed()
    with pytest.raises(Refused, match="An import is under way"):
        merge(bob, ann, organiser)


@pytest.mark.parametrize(
    ("planned", "last", "status"), [(2, " ", "running"), (3, "=", "running"), (2, "=", "finished")]
)
def test_an_import_is_as_settling_would_leave_it(db, planned, last, status):
    tournament = imports.import_trf(report(planned, last, request=""), "cup", None, NOW)
    imported = stored()
    revision = Tournament.objects.get().revision
    settle(tournament.pk, NOW + timedelta(days=1))
    Tournament.objects.update(revision=revision)
    assert (tournament.status, stored()) == (status, imported)
