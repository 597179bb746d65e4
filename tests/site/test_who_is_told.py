"""Who is told what, by every action. A new one needs a row here, or a reason why it has none."""

from datetime import timedelta

import pytest
import time_machine

from games.chat.actions import moderation, unread, writing
from games.notices.actions import broadcasts, news
from games.notices.actions.account_mail import ask_for_a_way_in, invite_by_mail
from games.notices.kinds import KINDS
from games.notices.models import NewsItem, Notice
from games.play.actions import (
    appeals,
    casual,
    challenges,
    chasing,
    deadlines,
    moves,
    proposals,
    waiting_room,
)
from games.play.actions.availability import set_availability
from games.play.actions.results import correct
from games.play.models import CasualResult, Challenge
from games.players.actions import accounts, roster
from games.rules.verdicts import forfeit
from sheepclub.membership import editing, merging, standing
from tests.site.scenes import GRACE, SLOW, STOP, Scene, legs
from tests.support.actions import actions_called_from_outside
from tests.support.bookings import AT, DAY, HOUR
from tests.support.club import GAME, NOW, PASSWORD, WOLF_WINS
from tests.support.notices import dead_links
from tournaments.actions import (
    adjourning,
    arbiting,
    control,
    corrections,
    deleting,
    divisions,
    entries,
    events,
    nights,
    results,
    rounds,
    striking_out,
    teams,
    timetable,
)
from tournaments.actions.announcing import announce, announce_match
from tournaments.actions.encounters import call_up
from tournaments.actions.helpers import set_helper
from tournaments.actions.sections import split_into_sections
from tournaments.models import Encounter, Pyramid, Table, Tournament
from tournaments.queries.sections import by_rating

EVERYONE = "Ann Bob Cat Dee Olive Pat"
SOON = timedelta(minutes=15)
ROBIN, KNOCKOUT = {"format": "round-robin"}, {"format": "knockout"}
NIGHT = {"format": "drop-in", "pairs_itself": True}
ONLINE, LEAGUE = {"venue": "online"}, {"venue": "online", "window_days": 7}


def ruling(scene, verdict, table=None):
    table = table or scene.table
    return table.pk, verdict and scene.verdict(verdict), table.stamp, scene.olive, NOW


def in_divisions(scene, *numbers):
    return (
        scene.pk,
        Pyramid(name="Year"),
        dict(zip(scene.four, numbers, strict=True)),
        scene.olive,
        NOW,
    )


def record(by, opponent):
    return CasualResult(game=GAME), by, [opponent], legs("2-0"), NOW, NOW


def offered(scene, match_id):
    return proposals.offer(match_id, scene.ann.pk, 1, [AT + HOUR, AT + DAY], "", NOW)[0].pk


def anns_forfeit(scene):
    table = Table.objects.filter(match__participants__member=scene.ann).order_by("pk").last()
    present = [each.member != scene.ann for each in table.match.read_players()]
    return table.pk, forfeit(present, 2), table.stamp, scene.olive, NOW


def missed_once(scene):
    results.set_result(*anns_forfeit(scene))
    scene.started()


def written(scene):
    match = scene.booked().match
    return match.pk, writing.say(match.pk, scene.ann.pk, "k", NOW, "Hello").pk


def posted(scene, is_sent=False):
    news.post(item := NewsItem(title="Fête", happens_at=AT), scene.olive, NOW)
    if is_sent:
        broadcasts.sweep(NOW)
    return item


def moved(item):
    item.place = "The barn"
    return item


def finished_by_teams(scene):
    event = Tournament(name="Cup", game=GAME, venue="board", team_boards=1)
    squads = [teams.Squad(each.name, [each], None) for each in (scene.ann, scene.bob)]
    announce_match(event, squads, None, scene.olive, NOW)
    table = Table.objects.get()
    results.set_result(table.pk, legs("2-0"), table.stamp, scene.olive, NOW)


