"""How each format starts a new paragraph or a list item, where that is known."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from marksheet.text.blocks import Kind
from marksheet.text.document import Document, Paragraph

_BREAK = r"(?:\n[ \t>]*+)++(?P<bullet>[-*] )|\n[ \t>]*+\n"
_BULLETS = {"markdown": "- ", "mdx": "- ", "plain": "- ", "rst": "- ", "asciidoc": "* "}
_ITEM = r"[ \t]*+(?:[-*+]|\d{1,3}[.)]|#\.) ++"
_TITLE = r"#{1,6} |=++ |[-=~^]{3,}+\s*+$"
_REACH = 400


class Layout(NamedTuple):
    newline: str  # with the paragraph's margin
    blank_line: str
    bullet: str | None  # None where a list cannot follow


def layout_of(document: Document, paragraph: Paragraph) -> Layout | None:
    """None unless the paragraph has its lines to itself, with no markup bound to it as a whole."""
    source, kind = document.source, paragraph.block.kind
    start = document.with_own_markup(paragraph.sentences[0].span).start
    end = paragraph.sentences[-1].span.end
    *above, lead = re.split(r"\r\n?|\n", source[max(0, start - _REACH) : start])
    tail, *below = re.split(r"\r\n?|\n", source[end : end + _REACH])
    lead = lead.rstrip("*_[`")
    is_item = kind in (Kind.LIST_ITEM, Kind.STEP) and re.fullmatch(_ITEM, lead) is not None
    if (
        document.format not in _BULLETS
        or re.search("[<{]", tail)
        or not (is_item or not lead.strip())
    ):
        return None
    # In AsciiDoc, a blank line ends a list item or an admonition.
    if document.format in ("asciidoc", "plain") and (lead or kind is not Kind.PARAGRAPH):
        return None
    is_clear_above = not above or not above[-1].strip() or re.match(_TITLE, above[-1])
    is_clear_below = not below or not below[0].strip() or (is_item and re.match(_ITEM, below[0]))
    if kind is Kind.TABLE_CELL or not ((is_item or is_clear_above) and is_clear_below):
        return None
    ending = found[0] if (found := re.search(r"\r\n?|\n", source)) else "\n"
    newline = ending + re.sub(r"\S", " ", lead)
    # A list would take in an indented block below it, or run into another list.
    following = next(filter(str.strip, below), "")
    is_free = not re.match(rf"\s|{_ITEM}", following) and not source.startswith("::", end - 2)
    can_list = kind is Kind.PARAGRAPH and not lead and is_free
    return Layout(newline, ending + newline, _own_bullet(document) if can_list else None)


def _own_bullet(document: Document) -> str:
    used = re.search(r"(?m)^[-*] (?=\w)", document.source)
    return used[0] if used else _BULLETS[document.format]


def blocks_started(text: str) -> Iterator[bool]:
    """For each block that a replacement starts, whether it is a list item."""
    return (bool(each["bullet"]) for each in re.finditer(_BREAK, re.sub(r"\r\n?", "\n", text)))
