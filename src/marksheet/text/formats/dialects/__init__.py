"""Rewrites what site generators add to Markdown, so that a CommonMark parser can read the rest."""

import re
from collections.abc import Callable

from marksheet.text.blocks import Kind, OutlineBuilder
from marksheet.text.formats.dialects import fences, inline, jsx, templates
from marksheet.text.formats.dialects.page import Page
from marksheet.text.spans import MappedText

# A handler takes a match of its pattern and returns where scanning goes on.
_Handler = Callable[[Page, re.Match[str]], int]

_MARKDOWN: dict[str, _Handler] = {
    **fences.HANDLERS,
    **templates.HANDLERS,
    **inline.HANDLERS,
    **inline.HTML_HANDLERS,
}
_MDX: dict[str, _Handler] = {**fences.HANDLERS, **inline.HANDLERS, **jsx.HANDLERS}
# Every pattern starts a line or starts with one of these marks. Testing that first saves time.
_CAN_START = r"(?=[\\`{<:+=^$]|^)"


def rewrite(
    markup: MappedText, builder: OutlineBuilder, *, is_mdx: bool
) -> tuple[MappedText, dict[int, Kind]]:
    """The text as CommonMark, and the source offsets of the rules that open admonitions."""
    page = Page(markup, builder, is_mdx=is_mdx)
    handlers = _MDX if is_mdx else _MARKDOWN
    # An empty group closes each pattern, so `lastgroup` names the one that matched.
    choices = "|".join(f"(?:{pattern})(?P<_{index}>)" for index, pattern in enumerate(handlers))
    scanner = re.compile(f"{_CAN_START}(?:{choices})", re.MULTILINE)
    by_group = {f"_{index}": handler for index, handler in enumerate(handlers.values())}
    position = 0
    while match := scanner.search(page.text, position):
        position = max(by_group[match.lastgroup or ""](page, match), match.start() + 1)
    page.finish()
    return page.result(), page.openers
