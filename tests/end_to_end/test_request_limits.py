"""Requests that are too large, sent to a site with no proxy."""

import json
import re
from contextlib import suppress
from http.client import HTTPResponse
from socket import create_connection

import pytest

from sheepclub.serving.body_limit import MAX_BACKUP_BYTES, MAX_BODY_BYTES
from sheepclub.serving.head_limit import MAX_HEAD_BYTES
from tests.support.paths import ROOT
from tests.support.site import Site

MEGABYTE = b"a" * 10**6
CHUNK = b"%x\r\n%s\r\n" % (len(MEGABYTE), MEGABYTE)


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


def head(path, *lines, method="POST"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *lines, ""]).encode()


def answer(site, start, filler=b"", times=0):
    """The response, and how many times the filler went out before the site hung up."""
    with create_connection(("127.0.0.1", site.port), 60) as line:
        sent = 0
        with suppress(ConnectionError):
            line.sendall(start)
            while sent < times:
                line.sendall(filler)
                sent += 1
        response = HTTPResponse(line)
        response.begin()
        return response.status, response.read().decode(), sent


def test_a_declared_body_is_refused_unread(new_site):
    start = head("/sign-in/", "Content-Length: 600000000", "")
    status, text, sent = answer(new_site, start, MEGABYTE, 600)
    assert (status, text) == (413, "That is too large. At most 35 MB can be sent.")
    # The kernel's buffers take a few.
    assert sent < 35


def test_a_chunked_body_is_cut_off_at_the_limit(new_site):
    start = head("/api/v1/challenges", "Transfer-Encoding: chunked", "")
    status, text, sent = answer(new_site, start, CHUNK, 600)
    assert (status, json.loads(text)["code"]) == (413, "too-large")
    assert 35 <= sent < 70


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        head("/", method="GET") + b"Cookie: ",
        head("/", "Transfer-Encoding: chunked", "", "0") + b"Trailer: ",
    ],
    ids=["address", "header", "trailer"],
)
def test_endless_headers_are_refused_unread(new_site, start):
    status, _text, sent = answer(new_site, start, MEGABYTE, 64)
    assert status == 431
    assert sent < 35


def test_each_request_of_a_connection_is_taken_up_to_the_limit_exactly(new_site):
    def status(size):
        padding = "a" * (size - len(head("/health/", "X: ", "", method="GET")))
        line.sendall(head("/health/", f"X: {padding}", "", method="GET"))
        response = HTTPResponse(line)
        response.begin()
        response.read()
        return response.status

    with create_connection(("127.0.0.1", new_site.port), 60) as line:
        assert [status(MAX_HEAD_BYTES + more) for more in (0, 0, 1)] == [200, 200, 431]


def test_only_the_unused_set_up_link_takes_a_backup(new_site):
    def is_invited(path, size):
        with create_connection(("127.0.0.1", new_site.port), 60) as line:
            line.sendall(head(path, f"Content-Length: {size}", "Expect: 100-continue", ""))
            return {b"100": True, b"413": False}[line.recv(100).split()[1]]

    link = new_site.setup_path
    assert is_invited(link, MAX_BODY_BYTES)
    assert not is_invited(link, MAX_BODY_BYTES + 1)
    assert is_invited(f"{link}restore/", MAX_BACKUP_BYTES)
    assert not is_invited(f"{link}restore/", MAX_BACKUP_BYTES + 1)
    assert not is_invited("/setup/guess/restore/", MAX_BODY_BYTES + 1)
    new_site.found_club()
    assert not is_invited(f"{link}restore/", MAX_BODY_BYTES + 1)


def test_the_proxy_has_the_same_limits():
    sizes = re.findall(r"max_size (\d+)MB", (ROOT / "deploy/Caddyfile").read_text())
    assert [int(each) * 10**6 for each in sizes] == [MAX_BODY_BYTES, MAX_BACKUP_BYTES]
