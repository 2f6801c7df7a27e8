"""Two values that each stay in the text, but have changed places."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from marksheet.prose.verify.alignment import Context, context_of, overlap
from marksheet.prose.verify.checks.common import (
    Difference,
    is_denied,
    place,
    place_of_all,
    quoted,
    touched,
)
from marksheet.prose.verify.reading.parts import Clause, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import SAME_ROOT, SYNONYM, are_opposites

_REACH = 30  # terms between the two
_MODIFIERS = ("compound", "amod", "nummod")
_BREAKS = frozenset(", ; : ( ) — – and but or while whereas versus vs vs. than".split())
_SHARE_OF_PARSE = 0.2  # it often hangs a phrase in a series on the wrong member
_ROLE, _PREPOSITION, _NEGATION, _FRAME = 1.0, 0.6, 1.0, 0.5
# How much better each must fit the other's place than its own. Values swap more often than words.
_LEAST_GAIN_OF_VALUES, _LEAST_GAIN_OF_WORDS = 0.17, 0.55
_LEAST_SHIFT = 0.15
_SAME_PLACE = 1.0


def swapped_values(old: Version, new: Version) -> Iterator[Difference]:
    settings = {
        term: setting
        for version in (old, new)
        for statement in touched(version)
        for term, setting in _settings(statement)
    }
    scored = [(_score(one, other, settings), one, other) for one, other in _pairs(old, settings)]
    done: set[Clause] = set()
    for score, one, other in sorted(scored, key=lambda each: -each[0]):
        if score and one.partner and other.partner and not {one.clause, other.clause} <= done:
            done |= {one.clause, other.clause}
            message = f"{quoted(old, one.span)} and {quoted(old, other.span)} changed places."
            places = place_of_all(one, other), place_of_all(one.partner, other.partner)
            yield Difference("swap", message, *places)


def _pairs(old: Version, settings: dict[Term, Context]) -> Iterator[tuple[Term, Term]]:
    """Two numbers, or two terms of which one has come near to something that the other left."""
    terms = [
        term
        for statement in touched(old)
        for term in statement.terms
        if term.is_paired and term.likeness >= SYNONYM and term.weight == 1
    ]
    shifts = {term: _shift(term, settings) for term in terms}
    for at, one in enumerate(terms):
        left, reached = shifts[one]
        for other in terms[at + 1 : at + _REACH]:
            is_apart = left.isdisjoint(shifts[other][1]) and reached.isdisjoint(shifts[other][0])
            if not is_apart or one.sort is other.sort is Sort.NUMBER:
                yield one, other


def _score(one: Term, other: Term, settings: dict[Term, Context]) -> float:
    if one.concept == other.concept or not _are_alike(one, other):
        return 0
    gain = _gain(one, other, settings) + _have_traded_roles(one, other)
    are_values = Sort.WORD not in (one.sort, other.sort) or (gain > 0 and _are_parallel(one, other))
    least = _LEAST_GAIN_OF_VALUES if are_values else _LEAST_GAIN_OF_WORDS
    return gain + are_values if gain >= least else 0


def _shift(term: Term, settings: dict[Term, Context]) -> tuple[set[str], set[str]]:
    """What the term is farther from in the new version, and what it is nearer to."""
    before, after = settings[term], settings[term.partner or term]
    least = _LEAST_SHIFT * (1 + (term.sort is Sort.WORD) / 2)
    return (
        {key for key, weight in before.items() if weight - after.get(key, 0) > least},
        {key for key, weight in after.items() if weight - before.get(key, 0) > least},
    )


def _are_alike(one: Term, other: Term) -> bool:
    """Whether each could stand in the other's place. A price cannot stand for a time."""
    if one.amount and other.amount:
        dimensions = {one.amount.dimension, other.amount.dimension} - {""}
        return len(dimensions) < 2 or dimensions == {"second", "month"}
    is_one_phrase = one.statement is other.statement and abs(one.first - other.first) < 2
    return _class(one) == _class(other) and not is_one_phrase


def _class(term: Term) -> str:
    if term.sort in (Sort.NUMBER, Sort.LINK):
        return term.sort.name
    is_verb = term.token.tag.startswith("VB") and term.token.dep != "amod"
    return "verb" if is_verb and term.sort is Sort.WORD else "noun"


def _are_parallel(one: Term, other: Term) -> bool:
    """Opposites, or two kinds of one thing, as in "unit tests" and "integration tests"."""
    nouns = [
        term.statement.sentence.word_at(term.last + 1).removesuffix("s")
        for term in (one, other)
        if term.statement.sentence.tag_at(term.last + 1).startswith("NN")
    ]
    return are_opposites(one.key, other.key) or (len(nouns) == 2 and nouns[0] == nouns[1])


