"""The blocks of AsciiDoc, which nest between delimiter lines."""

import re

from marksheet.text.blocks import OPAQUE, Kind, OutlineBuilder
from marksheet.text.formats.asciidoc import tables
from marksheet.text.formats.asciidoc.inline import add_inline, add_paragraph
from marksheet.text.formats.common.directives import Body, body_of, container_kind
from marksheet.text.formats.common.lines import Cursor, Line, extent, join_lines

_DELIMITER = re.compile(r"([-.+/=*_])\1{3,}+|--|[|!,:]={3,}+|```[^`]*+")
_HEADING = re.compile(r"(={1,6}|#{1,6})\s++(?=\S)")
_UNDERLINES = {"=": 1, "-": 2, "~": 3, "^": 4, "+": 5}
_ATTRIBUTE_ENTRY = re.compile(r":!?\w[\w -]*+!?:(?:\s|$)")
_ATTRIBUTE_LIST = re.compile(r"""\[(?:\[[^\[\]]*+\]|[\w.#%{,"'][^\]]*+(?:\][^\]]*+(?=\]))*+|)\]""")
_STYLE = re.compile(r"\[([\w-]*+)(?![=\w])")
_PREPROCESSOR = re.compile(r"(?:ifn?def|ifeval|endif)::[^\[]*+\[.*\]")
# A block macro, a caption, a rule or a page break.
_NO_PROSE = re.compile(
    r"\w[\w-]*+::(?!\s)[^\[]*+\[.*\]|\.\.?[^\s.].*|'{3,}|<{3,}|([-*_])( ?)\1\2\1"
)
_ITEM = re.compile(
    r"(?:(?P<bullet>\*{1,5}|[-•])|\.{1,5}|\d{1,9}\.|[a-zA-Z]\.|[ivxIVX]{1,5}\)|<(?:\d{1,3}|\.)>)"
    r"\s++(?:\[[ x*]\]\s++)?"
)
_TERM_END = re.compile(r"(?<=[^\s:;])(?::{2,4}|;;)(?:\s++|$)")
_LABEL = re.compile(r"(NOTE|TIP|IMPORTANT|WARNING|CAUTION):\s++|>\s++")
_CODE_STYLES = frozenset({"source", "listing", "literal"})
_DATA_STYLES = frozenset("asciimath comment ditaa latexmath pass stem".split())
_KINDS = {"_": Kind.QUOTE, "*": Kind.ADMONITION}


