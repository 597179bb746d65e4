"""The Markdown of a club's welcome and pages."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token


def _picture_as_link(renderer: Any, tokens: Sequence[Token], at: int, *_rest: Any) -> str:
    """A picture from elsewhere would tell its host who is reading."""
    address = tokens[at].attrs["src"]
    return format_html('<a href="{}">{}</a>', address, tokens[at].content or address)


MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
MARKDOWN.add_render_rule("image", _picture_as_link)
MARKDOWN.add_render_rule("table_open", lambda *_all: '<div class="scrolls" tabindex="0"><table>')
MARKDOWN.add_render_rule("table_close", lambda *_all: "</table></div>")


@lru_cache(maxsize=32)
def markdown(text: str) -> str:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        # The page's title is its only heading of the first level.
        token.tag = "h2" if token.tag == "h1" else token.tag
        # The site's policy allows no inline styles.
        token.attrs.pop("style", None)
    return mark_safe(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
