"""Cuts an AsciiDoc table into cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from marksheet.text.formats.common.lines import Line

# Before a bar: how many columns and rows the cell takes, its alignment and its style.
_SPECIFIER = re.compile(
    r"(?:^|(?<=\s))(?:(?P<columns>\d{1,3})?(?:\.\d{1,3})?[+*])?[<^>]?(?:\.[<^>])?"
    r"(?P<style>[adehlms])?\Z"
)
_COLUMNS = re.compile(r"""\bcols=(?:["']([^"']*+)|([^,\]]*+))""")
_COLUMN = re.compile(r"\s*+(?:(\d{1,2})\*)?[^a-z]*+([a-z]?)")
_LONGEST_SPECIFIER = 14


class Cell(NamedTuple):
    style: str  # "a" holds blocks, "l" and "m" hold code
    lines: list[Line]


def cells(lines: list[Line], delimiter: str, attributes: str) -> Iterator[Cell]:
    separator = "," if "format=csv" in attributes else delimiter[0]
    if chosen := re.search(r"""separator=["']?([^\s"'\]])""", attributes):
        separator = chosen[1]
    if separator in ",:":
        pattern = re.compile(rf'"([^"]*+)"|([^{separator}\s][^{separator}]*+)')
        for line in lines:
            for value in pattern.finditer(line.text):
                yield Cell("", [line.part(*value.span(value.lastindex or 0))])
    else:
        yield from _barred_cells(lines, separator, _column_styles(attributes))


def _barred_cells(lines: list[Line], separator: str, styles: list[str]) -> Iterator[Cell]:
    bar = re.compile(rf"(?<!\\){re.escape(separator)}")
    cell, column = Cell("", []), 0
    for line in lines:
        done = 0
        for match in () if line.text.startswith("//") else bar.finditer(line.text):
            end = match.start()
            specifier = _SPECIFIER.search(line.text, max(done, end - _LONGEST_SPECIFIER), end)
            cell.lines.append(_part(line, done, specifier.start() if specifier else end))
            yield cell
            style = specifier and specifier["style"]
            cell = Cell(style or styles[column % len(styles)], [])
            column += int((specifier and specifier["columns"]) or 1)
            done = match.end()
        cell.lines.append(_part(line, done, None))
    yield cell


def _part(line: Line, start: int, end: int | None) -> Line:
    part = line.part(start, end)
    return part._replace(indent=0) if start else part


def _column_styles(attributes: str) -> list[str]:
    styles: list[str] = []
    if columns := _COLUMNS.search(attributes):
        for column in re.split("[,;]", columns[1] or columns[2] or ""):
            if match := _COLUMN.match(column):
                styles += [match[2]] * int(match[1] or 1)
    return styles or [""]
