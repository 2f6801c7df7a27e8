"""Positions across replacements."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from marksheet.prose.results import Replacement
from marksheet.text.spans import Span


class Shift:
    """Where a range of the old text lies after some replacements."""

    def __init__(self, replacements: Iterable[Replacement]) -> None:
        ordered = sorted(replacements, key=lambda each: (each.start, each.end))
        self._ends = [each.end for each in ordered]
        self._starts = [each.start for each in ordered]
        self._growth = [0, *accumulate(map(_growth, ordered))]

    def of(self, span: Span) -> Span:
        """The span, widened to take in any replacement that crosses one of its ends."""
        first, last = bisect_right(self._ends, span.start), bisect_left(self._starts, span.end)
        start = min([span.start, *self._starts[first:last][:1]])
        end = max([span.end, *self._ends[first:last][-1:]])
        return Span(start + self._growth[first], end + self._growth[last])


def composed(
    first: Sequence[Replacement], second: Sequence[Replacement], result: str
) -> Iterator[Replacement]:
    """Replacements against the oldest text that give `result`, as `first` and then `second` do."""
    # Each change as its range in the text between the two, and what it added to either step.
    growths = accumulate(map(_growth, first), initial=0)
    changes = [
        (each.start + grown, each.start + grown + len(each.text), _growth(each), 0)
        for each, grown in zip(first, growths, strict=False)
    ]
    changes = sorted(changes + [(each.start, each.end, 0, _growth(each)) for each in second])
    behind = ahead = place = 0
    while place < len(changes):
        start = end = changes[place][0]
        old_start, new_start = start - behind, start + ahead
        while place < len(changes) and changes[place][0] <= end:
            _, reach, earlier, later = changes[place]
            end, behind, ahead, place = max(end, reach), behind + earlier, ahead + later, place + 1
        yield Replacement(start=old_start, end=end - behind, text=result[new_start : end + ahead])


def _growth(replacement: Replacement) -> int:
    return len(replacement.text) - (replacement.end - replacement.start)
