"""A match's thread: who is in it, what it stores, and who is told."""

from datetime import timedelta

import pytest

from games.chat import sql
from games.chat.actions import moderation, unread, writing
from games.chat.models import Complaint, Message
from games.chat.queries import reported_messages, thread_of
from games.notices.models import Notice
from games.play.actions import challenges, moves, proposals
from games.play.models import Availability, Challenge
from games.players.actions import roster
from games.players.actions.stand_ins import bot_members
from games.players.models import Club, Member
from games.rules.errors import Refused
from sheepclub.membership import merging, own_data, standing
from tests.support.bookings import AT, booked, paint, told
from tests.support.club import GAME, NOW, after, new_match, new_member, published
from tests.support.events import Hall, TeamHall
from tests.support.notices import said_to, signed_in

pytestmark = pytest.mark.both_databases
MARKUP = "<img src=x> ' \" %s {{ 1 }}"


@pytest.fixture
def match(ann, bob):
    return new_match(ann, bob)


def say(match, member, text="", key=None, **more):
    key = key or str(Message.objects.count())
    return writing.say(match.pk, member.pk, key, NOW, text, **more)


def texts(match, member):
    return [each["text"] for each in thread_of(match.pk, member.pk)["messages"]]


def heard_by(match, member):
    return published(writing.thread_topic(match.pk, member.pk))


@pytest.mark.slow
def test_its_readers_are_the_players_their_captains_and_the_organisers(organiser, ann, bob):
    hall = TeamHall(organiser, "ABCD", captain=ann, format="round-robin")
    hall.start()
    own, other = (hall.table_of(name).match for name in ("A1", "B1"))
    roles = [
        (each.role, Member.objects.get(pk=each.id).name) for each in sql.readers(own.pk).values()
    ]
    assert sorted(roles) == [
        ("captain", "Ann"),
        ("organiser", "Olive"),
        ("player", "A1"),
        ("player", "D1"),
    ]
    assert ann.pk not in sql.readers(other.pk)
    assert sql.readers(new_match(ann, *bot_members(["beginner"], NOW)).pk) == {}


def test_a_spectator_and_a_former_organiser_neither_read_nor_write(match, organiser, ann, cat):
    roster.set_organiser(cat, True, organiser)
    first = say(match, ann, "One")
    roster.set_organiser(cat, False, organiser)
    say(match, ann, "Two")
    assert [each["id"] for each in heard_by(match, cat)] == [first.pk]
    for attempt in (
        lambda: say(match, cat, "Psst"),
        lambda: texts(match, cat),
        lambda: moderation.report(match.pk, first.pk, cat.pk, NOW),
        lambda: writing.mark_read(match.pk, None, first.pk),
    ):
        with pytest.raises(Refused, match="Only a match’s players"):
            attempt()
    for path in (match.get_absolute_url(), match.times_url):
        assert ['id="thread"' in signed_in(each).get(path).text for each in (ann, cat)] == [
            True,
            False,
        ]


