"""The organisers' list of members: editing, guests, categories, invitations and spreadsheets."""

import json
import re
from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.notices.actions import mailing
from games.notices.actions.telling import tell
from games.players.actions.categories import delete_category, save_category
from games.players.models import Category, Member
from games.ratings.actions.folding import catch_up
from games.rules.errors import Refused
from games.sheets.members import RegisterRow, read_register
from sheepclub.membership import merging, standing
from sheepclub.membership.editing import change_all, save_member
from sheepclub.membership.own_data import data_of
from tests.support.club import GAME, NOW, PASSWORD, rate
from tests.support.commands import as_json, run
from tests.support.events import Hall

LIST = "/desk/members/"
PRIVATE = {"birth_year": 2016, "guardian_email": "mum@example.org", "note": "=Collected at 8"}


@pytest.fixture
def desk(client, organiser):
    client.force_login(organiser)
    return client


@pytest.fixture
def add(organiser):
    return lambda name, **details: save_member(None, {"name": name} | details, organiser, NOW)


@pytest.fixture
def girls(organiser):
    return Category.objects.create(name="Girls", is_by_hand=True)


def listed(desk, **filters):
    return [row.member.name for row in desk.get(LIST, filters).context["rows"]]


def as_opened(desk, member):
    form = desk.get(f"{LIST}{member.pk}/").context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    return shown | {f"initial-{name}": value for name, value in shown.items()}


def test_an_organiser_adds_someone_with_every_detail_and_changes_them(desk, girls):
    sent = PRIVATE | {"name": "Ada Lee", "email": "ada@example.org", "team": "Rams"}
    desk.post(f"{LIST}new/", sent | {"rating": 1234, "categories": girls.pk})
    assert Member.objects.filter(**sent, categories=girls).exists()
    assert [(e["name"], e["rating"]) for e in as_json("ladder", GAME)] == [("Ada Lee", 1234)]
    ada = Member.objects.get(name="Ada Lee")
    cleared = {"rating": "", "categories": [], "birth_year": "", "name": "Ada Lea"}
    desk.post(f"{LIST}{ada.pk}/", as_opened(desk, ada) | cleared)
    ada.refresh_from_db()
    assert (ada.plain_name, ada.birth_year, ada.note) == ("ada lea", None, PRIVATE["note"])
    assert (ada.categories.count(), as_json("ladder", GAME)) == (0, [])


def test_saving_one_detail_does_not_undo_what_someone_else_has_changed(desk, ann):
    opened = as_opened(desk, ann)
    Member.objects.filter(pk=ann.pk).update(email="new@example.org")
    desk.post(f"{LIST}{ann.pk}/", opened | {"team": "Ewes"})
    assert Member.objects.filter(pk=ann.pk, email="new@example.org", team="Ewes").exists()


def test_a_renamed_member_signs_in_under_the_new_name(desk, ann, bob):
    taken = desk.post(
        f"{LIST}{ann.pk}/", as_opened(desk, ann) | {"name": "Bob", "is_namesake": "on"}
    )
    assert "already called Bob" in taken.text
    desk.post(f"{LIST}{ann.pk}/", as_opened(desk, ann) | {"name": "Annie"})
    assert Client().login(username="Annie", password=PASSWORD)


def test_a_second_press_of_add_makes_no_namesake_unasked(desk):
    answers = [desk.post(f"{LIST}new/", {"name": "Ada"}) for _ in range(2)]
    assert "in the register already" in answers[1].text
    desk.post(f"{LIST}new/", {"name": "Ada", "is_namesake": "on"})
    assert listed(desk, q="ada") == ["Ada", "Ada"]


def test_the_screen_says_where_a_starting_rating_has_no_effect(desk, ann, bob, cat):
    rate({ann.pk: 2, bob.pk: 0})
    assert "no effect where they have results: Shepherds" in desk.get(f"{LIST}{ann.pk}/").text
    assert "no effect" not in desk.get(f"{LIST}{cat.pk}/").text
    sent = {"do": "rating", "rating": 1900, "member": [ann.pk, cat.pk]}
    assert "where these have results: Ann<" in desk.post(LIST, sent, follow=True).text
    assert [round(each["rating"]) for each in as_json("ladder", GAME)] == [1900, 1540, 1460]


