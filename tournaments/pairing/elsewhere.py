"""Plans a large round in a process of its own.

The matching holds Python's interpreter lock, so in the web process it would stop every live game.
"""

import pickle
import subprocess
import sys
from pathlib import Path

from tournaments.pairing.planner import plan_round
from tournaments.pairing.plans import Breach, Plan
from tournaments.pairing.situation import Situation

# Below this, pairing takes less time than starting a process.
MIN_FIELD = 48


def plan_without_stalling(situation: Situation, give_way: Breach = Breach.SECOND_BYE) -> Plan:
    if len(situation.active) < MIN_FIELD:
        return plan_round(situation, give_way)
    child = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps((situation, give_way)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],
        check=True,
    )
    return pickle.loads(child.stdout)


if __name__ == "__main__":
    pickle.dump(plan_round(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
