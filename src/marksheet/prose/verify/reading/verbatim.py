"""The parts of a source that a rewrite has to keep letter for letter."""

import re
import textwrap
from typing import NamedTuple

from marksheet.text.document import Document
from marksheet.text.spans import Span, SpanSet

_DEFINITION = re.compile(
    r"^ {0,3}(?:\[(?!\^)([^\]\n]+)\]|\.\. _([^:\n]+)):[ \t]*<?([^\s>]+)", re.MULTILINE
)
_TARGET = re.compile(
    r"""\]\(\s*<?((?:[^\s()>]|\([^\s()]*\))*)[^()]*\)$ | \b(?:href|to)=["']([^"']*)
      | <([^<>\s]+)>`_*$ | ^(?:link:|xref:)?([^\s\[]+)\[ | ^<<([^,>]+)""",
    re.VERBOSE,
)
_REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[\])?$|`([^`]+)`_$")
_IMAGE = re.compile(
    r"""!\[[^\[\]\n]*\]\(\s*<?([^\s)>]+) | <img\b[^<>]*?\bsrc=["']([^"']+)
      | \b(?:image|figure)::[ ]?([^\s\[]+)""",
    re.VERBOSE,
)
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,}|-{4,}$|\.{4,}$|\.\. (?:code|sourcecode))")
_CODE_MARKUP = re.compile(r"^(?::\w+:)?`+|`+$|</?(?:code|kbd|tt|samp)\b[^<>]*>")
_ADDRESS = re.compile(r"<?((?:[a-z][a-z0-9+]+://|www\.|mailto:)\S*?|[^\s@`]+@[^\s@`]+?)>?")


class Excerpt(NamedTuple):
    """A line of a code block or of the front matter, or the address of an image."""

    key: str
    span: Span


def code_key(source: str) -> str:
    return " ".join(_CODE_MARKUP.sub("", source).split())


def address_in(source: str) -> str | None:
    """The address, if this is a bare one."""
    match = _ADDRESS.fullmatch(source)
    return match[1].removeprefix("mailto:") if match else None


def link_targets(document: Document) -> list[Excerpt]:
    """Where each link leads. A reference counts as the address that it is defined as."""
    source = document.source
    defined = {(m[1] or m[2]).lower(): m[3] for m in _DEFINITION.finditer(source)}
    found = []
    for span in document.outline.links:
        text = source[span.start : span.end]
        if match := _TARGET.search(text):
            found.append(Excerpt(match[match.lastindex or 0].removeprefix("mailto:"), span))
        elif match := _REFERENCE.search(text):
            label = " ".join((match[1] or match[2]).lower().split())
            found.append(Excerpt(defined.get(label, label), span))
    return found


def images(document: Document) -> list[Excerpt]:
    skipped = SpanSet([*document.outline.code_blocks, *document.outline.comments])
    return [
        Excerpt(match[group], Span(*match.span(group)))
        for match in _IMAGE.finditer(document.source)
        for group in [match.lastindex or 0]
        if not skipped.overlaps(Span(*match.span()))
    ]


def code_blocks(document: Document) -> list[list[Excerpt]]:
    """The lines of each block, without its fences and without the indent of a list around it."""
    outline = document.outline
    spans = [outline.front_matter] if outline.front_matter else []
    return list(filter(None, (_lines(document, span) for span in [*spans, *outline.code_blocks])))


def _lines(document: Document, block: Span) -> list[Excerpt]:
    margin = document.lines.position(block.start)[1] - 1
    rows = [
        row
        for row in re.compile(r"[^\r\n]+").finditer(document.source, block.start, block.end)
        if row[0].strip() and not _FENCE.match(row[0])
    ]
    texts = [" " * margin * (row.start() == block.start) + row[0].rstrip() for row in rows]
    return [
        Excerpt(key, Span(row.end() - len(row[0].lstrip()), row.start() + len(row[0].rstrip())))
        for key, row in zip(textwrap.dedent("\n".join(texts)).split("\n"), rows, strict=False)
    ]