def test_filters(desk, add, girls):
    add("Zoë Lee", team="Rams", categories=[girls], **PRIVATE)
    add("Gus", is_guest=True, email="gus@example.org", rating=1200)
    weak = Category.objects.create(name="Novices", rating_under=1500)
    assert listed(desk) == ["Gus", "Olive", "Zoë Lee"]
    for asked in ({"q": "zoe"}, {"q": "mum@"}, {"group": "juniors"}, {"team": "Rams"}):
        assert listed(desk, **asked) == listed(desk, category=girls.pk) == ["Zoë Lee"]
    assert listed(desk, group="guests") == listed(desk, category=weak.pk) == ["Gus"]
    assert [row.categories for row in desk.get(LIST).context["rows"]] == [[weak], [], [girls]]


def test_a_bulk_action_is_all_or_nothing(desk, organiser, ann, bob, girls):
    everyone = [ann.pk, bob.pk, organiser.pk]
    page = desk.post(LIST, {"do": "guest", "member": everyone}).text
    assert "Remove Olive as an organiser first" in page
    assert len(re.findall(r'name="member"[^>]* checked', page)) == 3
    assert not Member.objects.filter(is_guest=True).exists()
    desk.post(f"{LIST}?q=b", {"do": "put-in", "category": girls.pk, "everyone": "on"})
    assert list(girls.members.all()) == [bob]
    desk.post(LIST, {"do": "take-out", "category": girls.pk, "member": everyone})
    assert not girls.members.exists()


def test_the_register_runs_as_many_queries_however_many_there_are(desk, add, girls):
    counts = []
    for size in (2, 30):
        for number in range(size):
            add(f"P{size} {number}", categories=[girls], rating=1400, team=f"T{number}", **PRIVATE)
        with CaptureQueriesContext(connection) as queries:
            assert len(listed(desk)) > size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_everyone_with_an_email_is_invited_once_and_the_register_shows_who_came(desk, add, inbox):
    add("Ada", email="ada@example.org")
    add("Kid", **PRIVATE)
    add("Gus", email="gus@example.org", is_guest=True)
    silent = add("Silent")
    refused = desk.post(LIST, {"do": "invite", "member": [silent.pk, silent.pk - 3]}).text
    assert "Silent has no email" in refused
    for _press in range(2):
        desk.post(f"{LIST}invite/")
    mailing.sweep()
    mails = {each["To"]: each.get_content() for each in inbox()}
    assert sorted(mails) == ["ada@example.org", "mum@example.org"]
    link = re.search(r"/sign-up/\S+", mails["ada@example.org"])[0]
    Client().post(link, {"name": "Ada", "password": PASSWORD})
    assert (listed(desk, group="claimed"), listed(desk, group="invited")) == (["Ada"], ["Kid"])


def test_a_guest_is_rated_but_on_no_ladder_and_gets_no_mail(organiser, ann, bob, inbox, client):
    Member.objects.filter(pk=ann.pk).update(email="ann@example.org")
    rate({ann.pk: 2, bob.pk: 0})
    catch_up()
    for is_guest, names, mails in ((True, ["Bob"], 0), (False, ["Ann", "Bob"], 2)):
        change_all([ann], {"is_guest": is_guest}, organiser, timezone.now())
        tell(Member.objects.filter(pk=ann.pk), "reinstated", "/", timezone.now())
        mailing.sweep()
        rungs = client.get(f"/api/v1/ladders/{GAME}/standard").json()["items"]
        assert [each["name"] for each in as_json("ladder", GAME)] == names
        assert ([each["member"]["name"] for each in rungs], len(inbox())) == (names, mails)
        assert ("Ann" in client.get("/members/").text) != is_guest
    assert round(ann.ratings.get().value) == 1540


@pytest.mark.parametrize(
    ("conditions", "years"),
    [
        ({"age_under": 11, "age_on": date(2027, 1, 1)}, (2016, None)),
        ({"age_under": 11, "age_on": date(2027, 12, 31)}, (2017, None)),
        ({"age_from": 65, "age_under": 70, "age_on": date(2027, 9, 1)}, (1957, 1961)),
    ],
)
def test_an_age_on_a_day_is_a_run_of_birth_years(conditions, years):
    assert Category(**conditions).birth_years == years


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "girls", "is_by_hand": True}, "already a category"),
        ({"name": "A; B", "is_by_hand": True}, "split the name"),
        ({"name": "All"}, "by hand, or by an age"),
        ({"name": "Young", "age_under": 9}, "Give the day"),
        ({"name": "None", "rating_from": 1600, "rating_under": 1600}, "Nobody could"),
    ],
)
def test_a_category_that_makes_no_sense_is_refused(organiser, girls, fields, cause):
    with pytest.raises(Refused, match=cause):
        save_category(Category(**fields), organiser)


def test_a_category_in_use_cannot_be_deleted(organiser, girls):
    Hall(organiser, 0, name="Girls' Cup", category=girls)
    with pytest.raises(Refused, match="Girls' Cup"):
        delete_category(girls, organiser)


