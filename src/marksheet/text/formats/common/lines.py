"""Source lines for the formats that are scanned line by line."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from marksheet.text.spans import MappedText, Piece, Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class Line(NamedTuple):
    """A line without the space around it. A blank line has no text."""

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def part(self, start: int, end: int | None = None) -> "Line":
        """A slice of the text, indented to the column where it stands."""
        return _trimmed(self.text[start:end], self.start + start, self.indent + start)


BLANK = Line("", 0, 0)


def split_lines(source: str, start: int = 0, end: int | None = None) -> list[Line]:
    matches = _LINE.finditer(source, start, len(source) if end is None else end)
    lines: list[Line] = []
    for match in matches:
        # No format tells two blank lines from more, and nested blocks would read each again.
        if match[1].strip() or len(lines) < 2 or lines[-1].text or lines[-2].text:
            lines.append(_trimmed(match[1], match.start(), 0))
    return lines


def join_lines(lines: Iterable[Line]) -> MappedText:
    pieces: list[Piece] = []
    for line in lines:
        if pieces:
            pieces.append(("\n", pieces[-1][2], line.start))
        pieces.append((line.text, line.start, line.end))
    return MappedText(pieces)


class Cursor:
    """A place in a list of lines. Past the end, every line is blank."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.index = 0

    def peek(self, ahead: int = 0) -> Line:
        index = self.index + ahead
        return self.lines[index] if index < len(self.lines) else BLANK

    def take(self) -> Line:
        line = self.peek()
        self.index += 1
        return line

    def skip_blank(self) -> bool:
        """Move to the next line with text, and say whether there is one."""
        while self.index < len(self.lines) and not self.lines[self.index].text:
            self.index += 1
        return self.index < len(self.lines)

    def take_until_blank(self) -> list[Line]:
        first = self.index
        while self.peek().text:
            self.index += 1
        return self.lines[first : self.index]

    def put_back(self, line: Line) -> None:
        """Read this in place of the line taken last, such as what follows its list marker."""
        self.index -= 1
        self.lines[self.index] = line


def extent(lines: list[Line]) -> Span:
    return Span(lines[0].start, lines[-1].end)


def _trimmed(text: str, start: int, indent: int) -> Line:
    stripped = text.lstrip()
    margin = text[: len(text) - len(stripped)]
    return Line(stripped.rstrip(), start + len(margin), indent + len(margin.expandtabs()))
