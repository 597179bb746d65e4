"""Which requests go first."""

import asyncio

import pytest
from django.http import HttpResponse, HttpResponseRedirect
from django.test import RequestFactory

from sheepclub.serving import turns
from sheepclub.serving.turns import AT_ONCE, Rank, Turns


def request(method, path, session="ann", **headers):
    factory = RequestFactory(headers=headers)
    factory.cookies["sheepclub_session"] = session
    return factory.generic(method, path)


@pytest.mark.parametrize(
    ("sent", "rank"),
    [
        (("GET", "/health/"), None),
        (("GET", "/ready/"), None),
        (("GET", "/static/js/page.js"), None),
        (("POST", "/tables/1/result/"), Rank.AHEAD),
        (("GET", "/matches/7/"), Rank.AHEAD),
        (("GET", "/tables/7/"), Rank.AHEAD),
        (("GET", "/ladders/"), Rank.PAGE),
        (("POST", "/sign-up/"), Rank.PASSWORD),
    ],
)
def test_ranks(sent, rank):
    assert Turns().rank_of(request(*sent)) is rank


def test_only_the_page_that_follows_a_press_goes_ahead_with_it():
    order = Turns()
    order.note_answer(request("POST", "/tables/1/result/"), HttpResponseRedirect("/"))
    order.note_answer(request("POST", "/tables/1/result/", "bob"), HttpResponse())
    assert order.rank_of(request("GET", "/desk/", X_Regions="1")) is Rank.REFRESH
    asked = [request("GET", "/desk/", session) for session in ("bob", "ann", "ann")]
    assert list(map(order.rank_of, asked)) == [Rank.PAGE, Rank.AHEAD, Rank.PAGE]


async def serve(order, rank, served, may_end=None):
    async with order.take(rank):
        await (may_end.wait() if may_end else asyncio.sleep(0.02))
        served.append(rank)


def test_a_press_overtakes_the_pages_and_refreshes_that_came_before_it(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 600)
    order, served = Turns(), []
    arrivals = [Rank.AHEAD, *[Rank.REFRESH] * 3, *[Rank.PAGE] * 4, *[Rank.AHEAD] * 5]

    async def rush():
        await asyncio.gather(*(serve(order, rank, served) for rank in arrivals))

    asyncio.run(rush())
    assert served == sorted(arrivals)


def test_presses_that_never_end_do_not_stop_the_rest(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0.05)
    order, served = Turns(), []

    async def rush():
        may_end, count = asyncio.Event(), AT_ONCE[Rank.AHEAD]
        stuck = asyncio.gather(*(serve(order, Rank.AHEAD, served, may_end) for _n in range(count)))
        await asyncio.sleep(0)
        await asyncio.wait_for(serve(order, Rank.REFRESH, served), 60)
        may_end.set()
        await stuck

    asyncio.run(rush())
    assert served[0] is Rank.REFRESH