def test_an_export_carries_every_detail_into_another_club(add, girls, tmp_path):
    ada = add("Ada", team="Rams", rating=1400, categories=[girls], is_guest=True, **PRIVATE)
    (file := tmp_path / "members.csv").write_text(exported := run("export_members"))
    ada.ratings.all().delete()
    ada.delete()
    girls.delete()
    assert "Girls will be a new category" in run("import_members", file)
    assert run("export_members") == exported
    assert "'=Collected" in exported


@pytest.mark.parametrize(
    "born", ["2016", "03/04/2016", "2016-04-03", "3 April 2016", "2016.0", "42483"]
)
def test_a_date_of_birth_gives_its_year(born):
    assert read_register(f"Name;DOB\nAda;{born}".encode(), 2026).rows[0].birth_year == 2016


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Born", "3/4/16", "no year of birth"),
        ("Born", "2030", "no year of birth"),
        ("Guardian email", "Mum", "not an email"),
        ("Guest", "perhaps", "yes or no"),
    ],
)
def test_a_detail_that_cannot_be_read_is_left_out_and_names_its_row(heading, cell, cause):
    rows, [problem] = read_register(f"Name;{heading};Note\nAda;{cell};Paid".encode(), 2026)
    assert rows == [RegisterRow(2, "Ada", None, None, None, note="Paid")]
    assert re.match(f"Row 2: .*{cause}", problem)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Name,Born\nAda,3/4/16", "Row 2: '3/4/16' holds no year"),
        ("Name,Born,DOB\nAda,Leeds,2016", "could each be"),
        ("Name,Notes\nAda," + "long " * 200, "Row 2: a cell is longer"),
        ("Name,Notes\nAda,\n,Fees are due in May", "Row 3: there is no name"),
        ("Name,Category\nAda," + ";".join(f"c{n}" for n in range(101)), "more than 100"),
    ],
)
def test_no_detail_refuses_a_list_whose_members_can_be_read(db, tmp_path, capsys, sheet, cause):
    (file := tmp_path / "members.csv").write_text(sheet)
    call_command("import_members", file, "--json")
    said = capsys.readouterr()
    assert [each["name"] for each in json.loads(said.out)["members"]] == ["Ada"]
    assert cause in said.err
    assert (Member.objects.people().get().birth_year, Category.objects.count()) == (None, 0)


def test_merging_the_download_and_leaving_cover_every_detail(organiser, add, ann, girls):
    record = add("Ann Lee", categories=[girls], is_guest=True, **PRIVATE)
    save_member(ann.pk, {"note": "Pays monthly.", "categories": [girls]}, organiser, NOW)
    with pytest.raises(Refused, match="years of birth differ"):
        merging.merge(record, add("Her mother", birth_year=1985), organiser)
    merging.merge(ann, record, organiser)
    data = data_of(ann := Member.objects.get(pk=ann.pk))
    kept = PRIVATE | {"note": "Pays monthly. =Collected at 8", "is_guest": False}
    assert (kept.items() <= data["member"].items(), data["categories"]) == (True, ["Girls"])
    fields = {each.name for each in Member._meta.fields}
    assert fields - set(data["member"]) == {"id", "password", "plain_name", "login", "bot"}
    standing.anonymise(ann, ann, NOW)
    bare = Member.objects.filter(birth_year=None, guardian_email="", note="", categories=None)
    assert ann in bare


@pytest.mark.parametrize("field", ["email", "guardian_email"])
@pytest.mark.parametrize("by_file", [False, True])
def test_correcting_an_address_revokes_the_link_that_went_to_it(
    desk, organiser, add, inbox, tmp_path, field, by_file
):
    kid = add("Kid", birth_year=2016, **{field: "wrong@example.org"})
    desk.post(f"{LIST}invite/")
    mailing.sweep()
    if by_file:
        (file := tmp_path / "members.csv").write_text(f"Name,{field}\nKid,right@example.org")
        run("import_members", file)
    else:
        save_member(kid.pk, {field: "right@example.org"}, organiser, NOW)
    desk.post(f"{LIST}invite/")
    mailing.sweep()
    links = {each["To"]: re.search(r"/sign-up/\S+", each.get_content())[0] for each in inbox()}
    for address, logins in (("wrong@example.org", []), ("right@example.org", ["kid"])):
        Client().post(links[address], {"name": "Kid", "password": PASSWORD})
        claimed = Member.objects.filter(pk=kid.pk).exclude(login=None)
        assert [each.login for each in claimed] == logins
