"""The markup inside a paragraph of AsciiDoc."""

import re
from html import unescape

from marksheet.text.blocks import LINE_BREAK, OPAQUE, Kind, OutlineBuilder, refuse_deep_nesting
from marksheet.text.formats.common.rewriting import Rewriter
from marksheet.text.spans import MappedText

_START = re.compile(
    r"""\\(?=[*_`\#+^~{\[<(|]|[a-z]{3,10}:)(?P<escaped>.)
      | (?P<nothing>\[\[\[?[\w:.-]++(?:,[^\[\]\n]*+)?\]\]\]?|\(\(\([^()]*+\)\)\)
                   |(?<![\w\]])\[[.\#]?[\w.\#%\ -]{1,80}+\](?=[\#*_`]))
      | (?:(?<![\w/])(?P<macro>[a-z][a-z0-9]{1,15}+):(?!:)|\{[\w-]++\})(?P<target>[^\s\[]{0,300}+)\[
      | \{(?P<attribute>\w[\w:-]*+)\}
      | (?P<url>(?<!\w)[a-z]{3,10}://[^\s\[\]<>`*]++)
      | (?P<entity>&\#?\w{1,32}+;)
      | (?P<line_break>\ \+$)
      | (?P<mark><<|\(\(|["']`|\+\+\+|\+\+|\$\$|``|\*\*|__|\#\#|(?<![\w;:}])[`*_\#+](?=\S))
      | (?P<script>[\^~])[^\s^~]{1,40}+(?P=script)
    """,
    re.VERBOSE | re.MULTILINE,
)
_ENDS = {"<<": ">>", "((": r"\)\)", '"`': '`"', "'`": "`'"}
_CODE_MARKS = frozenset({"`", "``", "+", "++", "+++", "$$"})
_LINK_MACROS = frozenset("ftp http https irc link mailto xref".split())
_SILENT_MACROS = frozenset("anchor icon image indexterm".split())
_CHARACTERS = {
    "nbsp": "\xa0",
    "sp": " ",
    "apos": "'",
    "quot": '"',
    "amp": "&",
    "empty": "",
    "blank": "",
    "zwsp": "",
    "wj": "",
}
_LINK_OPTIONS = re.compile(r'\^?"?(?:,\s*+[\w-]++=[^\]]*+)?\^?\Z')


def add_inline(text: MappedText, builder: OutlineBuilder) -> list[MappedText]:
    """Add a paragraph's readable text, and return the footnotes that were in it."""
    inline = _Inline(text, builder)
    inline.scan(0, len(text.text))
    inline.add_result()
    return [MappedText(text.pieces(*span)) for span in inline.footnotes]


def add_paragraph(text: MappedText, builder: OutlineBuilder) -> None:
    for footnote in add_inline(text, builder):
        builder.enter(Kind.FOOTNOTE)
        add_inline(footnote, builder)
        builder.leave()
    builder.end_block()


class _Inline(Rewriter):
    def __init__(self, markup: MappedText, builder: OutlineBuilder) -> None:
        super().__init__(markup, builder)
        self.footnotes: list[tuple[int, int]] = []
        self._depth = 0
        self._brackets: dict[int, int] | None = None

    def scan(self, position: int, end: int) -> None:
        self._depth += 1
        refuse_deep_nesting(self._depth)
        while match := _START.search(self.text, position, end):
            if match["mark"]:
                position = self._pair(match, end)
            elif match["target"] is not None:
                position = self._macro(match, end)
            else:
                position = self._single(match)
        self._depth -= 1

    def _single(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if match["escaped"]:
            self.replace(start, start + 1)
        elif match["script"]:
            self._keep(start, start + 1, end - 1, end)
        elif match["attribute"]:
            self.replace(start, end, _CHARACTERS.get(match["attribute"], OPAQUE))
        elif match["entity"]:
            self.replace(start, end, unescape(match[0]))
        elif not match["url"]:
            self.replace(start, end, LINE_BREAK if match["line_break"] else "")
        return end

    def _pair(self, opening: re.Match[str], limit: int) -> int:
        mark, start, inner = opening["mark"], opening.start(), opening.end()
        pattern = _ENDS.get(mark, re.escape(mark))
        if len(mark) == 1:
            pattern = rf"{pattern}(?<=\S.)(?!\w)"
        closing = self.find(pattern, inner + 1, limit)
        is_part_of_a_name = mark == "++" and self.text[start - 1 : start].isalnum()  # C++
        if not closing or is_part_of_a_name:
            return inner
        if mark in _CODE_MARKS:
            return self.replace(start, closing.end(), OPAQUE)
        if mark == "<<":
            self.builder.links.append(self.span(start, closing.end()))
            inner = self.text.find(",", inner, closing.start()) + 1
            if not inner:
                return self.replace(start, closing.end(), OPAQUE)
        elif mark[0] in "\"'":
            return self._keep(start + 1, inner, closing.start(), closing.start() + 1) + 1
        elif mark == "((":
            self.builder.links.append(self.span(start, closing.end()))  # the index leads here
        else:
            self.builder.emphasis.append(self.span(start, closing.end()))
        return self._keep(start, inner, *closing.span())

    def _macro(self, opening: re.Match[str], limit: int) -> int:
        name, start, inner = opening["macro"], opening.start(), opening.end()
        closing = self._closing_bracket(inner - 1)
        if closing is None or closing >= limit:
            return inner
        if name in ("footnote", "footnoteref"):
            self.footnotes.append((inner, closing))
        if name in _SILENT_MACROS or name in ("footnote", "footnoteref"):
            return self.replace(start, closing + 1)
        if name is None or name in _LINK_MACROS:
            self.builder.links.append(self.span(start, closing + 1))
            options = _LINK_OPTIONS.search(self.text, max(inner, closing - 200), closing)
            inner += self.text.startswith('"', inner)
            label_end = options.start() if options else closing
            if label_end > inner and not re.match(r"[\w-]+=", self.text[inner : inner + 20]):
                return self._keep(start, inner, label_end, closing + 1)
        return self.replace(start, closing + 1, OPAQUE)

    def _closing_bracket(self, opening: int) -> int | None:
        if self._brackets is None:
            self._brackets, unclosed = {}, []
            for bracket in re.finditer(r"\[|(?<!\\)\]", self.text):
                if bracket[0] == "[":
                    unclosed.append(bracket.start())
                elif unclosed:
                    self._brackets[unclosed.pop()] = bracket.start()
        return self._brackets.get(opening)

    def _keep(self, start: int, inner_start: int, inner_end: int, end: int) -> int:
        """Drop the marks around some text, and read the markup inside it."""
        self.replace(start, inner_start)
        self.scan(inner_start, inner_end)
        return self.replace(inner_end, end)
