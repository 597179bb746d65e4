"""Every computer player, the weakest of each game first. The keys are stored, so they stay."""

from games.bots import shepherds_and_wolf as chase
from games.bots.contract import Bot
from games.bots.wooly_bully import players as tiles
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.wooly_bully import WoolyBully

BOTS = {
    bot.key: bot
    for bot in (
        Bot("beginner", ShepherdsAndWolf.key, "Lamb", chase.BEGINNER),
        Bot("casual", ShepherdsAndWolf.key, "Puppy", chase.CASUAL),
        Bot("strong", ShepherdsAndWolf.key, "Collie", chase.STRONG),
        Bot("perfect", ShepherdsAndWolf.key, "Owl", chase.PERFECT),
        Bot("random", WoolyBully.key, "Duck", tiles.RANDOM),
        Bot("greedy", WoolyBully.key, "Goat", tiles.GREEDY),
        Bot("lookahead", WoolyBully.key, "Fox", tiles.LOOKAHEAD),
    )
}


def bots_for(game: str) -> list[Bot]:
    return [bot for bot in BOTS.values() if bot.game == game]
