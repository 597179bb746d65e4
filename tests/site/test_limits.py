from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from games.play.actions import challenges
from games.play.models import Challenge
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


def test_one_ipv6_network_is_one_address(organiser):
    for guess in range(10):
        sign_in("Olive", "wrong", f"2001:db8::{guess + 1}")
    assert "too many tries" in sign_in("Olive", PASSWORD, "2001:db8::ffff")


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
