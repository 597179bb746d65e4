"""Long lists, a page at a time."""

from typing import Any

from django.http import HttpRequest, QueryDict

ROWS_A_PAGE = 50


class Page(list[Any]):
    """One page of a list that is never counted, since counting is what grows with a club."""

    def __init__(self, rows: Any, number: int, size: int = ROWS_A_PAGE, **filters: str) -> None:
        found = list(rows[(number - 1) * size : number * size + 1])
        super().__init__(found[:size])
        self.number, self.has_next = number, len(found) > size
        # What the links to other pages keep.
        self.query = QueryDict(mutable=True)
        self.query.update({name: value for name, value in filters.items() if value})


def page_number(request: HttpRequest) -> int:
    asked = request.GET.get("page", "")
    return max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1


def page_of(request: HttpRequest, rows: Any, size: int = ROWS_A_PAGE) -> Page:
    page = Page(rows, page_number(request), size)
    page.query = request.GET
    return page
