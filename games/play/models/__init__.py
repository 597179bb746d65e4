from games.play.models.availability import Availability
from games.play.models.bookings import Booking, Proposal
from games.play.models.casual import CasualOpponent, CasualResult
from games.play.models.challenges import Challenge, ChosenTerms, Guest
from games.play.models.games import Game, Move, Seat
from games.play.models.matches import Match, Participant
from games.play.models.terms import Terms

__all__ = [
    "Availability",
    "Booking",
    "CasualOpponent",
    "CasualResult",
    "Challenge",
    "ChosenTerms",
    "Game",
    "Guest",
    "Match",
    "Move",
    "Participant",
    "Proposal",
    "Seat",
    "Terms",
]
