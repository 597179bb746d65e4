#!/usr/bin/env python3
"""The same program as the installed `sheepclub` command."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if find_spec("channels") is None:
        from scripts.bootstrap import PYTHON, VENV

        if not PYTHON.exists() or Path(sys.prefix) == VENV:
            sys.exit("Sheepclub's libraries are not installed. Run scripts/start once.")
        sys.exit(subprocess.call([PYTHON, *sys.argv]))

    from sheepclub.cli import main

    main()
