"""Reads plain text: paragraphs between blank lines, with the lists and titles that people type."""

import re

from marksheet.text.blocks import OPAQUE, Kind, Outline, OutlineBuilder
from marksheet.text.spans import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_LIST_MARKER = re.compile(r"\s*(?:[-*+•◦‣]|(?P<number>\d{1,3})[.)])\s+(?=\S)")
_UNDERLINE = re.compile(r"\s*([=~_*-])\1{2,}\s*")
_HASH_TITLE = re.compile(r"(#{1,6}) +(?=\S)")
# Plain text has no comments of its own, so only a line that speaks to marksheet is one.
_COMMENT = re.compile(r"\s*(?:#|//|<!--)\s*marksheet-")
_INLINE_CODE = re.compile(r"`[^`\s][^`]{0,200}(?<!\s)`")


def read(source: str) -> Outline:
    reader = _Reader(source)
    lines = _LINE.finditer(source)
    for line in lines:
        if _is_fence(line):
            reader.end_block()
            end = next((each.end(1) for each in lines if _is_fence(each)), len(source))
            reader.builder.code_blocks.append(Span(line.start(), end))
        else:
            reader.read_line(line[1], *line.span())
    return reader.builder.finish()


def _is_fence(line: re.Match[str]) -> bool:
    return line[1].lstrip().startswith("```")


class _Reader:
    def __init__(self, source: str) -> None:
        self.builder = OutlineBuilder()
        self._source = source
        self._lines_in_block = 0
        self._in_list_item = False

    def read_line(self, line: str, start: int, end: int) -> None:
        if not line.strip():
            self.end_block()
        elif _COMMENT.match(line):
            self.builder.comments.append(Span(start, start + len(line)))
        elif underline := _UNDERLINE.fullmatch(line):
            if self._lines_in_block == 1 and not self._in_list_item:
                self.builder.end_heading(1 if underline[1] == "=" else 2, may_be_a_slip=True)
            self.end_block()
        elif title := _HASH_TITLE.match(line):
            self.end_block()
            self._add(start + title.end(), end)
            self.builder.end_heading(len(title[1]))
        else:
            self._add(start + self._open_item(line), end)
            self._lines_in_block += 1

    def end_block(self) -> None:
        self.builder.leave()
        self._lines_in_block, self._in_list_item = 0, False

    def _open_item(self, line: str) -> int:
        """Start a list item if the line has a marker, and return the marker's length."""
        marker = _LIST_MARKER.match(line)
        in_paragraph = self._lines_in_block and not self._in_list_item
        # A hard wrap can put "80. The next" at the start of a line in mid-paragraph.
        if not marker or (in_paragraph and int(marker["number"] or 1) != 1):
            return 0
        self.end_block()
        self.builder.enter(Kind.STEP if marker["number"] else Kind.LIST_ITEM)
        self._in_list_item = True
        return marker.end()

    def _add(self, start: int, end: int) -> None:
        source = self._source
        for code in _INLINE_CODE.finditer(source, start, end):
            self.builder.add([(source[start : code.start()], start, code.start())])
            self.builder.add_stand_in(OPAQUE, Span(*code.span()))
            start = code.end()
        self.builder.add([(source[start:end], start, end)])
