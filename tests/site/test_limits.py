from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest
import redis
import time_machine
from django.contrib.auth import forms as auth_forms
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from games.play.actions import challenges
from games.play.models import Challenge
from games.players import limits
from games.players.limits import TooOften
from games.players.models import Member
from tests.support.club import GAME, NOW, PASSWORD


def sign_in(name, password, address="192.0.2.1"):
    response = Client(REMOTE_ADDR=address).post(
        "/sign-in/", {"username": name, "password": password}
    )
    return response.status_code == 302 or response.context["form"].errors["__all__"][0]


def test_guessing_is_stopped_without_locking_the_member_out_elsewhere(organiser):
    for guess in range(10):
        assert "don’t match" in sign_in(["Olive", "OLIVE@example.org"][guess % 2], "wrong")
    assert "too many tries" in sign_in("Olive", PASSWORD)
    assert sign_in("Olive", PASSWORD, "192.0.2.2") is True
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert sign_in("Olive", PASSWORD) is True


def test_guesses_that_are_still_being_checked_count(organiser, monkeypatch):
    checked = []

    def check_slowly(request, **credentials):
        """The next guess arrives before this one has been found wrong."""
        checked.append(credentials)
        if len(checked) < 12:
            sign_in("Olive", "wrong")

    monkeypatch.setattr(auth_forms, "authenticate", check_slowly)
    Client(REMOTE_ADDR="192.0.2.1").post("/sign-in/", {"username": "Olive", "password": "wrong"})
    assert len(checked) == 10


def test_right_passwords_and_refused_tries_use_up_nothing(organiser, monkeypatch):
    for_a_name = replace(limits.WRONG_PASSWORDS_FOR_A_NAME, most=11)
    monkeypatch.setattr(limits, "WRONG_PASSWORDS_FOR_A_NAME", for_a_name)
    assert [sign_in("Olive", PASSWORD) for _ in range(12)] == [True] * 12
    for _ in range(12):
        sign_in("Olive", "wrong")
    assert sign_in("Olive", PASSWORD, "192.0.2.2") is True


@pytest.fixture
def in_redis(settings, redis_url):
    backend = "django.core.cache.backends.redis.RedisCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis_url}}
    cache.clear()
    with redis.Redis.from_url(redis_url) as client:
        yield client


def test_tries_at_the_same_moment_do_not_pass_a_limit(in_redis):
    together = Barrier(12)

    def attempt(who):
        together.wait()
        with suppress(TooOften):
            limits.RESET_MAILS.count(who)
            return 1
        return 0

    with ThreadPoolExecutor(together.parties) as pool:
        passed = [sum(pool.map(attempt, [who] * together.parties)) for who in range(10)]
    assert passed == [3] * 10


def test_a_count_that_expires_as_it_is_raised_does_not_last_for_ever(in_redis, monkeypatch):
    limits.RESET_MAILS.count(1)
    # Django asks whether the key exists, and then raises it.
    monkeypatch.setattr(redis.Redis, "exists", redis.Redis.delete)
    limits.RESET_MAILS.count(1)
    [key] = in_redis.keys()
    assert in_redis.ttl(key) > 0


def test_one_ipv6_network_is_one_address(organiser):
    for guess in range(10):
        sign_in("Olive", "wrong", f"2001:db8::{guess + 1}")
    assert "too many tries" in sign_in("Olive", PASSWORD, "2001:db8::ffff")


@pytest.mark.slow
def test_a_hall_of_200_signs_up_fumbles_and_signs_in_from_one_address(organiser):
    for number in range(200):
        Client(REMOTE_ADDR="192.0.2.1").post(
            "/sign-up/", {"name": f"P{number}", "password": PASSWORD}
        )
        outcomes = [sign_in(f"P{number}", each) for each in ("wrong", "Wrong", PASSWORD)]
        assert outcomes[-1] is True
    assert Member.objects.count() == 201


def test_challenges_are_limited(ann):
    def offer(minutes):
        challenges.challenge(
            Challenge(game=GAME, base_time=timedelta(minutes=minutes)), ann, [], NOW
        )

    for minutes in range(1, 31):
        offer(minutes)
    with pytest.raises(TooOften):
        offer(31)
    assert Challenge.objects.count() == 30


def test_every_page_forbids_inline_and_foreign_code(client, organiser):
    for path in ("/", "/nowhere/"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
