"""Reads the text that `extraction` takes from a Word document.

That text has one paragraph on each line, led by a marker that gives its kind. Links, emphasis and
inline code come beside it as ranges, so that no quotation holds markup.
"""

import re

from marksheet.text.blocks import OPAQUE, Kind, Outline, OutlineBuilder, Region
from marksheet.text.formats import Source
from marksheet.text.spans import MappedText, Span

MARKERS = {
    Kind.LIST_ITEM: "- ",
    Kind.STEP: "1. ",
    Kind.TABLE_CELL: "| ",
    Kind.QUOTE: "> ",
    Kind.FOOTNOTE: "^ ",
    Kind.ADMONITION: "! ",
    Kind.WARNING: "!! ",
}
CODE_MARKER = "    "
MARKER = re.compile("|".join(["#{1,9} ", CODE_MARKER, *map(re.escape, MARKERS.values())]))

_KINDS = {marker: kind for kind, marker in MARKERS.items()}
_LINE = re.compile(r"[^\r\n]+")


def read(source: Source) -> Outline:
    builder = OutlineBuilder()
    text = source.text
    code: list[Span] = []
    found = {"code": code, "emphasis": builder.emphasis, "link": builder.links}
    for name, start, end in source.styling:
        if name == "unread":
            place = Span(*[max(0, min(start, len(text)))] * 2)
            builder.doubts.append(Region(place, "an embedded file or diagram"))
        elif (found[name][-1].end if found[name] else 0) <= start < end <= len(text):
            found[name].append(Span(start, end))
    readable = MappedText.verbatim(text).replaced((OPAQUE, *span) for span in code)
    for line in _LINE.finditer(readable.text):
        marker = match[0] if (match := MARKER.match(line[0])) else ""
        if marker == CODE_MARKER:
            builder.code_blocks.append(span := readable.span(*line.span()))
            builder.doubts.append(Region(span, "text in a code style or a monospaced font"))
            continue
        builder.enter(_KINDS.get(marker, Kind.PARAGRAPH))
        builder.add(readable.pieces(line.start() + len(marker), line.end()))
        if marker.startswith("#"):
            builder.end_heading(marker.count("#"), may_be_a_slip=True)
        builder.leave()
    return builder.finish()
