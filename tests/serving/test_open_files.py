import resource

import pytest

from sheepclub.serving.open_files import raise_limit

UNLIMITED = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("soft", "hard", "kernel", "expected"),
    [
        (256, UNLIMITED, 10_240, 10_240),
        (256, UNLIMITED, 122_880, 65_536),
        (1024, 2000, 2000, 2000),
        (1_000_000, 1_000_000, 1_000_000, 1_000_000),
        (256, UNLIMITED, 256, 256),
    ],
)
def test_the_limit_rises_as_far_as_the_system_allows(monkeypatch, soft, hard, kernel, expected):
    limits = [soft, hard]

    def as_macos_does(_kind, asked):
        if not 0 <= asked[0] <= kernel:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = asked

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", as_macos_does)
    assert raise_limit() == expected
    assert limits == [expected, hard]
