import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.players.actions.roster import add_member
from games.players.models import Member
from games.ratings.models import RatingSettings
from tests.support.club import NOW, rate
from tests.support.tables import WOOLY_BULLY
from tests.support.visitor import TOURNAMENT
from tournaments import urls
from tournaments.actions import drafts, entries, wishes
from tournaments.actions.events import copy_of
from tournaments.models import Tournament
from tournaments.queries.lists import listed_tournaments

MARKUP = "<img src=x>{0}%s"
PAGES = ["", "crosstable/", "players/", "results/", "log/", "projector/", "print/standings/"]
PAGES += ["print/tables/", "print/names/", "print/slips/"]
OPEN_TO_ALL = {
    "tournament",
    "crosstable",
    "fixtures",
    "player-card",
    "standings-csv",
    "trf",
    "sheet",
    "projector",
    "certificates",
    "teams",
    "teams-csv",
    "table",
}
# A report is refused with a message, and an individual event has no team or encounter to find.
OTHER_REFUSALS = {"table-report": 302, "table-answer": 302}
OTHER_REFUSALS |= {"team": 404, "line-up": 404, "encounter": 302, "coming": 302, "not-coming": 302}
EVENTS = [
    {
        "cut": 4,
        "third_place": True,
        "rounds_planned": 2,
        "tiebreaks": ["DE", "BH/C1", "SB", "PS", "WIN"],
    },
    {"format": "double-round-robin"},
    {"format": "knockout", "venue": "mixed"},
    {"game": WOOLY_BULLY, "table_size": 4, "rounds_planned": 2, "cut": 5},
]


@pytest.mark.parametrize("settings", EVENTS, ids=["swiss-cut", "round-robin", "knockout", "tables"])
@pytest.mark.slow
def test_every_page_works_at_every_stage_and_shows_names_as_text(client, hall, settings):
    event = hall(5, name=MARKUP, **settings)
    event.do(wishes.set_team, "P1", MARKUP)
    home = event.tournament.get_absolute_url()
    client.force_login(event.by)

    def visit(*more):
        Member.objects.filter(name="P5").update(name=MARKUP)
        for path in [*(home + page for page in PAGES), *more]:
            response = client.get(path)
            assert response.status_code == 200, path
            assert "<img src=x" not in response.text, path
        event.members["P5"].save()

    drafts.preview(event.pk, event.by)
    visit(f"{home}draft/", f"{home}edit/")
    event.play_round()
    event.start()
    visit(
        f"{home}players/5/", f"{home}edit/", *(table.get_absolute_url() for table in event.tables())
    )
    for table in event.tables():
        event.score(
            table, "2-0" if table.match.legs > 1 else " ".join("7654"[: table.match.players])
        )
    event.play_out()
    visit(
        f"{home}players/1/",
        event.tables()[0].get_absolute_url(),
        event.tables()[0].match.get_absolute_url(),
    )


@pytest.mark.slow
def test_no_route_lets_a_member_change_someone_elses_part(client, hall, ann):
    event = hall(4)
    event.start()
    table, other = event.tables()[0], event.members["P1"].pk
    values = {
        "slug": "cup",
        "pk": table.pk,
        "number": 2,
        "leg": 1,
        "round_": 1,
        "round_id": table.round_id,
        "kind": "tables",
    }
    fields = {
        "member": other,
        "one": other,
        "other": other + 1,
        "name": "New",
        "round": 2,
        "team": "A",
    }
    fields |= {
        "result": "2-0",
        "line": "1 2-0",
        "stamp": table.stamp,
        "player": [1, 2],
        "place": [1, 2],
    }
    fields |= {"extra_0": 1, "extra_1": 60}
    before = event.log()
    client.force_login(ann)
    for routes, first in ((urls.one_tournament, "slug"), (urls.one_table, "pk")):
        for route in routes:
            path = reverse(
                route.name,
                kwargs={name: values[name] for name in (first, *route.pattern.converters)},
            )
            status = client.post(path, fields).status_code
            refused = OTHER_REFUSALS.get(route.name, 403)
            assert status == (200 if route.name in OPEN_TO_ALL else refused), route.name
    assert event.log() == before


def test_the_list_of_events_counts_rounds_and_entries_but_not_the_waiting_list(hall, ann):
    def listed():
        return listed_tournaments().values_list("entry_count", "rounds_started").get()

    event = hall(4, entry_limit=4, rounds_planned=2)
    assert entries.join(event.pk, ann, ann, NOW).status == "waiting"
    assert listed() == (4, None)
    event.play_out()
    assert listed() == (4, 2)


def test_an_event_that_nobody_has_entered_is_listed_with_no_players(hall):
    hall(0)
    assert listed_tournaments().get().entry_count == 0


def test_a_card_shows_how_each_figure_was_reached(client, hall):
    event = hall(3, rounds_planned=2, tiebreaks=["BH/C1", "SB"])
    event.play_out()
    text = " ".join(re.sub("<[^>]*>", " ", client.get("/tournaments/cup/players/3/").text).split())
    assert (
        "bye Not played, so it counts as an opponent with this player’s own points. 1 cut" in text
    )
    assert "2 P1 2 × 0 = 0" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("9 2-0", "was not saved"),
        ("1", "was not saved"),
        ("1 2-1", "is not a result"),
        ("1 1*-1", "quicker win"),
    ],
)
def test_a_mistyped_result_is_refused_with_the_cause(client, hall, line, cause):
    event = hall(2)
    event.start()
    client.force_login(event.by)
    assert (
        cause in client.post("/tournaments/cup/rounds/1/result/", {"line": line}, follow=True).text
    )
    assert event.tables()[0].match.is_playing


