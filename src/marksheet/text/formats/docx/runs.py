"""Cuts the runs of a Word file at offsets of its extracted text, and builds new elements."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count, pairwise

from marksheet.text.formats.docx.extraction import CHARACTERS, Extraction
from marksheet.text.formats.docx.package import Element, attribute, child, name_of
from marksheet.text.spans import Span

AUTHOR = "marksheet"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Runs:
    """After cutting, each touched run holds one thing, so that a change takes nothing else."""

    def __init__(self, extraction: Extraction, spans: Sequence[Span]) -> None:
        cuts = sorted({edge for span in spans for edge in span})
        covered = {index for span in spans for index in _touching(extraction.runs, span)}
        self._pieces: list[tuple[Span, Element]] = []
        for index, (span, run) in enumerate(extraction.runs):
            is_cut = index in covered and name_of(run) == "r"
            self._pieces += _exploded(run, span.start, cuts) if is_cut else [(span, run)]
        self._pieces = [each for each in self._pieces if each[0].start < each[0].end]
        used = (
            attribute(e, "id") or "" for t in extraction.package.trees.values() for e in t.iter()
        )
        self.ids = count(max((int(each) for each in used if each.isdecimal()), default=0) + 1)

    def inside(self, span: Span) -> list[Element]:
        first = bisect_left(self._pieces, span.start, key=lambda each: each[0].start)
        last = bisect_right(self._pieces, span.end, key=lambda each: each[0].end)
        return [run for _, run in self._pieces[first:last]]

    def ending_at(self, offset: int) -> Element | None:
        index = bisect_left(self._pieces, offset, key=lambda each: each[0].end)
        return next((run for s, run in self._pieces[index : index + 1] if s.end == offset), None)

    def starting_at(self, offset: int) -> Element | None:
        index = bisect_left(self._pieces, offset, key=lambda each: each[0].start)
        return next((run for s, run in self._pieces[index : index + 1] if s.start == offset), None)


def made(like: Element, name: str, *children: Element, **attributes: object) -> Element:
    """A new element in the namespace of another."""
    space = like.tag[: like.tag.find("}") + 1]
    element = like.makeelement(space + name, {space + k: str(v) for k, v in attributes.items()})
    element.extend(children)
    return element


def emptied(element: Element) -> Element:
    """A copy with the same attributes and no content."""
    return element.makeelement(element.tag, {str(k): str(v) for k, v in element.items()})


def text_element(like: Element, text: str) -> Element:
    element = made(like, "t")
    element.text = text
    element.set(_SPACE, "preserve")
    return element


def paragraph_of(element: Element) -> Element:
    return next(element.iterancestors("{*}p"))


def _touching(runs: list[tuple[Span, Element]], span: Span) -> range:
    first = bisect_left(runs, span.start, key=lambda each: each[0].end)
    return range(first, bisect_right(runs, span.end, key=lambda each: each[0].start))


def _exploded(run: Element, offset: int, cuts: list[int]) -> list[tuple[Span, Element]]:
    pieces = []
    style = child(run, "rPr")
    for content, size in list(_contents(run, offset, cuts)):
        piece = emptied(run)
        piece.extend([content] if style is None else [deepcopy(style), content])
        run.addprevious(piece)
        pieces.append((Span(offset, offset + size), piece))
        offset += size
    if (parent := run.getparent()) is not None:
        parent.remove(run)
    return pieces


def _contents(run: Element, offset: int, cuts: list[int]) -> Iterator[tuple[Element, int]]:
    for each in run:
        if name_of(each) == "t":
            text = each.text or ""
            inner = cuts[bisect_right(cuts, offset) : bisect_left(cuts, offset + len(text))]
            for start, end in pairwise([offset, *inner, offset + len(text)]):
                yield text_element(run, text[start - offset : end - offset]), end - start
            offset += len(text)
        elif name_of(each) != "rPr":
            yield each, int(name_of(each) in CHARACTERS)
            offset += name_of(each) in CHARACTERS
