"""Has the bots think in a process of their own, at a low priority.

A thread would hold Python's interpreter lock, and so delay people's moves. All that passes between
the two processes is one line of JSON each way.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from threading import Lock

from games.bots.catalogue import BOTS
from games.bots.contract import Sight
from games.rules.contract import Json


class Thinker:
    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None
        self._lock = Lock()

    def __call__(self, bot: str, sight: Sight) -> Json | None:
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                self._child = subprocess.Popen(
                    [sys.executable, "-m", "games.bots.thinker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=Path(__file__).parents[2],
                    text=True,
                    # Ctrl+C is for the site. The child ends when its input does.
                    # In a new session, Linux would give it an equal share whatever its priority.
                    process_group=0,
                )
            assert self._child.stdin
            assert self._child.stdout
            print(json.dumps([bot, sight]), file=self._child.stdin, flush=True)
            return json.loads(self._child.stdout.readline())


think_elsewhere = Thinker()

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(15)
    for line in sys.stdin:
        key, seen = json.loads(line)
        try:
            print(json.dumps(BOTS[key].choose(Sight(*seen), Random())), flush=True)
        except BrokenPipeError:
            os._exit(0)