def test_a_message_sent_twice_is_stored_and_delivered_once(match, ann, bob):
    assert say(match, ann, MARKUP, "k").pk == say(match, ann, MARKUP, "k").pk
    say(match, bob, "Mine", "k")
    assert (texts(match, bob), len(heard_by(match, bob))) == ([MARKUP, "Mine"], 2)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"text": "x" * 401}, "at most 400 characters, and this has 401"),
        ({"text": " \n"}, "Write something"),
        ({"text": "a", "phrase": "hello"}, "Write something"),
        ({"phrase": "boo"}, "no phrase"),
        ({"text": "a\0b"}, "U.0000"),
        ({"text": "a\ud800"}, "U.D800"),
        ({"text": "a", "key": "no spaces"}, "key"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(match, ann, sent, cause):
    with pytest.raises(Refused, match=cause):
        say(match, ann, **sent)
    assert not Message.objects.exists()


def test_past_the_rate_only_a_repeat_is_acknowledged(match, ann):
    last = [say(match, ann, "👩‍🌾" * 100) for _each in range(20)][-1]
    with pytest.raises(Refused, match="20 messages in a minute"):
        say(match, ann, "More")
    assert say(match, ann, last.text, last.key).pk == last.pk


def test_unread_messages_are_counted_and_told_once_until_read(match, organiser, ann, bob):
    Member.objects.filter(pk=bob.pk).update(language="fr")
    say(match, ann, "Hi")
    last = say(match, ann, phrase="thanks")
    unread.sweep(after(29))
    assert (thread_of(match.pk, bob.pk)["unread"], told(bob)) == (2, [])
    unread.sweep(after(30))
    later = say(match, ann, "Still there?")
    unread.sweep(after(60))
    assert (said_to(bob), told(ann), told(organiser)) == (["Ann has written in your match"], [], [])
    assert bob.notices.get().note.startswith("Merci")
    writing.mark_read(match.pk, bob.pk, last.pk)
    assert (thread_of(match.pk, bob.pk)["unread"], told(bob)) == (1, [])
    writing.mark_read(match.pk, bob.pk, later.pk + 1000)
    writing.mark_read(match.pk, bob.pk, last.pk)
    say(match, ann, "New")
    assert thread_of(match.pk, bob.pk)["unread"] == 1


def test_one_who_has_muted_it_is_told_only_of_an_organisers_words(match, organiser, ann, bob):
    writing.set_muted(match.pk, bob.pk, True)
    say(match, ann, "Ha")
    unread.sweep(after(60))
    assert told(bob) == []
    say(match, organiser, "Please be kind")
    unread.sweep(after(60))
    assert said_to(bob) == ["Olive has written in your match"]


def test_a_report_reaches_the_desk_once_and_removal_erases_every_copy(match, organiser, ann, bob):
    message, desk = say(match, ann, MARKUP), signed_in(organiser)
    unread.sweep(after(60))
    for _press in range(2):
        moderation.report(match.pk, message.pk, bob.pk, NOW)
    assert told(organiser) == ["reported"]
    assert "&lt;img src=x&gt;" in desk.get("/desk/").text
    assert "<img src=x>" not in signed_in(bob).get("/notices/").text
    with pytest.raises(Refused, match="no longer there"):
        moderation.report(new_match(ann, bob).pk, message.pk, bob.pk, NOW)
    desk.post(f"/messages/{message.pk}/remove/")
    assert (texts(match, bob), list(reported_messages())) == ([""], [])
    assert not Notice.objects.exists()


def test_a_message_that_has_been_let_stand_is_not_reported_again_by_them(
    match, organiser, ann, bob
):
    message = say(match, ann, "Fine")
    for _again in range(2):
        moderation.report(match.pk, message.pk, bob.pk, NOW)
        assert len(reported_messages()) == 1 - _again
        moderation.let_stand(match.pk, message.pk, organiser)
    assert (texts(match, bob), told(organiser)) == (["Fine"], [])


def ways_to_write(match, writer, other):
    later = challenges.Later(AT, note="Boo")
    return (
        lambda: say(match, writer, "Boo"),
        lambda: proposals.propose(match.pk, writer.pk, 1, AT + timedelta(hours=1), "Boo", NOW),
        lambda: challenges.challenge(Challenge(game=GAME), writer, [other], NOW, 2, later),
    )


def test_a_silenced_member_can_arrange_but_not_write_anywhere(organiser, ann, bob):
    match = booked(ann, bob)
    for _press in range(2):
        moderation.set_silenced(ann, True, organiser, NOW)
    ann.refresh_from_db()
    for attempt in (*ways_to_write(match, ann, bob), lambda: say(match, ann, phrase="hello")):
        with pytest.raises(Refused, match="silenced"):
            attempt()
    proposals.propose(match.pk, ann.pk, 1, AT + timedelta(hours=2), "", NOW)
    moderation.set_silenced(ann, False, organiser, NOW)
    say(match, ann, "Sorry")
    assert told(ann) == ["agreed", "unsilenced"]


def test_a_club_can_hold_a_juniors_thread_to_the_phrases(organiser, ann, bob):
    match = booked(ann, bob)
    Member.objects.filter(pk=bob.pk).update(birth_year=2020)
    bob.refresh_from_db()
    say(match, ann, "Allowed so far")
    Club.objects.update(juniors_use_phrases=True)
    for attempt in (*ways_to_write(match, ann, bob), *ways_to_write(match, bob, ann)):
        with pytest.raises(Refused, match="only set phrases"):
            attempt()
    say(match, ann, phrase="hello")
    say(match, organiser, "An organiser may")
    assert thread_of(match.pk, ann.pk)["may_write"] == "phrases"
    Member.objects.filter(pk=bob.pk).update(birth_year=1980)
    say(match, ann, "An adult, after all")


def test_leaving_erases_messages_and_availability(match, organiser, ann, bob):
    paint(ann, [0], 18, 20)
    say(match, bob, "Stays")
    moderation.report(match.pk, say(match, ann, "Secret").pk, bob.pk, NOW)
    unread.sweep(after(60))
    data = own_data.data_of(ann)
    assert (data["messages"][0]["text"], data["availability"][0]["hours"]) == ("Secret", [18, 19])
    moves.abort(match.pk, ann.pk, NOW)
    standing.anonymise(ann, ann, NOW)
    assert texts(match, bob) == ["Stays"]
    assert not any(each.objects.exists() for each in (Availability, Complaint, Notice))


def test_a_merge_keeps_the_messages_and_the_silence(match, organiser, ann, bob):
    say(match, ann, "Mine")
    moves.abort(match.pk, ann.pk, NOW)
    moderation.set_silenced(ann, True, organiser, NOW)
    merging.merge(kept := new_member("Anne"), ann, organiser)
    thread = thread_of(match.pk, kept.pk)
    assert ([each["author"] for each in thread["messages"]], thread["may_write"]) == (
        [kept.pk],
        "nothing",
    )


def test_a_message_takes_two_statements(match, ann, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr("games.live.hub.hub.is_serving", True)
    # With the savepoint of the test's own transaction.
    with django_assert_num_queries(2 + 2):
        say(match, ann, "Quick", "k")


def test_a_removal_leaves_notice_of_what_is_still_unread(match, organiser, ann, bob):
    said = [say(match, who, text) for who, text in ((ann, "Tonight?"), (bob, "Boo"), (ann, "Boo"))]
    unread.sweep(after(60))
    kept = bob.notices.get().pk
    moderation.remove(match.pk, said[1].pk, organiser)
    assert (told(ann), bob.notices.get().pk) == ([], kept)
    moderation.remove(match.pk, said[2].pk, organiser)
    unread.sweep(after(60))
    assert (told(ann), bob.notices.get().note) == ([], "Tonight?")


def test_a_table_on_a_real_board_leads_its_players_to_their_thread(organiser, ann, bob, cat):
    hall = Hall(organiser, 0)
    for member in (ann, bob):
        hall.enter(member)
    hall.start()
    table = hall.table_of("Ann")
    pages = (signed_in(each).get(table.get_absolute_url()).text for each in (ann, cat))
    assert [f"{table.match.times_url}#thread" in page for page in pages] == [True, False]
    assert 'id="thread"' in signed_in(ann).get(table.match.times_url).text
