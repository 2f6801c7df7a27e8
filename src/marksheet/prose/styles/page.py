"""One document's passages, with an index that spares a rule those where it cannot match."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from marksheet.prose.styles.passages import Passage, Unit, raw_unit, summary_unit
from marksheet.prose.styles.patterns import WORD, Alternative, Budget, Match
from marksheet.prose.styles.scopes import selects
from marksheet.text.document import Document


class _Index:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units
        texts = [unit.whole.text.casefold() + "\n" for unit in units]
        self._text = "".join(texts)
        self._starts = [0, *accumulate(map(len, texts))]
        self._words = " ".join(set(self._text.split()))
        self._whole_words = set(WORD.findall(self._words))
        self._places: dict[str, list[int]] = {}
        self._selected: dict[tuple[str, ...], dict[int, list[Passage]]] = {}

    def within(self, scope: tuple[str, ...]) -> dict[int, list[Passage]]:
        if scope not in self._selected:
            self._selected[scope] = {
                number: chosen
                for number, unit in enumerate(self.units)
                if (chosen := [each for each in unit.passages if selects(scope, each.scopes)])
            }
        return self._selected[scope]

    def candidates(self, wanted: Sequence[Alternative]) -> dict[int, list[int]]:
        """For each unit, the alternatives that may match in it."""
        found: dict[int, list[int]] = defaultdict(list)
        for index, each in enumerate(wanted):
            if not self._whole_words.issuperset(each.words):
                continue
            if not each.literals:
                numbers: Sequence[int] | set[int] = range(len(self.units))
            elif present := [literal for literal in each.literals if literal in self._words]:
                numbers = {number for literal in present for number in self._holding(literal)}
            else:
                continue
            for number in numbers:
                found[number].append(index)
        return found

    def _holding(self, literal: str) -> list[int]:
        if literal not in self._places:
            numbers = self._places[literal] = []
            offset = 0
            while (offset := self._text.find(literal, offset)) >= 0:
                numbers.append(bisect_right(self._starts, offset) - 1)
                offset = self._starts[numbers[-1] + 1]
        return self._places[literal]


class Page:
    def __init__(self, document: Document, units: list[Unit]) -> None:
        self.document = document
        self.units = units
        self.counts = Counter[str]()  # filled by the first rule that measures the page

    def within(self, scope: tuple[str, ...]) -> Iterator[Passage]:
        """The passages that a rule's scope selects, in reading order."""
        for index in self._indexes(scope):
            for passages in index.within(scope).values():
                yield from passages

    def scan(
        self, scope: tuple[str, ...], wanted: Sequence[Alternative], budget: Budget
    ) -> Iterator[tuple[Passage, list[tuple[int, Match]]]]:
        """The passages with matches, and with each match the index of its alternative."""
        for index in self._indexes(scope):
            selected = index.within(scope)
            candidates = index.candidates(wanted) if selected else {}
            for number in sorted(candidates.keys() & selected.keys()):
                places = candidates[number]
                chosen = [wanted[place] for place in places]
                for passage in selected[number]:
                    if matches := budget.find_any(chosen, passage.text):
                        yield passage, [(places[place], match) for place, match in matches]

    def _indexes(self, scope: tuple[str, ...]) -> Iterator[_Index]:
        yield self._blocks
        if any("summary" in selector for selector in scope):
            yield self._summary
        if any("raw" in selector for selector in scope):
            yield self._raw

    @cached_property
    def _blocks(self) -> _Index:
        return _Index(self.units)

    @cached_property
    def _summary(self) -> _Index:
        return _Index([summary_unit(self.units)])

    @cached_property
    def _raw(self) -> _Index:
        return _Index([raw_unit(self.document)])
