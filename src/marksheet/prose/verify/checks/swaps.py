"""Two values that each stay in the text, but have changed places."""

from collections import defaultdict
from collections.abc import Iterator

from marksheet.prose.verify.alignment import Context, context_of
from marksheet.prose.verify.checks.common import Difference, place_of_all, touched
from marksheet.prose.verify.reading.parts import Clause, Sort, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import SYNONYM, are_opposites

_REACH = 40  # terms between the two
_MODIFIERS = ("compound", "amod", "nummod")
_ROLE, _PREPOSITION, _NEGATION = 1.5, 0.7, 1.0
# How much more each must fit the other's place than its own. Values swap more often than words.
_LEAST_GAIN = {True: 0.45, False: 0.9}


def swapped_values(old: Version, new: Version) -> Iterator[Difference]:
    terms = [
        term
        for statement in touched(old)
        for term in statement.terms
        if term.partner and term.is_paired and term.likeness >= SYNONYM and term.weight == 1
    ]
    settings = {each: _setting(each) for t in terms for each in (t, t.partner) if each}
    found = []
    for at, one in enumerate(terms):
        for other in terms[at + 1 : at + _REACH]:
            if one.concept != other.concept and _class(one) == _class(other):
                is_value = one.sort is not Sort.WORD or are_opposites(one.key, other.key)
                gain = _gain(one, other, settings)
                if gain >= _LEAST_GAIN[is_value]:
                    found.append((gain + is_value, one, other))
    done: set[Clause] = set()
    for _, one, other in sorted(found, key=lambda each: -each[0]):
        if one.partner and other.partner and not {one.clause, other.clause} <= done:
            done |= {one.clause, other.clause}
            first, second = (_quoted(old, term) for term in (one, other))
            places = place_of_all(one, other), place_of_all(one.partner, other.partner)
            yield Difference("swap", f"{first} and {second} changed places.", *places)


def _quoted(version: Version, term: Term) -> str:
    text = " ".join(version.source[term.span.start : term.span.end].split())
    return '"' + text.replace("{", "{{").replace("}", "}}") + '"'


def _class(term: Term) -> str:
    if term.sort in (Sort.NUMBER, Sort.LINK):
        return term.sort.name
    is_verb = (
        term.sort is Sort.WORD and term.token.tag.startswith("VB") and term.token.dep != "amod"
    )
    return "verb" if is_verb else "noun"


def _setting(term: Term) -> Context:
    """Its context and its part in the clause, less the words that would move with it."""
    setting: Context = defaultdict(float, context_of(term))
    for other in term.neighbours:
        is_modifier = other.token.dep in _MODIFIERS and other.token.head == term.token.index
        if (is_modifier and term.sort is not Sort.NUMBER) or other.token is term.token:
            setting[other.concept] *= 0.5
    if term.role in ("subject", "object"):
        if term.governor and term.governor.likeness >= SYNONYM:
            setting[f"{term.role} {term.governor.concept}"] = _ROLE
    elif term.role:
        setting[f"{term.role} "] = _PREPOSITION
    if _is_negated(term):
        setting["not "] = _NEGATION
    return setting


def _is_negated(term: Term) -> bool:
    for cue in term.clause.cued("not", "lacking"):
        negates_verb = "not" in cue.labels and cue.last.head == term.clause.head.index
        is_contrast = term.statement.sentence.word_at(cue.first.index - 1) in (",", "but", "and")
        if (negates_verb and not is_contrast) or 0 < term.first - cue.last.index < 6:
            return True
    return False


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
    return (sum(crossed) - 1.5 * straight) / 2 if min(crossed) >= 0.2 else 0