class BodyReader:
    def __init__(
        self,
        lines: list[Line],
        builder: OutlineBuilder,
        kind: Kind = Kind.PARAGRAPH,
        *,
        indent_is_code: bool = True,
    ) -> None:
        self._cursor = Cursor(lines)
        self._texts = [line.text for line in lines]
        self._builder = builder
        self._kind = kind
        self._indent_is_code = indent_is_code
        self._attributes = ""  # the lines in brackets above the next block
        self._style = ""
        self._in_list = False

    def read(self) -> None:
        while self._cursor.skip_blank():
            line = self._cursor.take()
            if not self._skip_setting(line):
                self._block(line)
                self._attributes = self._style = ""

    def _skip_setting(self, line: Line) -> bool:
        """Pass over a line that only prepares the next block."""
        text = line.text
        if _ATTRIBUTE_ENTRY.match(text):
            while text.endswith((" \\", " +")) and self._cursor.peek().text:
                text = self._cursor.take().text
        elif _ATTRIBUTE_LIST.fullmatch(text):
            self._attributes = text if "=" in text else self._attributes
            style = _STYLE.match(text)
            self._style = (style and style[1].lower()) or self._style
        else:
            is_caption = text.startswith(".") and _NO_PROSE.fullmatch(text) is not None
            return is_caption or text == "+" or self._skip_unseen(line)
        return True

    def _skip_unseen(self, line: Line) -> bool:
        """Pass over a line that can stand even in the middle of a sentence."""
        if line.text.startswith("//") and not line.text.startswith("///"):
            self._builder.comments.append(extent([line]))
            return True
        return _PREPROCESSOR.fullmatch(line.text) is not None

    def _block(self, line: Line) -> None:
        if _is_delimiter(line):
            self._delimited(line)
        elif self._heading(line) or _NO_PROSE.fullmatch(line.text):
            self._in_list = False
        elif self._body() is not Body.PROSE:
            self._unread([line, *self._cursor.take_until_blank()], self._body())
        elif not self._list_item(line):
            self._paragraph(line)

    def _body(self) -> Body:
        if self._style in _CODE_STYLES:
            return Body.CODE
        return Body.DATA if self._style in _DATA_STYLES else body_of(self._style)

    def _unread(self, lines: list[Line], body: Body) -> None:
        if self._style == "comment" or lines[0].text.startswith("////"):
            self._builder.comments.append(extent(lines))
        elif body is Body.CODE:
            self._builder.code_blocks.append(extent(lines))

    def _heading(self, line: Line) -> bool:
        below = self._cursor.peek().text
        if marker := _HEADING.match(line.text):
            level = len(marker[1])
            title = line.part(marker.end(), len(line.text.removesuffix(" " + marker[1])))
        elif _is_underline(line.text, below):
            level, title = _UNDERLINES[self._cursor.take().text[0]], line
        else:
            return False
        add_inline(join_lines([title]), self._builder)
        self._builder.end_heading(level)
        if level == 1:
            self._skip_author_and_revision()
        return True

    def _skip_author_and_revision(self) -> None:
        for _ in range(2):
            text = self._cursor.peek().text
            is_sentence = text.endswith((".", ":", "!", "?")) or len(text.split()) > 12
            if text[:1].isalnum() and not is_sentence:
                self._cursor.take()

    def _delimited(self, opening: Line) -> None:
        cursor, mark = self._cursor, opening.text[0]
        closer = "```" if mark == "`" else opening.text
        first = cursor.index
        try:
            cursor.index = self._texts.index(closer, first)
        except ValueError:
            cursor.index = len(cursor.lines)
        inside = cursor.lines[first : cursor.index]
        cursor.index += 1
        body = self._body()
        if body is Body.PROSE and mark in "-.`+/" and opening.text != "--":
            body = Body.DATA if mark in "+/" else Body.CODE
        if body is not Body.PROSE:
            self._unread(cursor.lines[first - 1 : cursor.index], body)
        elif mark in "|!,:":
            self._table(inside, opening.text)
        else:
            kind = container_kind(self._style) or _KINDS.get(mark, self._kind)
            self._read_nested(inside, kind)

    def _table(self, lines: list[Line], delimiter: str) -> None:
        for style, cell in tables.cells(lines, delimiter, self._attributes):
            if style not in ("l", "m"):
                self._read_nested(cell, Kind.TABLE_CELL, indent_is_code=style == "a")
            elif filled := [line for line in cell if line.text]:
                self._builder.enter(Kind.TABLE_CELL)
                self._builder.add_stand_in(OPAQUE, extent(filled))
                self._builder.leave()

    def _read_nested(self, lines: list[Line], kind: Kind, *, indent_is_code: bool = True) -> None:
        self._builder.enter(kind)
        BodyReader(lines, self._builder, kind, indent_is_code=indent_is_code).read()
        self._builder.leave()

    def _list_item(self, line: Line) -> bool:
        if marker := _ITEM.match(line.text):
            kind = Kind.LIST_ITEM if marker["bullet"] else Kind.STEP
        elif marker := _term_end(line):
            kind = Kind.LIST_ITEM
            self._add([line.part(0, marker.start())], kind)
        else:
            return False
        self._in_list = True
        rest, cursor = line.part(marker.end()), self._cursor
        # A term's description can stand below it, indented, even after a blank line.
        if not rest.text and not cursor.peek().text and cursor.peek(1).indent:
            cursor.take()
        self._add(self._rest_of_paragraph(rest), kind)
        return True

    def _paragraph(self, line: Line) -> None:
        # After a "+" the paragraph still belongs to the list item above it.
        self._in_list = self._in_list and self._cursor.peek(-2).text == "+"
        kind = container_kind(self._style) or (Kind.LIST_ITEM if self._in_list else self._kind)
        if line.indent and self._indent_is_code and self._style != "normal":
            self._unread(self._rest_of_paragraph(line), Body.CODE)
            return
        if label := _LABEL.match(line.text):
            kind, line = container_kind(label[1] or "quote") or kind, line.part(label.end())
        lines = self._rest_of_paragraph(line)
        if kind is Kind.QUOTE:
            lines = [each.part(1) if each.text.startswith(">") else each for each in lines]
        self._add(lines, kind)

    def _rest_of_paragraph(self, first: Line) -> list[Line]:
        lines = [first] if first.text else []
        while not self._ends_paragraph(self._cursor.peek()):
            line = self._cursor.take()
            if not self._skip_unseen(line):
                lines.append(line)
        return lines

    def _ends_paragraph(self, line: Line) -> bool:
        text = line.text
        if text in ("", "+") or _is_delimiter(line) or _ATTRIBUTE_LIST.fullmatch(text):
            return True
        if text[0] != "." and _NO_PROSE.fullmatch(text):
            return not text.startswith(("if", "endif"))
        starts_item = _ITEM.match(text) or (not text.startswith("//") and _term_end(line))
        return self._in_list and bool(starts_item or _LABEL.match(text))

    def _add(self, lines: list[Line], kind: Kind) -> None:
        self._builder.enter(kind)
        add_paragraph(join_lines(lines), self._builder)
        self._builder.leave()


def _is_delimiter(line: Line) -> bool:
    return not line.indent and _DELIMITER.fullmatch(line.text) is not None


def _is_underline(title: str, below: str) -> bool:
    """Older documents underline a title, to about its length."""
    if len(below) < 2 or below[0] not in _UNDERLINES or below.strip(below[0]):
        return False
    return abs(len(title) - len(below)) < 2 and title[0].isalnum() and title[-1] not in ".:"


def _term_end(line: Line) -> re.Match[str] | None:
    match = _TERM_END.search(line.text)
    in_code = match and line.text.count("`", 0, match.start()) % 2
    return None if in_code else match
