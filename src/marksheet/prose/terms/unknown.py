"""Tallies what rule 13 flags across documents, for a project to accept as known."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from marksheet.prose.results import DocumentScore
from marksheet.prose.terms.definitions import term_key


class FlaggedTerm(NamedTuple):
    term: str
    documents: int
    path: str  # of one use
    line: int


def flagged_terms(scores: Iterable[DocumentScore]) -> list[FlaggedTerm]:
    """The terms, those in most documents first. The forms of one term count together."""
    uses = defaultdict(list)
    for score in sorted(scores, key=lambda each: each.path):
        for violation in score.violations:
            if violation.name == "undefined-jargon":
                words = " ".join(violation.text.split())
                uses[term_key(words)].append((words, score.path, violation.line))
    terms = []
    for found in uses.values():
        spellings = Counter(words for words, _, _ in found)
        shortest = min(spellings, key=lambda words: (len(words), -spellings[words], words))
        terms.append(FlaggedTerm(shortest, len({path for _, path, _ in found}), *found[0][1:]))
    return sorted(terms, key=lambda each: (-each.documents, each.term.lower()))
