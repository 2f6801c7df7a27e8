"""Tables and lists that someone lined up by hand, inside what the markup calls one paragraph."""

import re
from collections.abc import Iterator

from marksheet.text.blocks import LINE_BREAK, Block, Kind
from marksheet.text.spans import MappedText

_Range = tuple[int, int]

_SIGN = re.compile(r"[|│┃║\t•◦‣▪]|\n\s*+\[?\d{1,4}[-:]\d\d")
_LINE = r"\S(?:[^\r\n\u2028]*\S)?"
_BORDER = r"[-=+|: \u2500-\u257f]{3,}"
_WALL = r"[|│┃║]"
_BETWEEN_WALLS = r"[^|│┃║]+"
_WIDE_GAP = r"\t| {3}"
_GAP = r"\t| {3}|(?<![.?!:])  "
_BETWEEN_GAPS = r"\S+(?:(?: |(?<=[.?!:])  )\S+)*"
_ITEM = r"[•◦‣▪]\s*|(?=\[?(?:\d{4}-\d\d-\d\d|\d\d?:\d\d)\S* )"


def parts_of(block: Block) -> list[Block]:
    """The block's cells or items, or else the block itself."""
    text = block.content.text
    has_lines = "\n" in text or "\r" in text or LINE_BREAK in text
    if not has_lines or block.kind is Kind.HEADING or not ("  " in text or _SIGN.search(text)):
        return [block]
    lines = list(re.finditer(_LINE, text))
    rows = [line for line in lines if not re.fullmatch(_BORDER, line[0])]
    if len(lines) < 2 or not rows:
        return [block]
    # An edit would move a cell's walls, so no fix may touch one.
    if _most(rows, _WALL):
        return _blocks(block, Kind.UNSURE, _walled_cells(text, lines))
    if _most(rows, _GAP if len(rows) > 2 else _WIDE_GAP) and len(rows) > 1:
        cells = (
            cell for row in rows for cell in re.compile(_BETWEEN_GAPS).finditer(text, *row.span())
        )
        return _blocks(block, Kind.UNSURE, ([cell.span()] for cell in cells))
    if sum(re.match(_ITEM, row[0]) is not None for row in rows) > 1 and _opens_a_list(rows):
        return _blocks(block, Kind.LIST_ITEM, _items(rows))
    return [block]


def _most(rows: list[re.Match[str]], pattern: str) -> bool:
    return sum(re.search(pattern, row[0]) is not None for row in rows) > len(rows) * 0.7


def _opens_a_list(rows: list[re.Match[str]]) -> bool:
    return bool(
        re.match(_ITEM, rows[0][0]) or (rows[0][0][-1] in ".:" and re.match(_ITEM, rows[1][0]))
    )


def _walled_cells(text: str, lines: list[re.Match[str]]) -> Iterator[list[_Range]]:
    """A cell that opens in lower case goes on from the one above, unless a border parts them."""
    above: dict[int, list[_Range]] = {}
    for line in lines:
        if re.fullmatch(_BORDER, line[0]) and line[0].strip("| "):
            yield from above.values()
            above = {}
            continue
        cells = list(re.compile(_BETWEEN_WALLS).finditer(text, *line.span()))
        goes_on = not all(cell[0].strip() for cell in cells)
        for column, cell in enumerate(cells):
            if column in above and not (goes_on and cell[0].lstrip()[:1].islower()):
                yield above.pop(column)
            above.setdefault(column, []).append(cell.span())
    yield from above.values()


def _items(rows: list[re.Match[str]]) -> Iterator[list[_Range]]:
    item: list[_Range] = []
    for row in rows:
        if marker := re.match(_ITEM, row[0]):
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
