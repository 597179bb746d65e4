import pytest

from tests.support.commands import as_json


@pytest.fixture
def load(db, tmp_path):
    """Import text or bytes with a command, and return its JSON."""

    def load(kind, content, *options):
        file = tmp_path / "sheet"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return as_json(f"import_{kind}", file, *options)

    return load
