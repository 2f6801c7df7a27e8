"""Finds where each statement and each term of one version went in the other."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import product

from marksheet.prose.verify.places import find_near
from marksheet.prose.verify.reading.amounts import same_amount
from marksheet.prose.verify.reading.parts import Clause, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import (
    OPPOSITE,
    SAME,
    SAME_ROOT,
    SYNONYM,
    closeness,
    likeness,
)

_CANDIDATES_PER_TERM = 12
_MOST_LEFT_OVER = 15  # words of one statement
_FRAME, _HEADING = 0.5, 0.25  # how much their terms say about a term under them
_LEAST_SUPPORT = 0.25  # from the context, for two words that are only close in meaning

_LEAST_FIT = 0.55  # for a stand-in

Context = dict[str, float]


def align(old: Version, new: Version) -> None:
    """Fill in `twin` and `near` of each statement, and `partner` of each term."""
    for term in (*old.terms, *new.terms):
        term.concept = term.key.lower()
    _find_twins(old.statements, new.statements)
    find_near(old.statements, new.statements)
    find_near(new.statements, old.statements)
    pairs = list(dict.fromkeys(_candidates(old.statements, new.statements)))
    for _ in range(2):  # the second round sees the synonyms that the first one matched
        _pair_terms(pairs)
    _find_stand_ins(old.statements)


def _find_twins(old: list[Statement], new: list[Statement]) -> None:
    def key(statement: Statement) -> tuple[tuple[str, ...], ...]:
        around = [statement, *statement.frames, *filter(None, [statement.heading])]
        return tuple(each.wording for each in around)

    waiting = defaultdict(list)
    for statement in reversed(new):
        waiting[key(statement)].append(statement)
    for statement in old:
        if same := waiting[key(statement)]:
            twin = same.pop()
            statement.twin, twin.twin = twin, statement
            for one, other in zip(statement.terms, twin.terms, strict=False):
                one.partner, other.partner = other, one
                one.likeness = other.likeness = SAME


def term_likeness(one: Term, other: Term) -> float:
    if one.amount and other.amount:
        return SAME if same_amount(one.amount, other.amount) else 0.0
    if one.sort is other.sort and one.sort in (Sort.CODE, Sort.LINK):
        return SAME if one.key == other.key else 0.0
    if one.sort is other.sort is Sort.WORD:
        return likeness(one.key, other.key)
    if one.key.lower() == other.key.lower():
        return SAME
    if {one.sort, other.sort} <= {Sort.WORD, Sort.NAME}:
        found = likeness(one.key, other.key)
        return found if found >= SAME_ROOT else 0.0
    return 0.0


def _candidates(old: list[Statement], new: list[Statement]) -> Iterator[tuple[Term, Term, float]]:
    for statement in (*old, *new):
        if statement.twin:
            continue
        is_old = statement.number < len(old) and old[statement.number] is statement
        by_key: dict[tuple[Sort, str], list[Term]] = defaultdict(list)
        for other in statement.near:
            if is_old or other.twin:
                for term in other.terms:
                    by_key[
                        term.sort, term.key + (term.amount.figure if term.amount else "")
                    ].append(term)
        for term in statement.terms:
            for same in by_key.values():
                if score := term_likeness(term, same[0]):
                    for found in _nearest(term, same):
                        yield (term, found, score) if is_old else (found, term, score)


def _nearest(term: Term, others: list[Term]) -> list[Term]:
    if len(others) <= _CANDIDATES_PER_TERM:
        return others
    near = term.statement.near
    return nlargest(
        _CANDIDATES_PER_TERM,
        others,
        key=lambda other: (near[other.statement], -abs(other.first - term.first)),
    )


def context_of(term: Term) -> Context:
    """What stands around a term, in names that both versions share."""
    context: Context = {}
    statement = term.statement
    for frame in statement.frames:
        context.update((each.concept, _FRAME * each.weight) for each in frame.terms[-12:])
    for each in statement.heading.terms[:12] if statement.heading else ():
        context.setdefault(each.concept, _HEADING * each.weight)
    for other, weight in term.neighbours.items():
        context[other.concept] = max(weight * max(other.weight, 0.5), context.get(other.concept, 0))
    return context


def overlap(one: Context, other: Context) -> float:
    return math.fsum(min(one[key], other[key]) for key in one.keys() & other.keys())


def _pair_terms(pairs: list[tuple[Term, Term, float]]) -> None:
    contexts = {term: context_of(term) for pair in pairs for term in pair[:2]}
    scored = []
    for one, other, score in pairs:
        support = overlap(contexts[one], contexts[other])
        affinity = one.statement.near[other.statement]
        if score < SAME_ROOT and support + affinity / 2 < _LEAST_SUPPORT + (SYNONYM - score) * 2:
            continue
        if score == OPPOSITE and support < 0.4:
            continue
        same_role = bool(one.role) and one.role == other.role
        same_class = one.token.tag[:1] == other.token.tag[:1]
        total = score**2 * (1 + support + affinity + 0.3 * same_role + 0.2 * same_class)
        scored.append((total, one, other, score))
    scored.sort(key=lambda each: -each[0])
    for term in contexts:
        if not term.statement.twin:
            term.partner, term.likeness = None, 0.0
    for _, one, other, score in scored:
        if one.partner is None and other.partner is None:
            one.partner, other.partner = other, one
            one.likeness = other.likeness = score
            other.concept = one.concept if score < SAME or one.amount else other.concept
    # A split repeats its subject, and a merge says it once.
    for _, one, other, score in scored:
        for term, partner in ((one, other), (other, one)):
            if term.partner is None and score >= SYNONYM:
                term.partner, term.likeness = partner, score


def _find_stand_ins(old: list[Statement]) -> None:
    """Pair the words that are left over, where one could be a free rewording of the other."""

    @cache
    def left_in(statement: Statement) -> list[tuple[Term, Context]]:
        words = [t for t in statement.terms if t.sort is Sort.WORD and t.partner is None]
        return [(term, context_of(term)) for term in words[:_MOST_LEFT_OVER]]

    @cache
    def is_free(clause: Clause) -> bool:
        return sum(term.is_paired for term in clause.terms) <= len(clause.terms) / 3

    scored = []
    for statement in old:
        for near, affinity in statement.near.items():
            for (one, here), (other, there) in product(left_in(statement), left_in(near)):
                fit = (
                    overlap(here, there)
                    + affinity / 3
                    + max(likeness(one.key, other.key), closeness(one.key, other.key))
                )
                free = is_free(one.clause) + is_free(other.clause)
                fit += _LEAST_FIT * (0, -0.5, 0.7)[free]
                # A light word rewords little, unless it is the verb of its clause.
                is_light = one.weight != other.weight and not all(
                    each in each.clause.predicates for each in (one, other)
                )
                if fit >= _LEAST_FIT * (1 + is_light):
                    scored.append((fit - is_light, one, other))
    for _, one, other in sorted(scored, key=lambda each: -each[0]):
        if one.stand_in is None and other.stand_in is None:
            one.stand_in, other.stand_in = other, one
