import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.live.layer import LocalLayer
from games.live.origin import is_same_origin


def test_a_send_from_another_thread_wakes_the_listener_and_nothing_is_left_behind():
    layer = LocalLayer()

    async def listen():
        await layer.group_add("topic", "channel")
        threading.Timer(0.01, layer.send_from_any_thread, ["topic", {"type": "news"}]).start()
        event = await layer.receive("channel")
        waiting = asyncio.create_task(layer.receive("channel"))
        await asyncio.sleep(0)
        await layer.group_discard("topic", "channel")
        waiting.cancel()
        await asyncio.wait([waiting])
        return event

    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, asyncio.wait_for(listen(), 60)).result() == {"type": "news"}
    assert (layer.channels, layer.groups) == ({}, {})


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://localhost:9000", "localhost:8000", False),
        ("http://other.example", "localhost:8000", False),
        ("http://rebound.example:8000", "rebound.example:8000", False),
        ("null", "localhost:8000", False),
        ("http://[", "localhost:8000", False),
        ("", "", False),
    ],
)
def test_a_socket_must_come_from_this_sites_own_pages(origin, host, allowed):
    assert is_same_origin(origin, host) is allowed
