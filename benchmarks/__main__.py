import sys
from importlib import import_module

NAMES = ("bots", "crash", "hall", "imports", "live", "moves", "pages", "pairing", "talk", "tiles")

if len(sys.argv) < 2 or sys.argv[1] not in NAMES:
    sys.exit(f"usage: scripts/bench {'|'.join(NAMES)} [--help]")
sys.exit(0 if import_module(f"benchmarks.{sys.argv[1]}").main(sys.argv[2:]) else 1)
