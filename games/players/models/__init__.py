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
from games.players.models.pages import ClubPage, Picture

__all__ = [
    "NAME_LENGTH",
    "NOTE_LENGTH",
    "TEAM_LENGTH",
    "Category",
    "CategoryMember",
    "Club",
    "ClubPage",
    "Invitation",
    "InvitationQuerySet",
    "Member",
    "MemberManager",
    "Picture",
    "Token",
    "club_settings",
    "new_token",
]
