from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """`<id:…>` in a route: a number small enough for every database's integer columns."""

    regex = "[0-9]{1,9}"