def test_the_form_sets_every_choice_and_saving_it_unchanged_changes_nothing(client, organiser):
    client.force_login(organiser)
    chosen = {
        "game": f"{WOOLY_BULLY}/standard",
        "venue": "mixed",
        "table_size": 3,
        "cut": 6,
        "bye_share": "0.5",
    }
    chosen |= {"tiebreak_1": "PS", "tiebreak_3": "SHEEP", "entry_limit": 12, "needs_check_in": "on"}
    path = client.post("/tournaments/new/", TOURNAMENT | chosen).url
    tournament = Tournament.objects.get()
    assert (tournament.table_size, tournament.tiebreaks, tournament.bye_share) == (
        3,
        ["PS", "SHEEP"],
        0.5,
    )
    assert client.post(f"{path}edit/", TOURNAMENT | chosen).status_code == 302
    assert tournament.log.count() == 1


def test_with_no_legal_pairing_the_page_offers_the_choices_and_the_cut_can_start(client, hall):
    event = hall(4, rounds_planned=3, cut=2)
    wishes.keep_apart(event.pk, (event.members["P1"], event.members["P2"]), True, event.by, NOW)
    event.play_round()
    event.play_round()
    client.force_login(event.by)
    page = client.post("/tournaments/cup/rounds/3/start/", follow=True).text
    assert "No legal pairing exists" in page
    assert "Let players kept apart meet instead" in page
    assert "Go to the top cut now" in page
    assert "Start round 3" in client.post("/tournaments/cup/cut/", follow=True).text


def test_ticked_members_are_all_entered_or_none(client, hall, ann, bob):
    event = hall(0, venue="online")
    dot = add_member("Dot", event.by, NOW)
    client.force_login(event.by)
    offered = re.findall(
        r'type="checkbox" name="member" value="(\d+)"', client.get("/tournaments/cup/players/").text
    )
    assert offered == [str(each.pk) for each in (ann, bob, event.by)]
    refused = client.post("/tournaments/cup/several/", {"member": [ann.pk, dot.pk]}, follow=True)
    assert ("Dot has no login" in refused.text, event.statuses()) == (True, {})
    client.post("/tournaments/cup/several/", {"member": [ann.pk, bob.pk]})
    assert event.statuses() == {"Ann": "playing", "Bob": "playing"}


def test_a_tournament_is_run_again_with_its_settings_and_those_who_stayed(client, hall):
    event = hall(4, rounds_planned=9, round_length=timedelta(minutes=45), tiebreaks=["SB"])
    event.play_round()
    event.do(entries.leave, "P4")
    event.play_out()
    client.force_login(event.by)
    form = client.get("/tournaments/cup/again/").context["form"]
    assert [form[name].value() for name in ("rounds_planned", "venue", "tiebreak_1")] == [
        9,
        "board",
        "SB",
    ]
    assert form["name"].value() == "Cup 2"
    assert form["round_length"].value() == timedelta(minutes=45)
    sent = TOURNAMENT | {"name": "Cup", "venue": "board"}
    for same_players, names in (("on", ["P1", "P2", "P3"]), ("", [])):
        client.post("/tournaments/cup/again/", sent | {"same_players": same_players})
        again = Tournament.objects.latest("pk")
        assert (again.status, [str(each) for each in again.entries.all()]) == ("open", names)
    assert event.tournament.status == "finished"


def test_the_projector_lists_a_large_field_by_name(client, hall):
    for players, is_listed in ((20, False), (23, True)):
        event = hall(players, name=f"Cup {players}")
        event.start()
        page = client.get(f"/tournaments/cup-{players}/projector/")
        assert ("Find your table" in page.text) == is_listed
    seats = {str(each["member"]): each.get("table") for each in page.context["seats"]}
    assert (len(seats), seats["P13"], seats["P23"]) == (23, event.table_of("P13"), None)


def test_a_knockout_board_says_when_a_draw_would_bring_a_playoff(client, hall, ann, bob):
    event = hall(0, format="knockout", venue="online", extra_pairs=1, quicker_win=False)
    for member in (ann, bob):
        event.enter(member)
    event.start()
    event.score(event.tables()[0], "1-1")
    boards = [client.get(each.match.get_absolute_url()).text for each in event.tables()]
    assert ["a play-off decides" in each for each in boards] == [True, False]
    assert client.get("/tournaments/cup/").text.count(">Final, play-off</span>") == 1


def test_several_bots_are_added_at_once(client, hall):
    event = hall(0, venue="online")
    client.force_login(event.by)
    for count, entered in ((3, 3), (21, 3), ("", 4)):
        client.post("/tournaments/cup/bot/", {"bot": "beginner", "count": count})
        assert len(event.statuses()) == entered


def test_home_and_an_embedded_table_keep_the_ladders_order(client, ann, bob, cat):
    RatingSettings.objects.update_or_create(pk=1, defaults={"provisional_results": 2})
    for winner in (ann, bob):
        rate({winner.pk: 2, cat.pk: 0}, timezone.now())
    ladder = "/ladders/shepherds-and-wolf/standard/"
    for path in ("/", ladder, f"/embed{ladder}"):
        table = client.get(path).text.partition('class="rungs"')[2].partition("</table>")[0]
        shown = dict.fromkeys(re.findall("Ann|Bob|Cat|Provisional", table))
        assert [*shown] == ["Cat", "Provisional", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("name", "following"),
    [("Cup 2026", "Cup 2027"), ("Night 14 March 2026",) * 2, ("x" * 80,) * 2],
)
def test_the_name_offered_for_running_it_again(name, following):
    assert copy_of(Tournament(name=name)).name == following
