from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def reference(name):
    """A file of the optional reference data. The test is skipped where that is absent."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip("the optional reference data is not beside this checkout")
    return path
