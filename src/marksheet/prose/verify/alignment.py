"""Finds where each statement and each term of one version went in the other.

A statement is compared only with the few that share its rarest words, and with their neighbours.
That keeps the time near linear, and lets a paragraph move anywhere.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import product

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
from marksheet.text.blocks import Kind

_PLACES_PER_WORD = 12  # of a common word's places, those nearest to where the statement should be
_BEST_MATCHES = 3
_REACH = 2  # statements on each side of a match
_SHORT = 8  # statements; in a shorter version, any can match any
_MOST_NEAR = 40  # statements to one, however repetitive the text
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
    _find_near(old.statements, new.statements)
    _find_near(new.statements, old.statements)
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


def _features(statement: Statement) -> set[str]:
    """A cell is known by its row as much as by what it says."""
    is_cell = statement.sentence.block.kind is Kind.TABLE_CELL
    terms = [term for each in (statement, *statement.frames[:is_cell]) for term in each.terms]
    return {term.concept[:6] if term.sort is Sort.WORD else term.concept for term in terms}


def _find_near(own: list[Statement], others: list[Statement]) -> None:
    features = [_features(each) for each in others]
    places = defaultdict(list)
    for number, found in enumerate(features):
        for feature in found:
            places[feature].append(number)
    rarity = {feature: 1 / math.sqrt(len(found)) for feature, found in places.items()}
    sizes = [math.fsum(rarity[feature] for feature in found) for found in features]
    expected = 0
    best: list[list[int]] = []
    for statement in own:
        if statement.twin:
            expected = statement.twin.number
            best.append([expected])
            continue
        shared: dict[int, float] = {}
        around = [statement, *statement.frames, *filter(None, [statement.heading])]
        beside = own[max(0, statement.number - 1) : statement.number + 2]
        mine = _features(statement)
        scores: dict[int, float] = defaultdict(float)
        for feature in sorted(mine & places.keys()):
            start = max(0, bisect_left(places[feature], expected) - _PLACES_PER_WORD // 2)
            for number in places[feature][start : start + _PLACES_PER_WORD]:
                scores[number] += rarity[feature]
        setting = set().union(*map(_features, [*around[1:], *beside]))
        for number in nlargest(_PLACES_PER_WORD, scores, key=scores.__getitem__):
            other = others[number]
            theirs = set().union(
                *features[max(0, number - 1) : number + 2],
                *(features[each.number] for each in (*other.frames, other.heading) if each),
            )
            agreement = math.fsum(rarity[feature] for feature in setting & theirs)
            shared[number] = (scores[number] + agreement / 3) * (
                (0.5 if other.twin else 1) * (1.2 if abs(number - expected) <= _REACH + 1 else 1)
            )
        top = nlargest(_BEST_MATCHES, shared, key=shared.__getitem__)
        top = [number for number in top if shared[number] >= shared[top[0]] / 2]
        # With no word to go by, it is most likely to follow the one before it.
        top = top or [min(expected + bool(statement.number), len(others) - 1)] * bool(others)
        best.append(top)
        expected = top[0] if top else expected
    for statement in own:
        if statement.twin:
            continue
        numbers = set(best[statement.number])
        for tops in best[max(0, statement.number - 1) : statement.number + 2]:
            for number in tops[:1]:
                numbers.update(
                    range(max(0, number - _REACH), min(len(others), number + _REACH + 1))
                )
        mine = _features(statement)
        size = math.fsum(rarity.get(feature, 1) for feature in mine)
        for number in range(len(others)) if len(others) <= _SHORT else sorted(numbers):
            common = math.fsum(rarity[feature] for feature in mine & features[number])
            affinity = common / (min(size, sizes[number]) + 1)
            other = others[number]
            if len(other.near) >= _MOST_NEAR and statement not in other.near:
                continue
            statement.near[other] = other.near[statement] = max(
                affinity, statement.near.get(other, 0)
            )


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
