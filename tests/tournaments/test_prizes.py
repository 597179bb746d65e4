from games.players.models import Category
from sheepclub import profiles
from sheepclub.membership.editing import set_category
from tests.support.club import NOW
from tournaments.actions import events, wishes
from tournaments.actions.prizes import set_event_prizes, set_series_prizes
from tournaments.actions.series import save_series
from tournaments.models import Award, Prize, Series
from tournaments.standings.prizes import Contender, Offer, Reason, allocate

OVERALL, JUNIOR = Offer(None), Offer("junior", {2, 4})


def field(*ranks):
    return [Contender(key, rank, 9 - rank) for key, rank in enumerate(ranks, start=1)]


def winners(*arguments):
    return [list(each.winners) for each in allocate(*arguments)]


def test_with_one_prize_each_a_categorys_prize_passes_down():
    offers = [OVERALL, OVERALL, JUNIOR, JUNIOR]
    assert winners(offers, field(1, 2, 3, 4), False) == [[1], [2], [2], [4]]
    assert winners(offers, field(1, 2, 3, 4), True) == [[1], [2], [4], []]
    assert winners([OVERALL, JUNIOR, OVERALL], field(1, 2, 3, 4), True) == [[1], [2], [3]]
    assert allocate(offers, field(1, 2, 3, 4), True)[2].reason.is_passed_down


def test_those_who_share_a_rank_share_the_prizes_that_they_cover():
    outcomes = allocate([OVERALL] * 3, field(1, 1, 3), True)
    assert [(e.winners, e.reason.is_taken_in) for e in outcomes] == [
        ([1, 2], False),
        ([1, 2], True),
        ([3], False),
    ]


def test_the_first_tiebreak_that_differs_is_the_reason():
    level = [Contender(n, n, 3, [("GP", 6), ("BH", 11 - n), ("SB", n)]) for n in (1, 2)]
    assert allocate([OVERALL], level, False)[0].reason == Reason(
        points=3, tiebreak="BH", figures=(10, 9)
    )


def test_prizes_fill_themselves_in_follow_a_correction_and_outlast_a_category(
    hall, organiser, client
):
    event = hall(4, format="round-robin", has_team_scores=True)
    girls = Category.objects.create(name="Girls", is_by_hand=True)
    set_category([event.members["P1"], event.members["P3"]], girls, True, organiser)
    event.do(wishes.set_team, "P2", "Rams")
    client.force_login(organiser)
    rows = [("Best girl", girls.pk, 2), ("Cup", "", 1), ("Shield", "teams", 3), ("", "", 4)]
    sent = {
        f"{part}_{at}": e
        for at, row in enumerate(rows)
        for part, e in zip(("name", "for", "place"), row, strict=True)
    }
    client.post("/tournaments/cup/prizes/", sent | {"one_each": "on"})

    def listed():
        return [
            (e["name"], *e["winners"])
            for e in client.get("/api/v1/tournaments/cup/prizes").json()["items"]
        ]

    event.play_round()
    assert ("if it ended now" in client.get("/tournaments/cup/").text, Award.objects.count()) == (
        True,
        0,
    )
    event.play_out()
    assert listed() == [("Cup", "P1"), ("Best girl", "P3"), ("Shield", "Rams")]
    assert "takes a better prize instead" in client.get("/tournaments/cup/projector/").text
    assert client.get("/tournaments/cup/certificates/").text.count('class="certificate"') == 3
    event.wins("P2", next(n for n in (1, 2, 3) if ["P1", "P2"] in event.pairings(n)))
    set_category([event.members["P1"]], girls, False, organiser)
    assert listed() == [("Cup", "P2"), ("Best girl", "P1"), ("Shield", "Rams")]
    assert "Best girl" in [each["detail"] for each in profiles.trophies(event.members["P1"])]
    again = events.run_again(events.copy_of(event.tournament), event.tournament, organiser, NOW)
    assert (again.prizes.count(), again.one_prize_each) == (3, True)


def test_a_reopened_event_takes_its_prizes_back_and_says_how_a_tie_was_settled(
    hall, organiser, client
):
    event = hall(4, rounds_planned=2, tiebreaks=["PS"])
    set_event_prizes(event.pk, [Prize(name="First"), Prize(name="Second")], False, organiser, NOW)
    event.play_out()
    said = "Level with the next on 1. Progressive score decides: 2 against 1."
    assert (said in client.get("/tournaments/cup/print/prizes/").text, Award.objects.count()) == (
        True,
        2,
    )
    longer = event.tournament
    longer.rounds_planned = 3
    events.update(longer, organiser, NOW)
    assert not Award.objects.exists()


def test_a_series_awards_its_prizes_after_its_last_event(hall, organiser, client):
    first, second = hall(2), hall(0, name="Second")
    series = save_series(
        Series(name="Year"), {first.tournament: 1, second.tournament: 1}, organiser, NOW
    )
    set_series_prizes(series.pk, [Prize(name="Crook")], False, organiser)
    first.play_out()
    assert not Award.objects.exists()
    for member in first.members.values():
        second.enter(member)
    second.play_out()
    assert str(Award.objects.get()) == "Year: Crook, P1"
    for page in ("", "projector/", "certificates/"):
        assert "Crook" in client.get(f"/series/year/{page}").text
