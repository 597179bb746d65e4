"""Everything that the site holds about one member."""

from typing import Any

from games.notices.models import Preferences
from games.play.history import record_of
from games.play.models import Availability, Game, Proposal
from games.play.queries import casual_results, listed_matches
from games.players.models import Member
from tournaments.models import Tournament


def data_of(member: Member) -> dict[str, Any]:
    details: tuple[str, ...] = (
        "name",
        "email",
        "team",
        "status",
        "is_organiser",
        "joined_at",
        "last_login",
    )
    details += ("time_zone", "language", "former_names", "is_program", "is_silenced")
    details += ("birth_year", "guardian_email", "note", "is_guest", "invited_at")
    # A game in progress is left out: its record holds the other players' secrets.
    games = Game.objects.filter(match__participants__member=member).exclude(
        status=Game.Status.PLAYING
    )
    lines = member.result_lines.order_by("played_at", "result_id")
    entries = member.entries.exclude(tournament__status=Tournament.IMPORTING)
    ladder = ("ladder__game", "ladder__variant")
    return {
        "member": {name: getattr(member, name) for name in details},
        "notices": [
            {"at": each.created_at, "text": str(each)}
            for each in member.notices.filter(is_for_guardian=False)
        ],
        "categories": [each.name for each in member.categories.all()],
        "helper_at": list(member.helping.values_list("tournament__name", flat=True)),
        "captain_of": list(member.captaincies.values("tournament__name", "name")),
        "prizes": [str(each.prize) for each in member.awards.filter(is_own=True)],
        "notices_turned_off": list(
            Preferences.objects.filter(member=member).values(
                "not_on_site", "not_by_mail", "not_by_push", "not_to_guardian"
            )
        ),
        "devices_with_push": list(member.subscriptions.values("endpoint", "created_at")),
        "availability": list(
            Availability.objects.filter(member=member).values("hours", "days_away")
        ),
        "last_terms": [each.terms() for each in member.chosen_terms.all()],
        "messages": [
            {"match": each.match_id, "at": each.sent_at, "text": str(each)}
            for each in member.messages.all()
        ],
        "messages_reported": list(member.complaints.values("message__match", "message")),
        "threads": list(member.read_marks.values("match", "read_up_to", "is_muted")),
        "announcements": list(member.news_read.values_list("item__title", flat=True)),
        "coming_to": list(member.replies.values("tournament__name", "round", "is_coming")),
        "proposed_times": list(
            Proposal.objects.filter(by__member=member).values("made_at", "at", "note", "status")
        ),
        "results_to_be_confirmed": [
            {
                "played_at": each.played_at,
                "figures": [[str(who), figure] for who, figure in each.figures],
            }
            for each in casual_results()
            if member in each.members
        ],
        "appeals": list(member.participations.exclude(appeal="").values("match", "appeal")),
        "tokens": list(member.tokens.values("name", "scopes", "created_at", "last_used_on")),
        "ratings": list(member.ratings.values(*ladder, "start", "value", "results")),
        "rated_results": list(
            lines.values(*ladder, "played_at", "game_points", "score", "before", "after")
        ),
        "seasons": list(member.season_places.values("season__name", *ladder, "rank", "rating")),
        "tournaments": list(entries.values("tournament__name", "number", "team", "status")),
        "matches": [
            {
                "game": match.game_title,
                "status": match.status,
                "opened_at": match.opened_at,
                "players": [
                    {
                        "name": str(each),
                        "rank": each.rank,
                        "game_points": each.game_points,
                        "score": each.score,
                    }
                    for each in match.participants.all()
                ],
            }
            for match in listed_matches().filter(participants__member=member).order_by("pk")
        ],
        "game_records": [record_of(game) for game in games.select_related("match").order_by("pk")],
    }
