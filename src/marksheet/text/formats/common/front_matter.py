"""The YAML or TOML settings that site generators keep at the top of a page."""

import re

from marksheet.text.blocks import OutlineBuilder
from marksheet.text.spans import MappedText, Span

# The Markdown parser's own option also swallows prose between two rules in mid-document.
_FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*+\r?\n(?=[ \t]*+(?:#|[\w\"'-][^\n:]*+:)|---|\s++[a-z_]++:\s)"
    r"(?:.*+\n)*?(?:---|\.\.\.)|\+\+\+[ \t]*+\r?\n(?:.*+\n)*?\+\+\+)[ \t]*+(?:\r?\n|\Z)"
)
_LONE_CR = re.compile(r"\r(?!\n)")


def without_front_matter(source: str, builder: OutlineBuilder) -> MappedText:
    """The rest of the page, with LF for each lone CR. That change moves no offset."""
    if "\r" in source:
        source = _LONE_CR.sub("\n", source)
    start = 0
    if front_matter := _FRONT_MATTER.match(source):
        builder.front_matter = Span(*front_matter.span())
        start = front_matter.end()
    return MappedText([(source[start:], start, len(source))])
