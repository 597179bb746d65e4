"""Short ways to bring about a situation, through the real actions."""

from datetime import UTC, datetime, timedelta

from games.live.models import Announcement
from games.play.actions import deadlines, moves, openings
from games.play.models import Match
from games.players.actions.accounts import create_login
from games.players.models import Member
from games.ratings.actions.results import record_result
from games.ratings.outcomes import Part

GAME = "shepherds-and-wolf"
PASSWORD = "a long fleece"
NOW = datetime(2026, 3, 14, 19, 0, tzinfo=UTC)
# The shortest game there is.
WOLF_WINS = ["@e3", "c1-b2", "e3-c1"]


def after(seconds):
    return NOW + timedelta(seconds=seconds)


def new_member(name, email=""):
    return create_login(Member(name=name, email=email), PASSWORD)


def new_match(*members, official=False, **terms):
    return openings.open_match(Match(**{"game": GAME} | terms), members, NOW, official)


def current_game(match):
    match.refresh_from_db()
    return match.games.get(leg=match.leg)


def play(match, *written, now=NOW, **options):
    """Play moves in the current leg, each as whoever is in turn."""
    for move in written:
        game = current_game(match)
        member_id = game.seats.get(number=game.turn).participant.member_id
        moves.play_move(match.pk, member_id, game.leg, game.move_count, move, now, **options)
    match.refresh_from_db()


def play_leg(match, winner, now=NOW):
    """Play the current leg, starting it if need be, so that `winner` wins it."""
    match.refresh_from_db()
    if match.next_leg_at:
        now = match.next_leg_at
        deadlines.sweep(now)
    game = current_game(match)
    wolf = game.seats.get(number=2).participant.member
    if wolf == winner:
        play(match, *WOLF_WINS, now=now)
    else:
        play(match, *WOLF_WINS[:2], now=now)
        moves.resign(match.pk, wolf.pk, game.leg, now)
    match.refresh_from_db()


def published(topic):
    """Outside the serving process, events wait in the database."""
    return list(
        Announcement.objects.filter(topic=topic).order_by("pk").values_list("event", flat=True)
    )


def rate(points, played_at=NOW, variant="standard"):
    """Put a match straight into the log, given each member id's legs won."""
    return record_result(GAME, variant, 2, {pk: Part(won) for pk, won in points.items()}, played_at)
