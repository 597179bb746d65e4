import asyncio
from unittest import mock

import pytest

from games.live.hub import Hub
from sheepclub.serving import garbage, heartbeat


@pytest.mark.parametrize(
    ("lengths", "passes"),
    [([0], 1), ([900, 900], 2), ([900, 930, 935, 935], 4), ([900, 12], 2), (range(1, 99), 8)],
)
def test_a_checkpoint_goes_on_until_it_has_caught_up_or_the_log_is_new(lengths, passes):
    with mock.patch.object(heartbeat, "connection", mock.MagicMock()) as connection:
        execute = connection.cursor().__enter__().execute
        execute.return_value.fetchone.side_effect = [(0, each, each) for each in lengths]
        heartbeat.checkpoint()
    assert execute.call_count == passes


def test_closed_sockets_bring_one_full_collection(monkeypatch):
    monkeypatch.setattr(garbage, "COLLECT_SECONDS", 0)
    monkeypatch.setattr(garbage, "hub", hub := Hub())
    monkeypatch.setattr(garbage.right_of_way, "is_taken", lambda: False)
    for _each in range(garbage.CLOSED_SOCKETS_KEPT):
        hub.leave(None, [])
    with mock.patch.object(garbage, "gc") as gc:
        gc.collect.side_effect = [0, 0, InterruptedError]
        with pytest.raises(InterruptedError):
            asyncio.run(garbage.keep_collecting())
    assert [each.args for each in gc.collect.call_args_list] == [(), (1,), (1,)]
