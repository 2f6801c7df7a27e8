"""Tables and lists that someone lined up by hand, inside what the markup calls one paragraph."""

import re
from collections.abc import Iterator

from marksheet.text.blocks import Block, Kind
from marksheet.text.spans import MappedText

_Range = tuple[int, int]

_SIGN = re.compile(r"[|│┃║\t•◦‣▪]|\S  +\S|\n\s*+\[?\d{1,4}[-:]\d\d")
_LINE = re.compile(r"\S(?:[^\r\n\u2028]*\S)?")
_BORDER = re.compile(r"[-=+|: \u2500-\u257f]{3,}")
_WALL = re.compile(r"[|│┃║]")
_BETWEEN_WALLS = re.compile(r"[^|│┃║]+")
_WIDE_GAP = re.compile(r"\t| {3}")
_GAP = re.compile(r"\t| {3}|(?<![.?!:])  ")
_BETWEEN_GAPS = re.compile(r"\S+(?:(?: |(?<=[.?!:])  )\S+)*")
_ITEM = re.compile(r"[•◦‣▪]\s*|(?=\[?(?:\d{4}-\d\d-\d\d|\d\d?:\d\d)\S* )")


def parts_of(block: Block) -> list[Block]:
    """The block's cells or items, or else the block itself."""
    text = block.content.text
    if block.kind is Kind.HEADING or not _SIGN.search(text):
        return [block]
    lines = list(_LINE.finditer(text))
    rows = [line for line in lines if not _BORDER.fullmatch(line[0])]
    if len(lines) < 2 or not rows:
        return [block]
    # An edit would move a cell's walls, so no fix may touch one.
    if _most(rows, _WALL):
        return _blocks(block, Kind.UNSURE, _walled_cells(text, lines))
    if _most(rows, _GAP if len(rows) > 2 else _WIDE_GAP) and len(rows) > 1:
        cells = (cell for row in rows for cell in _BETWEEN_GAPS.finditer(text, *row.span()))
        return _blocks(block, Kind.UNSURE, ([cell.span()] for cell in cells))
    if sum(_ITEM.match(row[0]) is not None for row in rows) > 1 and _opens_a_list(rows):
        return _blocks(block, Kind.LIST_ITEM, _items(rows))
    return [block]


def _most(rows: list[re.Match[str]], pattern: re.Pattern[str]) -> bool:
    return sum(pattern.search(row[0]) is not None for row in rows) > len(rows) * 0.7


def _opens_a_list(rows: list[re.Match[str]]) -> bool:
    return bool(_ITEM.match(rows[0][0]) or (rows[0][0][-1] in ".:" and _ITEM.match(rows[1][0])))


def _walled_cells(text: str, lines: list[re.Match[str]]) -> Iterator[list[_Range]]:
    """A cell that opens in lower case goes on from the one above, unless a border parts them."""
    above: dict[int, list[_Range]] = {}
    for line in lines:
        if _BORDER.fullmatch(line[0]) and line[0].strip("| "):
            yield from above.values()
            above = {}
            continue
        cells = list(_BETWEEN_WALLS.finditer(text, *line.span()))
        goes_on = not all(cell[0].strip() for cell in cells)
        for column, cell in enumerate(cells):
            if column in above and not (goes_on and cell[0].lstrip()[:1].islower()):
                yield above.pop(column)
            above.setdefault(column, []).append(cell.span())
    yield from above.values()


def _items(rows: list[re.Match[str]]) -> Iterator[list[_Range]]:
    item: list[_Range] = []
    for row in rows:
        if marker := _ITEM.match(row[0]):
            yield item
            item = []
        start = row.start() + (marker.end() if marker else 0)
        item = [(item[0][0] if item else start, row.end())]
    yield item


def _blocks(block: Block, kind: Kind, groups: Iterator[list[_Range]]) -> list[Block]:
    contents = (
        MappedText(piece for part in group for piece in block.content.pieces(*part))
        for group in groups
    )
    kind = block.kind if block.kind is Kind.QUOTE else kind
    filled = sorted((each for each in contents if each.text.strip()), key=lambda e: e.span(0, 1))
    return [block._replace(kind=kind, content=each) for each in filled]
