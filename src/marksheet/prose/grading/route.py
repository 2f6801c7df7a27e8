"""The shortest way to a better grade: a few passages whose findings weigh enough."""

from collections import defaultdict
from collections.abc import Sequence

from marksheet.prose.grading.rubric import WEIGHTS, allowed_weight
from marksheet.prose.results import DocumentScore, Passage, Route, Violation

_MOST_PASSAGES = 25
_NEED_A_FACT = ("vague-descriptor",)


def route_to(grade: str, violations: Sequence[Violation], words: int) -> Route | None:
    """None for a document that has the grade already."""
    # One rewrite of a sentence can clear all its findings.
    groups: dict[tuple[int, int], list[Violation]] = defaultdict(list)
    for each in violations:
        if each.adjusted_severity != "skip":
            groups[_passage_of(each)].append(each)
    weights = {
        span: sum((WEIGHTS[each.adjusted_severity] for each in group), 0.0)
        for span, group in groups.items()
    }
    excess = left = sum(weights.values()) - allowed_weight(grade, words)
    chosen = []
    for span in sorted(weights, key=lambda span: (-_by_rewording(groups[span]), -weights[span])):
        if left > 0:
            chosen.append(span)
            left -= weights[span]
    passages = tuple(
        Passage(
            line=groups[span][0].line,
            start=span[0],
            end=span[1],
            weight=weights[span],
            rules=tuple(dict.fromkeys(each.name for each in groups[span])),
        )
        for span in sorted(chosen[:_MOST_PASSAGES])
    )
    unlisted = len(chosen) - len(passages)
    return (
        Route(grade=grade, weight=excess, passages=passages, unlisted=unlisted) if chosen else None
    )


def is_on_route(violation: Violation, score: DocumentScore) -> bool:
    passages = score.to_reach.passages if score.to_reach else ()
    return _passage_of(violation) in [(each.start, each.end) for each in passages]


def _by_rewording(violations: Sequence[Violation]) -> float:
    """The weight that can go with no new fact. A route through the rest would invite invention."""
    return sum(WEIGHTS[v.adjusted_severity] for v in violations if v.name not in _NEED_A_FACT)


def _passage_of(violation: Violation) -> tuple[int, int]:
    end = violation.sentence_start + len(violation.sentence)
    return min(violation.sentence_start, violation.start), max(end, violation.end)
