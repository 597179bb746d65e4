import json
from io import StringIO

from django.core.management import call_command


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def as_json(*arguments):
    return json.loads(run(*arguments, "--json"))
