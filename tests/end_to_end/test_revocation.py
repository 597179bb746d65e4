"""A session that ends while Redis is down, so that the other web process is never told."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.two_webs import copied_to


def test_a_seat_is_lost_on_every_process_though_redis_is_down(two_webs):
    site, other, redis = two_webs
    olive = site.found_club()
    ann, bob, cat, dot = map(site.sign_up, ("Ann", "Bob", "Cat", "Dot"))
    leavers, stayers = [], []
    for leaver, stayer in ((ann, cat), (bob, dot)):
        path, phone = leaver.challenge(stayer), copied_to(other, leaver)
        sockets = [phone.open_match(path), copied_to(other, stayer).open_match(path)]
        shepherds, wolf = sorted(sockets, key=lambda each: each.state["you"])
        wolf.play("@c7")
        if sockets[0] is wolf:
            shepherds.play("c1-d2")
        sockets[0].until(lambda own=sockets[0]: own.game["view"]["legal"])
        leavers.append((phone, path, sockets[0]))
        stayers.append(sockets[1])

    def nobody_has_moved_or_can():
        for (phone, path, old), stayer in zip(leavers, stayers, strict=True):
            with phone.open_match(path) as new:
                new.offer(old.game["view"]["legal"][0])
                assert new.wait_for("ack", "error").get("code") == "not-seated"
            stayer.send(type="sync")
            assert stayer.wait_for("state")["game"]["log"] == old.game["log"]

    redis.kill()
    suspended = leavers[0][2]
    olive.submit(suspended.match["players"][suspended.state["you"] - 1]["url"] + "suspend/")
    bob.submit("/sign-out/")
    for _phone, _path, socket in leavers:
        with pytest.raises(ConnectionClosed, match="4000"):
            socket.wait_for("nothing")
    nobody_has_moved_or_can()

    redis.start()
    redis.wait()
    nobody_has_moved_or_can()
    for stayer in stayers:
        stayer.send(type="resign", leg=1)
        stayer.until(lambda own=stayer: own.state["legs"][0]["status"] != "playing")
