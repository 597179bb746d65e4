"""Who may enter, tables within a category, sections and their helpers."""

import csv
from datetime import date

import pytest

from games.players.models import Category, Member
from games.rules.errors import Refused
from sheepclub.membership.editing import change_all, save_member
from sheepclub.membership.merging import merge
from tests.support.club import GAME, NOW
from tournaments.actions import control, entries, events
from tournaments.actions.helpers import set_helper
from tournaments.actions.prizes import set_event_prizes
from tournaments.actions.sections import split_into_sections
from tournaments.actions.series import save_series
from tournaments.models import Prize, Series, Tournament
from tournaments.queries.sections import by_category, by_rating


def under(age):
    return Category.objects.create(name=f"U{age}", age_under=age, age_on=date(2026, 1, 1))


@pytest.mark.parametrize(
    ("conditions", "details", "cause"),
    [
        ({"age_under": 11}, {"birth_year": 2014}, "for those born in 2015 or later"),
        ({"age_under": 11}, {"team": "Rams"}, "has no year of birth"),
        ({"rating_under": 1400}, {"rating": 1399.6}, "is rated 1400"),
        ({"is_by_hand": True}, {"team": "Rams"}, "has not been put in"),
    ],
)
def test_an_ineligible_entry_is_refused_unless_an_organiser_makes_an_exception(
    hall, organiser, ann, bob, conditions, details, cause
):
    category = Category.objects.create(name="Few", age_on=date(2026, 1, 1), **conditions)
    event, ann = hall(0, category=category), save_member(ann.pk, details, organiser, NOW)
    set_helper(event.pk, bob, True, organiser, NOW)
    for by in (ann, bob, organiser):
        with pytest.raises(Refused, match=cause) as refusal:
            entries.join(event.pk, ann, by, NOW)
        assert "2014" not in str(refusal.value)
    for by in (ann, bob):
        with pytest.raises(Refused, match="Only an organiser"):
            entries.join(event.pk, ann, by, NOW, is_exception=True)
    entries.join(event.pk, ann, organiser, NOW, is_exception=True)
    assert "as an exception" in event.log()[-1][1]
    assert entries.join(event.pk, ann, ann, NOW).is_playing


def test_a_helpers_walk_in_is_a_guest_and_one_who_is_refused_is_not_kept(hall, organiser, ann):
    event = hall(0, category=under(11))
    set_helper(event.pk, ann, True, organiser, NOW)
    with pytest.raises(Refused, match="born in 2015"):
        entries.walk_in(event.pk, "Big", ann, NOW, birth_year=2010)
    entry = entries.walk_in(event.pk, "Small", ann, NOW, birth_year=2015, team="Rams")
    assert (entry.member.is_guest, entry.team) == (True, "Rams")
    assert not Member.objects.filter(name="Big").exists()


def test_a_category_filters_ladders_standings_and_series(hall, organiser, client):
    event, young = hall(4, format="round-robin"), under(11)
    change_all([event.members[name] for name in ("P2", "P4")], {"birth_year": 2018}, organiser, NOW)
    event.play_out()
    save_series(Series(name="Year"), {event.tournament: 1}, organiser, NOW)
    asked = {"category": young.pk}
    for path in (f"ladders/{GAME}/standard", "tournaments/cup/standings", "series/year/standings"):
        rows = client.get(f"/api/v1/{path}", asked).json()["items"]
        assert [(e["rank"], e.get("entry", e)["member"]["name"]) for e in rows] == [
            (1, "P2"),
            (2, "P4"),
        ]
    table = csv.DictReader(client.get("/series/year/table.csv", asked).text.splitlines())
    assert [(each["Name"], each["Points"]) for each in table] == [("P2", "8.0"), ("P4", "5.0")]
    for path in (
        "/tournaments/cup/print/standings/",
        "/series/year/",
        "/embed/tournaments/cup/",
        "/ladders/",
    ):
        shown = client.get(path, asked).text.partition("<tbody>")[2].partition("</tbody>")[0]
        assert ("P2" in shown, "P1" in shown) == (True, False), path


@pytest.mark.parametrize(
    ("players", "size", "sizes"), [(9, 4, [4, 5]), (10, 4, [4, 4, 2]), (5, 2, [2, 3])]
)
def test_rating_groups_leave_nobody_alone(hall, organiser, players, size, sizes):
    event = hall(players)
    change_all([event.members["P5"]], {"rating": 1900}, organiser, NOW)
    groups = by_rating(event.tournament, size)
    assert ([len(each.members) for each in groups], groups[0].members[0].name) == (sizes, "P5")


