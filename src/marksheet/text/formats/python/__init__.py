"""Reads the docstrings and comments of a Python file. The code is never run or compiled."""

import re
from collections.abc import Iterator

from marksheet.text.blocks import OPAQUE, Outline
from marksheet.text.formats.embedded import parting, read_embedded, with_rest
from marksheet.text.formats.python.layout import Line, prose_lines
from marksheet.text.formats.python.scanning import passages
from marksheet.text.spans import MappedText, Piece

# Names, roles and placeholders, in which Markdown would see emphasis, links or tags.
_CODE = re.compile(
    r"(?P<quoted>``[^`]{1,300}+``|`[^`<]{1,300}+`(?!_))"
    r"|(?<![\w:])(?::[\w-]{1,30}+){1,3}+:`[^`]{1,300}+`|`[^`]{1,300}+`_{0,2}"
    r"|(?<![\w*])\*{1,2}(?:kw)?args\b|(?<![\w.])[\w.]{0,100}?(?<![^\W_])__\w++(?:\(\))?"
    r"|<(?![a-z]++://)[^\s<>][^<>\n]{0,80}+>?|\{[{%#][^\n]{0,80}?[}%#]\}|\{[{%#]"
)


def read(source: str) -> Outline:
    pieces: list[Piece] = []
    switches, skipped, read_spans = [], [], []
    for passage in passages(source):
        if passage.kind == "switch":
            switches.append(passage.span)
            continue
        kept, left_out = prose_lines(passage.lines, is_comment=passage.kind == "comment")
        skipped += left_out
        if kept:
            pieces += [*_as_markdown(kept), parting(passage.span.end)]
            read_spans.append(passage.span)
    outline = with_rest(read_embedded(pieces), read_spans, len(source), "code")
    return outline._replace(
        comments=tuple(sorted([*outline.comments, *switches])),
        skipped=(*outline.skipped, *skipped),
    )


def _as_markdown(lines: list[Line]) -> Iterator[Piece]:
    pieces: list[Piece] = []
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        end = line.start + len(line.text)
        pieces += [(" " * line.indent, line.start, line.start), (line.text, line.start, end)]
        is_wrap = following is not None and bool(line.text and following.text)
        pieces.append(("\n", end, following.start if following and is_wrap else end))
    text = MappedText(pieces)
    names = ((OPAQUE, *m.span()) for m in _CODE.finditer(text.text) if not m["quoted"])
    text = text.replaced(names)
    return text.pieces(0, len(text.text))