def _settings(statement: Statement) -> Iterator[tuple[Term, Context]]:
    """Each term's context by the parse and by position, and its part in the clause."""
    terms = statement.terms
    phrases = list(accumulate(token.lower in _BREAKS for token in statement.sentence.tokens))
    for at, term in enumerate(terms):
        beside: Context = defaultdict(float)
        for index in range(max(0, at - _REACH // 2), min(len(terms), at + _REACH // 2)):
            other = terms[index]
            breaks = abs(phrases[other.first] - phrases[term.first])
            nearness = 0.85 ** abs(index - at) * 0.15**breaks * (0.75 if index > at else 1)
            weight = (0.2 + 0.6 * nearness) * max(other.weight, 0.5)
            beside[other.concept] = max(weight, beside[other.concept])
        setting: Context = defaultdict(float)
        for weights, share in ((beside, 1), (context_of(term), _SHARE_OF_PARSE)):
            for concept, weight in weights.items():
                setting[concept] += weight * share
        for frame in filter(None, (*statement.frames, statement.heading)):
            for other in frame.terms[-_REACH // 3 :]:
                setting[other.concept] = max(_FRAME, setting[other.concept])
        for other in term.neighbours:
            if _moves_with(term, other):
                setting[other.concept] *= 0.25
        if term.role in ("subject", "object"):
            if term.governor and term.governor.likeness >= SYNONYM:
                setting[f"{term.role} {term.governor.concept}"] = _ROLE
        elif term.role:
            setting[f"{term.role} "] = _PREPOSITION
        if is_denied(term):
            setting["not "] = _NEGATION
        yield term, setting


def _moves_with(term: Term, other: Term) -> bool:
    if term.sort is Sort.NUMBER:
        return False
    is_above = term.token.dep in _MODIFIERS and term.token.head == other.token.index
    is_below = other.token.dep in _MODIFIERS and other.token.head == term.token.index
    return is_above or is_below or other.token is term.token


def _gain(one: Term, other: Term, settings: dict[Term, Context]) -> float:
    """What tells the two apart in the old version must tell them apart the other way in the new."""
    if not (one.partner and other.partner):
        return 0
    a, b, c, d = (settings[term] for term in (one, other, one.partner, other.partner))
    crossed, straight = [0.0, 0.0], 0.0
    for key in sorted((a.keys() | b.keys()) & (c.keys() | d.keys()) - {one.concept, other.concept}):
        before, after = a.get(key, 0) - b.get(key, 0), c.get(key, 0) - d.get(key, 0)
        strength = min(abs(before), abs(after))
        if before * after < 0:
            crossed[before > 0] += strength
        else:
            straight += strength
    gain = (sum(crossed) - straight) / 2
    return gain if min(crossed) >= 0.15 else min(gain, 0) if straight > 1 else gain / 2


def _have_traded_roles(one: Term, other: Term) -> bool:
    """As from "A overrides B" to "B overrides A", or "from A to B" to "from B to A"."""
    first, second = one.partner, other.partner
    if not (first and second and one.clause is other.clause and first.clause is second.clause):
        return False
    if one.role == other.role or (one.role, other.role) != (second.role, first.role):
        return False
    is_same_verb = any(
        term.likeness >= SAME_ROOT and term.partner in first.clause.predicates
        for term in one.clause.predicates
    )
    roles = {one.role, other.role}
    return "" not in roles and (is_same_verb or roles.isdisjoint(("subject", "object")))


def mistaken_words(old: Version, new: Version) -> Iterator[Difference]:
    """One of two things that the text sets side by side stands where the other stood."""
    for statement in touched(old):
        for one in filter(_is_repeat, statement.terms):
            rivals = [t for near in statement.near for t in near.terms if _is_repeat(t)]
            for other in rivals[:_REACH]:
                if one.concept != other.concept and _has_replaced(other, one):
                    yield Difference("swap", "{old} became {new}.", place(one), place(other))


def _is_repeat(term: Term) -> bool:
    is_word = term.sort is Sort.WORD and term.weight == 1 and _class(term) == "noun"
    return is_word and term.likeness == 1 and not term.is_paired


def _has_replaced(other: Term, one: Term) -> bool:
    if not (one.partner and other.partner and one.partner.partner):
        return False
    here, there = context_of(one), context_of(other)
    own_fit = max(overlap(here, context_of(one.partner)), overlap(there, context_of(other.partner)))
    is_pair = _are_parallel(one.partner.partner, other.partner)
    return is_pair and overlap(here, there) >= max(_SAME_PLACE / 2, own_fit + 0.2)
