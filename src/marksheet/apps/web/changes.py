"""Sorts an edit's replacements into changes, each of which can be taken back alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from marksheet.prose.edit.results import EditResult
from marksheet.prose.results import Replacement
from marksheet.text.document import Document

_Parts = tuple[Replacement, ...]


@dataclass(frozen=True)
class SeparateChange:
    rules: tuple[int, ...]
    replacements: _Parts


def separate_changes(result: EditResult, document: Document) -> list[SeparateChange]:
    by_start: dict[int, dict[_Parts, int]] = defaultdict(dict)
    for violation in result.before.violations:
        if violation.fix and violation.fix.safe and violation.fix.replacements:
            fix = _joined(violation.fix.replacements)
            by_start[fix[0].start][fix] = violation.rule
    changes = []
    for group in _by_sentence(result.replacements, document):
        fixes = {
            fix: rule
            for first in group
            for fix, rule in by_start[first.start].items()
            if set(fix) <= set(group)
        }
        parts = [each for fix in fixes for each in fix]
        if len(parts) == len(set(parts)) == len(group):
            changes += [SeparateChange((rule,), fix) for fix, rule in fixes.items()]
        else:
            # One fix built on another, so half of them would leave a broken sentence.
            changes.append(SeparateChange(_rules_in(group, result), group))
    return changes


def _joined(replacements: _Parts) -> _Parts:
    """An edit's result has one replacement wherever two touch."""
    joined = [replacements[0]]
    for each in replacements[1:]:
        if each.start == joined[-1].end:
            joined[-1] = replace(joined[-1], end=each.end, text=joined[-1].text + each.text)
        else:
            joined.append(each)
    return tuple(joined)


def _by_sentence(replacements: Sequence[Replacement], document: Document) -> Iterator[_Parts]:
    spans = iter(sorted(document.with_own_markup(each.span) for each in document.sentences))
    sentence = next(spans, None)
    group: list[Replacement] = []
    reach = -1
    for each in replacements:
        if group and each.start >= reach:
            yield tuple(group)
            group = []
        group.append(each)
        while sentence and sentence.start < max(each.end, each.start + 1):
            reach = max(reach, sentence.end)
            sentence = next(spans, None)
    if group:
        yield tuple(group)


def _rules_in(group: Sequence[Replacement], result: EditResult) -> tuple[int, ...]:
    made = {change.rule for change in result.changes}
    return tuple(
        dict.fromkeys(
            each.rule
            for each in result.before.violations
            if each.rule in made and each.fix and each.fix.safe
            if each.start <= group[-1].end and each.end >= group[0].start
        )
    )
