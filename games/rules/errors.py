"""The ways in which a request can be turned down."""


class Refused(Exception):
    """A request that changed nothing. The message is for people, the code for programs."""

    code = "refused"

    def __init__(self, message: object, code: str | None = None) -> None:
        super().__init__(str(message))
        if code:
            self.code = code


class Malformed(Refused):
    """Input that cannot be understood in any position."""

    code = "malformed"


class IllegalMove(Refused):
    """A well-formed move that the rules forbid in this position."""

    code = "illegal"


class BadRecord(Refused):
    code = "bad-record"


def quoted(value: object, limit: int = 40) -> str:
    """Show untrusted input in a message, on one line and at a bounded length."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
