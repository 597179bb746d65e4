"""The demo club's welcome and pages."""

from games.players.actions.identity import change_club, save_page
from games.players.models import ClubPage, Member

WELCOME = """We are an invented club, here to show what the site can do.
**Everyone is welcome**, and someone will always teach you a game."""
PAGES = {
    "Your first evening": """Come at any time: whoever is free is paired.

## What to bring
- A phone, to see your table and report your result
- Nothing else: the club has the boards

## What it costs
| | A night | A year |
|---|---|---|
| Adults | £2 | £30 |
| Juniors | Free | Free |""",
}


def make_it_their_own(organiser: Member) -> None:
    particulars = {"meets": "Every week, in the barn", "contact": "fold@example.org"}
    change_club({"welcome": WELCOME, "accent": "#27624f", **particulars}, organiser)
    for title, text in PAGES.items():
        save_page(ClubPage(title=title, text=text), organiser)
