"""Writing to many members: announcements, new events and final placings, and who is coming."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.notices.actions import broadcasts, news, preferences
from games.notices.models import NewsItem, Notice
from games.players.models import Category, Member
from tests.support.bookings import DAY, HOUR, told
from tests.support.club import GAME, NOW
from tests.support.events import Hall, TeamHall
from tests.support.notices import broadcast_all, said_to, signed_in
from tournaments.actions import events, replies, rounds
from tournaments.actions.announcing import announce
from tournaments.models import Tournament

pytestmark = pytest.mark.both_databases
SOON = NOW + timedelta(minutes=10)


@pytest.fixture(autouse=True)
def _now():
    with time_machine.travel(NOW, tick=False):
        yield


def readers(kind="news"):
    return sorted(Notice.objects.filter(kind=kind).values_list("member__name", flat=True))


def write(organiser, **form):
    answer = signed_in(organiser).post("/news/new/", {"title": "Fête"} | form)
    assert answer.status_code == 302, answer.context["form"].errors
    broadcast_all(NOW)
    return NewsItem.objects.first()


@pytest.mark.parametrize("kind", ["category", "team", "event", "squad"])
def test_one_for_a_part_of_the_club_reaches_and_is_seen_by_only_them(
    organiser, ann, bob, client, kind
):
    (category := Category.objects.create(name="Juniors", is_by_hand=True)).members.add(ann)
    Member.objects.filter(pk=ann.pk).update(team="Hill: top")
    (hall := Hall(organiser, 1)).enter(ann)
    squad = TeamHall(organiser, "AB", captain=ann).team("A")
    key = {"category": category.pk, "team": "Hill: top", "event": hall.pk, "squad": squad.pk}[kind]
    item = write(organiser, audience=f"{kind}:{key}", happens_at="2026-03-20T19:00")
    assert readers() == ["Ann"]
    for member in (ann, bob):
        preferences.set_feed(member, True)
        feed = f"/calendars/{Member.objects.get(pk=member.pk).preferences.feed_token}.ics"
        for path in ("/news/", item.get_absolute_url(), feed):
            assert ("Fête" in signed_in(member).get(path).text) == (member == ann), path
    assert not any("Fête" in client.get(path).text for path in ("/", "/news/", "/calendar.ics"))


def test_one_for_later_is_hidden_until_it_goes_and_can_be_changed_meanwhile(organiser, ann):
    item, reader = write(organiser, send_at="2026-03-15T09:00"), signed_in(ann)
    signed_in(organiser).post(
        f"/news/{item.pk}/edit/", {"title": "Fair", "send_at": "2026-03-15T10:00"}
    )
    broadcast_all(NOW + 14.9 * HOUR)
    assert (readers(), "Fair" in reader.get("/news/").text) == ([], False)
    for _sweep in range(2):
        broadcast_all(NOW + 15 * HOUR)
    assert (said_to(ann), "Fair" in reader.get("/news/").text) == (["Announcement: Fair"], True)
    late = signed_in(organiser).post("/news/new/", {"title": "Old", "send_at": "2026-03-01T09:00"})
    assert "has passed" in late.text


def test_a_second_press_or_an_edit_tells_nobody_but_a_move_and_a_deletion_do(organiser, ann):
    form, desk = {"title": "Fête", "happens_at": "2026-03-20T19:00"}, signed_in(organiser)
    item = [write(organiser, **form) for _press in range(2)][-1]
    for change, kinds in (
        ({"text": "Cake"}, ["news"]),
        ({"place": "Barn"}, ["news", "news-moved"]),
    ):
        desk.post(f"/news/{item.pk}/edit/", form | change)
        broadcast_all(NOW)
        assert told(ann) == kinds
    desk.post(f"/news/{item.pk}/delete/")
    broadcast_all(NOW)
    assert said_to(ann) == ["Fête is cancelled"]


def test_links_can_be_clicked_and_nothing_else_is_markup(organiser, client):
    write(
        organiser,
        text='See https://example.org/a?b=1&c=2. <b>x</b> javascript:alert(1) http://x.org/"on="',
    )
    for path in ("/", "/news/"):
        page = client.get(path).text
        assert '<a href="https://example.org/a?b=1&amp;c=2" rel="nofollow">' in page
        assert not any(each in page for each in ("<b>x", 'href="javascript', '"on="'))


def test_a_crash_between_or_within_steps_tells_each_member_once(organiser, monkeypatch):
    many = [Member.without_login(f"M{n}", NOW, login=f"m{n}") for n in range(249)]
    Member.objects.bulk_create(many)
    news.post(NewsItem(title="Fête"), organiser, NOW)
    assert readers() == []
    broadcasts.sweep(NOW)
    send = broadcasts.send

    def send_and_crash(*arguments):
        send(*arguments)
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(broadcasts, "send", send_and_crash)
        broadcasts.sweep(NOW)
    assert len(readers()) == 200
    broadcast_all(NOW)
    assert len(readers()) == len(set(readers())) == 250


def new_event(organiser, **settings):
    return announce(
        Tournament(name="Cup", game=GAME, venue="board", **settings), organiser, NOW, NOW + DAY
    )


def test_a_new_event_is_announced_to_those_who_could_enter_and_have_not(organiser, ann, bob, cat):
    (category := Category.objects.create(name="Juniors", is_by_hand=True)).members.add(ann, bob)
    event = new_event(organiser, category=category, needs_check_in=True)
    replies.reply(event.pk, bob, True, NOW)
    events.delete(new_event(organiser).pk, organiser)
    broadcast_all(SOON - timedelta(seconds=1))
    assert not Notice.objects.exists()
    broadcast_all(SOON)
    assert readers("new-event-on") == ["Ann"]
    assert said_to(ann) == ["New event: Cup, on Sun 15 Mar, 19:00 UTC"]


def placings(*members):
    broadcast_all(timezone.now() + HOUR)
    return [[text for text in said_to(each) if "is over" in text] for each in members]


def test_final_placings_are_told_again_only_where_a_correction_changes_them(
    organiser, ann, bob, cat
):
    hall = Hall(organiser, 0, format="round-robin")
    for member in (ann, bob, cat):
        hall.enter(member)
    for _round in range(3):
        hall.start()
        hall.wins(min(str(hall.tables()[0].match).split(" – ")))
    over = "Cup is over. You finished "
    assert placings(ann, bob, cat) == [[over + "1st"], [over + "2nd"], [over + "3rd"]]
    kept = ann.notices.get(kind="placed").pk
    [number] = [n for n in (1, 2, 3) if hall.pairings(n) == [["Bob", "Cat"]]]
    hall.wins("Cat", number)
    assert placings(ann, bob, cat) == [[over + "1st"], [over + "3rd"], [over + "2nd"]]
    assert ann.notices.get(kind="placed").pk == kept
    hall.score(hall.tables()[0], "void")
    rounds.undo_round(hall.pk, hall.tournament.rounds.last().pk, organiser, NOW)
    assert placings(ann, bob, cat) == [[], [], []]


def test_in_a_team_event_it_is_the_teams_placing(organiser):
    hall = TeamHall(organiser, "AB", format="round-robin")
    Member.objects.filter(name="B1").update(login="b1")
    hall.start()
    for name in ("A1", "A2"):
        hall.wins(name)
    assert placings(hall.members["B1"]) == [["Cup is over. B finished 2nd"]]


@pytest.mark.parametrize("kind", ["swiss", "keizer", "drop-in"])
def test_those_who_are_coming_fill_in_the_check_in_list(organiser, ann, bob, cat, kind):
    event, desk = new_event(organiser, format=kind, needs_check_in=True), signed_in(organiser)
    path = event.get_absolute_url()
    assert "Are you coming?" in signed_in(ann).get(path).text
    for member, answers in (
        (ann, ["not-coming", "coming", "coming"]),
        (bob, ["coming", "not-coming"]),
    ):
        for answer in answers:
            signed_in(member).post(f"{path}{answer}/")
    assert "You have said that you are not coming" in signed_in(bob).get(path).text
    assert not event.entries.filter(checked_in=True).exists()
    away = event.entries.filter(member=bob).values_list("bye_requests__round", flat=True)
    assert list(away) == ([1] if kind == "keizer" else [])
    page = desk.get(f"{path}players/").text
    assert f'name="here" value="{ann.pk}" checked' in " ".join(page.split())
    assert "Not coming: Bob" in page
    desk.post(f"{path}register/", {"here": [ann.pk]})
    assert [str(each) for each in event.entries.filter(checked_in=True)] == ["Ann"]
    assert "Untick anyone" not in desk.get(f"{path}players/").text


def test_changes_go_to_those_who_were_told_and_never_to_one_not_let_in(organiser, ann, bob, cat):
    Member.objects.filter(name__in=["Ann", "Cat"]).update(team="Hill")
    Member.objects.filter(name="Cat").update(status="pending")
    form, desk = {"title": "Fête", "happens_at": "2026-03-20T19:00"}, signed_in(organiser)
    item = write(organiser, audience="team:Hill", **form)
    Member.objects.filter(name="Ann").update(team="")
    Member.objects.filter(name="Bob").update(team="Hill")
    desk.post(f"/news/{item.pk}/edit/", form | {"place": "Barn"})
    broadcast_all(NOW)
    assert readers("news-moved") == [str(each.member) for each in item.readers.all()] == ["Ann"]
    desk.post(f"/news/{item.pk}/delete/")
    broadcast_all(NOW)
    assert readers("news-off") == ["Ann"]


def test_the_same_words_can_be_set_for_two_times(organiser):
    for day in (17, 24, 24):
        write(organiser, send_at=f"2026-03-{day}T09:00")
    assert NewsItem.objects.count() == 2
