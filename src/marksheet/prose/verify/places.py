"""Finds the few statements of the other version that each statement could have become.

Those are the ones that share its rarest words, and their neighbours. That keeps the time near
linear, and lets a paragraph move anywhere.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest

from marksheet.prose.verify.reading.parts import Sort, Statement
from marksheet.text.blocks import Kind

_PLACES_PER_WORD = 12  # of a common word's places, those nearest to where the statement should be
_BEST_MATCHES = 3
_REACH = 2  # statements on each side of a match
_SHORT = 8  # statements; in a shorter version, any can match any
_MOST_NEAR = 40  # statements to one, however repetitive the text


def find_near(own: list[Statement], others: list[Statement]) -> None:
    """Add to `near`, on both sides, for each of the own statements that has no twin."""
    index = _Index(others)
    expected = 0
    best: list[list[int]] = []
    for statement in own:
        top = [statement.twin.number] if statement.twin else index.search(statement, own, expected)
        best.append(top)
        expected = top[0] if top else expected
    for statement in own:
        if statement.twin is None:
            is_short = len(others) <= _SHORT
            index.link(statement, range(len(others)) if is_short else _around(statement, best))


def _around(statement: Statement, best: list[list[int]]) -> list[int]:
    numbers = set(best[statement.number])
    for tops in best[max(0, statement.number - 1) : statement.number + 2]:
        for number in tops[:1]:
            numbers.update(range(max(0, number - _REACH), number + _REACH + 1))
    return sorted(numbers)


def _features(statement: Statement) -> set[str]:
    """A cell is known by its row as much as by what it says."""
    is_cell = statement.sentence.block.kind is Kind.TABLE_CELL
    terms = [term for each in (statement, *statement.frames[:is_cell]) for term in each.terms]
    return {term.concept[:6] if term.sort is Sort.WORD else term.concept for term in terms}


def _setting(statement: Statement, version: list[Statement]) -> list[Statement]:
    beside = version[max(0, statement.number - 1) : statement.number + 2]
    return [*beside, *statement.frames, *filter(None, [statement.heading])]


class _Index:
    def __init__(self, statements: list[Statement]) -> None:
        self._statements = statements
        self._features = [_features(each) for each in statements]
        self._places = defaultdict(list)
        for number, found in enumerate(self._features):
            for feature in found:
                self._places[feature].append(number)
        self._rarity = {key: 1 / math.sqrt(len(found)) for key, found in self._places.items()}
        self._sizes = [self._weight(found) for found in self._features]

    def search(self, statement: Statement, version: list[Statement], expected: int) -> list[int]:
        """The numbers of the likeliest statements, the best first."""
        shared: dict[int, float] = defaultdict(float)
        for feature in sorted(_features(statement) & self._places.keys()):
            places = self._places[feature]
            start = max(0, bisect_left(places, expected) - _PLACES_PER_WORD // 2)
            for number in places[start : start + _PLACES_PER_WORD]:
                shared[number] += self._rarity[feature]
        if not shared and self._statements:
            # With no word to go by, it is most likely to follow the one before it.
            return [min(expected + bool(statement.number), len(self._statements) - 1)]
        setting = set().union(*map(_features, _setting(statement, version)))
        scores = {
            number: (shared[number] + self._agreement(setting, number) / 3)
            * (0.5 if self._statements[number].twin else 1)
            * (1.2 if abs(number - expected) <= _REACH + 1 else 1)
            for number in nlargest(_PLACES_PER_WORD, shared, key=shared.__getitem__)
        }
        top = nlargest(_BEST_MATCHES, scores, key=scores.__getitem__)
        return [number for number in top if scores[number] >= scores[top[0]] / 2]

    def link(self, statement: Statement, numbers: Iterable[int]) -> None:
        features = _features(statement)
        size = self._weight(features)
        for number in filter(len(self._statements).__gt__, numbers):
            other = self._statements[number]
            if len(other.near) < _MOST_NEAR or statement in other.near:
                common = self._weight(features & self._features[number])
                affinity = common / (min(size, self._sizes[number]) + 1)
                affinity = max(affinity, statement.near.get(other, 0))
                statement.near[other] = other.near[statement] = affinity

    def _agreement(self, setting: set[str], number: int) -> float:
        around = _setting(self._statements[number], self._statements)
        return self._weight(setting & set().union(*(self._features[s.number] for s in around)))

    def _weight(self, features: set[str]) -> float:
        return math.fsum(self._rarity.get(feature, 1) for feature in features)
