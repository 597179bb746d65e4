"""Whatever arrives is either taken whole, or refused with a reason and nothing written."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.live.socket import read_message, whole_number
from games.play.actions import moves
from games.play.models import Move
from games.players.models import Member
from games.rules.errors import Refused
from games.transfers.actions import checking
from sheepclub.serving.head_limit import MAX_HEAD_BYTES
from tests.rules.test_records import ANY_JSON
from tests.support.club import NOW, new_match
from tests.support.sheets import workbook
from tests.tournaments.test_files import SAMPLE
from tournaments.actions.imports import import_trf
from tournaments.files.trf_reader import read_trf
from tournaments.models import Tournament

one_club = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=120)
HEAD = ["Date", "Game", "Player 1", "Score 1", "Player 2", "Score 2", "Time", "Name", "Rating"]
ROW = ["2026-01-01", "Shepherds and Wolf", "Ann", "2", "Bob", "0", "19:00", "Cat", "1500"]
BOOK = workbook([HEAD, ROW])
TILE_MOVES = st.fixed_dictionaries(
    {"do": st.sampled_from(["lay", "reveal", "pass", "stop"])},
    optional={"at": ANY_JSON | st.lists(st.integers()), "tile": ANY_JSON, "face": ANY_JSON},
)


def spliced(whole, junk):
    return st.tuples(st.integers(0, len(whole)), st.integers(0, 8), junk).map(
        lambda cut: whole[: cut[0]] + cut[2] + whole[cut[0] + cut[1] :]
    )


def with_sheet(xml):
    file = BytesIO()
    with ZipFile(BytesIO(BOOK)) as sound, ZipFile(file, "w") as damaged:
        for name in sound.namelist():
            damaged.writestr(name, xml if name.endswith("sheet2.xml") else sound.read(name))
    return file.getvalue()


def with_cell(change):
    cells = [*ROW[: change[0]], change[1], *ROW[change[0] + 1 :]]
    return "\n".join(map(",".join, (HEAD, cells))).encode(errors="surrogatepass")


def outcome(attempt, count):
    before = count()
    try:
        attempt()
    except Refused as refusal:
        assert str(refusal)  # noqa: PT017
        assert count() == before


@one_club
@given(text=st.text(st.characters()) | ANY_JSON.map(json.dumps))
def test_socket_frames(text):
    outcome(lambda: whole_number(read_message(text), "leg"), int)


@pytest.mark.slow
def test_moves_of_both_games(ann, bob):
    matches = [new_match(ann, bob, game=game) for game in ("shepherds-and-wolf", "wooly-bully")]

    @one_club
    @given(
        st.sampled_from(matches),
        st.sampled_from([ann, bob]),
        st.integers(0, 2),
        ANY_JSON | TILE_MOVES,
    )
    def send(match, member, after, move):
        outcome(
            lambda: moves.play_move(match.pk, member.pk, 1, after, move, NOW), Move.objects.count
        )

    send()


@one_club
@given(
    kind=st.sampled_from(["members", "results"]),
    content=st.binary()
    | spliced(BOOK, st.binary(max_size=8))
    | spliced(ZipFile(BytesIO(BOOK)).read("xl/worksheets/sheet2.xml"), st.binary(max_size=8)).map(
        with_sheet
    )
    | st.tuples(st.integers(0, len(ROW) - 1), st.text() | st.text("0123456789:+-/. eTZ")).map(
        with_cell
    ),
)
def test_spreadsheets(organiser, kind, content):
    outcome(lambda: checking.check(kind, content, None, NOW), Member.objects.count)


@one_club
@given(content=st.binary() | spliced(SAMPLE.encode(), st.binary(max_size=8)))
def test_tournament_reports(organiser, content):
    outcome(
        lambda: import_trf(read_trf(content), "", organiser, NOW),
        lambda: (Tournament.objects.count(), Member.objects.count()),
    )


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/sign-in/", "username"),
        ("/password/forgotten/", "who"),
        ("/sign-up/", "name"),
        ("/sign-up/", "email"),
    ],
)
def test_a_very_long_name_is_refused_on_its_form(client, organiser, settings, path, field):
    settings.MAIL_CONFIGURED = True
    page = client.post(path, {field: "a" * 60_000, "password": "wrong"})
    assert page.context["form"].has_error(field, "max_length")


def test_a_very_long_search_or_address_is_no_fault(client, ann):
    client.force_login(ann)
    # That letter is eighteen once it is normalised.
    search = {"q": "\ufdfa" * 60_000}
    ladder = "ladders/shepherds-and-wolf/standard"
    paths = ["/members/", f"/{ladder}/", "/api/v1/members", f"/api/v1/{ladder}"]
    assert [client.get(path, search).status_code for path in paths] == [200, 200, 400, 400]
    assert client.get("/" + "_" * MAX_HEAD_BYTES).status_code == 404
