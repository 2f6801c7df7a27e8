"""The markup inside a paragraph of reStructuredText."""

import re

from marksheet.text.blocks import OPAQUE, OutlineBuilder
from marksheet.text.formats.common.directives import label_of, rewrite_role
from marksheet.text.formats.common.lines import Line, join_lines
from marksheet.text.formats.common.rewriting import Rewriter

_ROLE = r":(?P<role>[A-Za-z][\w.+-]{0,60}+(?::[\w.+-]{1,60}+){0,3}):"
_START = re.compile(
    rf"""\\(?P<escaped>.)
      | (?<![\w`*|\\])(?:
            (?P<mark>``|\*\*|\*|\|)(?=\S) | (?:{_ROLE}|_)?(?P<tick>`)(?=\S)
          | (?P<note>\[(?:\d{{1,9}}|\*|\#?[\w.-]{{0,60}}+)\]_(?!\w))
          | (?P<url>[a-z]{{2,10}}://[^\s<>`]++)
        )
      | (?<=[^\W_])(?P<reference>__?)(?![^\s.,;:!?)\]'"’”/\\-])
    """,
    re.VERBOSE | re.DOTALL,
)
_AFTER = r"(?![\w`*|])"
_ENDS = {
    "``": rf"``(?<=\S``){_AFTER}",
    "**": rf"\*\*(?<=[^\s\\]\*\*){_AFTER}",
    "*": rf"\*(?<=[^\s\\]\*){_AFTER}",
    "|": rf"\|(?<=[^\s\\]\|)_{{0,2}}{_AFTER}",
    "`": rf"`(?<=[^\s\\]`)(?:(?P<link>__?)|{_ROLE})?{_AFTER}",
}
_QUOTED = frozenset({"()", "[]", "{}", "<>", '""', "''", "“”", "‘’"})


def add_inline(lines: list[Line], builder: OutlineBuilder) -> None:
    _Inline(join_lines(lines), builder).scan()


class _Inline(Rewriter):
    def scan(self) -> None:
        position = 0
        while match := _START.search(self.text, position):
            position = self._rewrite(match)
        self.add_result()

    def _rewrite(self, match: re.Match[str]) -> int:
        start, end = match.span()
        if escaped := match["escaped"]:
            self.replace(start, end if escaped.isspace() else start + 1)
        elif match["note"]:
            self.replace(start - (self.text[start - 1 : start] == " "), end)
        elif match["reference"]:
            self._simple_reference(start, end)
        elif not match["url"] and self.text[start - 1 : start] + self.text[end] not in _QUOTED:
            closing = self.find(_ENDS[match["mark"] or "`"], end + 1)
            return self._pair(match, closing) if closing else end
        return end

    def _simple_reference(self, start: int, end: int) -> None:
        word = start
        while word and start - word < 100 and (self.text[word - 1].isalnum()):
            word -= 1
        # "__init__" is a name, and no link.
        if self.text[word - 1 : word] != "_" or end - start == 1:
            self.builder.links.append(self.span(word, end))
            self.replace(start, end)

    def _pair(self, opening: re.Match[str], closing: re.Match[str]) -> int:
        whole, inner = (opening.start(), closing.end()), (opening.end(), closing.start())
        label_end = inner[1]
        if opening["mark"] in ("*", "**"):
            self.builder.emphasis.append(self.span(*whole))
        elif opening["mark"]:
            return self.replace(*whole, OPAQUE)
        elif closing["link"]:
            self.builder.links.append(self.span(*whole))
            content = self.text[inner[0] : inner[1]]
            label_end = inner[0] + len(label_of(content) if content.endswith(">") else content)
        elif opening[0] != "_`":
            return rewrite_role(self, opening["role"] or closing["role"] or "", whole, inner)
        else:
            self.builder.links.append(self.span(*whole))  # references find a target by its words
        if label_end == inner[0]:
            return self.replace(*whole, OPAQUE)
        self.replace(whole[0], inner[0])
        return self.replace(label_end, whole[1])
