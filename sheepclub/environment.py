"""Reads the variables and the data folder that the settings are made from."""

import os
import re
import secrets
from functools import cache
from importlib import import_module
from ipaddress import ip_network
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

SHORTEST_SAFE_KEY = 32
# Those of Chrome, Firefox, Safari and Edge. A leading dot takes in every subdomain.
USUAL_PUSH_SERVICES = (
    "fcm.googleapis.com .push.services.mozilla.com .push.apple.com .notify.windows.com"
)


def data_folder() -> Path:
    chosen = os.environ.get("SHEEPCLUB_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("sheepclub", False)


def url_variable(name: str, *schemes: str) -> str:
    """A variable that is either empty or a URL. The message leaves it out: it holds a password."""
    url = os.environ.get(name, "").strip()
    if url and url.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {' or '.join(schemes)}, then ://.")
    if not _can_be_split(url):
        raise ImproperlyConfigured(
            f"{name} cannot be read. Its port must be a number, and in its password "
            "/ ? # @ [ and ] must be written as %2F %3F %23 %40 %5B and %5D."
        )
    return url


def _can_be_split(url: str) -> bool:
    try:
        parts = urlsplit(url)
        # PostgreSQL takes a list of hosts.
        for host in parts.netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018
    except ValueError:
        return False
    return not parts.netloc or "@" not in parts.path + parts.query + parts.fragment


def site_url() -> str:
    parts = urlsplit(url_variable("SHEEPCLUB_URL", "http", "https"))
    if parts.path.strip("/"):
        raise ImproperlyConfigured("SHEEPCLUB_URL cannot have a path: the site needs a whole host.")
    return f"{parts.scheme}://{parts.netloc}" if parts.netloc else ""


def proxies() -> list[str]:
    listed = os.environ.get("SHEEPCLUB_PROXIES", "").replace(",", " ").split()
    for each in listed:
        try:
            ip_network(each)
        except ValueError:
            raise ImproperlyConfigured(
                f"SHEEPCLUB_PROXIES: {each} is no address or network."
            ) from None
    return listed


def push_services() -> list[str]:
    given = os.environ.get("SHEEPCLUB_PUSH_SERVICES", "").strip() or USUAL_PUSH_SERVICES
    listed = given.lower().replace(",", " ").split()
    for each in listed:
        if not re.fullmatch(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?", each):
            raise ImproperlyConfigured(f"SHEEPCLUB_PUSH_SERVICES: {each} is not a host's name.")
    return listed


def log_level() -> str:
    level = os.environ.get("SHEEPCLUB_LOG", "").upper() or "WARNING"
    if level not in ("INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("SHEEPCLUB_LOG must be info, warning or error.")
    return level


def database(folder: Path) -> dict[str, Any]:
    url = url_variable("DATABASE_URL", "postgres", "postgresql", "sqlite")
    config = Env.db_url_config(url) if url else {}
    if "postgresql" in config.get("ENGINE", ""):
        _require_postgresql_driver()
        config.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 5}
        return config | {"CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "sheepclub.sqlite",
        "NAME": Path(config["NAME"]).resolve() if url else folder / "sheepclub.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # fullfsync is for macOS, whose fsync does not reach the disk.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA fullfsync=ON; PRAGMA temp_store=MEMORY",
        },
    }


def _require_postgresql_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's client library, libpq, which was not found. Install "
            "psycopg[binary] with pip or, where it has no build, put PostgreSQL's bin folder on "
            "the PATH. Without DATABASE_URL the site needs neither."
        ) from None


def given_secret_key() -> str:
    key = os.environ.get("SHEEPCLUB_SECRET_KEY", "")
    if key.lstrip().startswith("#"):
        raise ImproperlyConfigured(
            "SHEEPCLUB_SECRET_KEY starts with #, so it is probably a comment from a .env file. "
            "Set it to the output of: openssl rand -hex 32"
        )
    return key


@cache
def secret_key() -> str:
    """Made on first use, so that importing the settings writes nothing."""
    if key := given_secret_key():
        return key
    file = data_folder() / "secret-key"
    if not file.exists():
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Written whole and then renamed, so that a crash cannot leave an empty key.
        with NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(file)
    return file.read_text().strip()
