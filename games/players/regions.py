from games.live.regions import Context, shared
from games.live.rendering import Rendering
from games.players.models import Member
from games.players.names import plain
from games.players.paging import Page


@shared("players/roster.html")
def roster(rendering: Rendering, search: str, number: int, may_challenge: bool) -> Context:
    found = Member.objects.active().filter(plain_name__contains=plain(search))
    return {"page": Page(found, number, q=search), "may_challenge": may_challenge}
