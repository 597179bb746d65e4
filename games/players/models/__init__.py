from games.players.models.categories import Category, CategoryMember
from games.players.models.members import (
    NAME_LENGTH,
    NOTE_LENGTH,
    TEAM_LENGTH,
    Club,
    Invitation,
    InvitationQuerySet,
    Member,
    MemberManager,
    Token,
    club_settings,
    new_token,
)

__all__ = [
    "NAME_LENGTH",
    "NOTE_LENGTH",
    "TEAM_LENGTH",
    "Category",
    "CategoryMember",
    "Club",
    "Invitation",
    "InvitationQuerySet",
    "Member",
    "MemberManager",
    "Token",
    "club_settings",
    "new_token",
]
