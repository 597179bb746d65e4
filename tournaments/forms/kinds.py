"""The kinds of event that an organiser starts from. Each is only a set of settings."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament

Format, Venue = Tournament.Format, Tournament.Venue
IN_THE_HALL = {"venue": Venue.BOARD, "needs_check_in": True}
OF_TEAMS = {"team_boards": 4, "venue": Venue.BOARD, "starts_rounds_itself": False}


class EventKind(NamedTuple):
    title: Promise
    explanation: Promise
    settings: dict[str, Any]


KINDS = {
    "night": EventKind(
        _("Club night"),
        _("People come and go, and whoever is free plays. Nobody waits for a slow table."),
        {"format": Format.DROP_IN, "round_length": timedelta(minutes=150), **IN_THE_HALL},
    ),
    "swiss": EventKind(
        _("Swiss"),
        _("A few rounds in one sitting. Everyone plays each, against someone on the same score."),
        {},
    ),
    "cup": EventKind(
        _("Cup"),
        _("A knockout: winners go on, until the final."),
        {"format": Format.KNOCKOUT, "quicker_win": True},
    ),
    "league": EventKind(
        _("League"),
        _("Everyone meets everyone, one match a week, at times that the players agree."),
        {"format": Format.ROUND_ROBIN, "window_days": 7, "grace": timedelta(minutes=10)},
    ),
    "season": EventKind(
        _("Season (Keizer)"),
        _("One table for the year. Each night pairs those who came; absence costs little."),
        {"format": Format.KEIZER, "starts_rounds_itself": False, **IN_THE_HALL},
    ),
    "team-league": EventKind(
        _("Team round robin"),
        _("Every team meets every other, board against board, in an evening or as a league."),
        {"format": Format.ROUND_ROBIN, **OF_TEAMS},
    ),
    "team-swiss": EventKind(
        _("Team Swiss"),
        _("A few rounds for many teams. Each meets one on the same score."),
        OF_TEAMS,
    ),
}