def test_sections_by_category_share_a_desk_a_helper_and_a_projector(hall, organiser, ann, client):
    event, ages = hall(6, needs_check_in=True), [under(14), under(11)]
    for name, year in zip(event.members, (2018, 2018, 2013, 2013, 1990, 1990), strict=True):
        change_all([event.members[name]], {"birth_year": year}, organiser, NOW)
        event.do(entries.check_in, name, True)
    set_helper(event.pk, ann, True, organiser, NOW)
    proposal = by_category(event.tournament, ages)
    sections = split_into_sections(event.pk, proposal, organiser, NOW).sections
    assert [each.name for each in sections] == ["Cup, U11", "Cup, U14", "Cup, Open section"]
    with pytest.raises(Refused, match="split already"):
        split_into_sections(event.pk, proposal, organiser, NOW)
    with pytest.raises(Refused, match="P1 is in Cup, U11 already"):
        entries.join(sections[2].pk, event.members["P1"], organiser, NOW)
    client.force_login(ann)
    client.post("/tournaments/cup/sections/start/", {f"round_{each.pk}": 1 for each in sections})
    parts = client.get("/tournaments/cup/results/").context["parts"]
    tables = [(each.number, str(each.match)) for part in parts for each in part["tables"]]
    assert tables == [(1, "P1 – P2"), (11, "P3 – P4"), (21, "P5 – P6")]
    client.post("/tournaments/cup/sections/result/", {"line": "11 0-2"})
    assert [each.is_over for each in event.tournament.sections] == [False, True, False]
    slides = client.get("/tournaments/cup/projector/").text
    assert all(name in slides for name in event.members)
    again = events.create_with_players(events.copy_of(sections[1]), sections[1], organiser, NOW)
    assert (again.name, again.category, again.entries.count()) == ("Cup 2", None, 6)


def test_a_helper_who_is_removed_or_made_a_guest_can_do_no_more(hall, organiser, ann, bob):
    event = hall(2)
    for member in (ann, bob):
        set_helper(event.pk, member, True, organiser, NOW)
    set_helper(event.pk, ann, False, organiser, NOW)
    change_all([bob], {"is_guest": True}, organiser, NOW)
    for event.by in Member.objects.filter(pk__in=[ann.pk, bob.pk]):
        with pytest.raises(Refused, match="Only an organiser, or a helper"):
            event.start()
    assert not ann.notices.exists()


def schools(hall, organiser, **settings):
    """P1 and P2 are under 9, P3 and P4 under 13, and all four are girls of Oak."""
    girls, event = Category.objects.create(name="Girls", is_by_hand=True), hall(0, **settings)
    for number, born in enumerate((2019, 2019, 2015, 2015), start=1):
        details = {"name": f"P{number}", "birth_year": born, "categories": [girls], "team": "Oak"}
        event.enter(save_member(None, details, organiser, NOW))
    return event, girls, [under(9), under(13)]


def test_a_section_keeps_the_category_of_the_whole_event(hall, organiser, ann):
    event, girls, ages = schools(hall, organiser)
    Tournament.objects.update(category=girls)
    split_into_sections(event.pk, by_category(event.tournament, ages), organiser, NOW)
    change_all([ann], {"birth_year": 2019}, organiser, NOW)
    with pytest.raises(Refused, match="has not been put in"):
        entries.join(event.pk, ann, ann, NOW)


def test_splitting_tells_the_waiting_list_that_it_is_in(hall, organiser, ann):
    event = hall(3, entry_limit=3)
    event.enter(save_member(ann.pk, {"rating": 3000}, organiser, NOW))
    split_into_sections(event.pk, by_rating(event.tournament, 2), organiser, NOW)
    assert [each.kind for each in ann.notices.all()] == ["admitted"]
    assert [each.entry_limit for each in event.tournament.sections] == [None, None]


def test_running_sections_again_keeps_every_prize_once(hall, organiser):
    event, _girls, ages = schools(hall, organiser)
    prizes = [
        Prize(name="Medal"),
        Prize(name="Medal"),
        *(Prize(name=e.name, category=e) for e in ages),
    ]
    set_event_prizes(event.pk, prizes, False, organiser, NOW)
    split_into_sections(event.pk, by_category(event.tournament, ages), organiser, NOW)
    again = events.run_again(events.copy_of(event.tournament), event.tournament, organiser, NOW)
    assert [each.name for each in again.prizes.all()] == ["Medal", "Medal", "U9", "U13"]


def test_the_sections_team_scores_count_a_player_once_and_no_cancelled_section(
    hall, organiser, client
):
    event, _girls, ages = schools(hall, organiser, has_team_scores=True)
    split_into_sections(event.pk, by_category(event.tournament, ages), organiser, NOW)
    old = event.tournament.sections[1]
    with pytest.raises(Refused, match="Both are in Cup"):
        merge(
            event.members["P2"],
            save_member(event.members["P4"].pk, {"birth_year": None}, organiser, NOW),
            organiser,
        )

    def oak():
        return client.get("/tournaments/cup/teams.csv?every-section").text.splitlines()[1]

    event.start()
    event.do(entries.leave, "P1")
    event.wins("P1")
    entries.join(old.pk, event.members["P1"], organiser, NOW)
    event.pk = old.pk
    event.start()
    event.score(event.tables()[0], "1-1")
    # P1's win counts and her later draw does not. P3 has that draw, and P4 a bye.
    assert oak() == '1,"Oak",2.5,2.5'
    assert "Every section" in client.get("/tournaments/cup/print/standings/").text
    control.cancel(old.pk, organiser, NOW)
    assert oak() == '1,"Oak",1.0,1.0'


def test_a_helper_cannot_change_a_members_team_at_the_door(hall, organiser, ann, bob):
    event = hall(0, has_team_scores=True)
    set_helper(event.pk, ann, True, organiser, NOW)
    change_all([bob], {"team": "Oak"}, organiser, NOW)
    assert entries.walk_in(event.pk, "Bob", ann, NOW, team="Elm").team == "Oak"
