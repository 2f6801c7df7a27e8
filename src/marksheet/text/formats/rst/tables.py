"""Cuts the tables of reStructuredText into cells, each a list of lines."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from marksheet.text.formats.common.lines import BLANK, Cursor, Line

GRID_BORDER = re.compile(r"\+(?:[-=]++\+)++")
SIMPLE_BORDER = re.compile(r"=++(?: ++=++)++")
_RULE = re.compile(r"[-=+ ]*")
_CSV_CELL = re.compile(r'"(?P<quoted>(?:[^"]|"")*+)"|[^,\s][^,]*+')

Cell = list[Line]


def grid_cells(cursor: Cursor) -> Iterator[Cell]:
    row: list[Line] = []
    while cursor.peek().text.startswith(("+", "|")):
        line = cursor.take()
        if GRID_BORDER.fullmatch(line.text):
            yield from _grid_row(row)
            row = []
        else:
            row.append(line)
    yield from _grid_row(row)


def _grid_row(row: list[Line]) -> Iterator[Cell]:
    """A wall is a column with a bar on every line, so a cell can span columns."""
    bars = [_bars(line.text) for line in row]
    walls = sorted(set(bars[0]).intersection(*bars[1:])) if row else []
    if len(walls) < 2:
        yield from ([line.part(1, -1)] for line in row)
    for left, right in pairwise(walls):
        parts = (
            _shifted(line.part(at[left] + 1, at[right]), left - at[left])
            for line, at in zip(row, bars, strict=True)
        )
        yield [BLANK if _RULE.fullmatch(part.text) else part for part in parts]


def _shifted(line: Line, columns: int) -> Line:
    return line._replace(indent=line.indent + columns)


def _bars(text: str) -> dict[int, int]:
    """The index of each bar by its column on the screen, where some characters take two or none."""
    bars: dict[int, int] = {}
    column = 0
    for index, character in enumerate(text):
        if character == "|" or (character == "+" and "--" in text[max(0, index - 2) : index + 3]):
            bars[column] = index
        if character.isascii():
            column += 1
        elif not unicodedata.combining(character):
            column += 2 if unicodedata.east_asian_width(character) in "WF" else 1
    return bars


def simple_cells(cursor: Cursor) -> Iterator[Cell]:
    top = cursor.take()
    starts = [top.indent + column.start() for column in re.finditer("=+", top.text)]
    row: dict[int, Cell] = {}
    while cursor.skip_blank() and cursor.peek().indent >= top.indent:
        follows_blank = not cursor.peek(-1).text
        line = cursor.take()
        is_border = _RULE.fullmatch(line.text) and len(line.text) > 2
        if is_border or line.indent < starts[1]:
            yield from (row[column] for column in sorted(row))
            row = {}
        if is_border and line.text[0] == "=" and not cursor.peek().text:
            break
        for column, part in () if is_border else _columns(line, starts):
            row.setdefault(column, []).extend([BLANK, part] if follows_blank else [part])
    yield from (row[column] for column in sorted(row))


def _columns(line: Line, starts: list[int]) -> Iterator[tuple[int, Line]]:
    """The line's text in each column. Text that runs across a gap spans the columns."""
    column, done = 0, 0
    for index, start in enumerate(starts):
        cut = start - line.indent
        if cut >= len(line.text):
            break
        if cut <= 0:
            column = index
        elif line.text[cut - 1].isspace():
            yield column, line.part(done, cut)
            column, done = index, cut
    yield column, line.part(done)


def csv_cells(lines: list[Line]) -> Iterator[Cell]:
    open_cell: Cell = []
    for line in lines:
        position = 0
        if open_cell:
            position = line.text.find('"') + 1
            open_cell.append(line.part(0, position - 1 if position else None)._replace(indent=0))
            if not position:
                continue
            yield open_cell
            open_cell = []
        for cell in _CSV_CELL.finditer(line.text, position):
            if cell["quoted"] is None and cell[0].startswith('"'):
                open_cell = [line.part(cell.start() + 1)._replace(indent=0)]
                break
            yield [line.part(*cell.span(0 if cell["quoted"] is None else "quoted"))]
    yield open_cell
