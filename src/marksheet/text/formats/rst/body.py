"""The blocks of reStructuredText, which nest by indentation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from marksheet.text.blocks import Kind, OutlineBuilder, Region
from marksheet.text.formats.common.directives import Body, body_of, container_kind, prose_offset
from marksheet.text.formats.common.lines import Cursor, Line, extent
from marksheet.text.formats.rst import tables
from marksheet.text.formats.rst.inline import add_inline

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1++")
_BULLET = re.compile(r"[-*+•‣⁃](?:\s+|$)")
_NUMBER = re.compile(r"\(?(?:\d{1,9}|#|[A-Za-z]|[ivxlc]{2,8}|[IVXLC]{2,8})[.)](?:\s+|$)")
_FIELD = re.compile(r":(?P<name>[^:\s](?:[^:\\`]|\\.)*+):(?:\s+|$)")
_OPTION = re.compile(r"(?:(?:--?|/)\w[\w-]*+(?:[ =](?:<[^<>]++>|[\w-]++))?(?:, )?)++(?:\s{2,}+|$)")
_EXPLICIT = re.compile(
    r"""\.\.(?:\s++(?:
        (?P<directive>\w(?:[\w.+-]|:(?!:))*+)\ ?::(?:\s++|$)
      | (?P<footnote>\[[^\s\]]++\])(?:\s++|$)
      | (?P<target>_[^\s].*:(?:\s|$)|__?:|\|[^|]++\|)
    )|(?=\s|$)) | __\s""",
    re.VERBOSE,
)
# The options of an admonition, and the Sphinx fields that hold a type and no sentence.
_SETTING = re.compile(r":(?:class|name|collapsible|rtype|(?:type|vartype|meta)\b[^:]*+):(?:\s|$)")
_LIST_KINDS = (Kind.LIST_ITEM, Kind.STEP)


@dataclass
class _Container:
    kind: Kind
    margin: int  # a line must be indented further than this to stand inside
    indent: int | None = None  # where its own paragraphs start


class BodyReader:
    def __init__(
        self, lines: list[Line], builder: OutlineBuilder, kind: Kind = Kind.PARAGRAPH
    ) -> None:
        self._cursor = Cursor(lines)
        self._builder = builder
        self._containers = [_Container(kind, -1)]
        self._title_styles: list[tuple[str, bool]] = []

    def read(self) -> None:
        cursor = self._cursor
        if self._containers[0].kind is Kind.PARAGRAPH:
            self._read_page_settings()
        while cursor.skip_blank():
            line = cursor.peek()
            self._move_to(line.indent)
            if not (self._title(line) or self._table(line) or self._marked_block(line)):
                self._paragraph()
        self._move_to(0)

    def _read_page_settings(self) -> None:
        """Sphinx takes a field list at the very top as settings, and does not show it."""
        cursor = self._cursor
        if cursor.skip_blank() and _FIELD.match(cursor.peek().text) and not cursor.peek().start:
            self._builder.front_matter = extent(cursor.take_until_blank())

    def _move_to(self, indent: int) -> None:
        while indent <= self._containers[-1].margin:
            self._containers.pop()
            self._builder.leave()
        inner = self._containers[-1]
        if inner.indent is None or indent < inner.indent:
            inner.indent = indent
        elif indent > inner.indent:
            self._enter(Kind.QUOTE, inner.indent)
            self._containers[-1].indent = indent

    def _enter(self, kind: Kind, margin: int) -> None:
        if kind in _LIST_KINDS and self._containers[-1].kind is Kind.TABLE_CELL:
            kind = Kind.TABLE_CELL
        self._containers.append(_Container(kind, margin))
        self._builder.enter(kind)

    def _title(self, line: Line) -> bool:
        cursor = self._cursor
        has_overline = _is_adornment(line) and cursor.peek(2).text[:2] == line.text[:2]
        title, underline = cursor.peek(has_overline), cursor.peek(has_overline + 1)
        if not title.text or not _is_adornment(underline) or underline.indent != line.indent:
            return False
        if len(underline.text) < min(4, len(title.text)) or underline.text == "::":
            return False
        style = (underline.text[0], has_overline)
        if style not in self._title_styles:
            self._title_styles.append(style)
        add_inline([title], self._builder)
        self._builder.end_heading(
            self._title_styles.index(style) + 1, may_be_a_slip=not has_overline
        )
        cursor.index += 2 + has_overline
        return True

    def _table(self, line: Line) -> bool:
        if tables.GRID_BORDER.fullmatch(line.text):
            self._read_cells(tables.grid_cells(self._cursor))
        elif tables.SIMPLE_BORDER.fullmatch(line.text):
            self._read_cells(tables.simple_cells(self._cursor))
        else:
            return False
        return True

    def _read_cells(self, cells: Iterable[tables.Cell]) -> None:
        for cell in cells:
            self._builder.enter(Kind.TABLE_CELL)
            BodyReader(cell, self._builder, Kind.TABLE_CELL).read()
            self._builder.leave()

    def _marked_block(self, line: Line) -> bool:
        text = line.text
        if explicit := _EXPLICIT.match(text):
            self._explicit_block(self._cursor.take(), explicit)
        elif text.startswith(">>>"):
            self._builder.code_blocks.append(extent(self._cursor.take_until_blank()))
        elif len(text) > 3 and _ADORNMENT.fullmatch(text):
            self._cursor.take()
        elif text[:2] in ("|", "| "):
            self._item(Kind.QUOTE, 1)
        elif marker := _BULLET.match(text):
            self._item(Kind.LIST_ITEM, marker.end())
        elif (marker := _NUMBER.match(text)) and self._ends_or_indents(line):
            self._item(Kind.STEP, marker.end())
        elif _SETTING.match(text):
            self._take_indented(self._cursor.take().indent)
        elif marker := _FIELD.match(text) or _OPTION.match(text):
            self._item(Kind.LIST_ITEM, marker.end())
        else:
            return False
        return True

    def _ends_or_indents(self, line: Line) -> bool:
        """Whether a numbered line is an item. "A. Einstein was" can start a plain paragraph."""
        below = self._cursor.peek(1)
        return not below.text or below.indent != line.indent or bool(_NUMBER.match(below.text))

    def _item(self, kind: Kind, offset: int) -> None:
        line = self._cursor.take()
        self._enter(kind, line.indent)
        rest, below = line.part(offset), self._cursor.peek()
        if _BULLET.match(line.text) or _NUMBER.match(line.text):
            is_hanging = below.text and line.indent < below.indent < rest.indent
            if not is_hanging or _BULLET.match(rest.text):
                self._cursor.put_back(rest)
                return
        self._continue_with(rest, line.indent)

    def _continue_with(self, rest: Line, margin: int) -> None:
        """Read the text after a marker as if it stood at the indentation of the lines below it."""
        cursor = self._cursor
        place = cursor.index
        indents = [line.indent for line in self._take_indented(margin) if line.text]
        cursor.index = place
        indent = min(indents, default=margin + 1)
        if rest.text.endswith("::") and not cursor.peek().text and indents[:1] == [indent]:
            indent = margin + 1  # All that stands below is the code that "::" announces.
        cursor.put_back(rest._replace(indent=indent))

    def _explicit_block(self, line: Line, marker: re.Match[str]) -> None:
        if marker["directive"]:
            self._directive(line, marker["directive"].lower(), line.part(marker.end()))
        elif marker["footnote"]:
            self._enter(Kind.FOOTNOTE, line.indent)
            self._continue_with(line.part(marker.end()), line.indent)
        elif line.text != ".." or self._cursor.peek().text:
            lines = [line, *self._take_indented(line.indent)]
            if not marker["target"] and line.text[0] == ".":
                self._builder.comments.append(extent(lines))

    def _directive(self, line: Line, name: str, argument: Line) -> None:
        body = Body.DATA if name == "highlight" else body_of(name)
        if body is not Body.PROSE:
            lines = [line, *self._take_indented(line.indent)]
            if body is Body.CODE:
                self._builder.code_blocks.append(extent(lines))
            elif name in ("image", "meta"):
                self._builder.skipped.append(Region(extent(lines), f"the {name} directive"))
            return
        prose = argument.part(prose_offset(name, argument.text))
        # Without prose in it, the argument can run over more lines, as a signature does.
        has_more_arguments = bool(argument.text) and not container_kind(name)
        options = [] if prose.text else self._take_options(line.indent, has_more_arguments)
        if name == "figure" and options:
            self._builder.skipped.append(Region(extent(options), "an image"))
        if name == "csv-table":
            self._read_cells(tables.csv_cells(self._take_indented(line.indent)))
            return
        kind = container_kind(name, " ".join(option.text for option in options))
        kind = Kind.TABLE_CELL if name.endswith("-table") else kind
        self._enter(kind or self._containers[-1].kind, line.indent)
        if prose.text:
            self._continue_with(prose, line.indent)

    def _take_options(self, margin: int, take_all: bool) -> list[Line]:
        cursor, options = self._cursor, []
        while (line := cursor.peek()).text and line.indent > margin:
            take_all = take_all or _FIELD.match(line.text) is not None
            if not take_all:
                break
            options.append(cursor.take())
        return options

    def _take_indented(self, margin: int) -> list[Line]:
        cursor = self._cursor
        first = last = cursor.index
        while cursor.skip_blank() and cursor.peek().indent > margin:
            cursor.take()
            last = cursor.index
        return cursor.lines[first:last]

    def _paragraph(self) -> None:
        cursor = self._cursor
        lines = [cursor.take()]
        indent = lines[0].indent
        while (line := cursor.peek()).text and line.indent == indent:
            if _SETTING.match(line.text):
                break
            lines.append(cursor.take())
        last = lines[-1]
        if last.text.endswith("::"):
            lines[-1] = last.part(0, -2 if last.text[-3:-2] in ("", " ") else -1)
            self._add_paragraph(lines)
            self._literal_block(indent)
        elif len(lines) == 1 and line.text and line.indent > indent:
            self._enter(Kind.LIST_ITEM, indent)
            self._add_paragraph([last.part(0, len(last.text.partition(" : ")[0]))])
        else:
            self._add_paragraph(lines)

    def _add_paragraph(self, lines: list[Line]) -> None:
        add_inline(lines, self._builder)
        self._builder.end_block()

    def _literal_block(self, indent: int) -> None:
        cursor = self._cursor
        code = [line for line in self._take_indented(indent) if line.text]
        # Code that is not indented starts each line with the same mark.
        if not code and cursor.peek().text.startswith((">", "$", "%")):
            code = cursor.take_until_blank()
        if code:
            self._builder.code_blocks.append(extent(code))


def _is_adornment(line: Line) -> bool:
    return _ADORNMENT.fullmatch(line.text) is not None
