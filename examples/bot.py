"""A bot that accepts challenges and plays both games, with legal moves chosen at random.

Sign it up, mark the account as a bot, and make it a token with the scopes read and play. Then:

    SHEEPCLUB_TOKEN=sheep_… python examples/bot.py http://localhost:8000
"""

import json
import os
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['SHEEPCLUB_TOKEN']}"}
    sent = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{sys.argv[1]}/api/v1{path}", sent, headers), timeout=30) as answer:
            return json.loads(answer.read() or "null")
    except HTTPError as error:
        refusal = json.load(error)["message"]
        if error.code == 429:
            time.sleep(10)
            return call(path, body)
        if error.code != 409:
            sys.exit(refusal)
        # Such as a move that someone else's got in ahead of.
        print(refusal, file=sys.stderr)
        return None


def choose(legal: list[Any]) -> Any:
    """Put your own ideas here. This one only stops when it has nothing else."""
    return random.choice([move for move in legal if move != {"do": "stop"}] or legal)


def play(match_id: int) -> bool:
    seen = call(f"/matches/{match_id}/state")
    match, game = seen["state"]["match"], seen["state"]["game"]
    if match["is_booked"]:
        call(f"/matches/{match_id}/arrive", {})
    elif game and match["next_leg_ms"] is not None:
        call(f"/matches/{match_id}/ready", {"leg": game["leg"] + 1})
    elif seen["legal"]:
        move = {"leg": game["leg"], "after": len(game["log"]), "move": choose(seen["legal"])}
        return bool(call(f"/matches/{match_id}/moves", move))
    return False


def main() -> None:
    me = call("/me")
    if not me["is_bot"]:
        sys.exit(f"Mark {me['name']} as a bot first, on the page of API tokens.")
    while True:
        matches = call(f"/matches?member={me['id']}&status=playing")["items"]
        has_moved = sum(play(match["id"]) for match in matches)
        for challenge in call("/challenges")["items"]:
            if me["id"] in [each["id"] for each in challenge["invited"]]:
                call(f"/challenges/{challenge['id']}/accept", {})
        time.sleep(0.1 if has_moved else 0.5)


if __name__ == "__main__":
    main()
