"""The Markdown of a club's welcome and pages."""

from functools import lru_cache

from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

# A picture from elsewhere would tell its host who is reading.
MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
)


@lru_cache(maxsize=32)
def markdown(text: str) -> str:
    tokens = MARKDOWN.parse(text)
    for token in tokens:
        # The page's title is its only heading of the first level.
        token.tag = "h2" if token.tag == "h1" else token.tag
        # The site's policy allows no inline styles.
        token.attrs.pop("style", None)
    return mark_safe(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
