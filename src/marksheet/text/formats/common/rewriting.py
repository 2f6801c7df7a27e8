"""The base of the scanners that swap markup for what a reader would see."""

import re

from marksheet.text.blocks import OutlineBuilder
from marksheet.text.spans import MappedText, Piece, Span


class Rewriter:
    """Collects replacements in a text from left to right."""

    def __init__(self, markup: MappedText, builder: OutlineBuilder) -> None:
        self.text = markup.text
        self.builder = builder
        self._markup = markup
        self._replacements: list[Piece] = []
        self._found: dict[str, tuple[int, re.Match[str] | None]] = {}

    def find(self, pattern: str, start: int, end: int | None = None) -> re.Match[str] | None:
        """The next match, if it is complete by `end`.

        Each answer is kept, so thousands of unclosed openers cost one search between them.
        """
        searched_from, match = self._found.get(pattern, (len(self.text) + 1, None))
        if start < searched_from or (match and match.start() < start):
            match = re.compile(pattern).search(self.text, start)
            self._found[pattern] = (start, match)
        return match if match and (end is None or match.end() <= end) else None

    def replace(self, start: int, end: int, text: str = "") -> int:
        """Put `text` in place of a range, and return where scanning goes on."""
        if self._replacements:
            start = max(start, self._replacements[-1][2])
        if start < end:
            self._replacements.append((text, start, end))
        return end

    def span(self, start: int, end: int) -> Span:
        return self._markup.span(start, end)

    def result(self) -> MappedText:
        return self._markup.replaced(self._replacements) if self._replacements else self._markup

    def add_result(self) -> None:
        result = self.result()
        self.builder.add(result.pieces(0, len(result.text)))
