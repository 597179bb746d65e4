"""Makes .venv, installs what is missing, then runs `start`, `test` or `bench` in it.

Only the standard library is available here. On Windows: py scripts/bootstrap.py start
"""

import hashlib
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "start": ("requirements.txt", [str(ROOT / "manage.py"), "start"]),
    "test": ("requirements-dev.txt", ["-m", "pytest"]),
    "bench": ("requirements-dev.txt", ["-m", "benchmarks"]),
    "install": ("requirements-dev.txt", None),
}


def install(requirements: Path) -> None:
    """Does nothing, and so needs no network, once these requirements have been installed."""
    stamp = VENV / f"{requirements.name}.installed"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Sheepclub's libraries into .venv…", file=sys.stderr)
    if not PYTHON.exists() or not PYTHON.with_name(f"pip{PYTHON.suffix}").exists():
        try:
            venv.create(VENV, clear=True, with_pip=True)
        except subprocess.CalledProcessError:
            sys.exit("This Python cannot make a virtual environment. On Debian: python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-r", requirements]):
        sys.exit(install_failure(sysconfig.get_platform()))
    stamp.write_text(digest)


def install_failure(platform: str) -> str:
    version = "{}.{}".format(*sys.version_info)
    message = (
        f"The libraries could not be installed for Python {version} on {platform}. "
        "Pip's message, above, gives the cause."
    )
    if platform == "win-arm64":
        message += (
            "\nIf it names rustworkx, which has no build for this Python: install Python's x64 "
            "build, which Windows on ARM also runs, delete .venv and start again with that one."
        )
    return message


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"usage: bootstrap.py {'|'.join(TASKS)} [ARGS]")
    requirements, arguments = TASKS[sys.argv[1]]
    install(ROOT / requirements)
    if arguments is None:
        return
    if sys.argv[1] != "start":
        os.chdir(ROOT)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