# The action, the scene, its arguments there, and the kind of notice that each member gets.
# fmt: off
TOLD = [
    (accounts.sign_up, lambda s: s.asks_for_approval(), lambda s: ("Eve", "", PASSWORD, NOW),
     "Olive Pat: signed-up"),
    (roster.approve, lambda s: s.newcomer(), lambda s: (s.eve, s.olive), "Eve: approved"),
    (roster.set_organiser, None, lambda s: (s.ann, True, s.olive), "Ann: appointed"),
    (roster.set_organiser, None, lambda s: (s.pat, False, s.olive), "Pat: dismissed"),
    (standing.reinstate, lambda s: s.suspended(), lambda s: (s.ann, s.olive), "Ann: reinstated"),
    (standing.suspend, lambda s: s.booked(), lambda s: (s.bob, s.olive, NOW), "Ann: called-off"),
    (standing.suspend, lambda s: s.recorded(), lambda s: (s.bob, s.olive, NOW),
     "Olive Pat: to-confirm"),
    (standing.suspend, lambda s: s.event(2, **LEAGUE).started(), lambda s: (s.bob, s.olive, NOW),
     "Ann: conceded; Bob: withdrawn"),
    (standing.anonymise, lambda s: s.table_offered(), lambda s: (s.cat, s.cat, NOW),
     "Ann Bob: pulled-out"),
    (merging.merge, lambda s: s.without_login(), lambda s: (s.ann, s.walter, s.olive),
     "Ann: merged"),
    (ask_for_a_way_in, lambda s: s.with_email(), lambda s: ("Ann", "", NOW), "Ann: reset"),
    (ask_for_a_way_in, lambda s: s.without_login("w@example.org"), lambda s: ("walter", "", NOW),
     "Walter: claim"),
    (invite_by_mail, lambda s: s.without_login("w@example.org"), lambda s: (None, "", s.olive, NOW),
     "Walter: invite"),
    (editing.save_member, None, lambda s: (s.ann.pk, {"email": "a@example.org"}, s.olive, NOW),
     "Ann: details"),
    (editing.change_all, None, lambda s: ([s.ann], {"is_guest": True}, s.olive, NOW),
     "Ann: made-guest"),
    (editing.change_all, lambda s: editing.change_all([s.ann], {"is_guest": True}, s.olive, NOW),
     lambda s: ([s.ann, s.bob], {"is_guest": False}, s.olive, NOW), "Ann: made-member"),

    (casual.record, None, lambda s: record(s.ann, s.bob), "Bob: confirm"),
    (casual.record, lambda s: s.without_login(), lambda s: record(s.ann, s.walter),
     "Olive Pat: to-confirm"),
    (casual.record_for, None,
     lambda s: (CasualResult(game=GAME), [s.ann, s.bob], legs("2-0"), NOW, s.olive, NOW),
     "Ann Bob: confirmed"),
    (casual.confirm, lambda s: s.recorded(), lambda s: (s.result.pk, s.bob), "Ann: confirmed"),
    (casual.confirm, lambda s: s.recorded(), lambda s: (s.result.pk, s.olive),
     "Ann Bob: confirmed"),
    (casual.reject, lambda s: s.recorded(), lambda s: (s.result.pk, s.bob), "Ann: rejected"),
    (correct, lambda s: s.played(),
     lambda s: (s.match.pk, legs("0-2"), s.match.version, s.olive, NOW), "Ann Bob: corrected"),
    (correct, lambda s: s.played(),
     lambda s: (s.match.pk, legs("void"), s.match.version, s.olive, NOW), "Ann Bob: voided"),

    (challenges.challenge, None, lambda s: (Challenge(game=GAME), s.ann, [s.bob], NOW),
     "Bob: challenged"),
    (challenges.challenge, None,
     lambda s: (Challenge(game=GAME), s.ann, [s.bob], NOW, 2, challenges.Later(AT)),
     "Bob: challenged-for"),
    (challenges.accept, lambda s: s.challenged(), lambda s: (s.offer.pk, s.bob, NOW),
     "Ann: accepted"),
    (challenges.accept, lambda s: s.challenged_for_later(), lambda s: (s.offer.pk, s.bob, NOW),
     "Ann Bob: agreed"),
    (challenges.turn_down, lambda s: s.table_offered(), lambda s: (s.offer.pk, s.cat, NOW),
     "Ann: turned-down; Bob: pulled-out"),
    (challenges.turn_down, lambda s: s.table_offered(), lambda s: (s.offer.pk, s.ann, NOW),
     "Bob: pulled-out"),
    (challenges.fill_with_bots, lambda s: s.table_offered(),
     lambda s: (s.offer.pk, s.ann, "random", NOW), "Bob: accepted"),
    (challenges.challenge_or_accept, None, lambda s: (Challenge(game=GAME), s.ann, s.bob, NOW),
     "Bob: challenged"),
    (challenges.play_again, lambda s: s.played(), lambda s: (s.match, s.ann, NOW), "Bob: rematch"),
    (deadlines.sweep, lambda s: s.table_offered(), lambda s: (NOW + HOUR,), "Ann Bob: lapsed"),

    (moves.play_move, lambda s: s.friendly(**SLOW),
     lambda s: (s.match.pk, s.bob.pk, 1, 0, "@e3", NOW), "Ann: your-move"),
    (moves.play_move, lambda s: s.slow_second_leg(),
     lambda s: (s.match.pk, s.ann.pk, 2, 2, WOLF_WINS[2], NOW + HOUR), "Bob: over"),
    (moves.play_move, lambda s: s.one_has_stopped(),
     lambda s: (s.match.pk, s.bob.pk, 1, 1, STOP, NOW), "Ann: over"),
    (moves.resign, lambda s: s.event(2, **ONLINE).started(),
     lambda s: (s.match.pk, s.bob.pk, 1, NOW), "Ann: walkover"),
    (moves.abort, lambda s: s.friendly(**SLOW), lambda s: (s.match.pk, s.ann.pk, NOW),
     "Bob: called-off"),
    (deadlines.sweep, lambda s: s.friendly(*WOLF_WINS), lambda s: (s.match.next_leg_at,),
     "Ann Bob: next-leg"),
    (deadlines.sweep, lambda s: s.event(2, **ONLINE).started(), lambda s: (NOW + GRACE,),
     "Ann Bob: missed"),

    (proposals.propose, lambda s: s.booked(),
     lambda s: (s.match.pk, s.ann.pk, 1, AT + DAY, "", NOW), "Bob: proposed"),
    (proposals.propose, lambda s: s.booked(), lambda s: (s.match.pk, s.ann.pk, 1, None, "", NOW),
     "Bob: proposed-now"),
    (proposals.accept, lambda s: s.booked().proposed(), lambda s: (s.proposal.pk, s.bob.pk, NOW),
     "Ann Bob: agreed"),
    (proposals.accept, lambda s: s.booked().proposed(2), lambda s: (s.proposal.pk, s.bob.pk, NOW),
     "Ann Bob: agreed-second"),
    (proposals.decline, lambda s: s.booked().proposed(), lambda s: (s.proposal.pk, s.bob.pk, NOW),
     "Ann: declined"),
    (proposals.set_time, lambda s: s.booked(), lambda s: (s.match.pk, 1, AT + DAY, NOW),
     "Ann Bob: set"),
    (proposals.set_time, lambda s: s.booked().leg_two_booked(),
     lambda s: (s.match.pk, 1, AT + 2 * DAY, NOW), "Ann Bob: second-follows, set"),
    (waiting_room.give_up, lambda s: s.booked(), lambda s: (s.match.pk, s.bob.pk, NOW),
     "Ann: called-off"),
    (waiting_room.give_up, lambda s: s.event(2, **LEAGUE).started(),
     lambda s: (s.match.pk, s.bob.pk, NOW), "Ann: conceded"),
    (waiting_room.arrive, lambda s: s.booked().ann_waits(), lambda s: (s.match.pk, s.bob.pk, AT),
     "Ann Bob: accepted"),
    (deadlines.sweep, lambda s: s.booked(), lambda s: (AT - DAY,), "Ann Bob: in-a-day"),
    (deadlines.sweep, lambda s: s.booked(), lambda s: (AT - SOON,), "Ann Bob: soon"),
    (deadlines.sweep, lambda s: s.booked(), lambda s: (AT,), "Ann Bob: room-open"),
    (deadlines.sweep, lambda s: s.booked(), lambda s: (AT + DAY,), "Ann Bob: to-arrange"),
    (deadlines.sweep, lambda s: s.booked().ann_waits(), lambda s: (AT + GRACE,),
     "Ann: walkover; Bob: missed"),
    (deadlines.sweep, lambda s: s.booked().leg_two_booked().leg_one_played().ann_waits(AT + DAY),
     lambda s: (AT + DAY + GRACE,), "Ann: walkover-leg; Bob: missed-leg"),
    (deadlines.sweep, lambda s: s.event(2, **LEAGUE).started(),
     lambda s: (s.match.bookings.get().agree_by,), "Ann Bob: fell-back"),
    (appeals.appeal, lambda s: s.booked().bob_missed_it(),
     lambda s: (s.match.pk, s.bob, "No bus", AT + HOUR), "Olive Pat: appeal"),
    (appeals.overturn, lambda s: s.booked().bob_missed_it(), lambda s: (s.match.pk, AT + HOUR),
     "Ann Bob: overturned"),
    (appeals.uphold, lambda s: s.booked().bob_missed_it().appealed(),
     lambda s: (s.match.pk, AT + HOUR), "Bob: upheld"),

    (entries.join, lambda s: s.event(0), lambda s: (s.pk, s.ann, s.olive, NOW), "Ann: entered"),
    (entries.join_several, lambda s: s.event(1, entry_limit=2),
     lambda s: (s.pk, [s.bob, s.cat], s.olive, NOW), "Bob: entered; Cat: waiting"),
    (entries.take_register, lambda s: s.event(1, format="keizer", needs_check_in=True),
     lambda s: (s.pk, [s.ann, s.bob], [], s.olive, NOW), "Bob: entered"),
    (entries.walk_in, lambda s: s.event(0), lambda s: (s.pk, "Ann", s.olive, NOW), "Ann: entered"),
    (announce, lambda s: s.event(2),
     lambda s: (events.copy_of(s.hall.tournament), s.olive, NOW, AT, "", s.hall.tournament, True),
     "Ann Bob: entered"),
    (divisions.split, lambda s: s.event(**ROBIN), lambda s: in_divisions(s, 1, 1, 2, 2),
     "Cat Dee: entered"),
    (divisions.start_next_season, lambda s: s.event(**ROBIN).season_played(),
     lambda s: in_divisions(s, 1, 2, 1, 2), "Ann Bob Cat Dee: entered"),
    (entries.leave, lambda s: s.event(3, entry_limit=2), lambda s: (s.pk, s.ann, s.olive, NOW),
     "Ann: withdrawn; Cat: admitted"),
    (entries.leave, lambda s: s.event().started(), lambda s: (s.pk, s.cat, s.cat, NOW),
     "Ann: opponent-left"),
    (events.update, lambda s: s.event(3, entry_limit=2),
     lambda s: (s.edited(entry_limit=3), s.olive, NOW), "Cat: admitted"),
    (events.delete, lambda s: s.event(2), lambda s: (s.pk, s.olive, NOW), "Ann Bob: cancelled"),
    (deleting.delete_imported, lambda s: s.imported(), lambda s: (s.pk, s.olive, NOW),
     "Ann Bob: cancelled"),
    (control.cancel, lambda s: s.event(2).started(), lambda s: (s.pk, s.olive, NOW),
     "Ann Bob: cancelled"),
    (timetable.lay_out, lambda s: s.event(2).laid_out(),
     lambda s: (s.pk, {1: timetable.Times(AT + DAY)}, s.olive, NOW), "Ann Bob: times-changed"),
    (rounds.sweep, lambda s: s.event(2).laid_out(), lambda s: (AT - DAY,),
     "Ann Bob: round-in-a-day"),
    (rounds.sweep, lambda s: s.event(2).laid_out(), lambda s: (AT - SOON,), "Ann Bob: round-soon"),

    (rounds.start_round, lambda s: s.event(3), lambda s: (s.pk, 1, s.olive, NOW),
     "Ann Bob: paired; Cat: bye"),
    (rounds.start_round, lambda s: s.event(2, **LEAGUE), lambda s: (s.pk, 1, s.olive, NOW),
     "Ann Bob: paired-to-arrange"),
    (rounds.start_round,
     lambda s: s.event(needs_check_in=True).checked_in("Ann", "Bob", "Cat"),
     lambda s: (s.pk, 1, s.olive, NOW), "Ann Bob: paired; Cat: bye; Dee: set-aside"),
    (rounds.start_round, lambda s: s.event(**ROBIN).started().won_by("Ann", "Bob").dee_left(),
     lambda s: (s.pk, 2, s.olive, NOW), "Ann Bob: paired; Cat: left-walkover"),
    (rounds.start_round, lambda s: s.event(3, **NIGHT).checked_in("Ann", "Bob"),
     lambda s: (s.pk, 1, s.olive, NOW), "Ann Bob: paired"),
    (entries.check_in, lambda s: s.event(3, **NIGHT).checked_in("Ann").opened(),
     lambda s: (s.pk, s.bob, True, s.bob, NOW), "Ann Bob: paired"),
    (nights.pair_whoever_is_free,
     lambda s: s.event(3, format="drop-in").checked_in("Ann", "Bob").opened(),
     lambda s: (s.pk, s.olive, NOW), "Ann Bob: paired"),
    (nights.seat_by_hand, lambda s: s.event(**NIGHT).opened(),
     lambda s: (s.pk, [s.ann, s.dee], s.olive, NOW), "Ann Dee: paired"),
    (results.set_result, lambda s: s.event(2, **NIGHT).checked_in("Ann", "Bob").started(),
     lambda s: ruling(s, "+-"), "Ann: walkover; Bob: missed, set-aside"),
    (rounds.publish_draft, lambda s: s.event(2).drafted(), lambda s: (s.pk, s.stamp, s.olive, NOW),
     "Ann Bob: paired"),
    (rounds.undo_round, lambda s: s.event(3).started(),
     lambda s: (s.pk, s.table.round_id, s.olive, NOW), "Ann Bob Cat: undone"),
    (set_helper, lambda s: s.event(0), lambda s: (s.pk, s.ann, True, s.olive, NOW), "Ann: helper"),
    (split_into_sections, lambda s: s.event(),
     lambda s: (s.pk, by_rating(s.hall.tournament, 2), s.olive, NOW), "Cat Dee: entered"),

    (teams.save_team, lambda s: s.event(0, team_boards=1),
     lambda s: (s.pk, None, teams.Squad("Rams", [s.ann], s.bob), s.olive, NOW),
     "Ann: entered; Bob: captain"),
    (teams.save_team, lambda s: s.teams(),
     lambda s: (s.pk, s.rams.pk, teams.Squad("Rams", [s.ann], s.dee), s.olive, NOW),
     "Bob: withdrawn"),
    (teams.withdraw_team, lambda s: s.teams(), lambda s: (s.pk, s.rams.pk, True, s.olive, NOW),
     "Ann Bob Dee: withdrawn"),
    (rounds.start_round, lambda s: s.teams().weekly(), lambda s: (s.pk, 1, s.olive, NOW),
     "Ann Cat: paired; Bob: bye; Dee: line-up"),
    (call_up, lambda s: s.teams().started(),
     lambda s: (Encounter.objects.get().pk, s.rams.pk, 1, s.hall.entry("Bob").pk, s.dee, NOW),
     "Ann: stood-down; Bob Cat: paired"),
    (announce_match, None,
     lambda s: (Tournament(name="Match", game=GAME, venue="board", team_boards=1),
                [teams.Squad("Us", [s.ann]), teams.Squad("Them", [s.bob])], None, s.olive, NOW),
     "Ann Bob: entered, paired"),

    (results.report, lambda s: s.event().started(),
     lambda s: (s.table.pk, legs("2-0"), s.ann, NOW), "Cat: confirm"),
    (results.report, lambda s: s.event().started().reported(),
     lambda s: (s.table.pk, legs("2-0"), s.cat, NOW), "Ann: confirmed"),
    (results.report, lambda s: s.event().started().reported(),
     lambda s: (s.table.pk, legs("0-2"), s.cat, NOW), "Ann Olive Pat: disputed"),
    (results.dispute, lambda s: s.event().started().reported(),
     lambda s: (s.table.pk, s.cat, NOW), "Ann Olive Pat: disputed"),
    # They have just handed it in.
    (results.set_result, lambda s: s.event().started(), lambda s: ruling(s, "2-0"), ""),
    (results.set_result, lambda s: s.event().started().reported(), lambda s: ruling(s, "0-2"),
     "Ann Cat: ruled"),
    (results.set_result, lambda s: s.event().started(), lambda s: ruling(s, "+-"),
     "Ann: walkover; Cat: missed, set-aside"),
    (results.set_result, lambda s: s.event().started().scored("2-0"), lambda s: ruling(s, "1-1"),
     "Ann Cat: corrected"),
    (results.set_result, lambda s: s.event(**KNOCKOUT).started().won_by("Ann", "Bob").started(),
     lambda s: ruling(s, "0-2", s.first_table),
     "Ann: corrected, struck-out; Bob: struck-out, paired; Dee: corrected, paired"),
    (corrections.correct_ratings, lambda s: s.event().started().scored("2-0"),
     lambda s: ruling(s, "1-1"), "Ann Cat: rerated"),
    (adjourning.adjourn, lambda s: s.event().started(), lambda s: ruling(s, "1-1"),
     "Ann Cat: adjourned"),
    (adjourning.adjourn, lambda s: s.event().started().adjourned(), lambda s: ruling(s, None),
     "Ann Cat: awaited"),
    (striking_out.strike_out, lambda s: s.event(**ROBIN).started().won_by("Ann").dee_left(),
     lambda s: (s.pk, s.dee, True, s.olive, NOW), "Ann Bob Cat Dee: not-counted"),
    (striking_out.strike_out,
     lambda s: s.event(**ROBIN).started().won_by("Ann").dee_left().dee_struck_out(),
     lambda s: (s.pk, s.dee, False, s.olive, NOW), "Ann Bob Cat Dee: counted"),
    (arbiting.adjudicate, lambda s: s.event(2, **ONLINE).started().moved(),
     lambda s: (s.table.pk, 1, [1, 2], s.olive, NOW), "Ann Bob: adjudicated"),
    (arbiting.reseat, lambda s: s.event(2).started().scored("void"),
     lambda s: (s.table.pk, False, s.olive, NOW), "Ann Bob: paired"),
    (arbiting.order_playoff,
     lambda s: s.event(2, extra_pairs=0, **KNOCKOUT).started().scored("1-1"),
     lambda s: (s.table.pk, s.olive, NOW), "Ann Bob: paired"),
    (arbiting.set_time, lambda s: s.event(2, **LEAGUE).started(),
     lambda s: (s.table.pk, 1, AT, s.olive, NOW), "Ann Bob: set"),
    (arbiting.overturn, lambda s: s.event(2, **LEAGUE).started().timed().bob_missed_it(),
     lambda s: (s.table.pk, s.olive, AT + HOUR), "Ann Bob: overturned"),
    (proposals.offer, lambda s: s.booked(),
     lambda s: (s.match.pk, s.ann.pk, 1, [AT + HOUR, AT + DAY], "", NOW), "Bob: offered"),
    (proposals.decline_offer, lambda s: s.booked(),
     lambda s: (offered(s, s.match.pk), s.bob.pk, NOW), "Ann: declined-all"),
    (chasing.remind_all, lambda s: offered(s.event(2, **LEAGUE).started(), s.table.match_id),
     lambda s: (s.olive, NOW), "Bob: chased"),
    (deadlines.sweep, lambda s: s.event(2, **LEAGUE).started(), lambda s: (NOW + 4.75 * DAY,),
     "Ann Bob: last-call"),
    (deadlines.sweep, lambda s: offered(s.event(2, **LEAGUE).started(), s.table.match_id),
     lambda s: (NOW + 5 * DAY,), "Ann Bob: fell-back; Olive Pat: unanswered"),
    (arbiting.award_unanswered, lambda s: offered(s.event(2, **LEAGUE).started(), s.table.match_id),
     lambda s: chasing.remind_all(s.olive, NOW) and (s.table.pk, s.olive, NOW),
     "Ann: walkover; Bob: never-answered"),
    (results.set_result, lambda s: missed_once(s.event(**LEAGUE, **ROBIN).started()), anns_forfeit,
     "Ann: missed; Bob: walkover; Olive Pat: missed-twice"),
    (set_availability, lambda s: s.event(2, **LEAGUE).started(),
     lambda s: (s.ann, range(21, 168, 24), [], NOW), "Bob: fallback-moved"),
    (unread.sweep, lambda s: written(s), lambda s: (NOW + SOON,), "Bob: message"),
    (moderation.report, None, lambda s: (*written(s), s.bob.pk, NOW), "Olive Pat: reported"),
    (moderation.set_silenced, None, lambda s: (s.ann, True, s.olive, NOW), "Ann: silenced"),
    (moderation.set_silenced, lambda s: moderation.set_silenced(s.ann, True, s.olive, NOW),
     lambda s: (s.ann, False, s.olive, NOW), "Ann: unsilenced"),
    (broadcasts.sweep, lambda s: posted(s), lambda s: (NOW,), f"{EVERYONE}: news"),
    (broadcasts.sweep, lambda s: news.post(moved(posted(s, is_sent=True)), s.olive, NOW),
     lambda s: (NOW,), f"{EVERYONE}: news-moved"),
    (broadcasts.sweep, lambda s: news.remove(posted(s, is_sent=True), s.olive), lambda s: (NOW,),
     f"{EVERYONE}: news-off"),
    (broadcasts.sweep, lambda s: announce(Tournament(name="Cup", game=GAME), s.olive, NOW),
     lambda s: (NOW + SOON,), f"{EVERYONE}: new-event"),
    (broadcasts.sweep, lambda s: announce(Tournament(name="Cup", game=GAME), s.olive, NOW, AT),
     lambda s: (NOW + SOON,), f"{EVERYONE}: new-event-on"),
    (broadcasts.sweep, lambda s: s.event(2, **ROBIN).started().scored("2-0"),
     lambda s: (NOW + SOON,), "Ann Bob: placed"),
    (broadcasts.sweep, finished_by_teams, lambda s: (NOW + SOON,), "Ann Bob: team-placed"),
    (arbiting.uphold, lambda s: s.event(2, **LEAGUE).started().timed().bob_missed_it().appealed(),
     lambda s: (s.table.pk, s.olive, AT + HOUR), "Bob: upheld"),
]
# fmt: on

