"""Writes differences into a Word file as tracked changes."""

import re
from collections.abc import Sequence
from copy import deepcopy
from itertools import groupby

from lxml import etree

from marksheet.text.blocks import LINE_BREAK, OPAQUE
from marksheet.text.formats.docx.differences import BREAK, Difference
from marksheet.text.formats.docx.extraction import Extraction
from marksheet.text.formats.docx.package import Element, child, name_of
from marksheet.text.formats.docx.runs import AUTHOR, Runs, emptied, made, paragraph_of, text_element

# What XML cannot hold, and the stand-in for a formula.
_UNWRITABLE = re.compile(f"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff{OPAQUE}]")
_REVISIONS = ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange")
_Styled = tuple[str, Element]  # words, and the run whose style they take
_INSERTIONS = ("ins", "moveTo")


def track(extraction: Extraction, changes: Sequence[Difference]) -> None:
    """Change the package's trees. What has no place in them is left out."""
    tracker = _Tracker(extraction, changes)
    for change in changes:
        tracker.apply(change)


class _Tracker:
    def __init__(self, extraction: Extraction, changes: Sequence[Difference]) -> None:
        self._text = extraction.text
        self._runs = Runs(extraction, [each.span for each in changes])
        # A word that a change moves within its paragraph keeps the style of each of its letters.
        self._styles: dict[tuple[int, str], list[Element]] = {}
        for span, _ in changes:
            runs = self._runs.inside(span)
            letters = [run for run in runs for _ in "".join(map(str, run.itertext())) or " "]
            if len(letters) == span.end - span.start:
                for word in re.finditer(r"\w+", self._text[span.start : span.end]):
                    key = self._line_start(span.start), word[0].lower()
                    self._styles[key] = letters[word.start() : word.end()]

    def _line_start(self, offset: int) -> int:
        return self._text.rfind(BREAK, 0, offset)

    def _styled(self, text: str, offset: int, usual: Element) -> list[_Styled]:
        models = [usual] * len(text)
        for word in re.finditer(r"\w+", text):
            moved = self._styles.get((self._line_start(offset), word[0].lower()), [])
            if len(moved) == len(word[0]):
                models[word.start() : word.end()] = moved
        groups = groupby(zip(text, models, strict=True), lambda pair: (pair[0] == BREAK, pair[1]))
        return [("".join(letter for letter, _ in group), model) for (_, model), group in groups]

    def apply(self, change: Difference) -> None:
        start, end = change.span
        doomed = [run for run in self._runs.inside(change.span) if name_of(run) == "r"]
        last_runs = [
            self._runs.ending_at(start + ending.start())
            for ending in re.finditer(f"{BREAK}+", self._text[start:end])
        ]
        for paragraph in [paragraph_of(run) for run in last_runs if run is not None]:
            following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
            ends_section = child(paragraph, "pPr/sectPr") is not None
            if following is not None and name_of(following) == "p" and not ends_section:
                self._mark_paragraph(paragraph, "del")
        text = _UNWRITABLE.sub("", change.text)
        before, after = self._runs.ending_at(start), self._runs.starting_at(start)
        if doomed:
            deleted = [self._delete(run) for run in doomed]
            self._insert(self._styled(text, start, doomed[0]), deleted[-1])
        elif before is not None:
            outer = _outside_links(before, -1)
            usual = after if outer is not before and after is not None else before
            self._insert(self._styled(text, start, usual), outer)
        elif after is not None:
            opening = made(after, "r")
            _outside_links(after, 0).addprevious(opening)
            self._insert(self._styled(text, start, after), opening)
            _remove(opening)

    def _delete(self, run: Element) -> Element:
        wrapper = self._revision(run, "del")
        previous = run.getprevious()
        if previous is not None and _is_ours(previous, "del"):
            wrapper = previous
        else:
            run.addprevious(wrapper)
        wrapper.append(run)
        for text in run.iterchildren("{*}t"):
            text.tag = made(run, "delText").tag
        return wrapper

    def _insert(self, parts: list[_Styled], place: Element) -> None:
        if not parts:
            return
        parent = place.getparent()
        if parent is not None and name_of(parent) in _INSERTIONS:
            place = self._split(parent, place)  # one insertion cannot hold another
        like = paragraph_of(place)
        wrapper = None
        for words, model in parts:
            for _ in range(words.count(BREAK)):
                place, wrapper = self._end_paragraph(place), None
            if BREAK not in words:
                if wrapper is None:
                    place.addnext(wrapper := self._revision(like, "ins"))
                    place = wrapper
                wrapper.append(_run_of(words, like, model))

    def _split(self, wrapper: Element, last: Element) -> Element:
        """Move what follows an element into a second wrapper of the same kind."""
        if rest := list(last.itersiblings()):
            second = emptied(wrapper)
            second.attrib.update(dict(made(wrapper, "ins", id=next(self._runs.ids)).items()))
            second.extend(rest)
            wrapper.addnext(second)
        return wrapper

    def _end_paragraph(self, last: Element) -> Element:
        """Move all up to an element into a new paragraph. Returns where the rest starts."""
        paragraph = paragraph_of(last)
        while (parent := last.getparent()) is not None and parent is not paragraph:
            last = parent
        properties = _properties(paragraph)
        first = made(paragraph, "p", _without_revisions(properties, "sectPr"))
        moved = [
            each for each in list(paragraph)[: paragraph.index(last) + 1] if each is not properties
        ]
        first.extend(moved)
        paragraph.addprevious(first)
        self._mark_paragraph(first, "ins")
        return properties

    def _mark_paragraph(self, paragraph: Element, action: str) -> None:
        properties = _properties(paragraph)
        mark = child(properties, "rPr")
        if mark is None:
            later = [each for each in properties if name_of(each) in ("sectPr", "pPrChange")]
            properties.insert(len(properties) - len(later), mark := made(paragraph, "rPr"))
        mark.insert(len(mark.findall("{*}ins")), self._revision(paragraph, action))

    def _revision(self, like: Element, name: str) -> Element:
        # With no date, the same input gives the same file.
        return made(like, name, id=next(self._runs.ids), author=AUTHOR)


def _run_of(words: str, like: Element, model: Element) -> Element:
    style = child(model, "rPr") if name_of(model) == "r" else None
    run = made(like, "r", *([] if style is None else [_without_revisions(style)]))
    for part in filter(None, re.split(f"({LINE_BREAK})", words)):
        run.append(made(like, "br") if part == LINE_BREAK else text_element(like, part))
    return run


def _outside_links(run: Element, edge: int) -> Element:
    """Words typed beside a link are not part of it."""
    parent = run.getparent()
    if parent is None or name_of(parent) not in ("hyperlink", "fldSimple", "oMathPara"):
        return run
    return parent if run is parent[edge] else run


def _properties(paragraph: Element) -> Element:
    properties = child(paragraph, "pPr")
    if properties is None:
        paragraph.insert(0, properties := made(paragraph, "pPr"))
    return properties


def _without_revisions(properties: Element, *others: str) -> Element:
    copy = deepcopy(properties)
    etree.strip_elements(copy, *(f"{{*}}{name}" for name in (*_REVISIONS, *others)))
    return copy


def _is_ours(element: Element, name: str) -> bool:
    return name_of(element) == name and AUTHOR in element.attrib.values()


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
