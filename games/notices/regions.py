from games.live.regions import Context, personal
from games.live.rendering import Rendering
from games.notices.queries import Unseen, unseen_among, unseen_piles
from games.players.models import Member


@personal("notices/bell.html", is_own_business=True)
def bell(rendering: Rendering, viewer: Member, here: str) -> Context:
    return rendering.once(_bell, unseen_among(rendering.for_all(unseen_piles, viewer), here), here)


def _bell(unseen: Unseen, here: str) -> Context:
    return {"unseen": unseen, "here": here}