# Why an action sends no notice, and the actions of which that is so.
UNTOLD = {
    "It changes nothing.": """
        accounts.reset_path adjourning.why_not_adjourn announce.changed_event announce.match_topic
        arbiting.can_have_playoff bookings.deadline_before checking.check club.require_setup_token
        club.setup_token corrections.consequences drafts.seen_draft events.copy_of
        events.next_name events.fixed_settings events.settings_stamp
        roster.without_a_way_in rounds.plan_next seasons.start_of seating.can_be_online
        seating.is_online stand_ins.player_id striking_out.why_not_strike_out
        timetable.repeating account_mail.not_yet_invited common.require_desk
        eligibility.outside_category sections.why_not_split locks.own_among news.is_repeat
        mail_check.mail_warnings telling.players_of writing.thread_topic
        checking.check_members checking.check_results imports.check_can_import past_events.check
        people.members_by_name trf_matching.preview""",
    "It concerns only whoever does it.": """
        accounts.change_details accounts.set_language challenges.play_alone club.found_club
        practice.adopt practice.play_computer preferences.choose preferences.set_feed
        stand_ins.player_for telling.mark_seen tokens.issue tokens.recognise tokens.revoke
        preferences.set_mail subscriptions.subscribe
        subscriptions.unsubscribe subscriptions.unsubscribe_others subscriptions.private_key
        mail_check.send_test_mail writing.mark_read writing.set_muted""",
    "It is an organiser's preparation, which no player has seen.": """
        drafts.preview drafts.set_online drafts.swap jobs.answer jobs.read_next jobs.stage
        jobs.choose jobs.claimed jobs.upload results.match_for
        wishes.keep_apart line_ups.give_line_up""",
    "Whoever it concerns cannot sign in to read a notice.": """
        roster.decline roster.invite roster.invite_all_to_claim roster.invite_to_claim
        roster.revoke""",
    "It shows at once on the board that its players have open.": """
        arbiting.add_time bot_turns.sweep openings.declare_ready proposals.ask_for_a_moment
        batches.declare_all_ready""",
    "It is done with the player at the desk, and shows on the event's page.": """
        entries.add_bot tokens.mark_as_program wishes.request_bye
        wishes.set_team""",
    "It concerns a whole event or the whole club, and shows on their live pages.": """
        club.save_club control.cut_now control.finish_early control.pause
        control.pause_after_outage control.play_on control.resume imports.import_trf
        jobs.apply_next jobs.confirm jobs.undo members.store_batch members.take_back_category
        past_events.store past_events.take_back results.store_batch results.take_back
        results.save_settings identity.change_club identity.delete_page identity.hide_tip
        identity.save_page
        seasons.close_season seasons.delete_season repeats.set_repeat series.delete_series
        series.save_series categories.delete_category categories.save_category
        editing.set_category prizes.set_event_prizes prizes.set_series_prizes""",
    "It finishes the work of an action that has a row.": """
        endings.end_played_out_leg mailing.sweep membership.on_membership_changed
        progress.on_match_progressed batches.end_played_out_legs pushing.sweep""",
    "A sweep that has a row tells of it, in the background.": """
        news.post news.remove news.sweep writing.say""",
    "It shows at once in the thread, or at the desk.": """
        moderation.remove moderation.let_stand replies.reply""",
    "It is housekeeping, after which everything is as a member expects.": """
        clock_steps.move_countdowns_back downtime.give_back folding.catch_up
        imports.discard_abandoned jobs.forget_old practice.clear_away telling.forget_old""",
}


