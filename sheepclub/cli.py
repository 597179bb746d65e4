"""The `sheepclub` command, which `manage.py` also is."""

import os
import sys
from io import TextIOWrapper

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from sheepclub import environment
from sheepclub.backups import damage

USAGE = """\
usage: sheepclub COMMAND [--help]

  start            serve the site, with its scheduled jobs
  ladder           print a game's Elo ladder
  replay           check a game record
  analyse          solve a Shepherds and Wolf position
  standings        print a tournament's standings
  pair_round       pair a tournament's next round
  import_trf       make a tournament from a FIDE TRF file
  export_trf       write a tournament as a FIDE TRF
  import_members   add or update members from a spreadsheet
  import_results   add past results from a spreadsheet
  export_members   write the members as CSV
  export_results   write the rated results as CSV
  backup           write the whole club to one file
  restore          load such a file
  reset_link       print a link that sets a member's password

`sheepclub help` lists Django's own commands too."""

NEED_NO_DATA_FOLDER = {"replay", "analyse", "help", "check", "makemessages", "compilemessages"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheepclub.settings")
    if isinstance(sys.stdout, TextIOWrapper):
        # Names come in every script, whatever the terminal's locale, and CSV has its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    if command in ("-h", "--help"):
        print(USAGE)
        return
    try:
        environment.given_secret_key()
        folder = settings.DATA_FOLDER
        if command not in NEED_NO_DATA_FOLDER:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename} as the data folder: {error.strerror}.")
    try:
        execute_from_command_line(["sheepclub", *sys.argv[1:]])
    except (DatabaseError, ValueError) as error:
        # Damage shows in many ways, down to a cell that cannot be decoded.
        if found := damage.find_damage():
            sys.exit(damage.advice(found))
        if isinstance(error, OperationalError):
            sys.exit(f"The database cannot be used: {' '.join(str(error).split())}")
        raise
