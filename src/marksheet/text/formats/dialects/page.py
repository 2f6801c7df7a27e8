"""The state of one Markdown page while its dialect markup is rewritten."""

import re
from collections import defaultdict

from marksheet.text.blocks import BLOCK_BREAK, OPAQUE, Kind, OutlineBuilder, refuse_deep_nesting
from marksheet.text.formats.common.directives import Body
from marksheet.text.formats.common.rewriting import Rewriter
from marksheet.text.spans import MappedText, Span

BLANK_LINE = r"\n[ \t\r]*\n"
_REST_IS_BLANK = re.compile(r"[ \t\r]*+(?:\n|\Z)")
_INDENTED_HTML = re.compile(r"[ \t\r]*+\n(?: {4}|\t)[ \t]*+</?[a-z]")


class Page(Rewriter):
    def __init__(self, markup: MappedText, builder: OutlineBuilder, *, is_mdx: bool) -> None:
        super().__init__(markup, builder)
        self.is_mdx = is_mdx
        self.openers: dict[int, Kind] = {}
        self.has_unclosed_brace = False
        self.shortcode_ends: set[str] | None = None
        self.tabs_hold_code = False
        self._open: defaultdict[str, list[tuple[int, Kind | None]]] = defaultdict(list)
        self._pairs: list[Span] = []
        self._cleared_to = 0  # up to here, the current line held only markup that is now gone

    def starts_line(self, start: int) -> bool:
        edges = (0, self._cleared_to)
        while start not in edges and self.text[start - 1] in " \t":
            start -= 1
        return start in edges or self.text[start - 1] == "\n"

    def ends_line(self, end: int) -> bool:
        return _REST_IS_BLANK.match(self.text, end) is not None

    def stands_alone(self, start: int, end: int) -> bool:
        return self.ends_line(end) and self.starts_line(start)

    def starts_block(self, start: int) -> bool:
        """Whether the line that begins here comes first or follows a blank line."""
        above = self.text.rfind("\n", 0, max(0, start - 1)) + 1
        return start == 0 or start - self._cleared_to in (1, 2) or self.ends_line(above)

    def paragraph_end(self, start: int) -> int:
        blank = self.find(BLANK_LINE, start)
        return blank.start() if blank else len(self.text)

    def end_block(self, start: int, end: int) -> int:
        """Remove markup that parts the text before it from the text after it."""
        if not self.starts_line(start):
            return self.replace(start, end, BLOCK_BREAK)
        if not self.is_mdx and _INDENTED_HTML.match(self.text, end):
            # A blank line here would turn the rest of an HTML block into indented code.
            return self.replace(start, end, BLOCK_BREAK)
        if self.ends_line(end) or self.text.startswith(("<", "{{"), end):
            self._cleared_to = end
            return self.replace(start, end)
        return self.replace(start, end, BLOCK_BREAK)

    def drop(self, start: int, end: int) -> int:
        """Remove markup that a sentence can run across, with its line if it has one to itself."""
        if not self.starts_line(start):
            # One more space after a list marker would move the margin of the whole item.
            is_between_spaces = self.text[start - 1] in " [(" and self.text.startswith(" ", end)
            return self.replace(start, end + is_between_spaces)
        if start != self._cleared_to and (rest := _REST_IS_BLANK.match(self.text, end)):
            start, end = self.text.rfind("\n", 0, start) + 1, rest.end()
        else:
            end = self._cleared_to = end + self.text.startswith(" ", end)
        return self.replace(start, end)

    def comment(self, start: int, end: int) -> int:
        self.builder.comments.append(self.span(start, end))
        if not self.is_mdx and self.text.endswith(("    ", "\t"), 0, start):
            # This may be indented code. Leave the parser something to find there.
            return self.replace(start, end, BLOCK_BREAK if self.starts_line(start) else "")
        return (
            self.end_block(start, end) if self.stands_alone(start, end) else self.drop(start, end)
        )

    def unread(self, start: int, end: int, body: Body) -> int:
        """Remove code or data: a block if it has its own lines, and otherwise one word."""
        if not self.stands_alone(start, end) and self.text.find("\n", start, end) < 0:
            return self.replace(start, end, OPAQUE)
        if body is Body.CODE:
            self.builder.code_blocks.append(self.span(start, end))
        return self.end_block(start, end)

    def open(self, name: str, start: int, kind: Kind | None) -> int:
        """Note an opening tag, and return how many of its name are open."""
        self._open[name].append((start, kind))
        return len(self._open[name])

    def opened_at(self, name: str) -> int | None:
        return self._open[name][-1][0] if self._open.get(name) else None

    def close(self, name: str, end: int) -> Span | None:
        """Pair a closing tag with its opener, and return the source range of the two."""
        if not self._open.get(name):
            return None
        start, kind = self._open[name].pop()
        span = self.span(start, end)
        self._pairs.append(span)
        if kind:
            self.builder.regions.append((span, kind))
        return span

    def finish(self) -> None:
        ends: list[int] = []
        for start, end in sorted(self._pairs):
            while ends and ends[-1] <= start:
                ends.pop()
            ends.append(end)
            refuse_deep_nesting(len(ends))