def name_of(action):
    return f"{action.__module__.rpartition('.')[2]}.{action.__name__}"


def read(told):
    groups = (each.split(": ") for each in told.split("; ") if each)
    return {name: sorted(kinds.split(", ")) for names, kinds in groups for name in names.split()}


def test_every_action_has_a_row_or_a_reason():
    with_a_row, untold = {action for action, *_rest in TOLD}, " ".join(UNTOLD.values()).split()
    assert {name_of(each) for each in set(actions_called_from_outside()) - with_a_row} == {*untold}


def test_every_kind_of_notice_is_in_a_row():
    assert {kind for *_rest, told in TOLD for each in read(told).values() for kind in each} == {
        *KINDS
    }


@pytest.mark.parametrize(
    ("action", "set_up", "arguments", "told"),
    TOLD,
    ids=[f"{name_of(action)}-{told.rpartition(' ')[2]}" for action, *_rest, told in TOLD],
)
@time_machine.travel(NOW, tick=False)
@pytest.mark.slow
def test_exactly_these_are_told_and_can_open_the_link(
    organiser, settings, action, set_up, arguments, told
):
    settings.MAIL_CONFIGURED = action is invite_by_mail
    scene = Scene(organiser)
    if set_up:
        set_up(scene)
    sent, known = arguments(scene), list(Notice.objects.values_list("pk", flat=True))
    action(*sent)
    got = {}
    for notice in Notice.objects.exclude(pk__in=known).order_by("kind"):
        got.setdefault(notice.member.name, []).append(notice.kind)
        assert "None" not in str(notice)
    assert got == read(told)
    # One reader for each kind is enough, and pages are slow.
    assert not dead_links(
        {each.kind: each for each in Notice.objects.exclude(pk__in=known)}.values()
    )
