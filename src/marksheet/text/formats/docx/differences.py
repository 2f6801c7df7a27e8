"""The word-by-word changes that turn a Word file's extracted text into another text."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from marksheet.text.formats.docx import MARKER
from marksheet.text.spans import Span

BREAK = "\n"

_WINDOW = 400  # words, blanks and marks
_LINE = re.compile(r"[^\r\n]*\S[^\r\n]*")
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|.", re.DOTALL)


class Line(NamedTuple):
    """A paragraph. `start` is that of its words, after the marker of its kind."""

    marker: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Difference(NamedTuple):
    """Put `text` in the place of the span. A `BREAK` in it ends a paragraph."""

    span: Span
    text: str


def lines_of(text: str) -> list[Line]:
    found = []
    for line in _LINE.finditer(text):
        marker = match[0] if (match := MARKER.match(line[0])) else ""
        if line[0][len(marker) :].strip():
            found.append(Line(marker, line[0][len(marker) :], line.start() + len(marker)))
    return found


def differences(old: list[Line], new: list[Line]) -> Iterator[Difference]:
    matcher = SequenceMatcher(None, [each.text for each in old], [each.text for each in new])
    for action, low, high, first, last in matcher.get_opcodes():
        if action == "insert" and old:
            yield _new_paragraphs(old, low, new[first:last])
        elif action != "equal" and high - low == last - first:
            for before, after in zip(old[low:high], new[first:last], strict=True):
                yield from _changed_words([before], [after])
        elif action != "equal" and old:
            yield from _changed_words(old[low:high], new[first:last])


def _new_paragraphs(old: list[Line], index: int, added: list[Line]) -> Difference:
    """They take their style from the neighbour of their own kind."""
    text = BREAK.join(each.text for each in added)
    is_like_the_next = index < len(old) and old[index].marker == added[0].marker
    if index and (old[index - 1].marker == added[0].marker or not is_like_the_next):
        return Difference(Span(old[index - 1].end, old[index - 1].end), BREAK + text)
    return Difference(Span(old[index].start, old[index].start), text + BREAK)


def _changed_words(old: list[Line], new: list[Line]) -> Iterator[Difference]:
    before, starts = _tokens(old)
    after, _ = _tokens(new)
    changes: list[list[int]] = []
    for low, high, first, last in _unequal(before, after):
        # Two changes with one blank between them read better as one.
        if changes and before[changes[-1][1] : low] in ([], [" "]):
            changes[-1][1::2] = high, last
        else:
            changes.append([low, high, first, last])
    for low, high, first, last in changes:
        start = starts[min(low, len(starts) - 1)]
        end = starts[high - 1] + len(before[high - 1]) if high > low else start
        yield Difference(Span(start, end), "".join(after[first:last]))


def _unequal(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """The ranges that differ. Matching is quadratic, so it goes a window at a time."""
    here = there = 0
    while here < len(old) or there < len(new):
        window = old[here : here + _WINDOW], new[there : there + _WINDOW]
        steps = SequenceMatcher(lambda token: token == " ", *window, autojunk=False).get_opcodes()
        if max(len(old) - here, len(new) - there) > _WINDOW:
            # What the window cuts off may match better than its own last words.
            matched = [
                i for i, step in enumerate(steps) if step[0] == "equal" and step[1] < _WINDOW / 2
            ]
            steps = steps[: matched[-1] + 1] if matched else steps
        for action, low, high, first, last in steps:
            if action != "equal":
                yield here + low, here + high, there + first, there + last
        here, there = here + steps[-1][2], there + steps[-1][4]


def _tokens(lines: list[Line]) -> tuple[list[str], list[int]]:
    found = [
        (t[0], line.start + t.start()) for line in lines for t in _TOKEN.finditer(line.text + BREAK)
    ]
    return [text for text, _ in found], [start for _, start in found]
