"""Holds many sockets open, in a process of its own so that it does not slow the timed players."""

import asyncio
import json
import os
import sys

import uvloop

from benchmarks.clients import Client


async def main() -> None:
    os.nice(5)
    wanted = json.loads(sys.stdin.readline())
    clients = []
    for start in range(0, len(wanted), 50):
        clients += await asyncio.gather(
            *(Client().open(*each) for each in wanted[start : start + 50])
        )
    print("open", flush=True)
    await asyncio.to_thread(sys.stdin.readline)
    print(sum(each.errors for each in clients), flush=True)


if __name__ == "__main__":
    uvloop.run(main())
