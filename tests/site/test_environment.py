import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from sheepclub.environment import secret_key, url_variable
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    "rest",
    [
        *(f"club:fleece{mark}wool@host/0" for mark in "/?#[]"),
        "club:1234/fleece@host",
        "club:fleece@wo/ol@host",
        "club:fleece@host:port",
        "club:fleece@host:70000",
    ],
)
def test_a_url_that_would_be_misread_is_refused_without_showing_its_password(monkeypatch, rest):
    monkeypatch.setenv("REDIS_URL", f"redis://{rest}")
    with pytest.raises(ImproperlyConfigured, match="REDIS_URL cannot be read") as refusal:
        url_variable("REDIS_URL", "redis")
    assert "fleece" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "postgresql://club@example.org:fle%2Fece@host:5432/club?sslmode=require",
        "postgresql://club@one:5432,two:5433/club",
        "postgresql://[::1]:5432/club",
        "postgresql:///club?host=/run/postgresql",
        "sqlite:////srv/club@home/club.sqlite3",
    ],
)
def test_the_usual_forms_of_a_url_are_taken(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert url_variable("DATABASE_URL", "postgresql", "sqlite") == url


def test_a_comment_is_never_the_secret_key(monkeypatch):
    monkeypatch.setenv("SHEEPCLUB_SECRET_KEY", "  # the output of: openssl rand -hex 32")
    secret_key.cache_clear()
    with pytest.raises(ImproperlyConfigured, match="starts with #"):
        secret_key()


def test_no_documented_variable_is_followed_by_a_comment():
    assert re.findall(r"(?m)^[A-Z_]+=\s*#.*", (ROOT / "docs/hosting.md").read_text()) == []
