from games.live.regions import Context, shared
from games.live.rendering import Rendering
from games.players.models import Member
from games.players.paging import Page
from games.players.queries import named_like


@shared("players/roster.html")
def roster(rendering: Rendering, search: str, number: int, may_challenge: bool) -> Context:
    found = Member.objects.full().filter(named_like(search))
    return {"page": Page(found, number, q=search), "may_challenge": may_challenge}
