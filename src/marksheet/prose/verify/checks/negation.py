"""A claim that turned into its denial, by a "not" or by a word's opposite."""

from collections.abc import Iterator

from marksheet.prose.verify.alignment import context_of, overlap
from marksheet.prose.verify.checks.common import (
    Difference,
    counterpart,
    is_reversed,
    place,
    says_no,
    scope_of,
    sides,
    spare,
    touched,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Statement, Term
from marksheet.prose.verify.reading.version import Version

_NEGATIVE = ("not", "lacking", "few")
# A rewrite can trade a "not" for one of these, anywhere in the sentence.
_STAND_INS = ("unless", "only", "before", "under", "over", "lacking")
_SAME_PLACE = 0.9
_MESSAGES = (
    "The old version denies this with {old}, and the new one does not.",
    "The new version denies this with {new}, and the old one does not.",
)


def changed_negations(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            for cue in statement.cued("not"):
                if other := _affirmation(cue):
                    yield side.difference("negation", _MESSAGES, place(cue), place(other))


def _affirmation(cue: Cue) -> Clause | None:
    """The clause of the other version that affirms what the cue denies."""
    clause = cue.clause
    denied = _denied(cue)
    if any(is_reversed(term) or says_no(term) for term in (*denied, *clause.predicates)):
        return None
    partners = [term.partner.clause for term in denied if term.partner and term.weight == 1]
    other = partners[0] if partners else counterpart(clause)
    if other is None or (not partners and spare(other.terms) and spare(clause.terms)):
        return None
    homes = [other, *partners, *filter(None, [counterpart(clause)])]
    if any(_can_deny(each) for home in homes for each in _with_governors(home)):
        return None
    if any(_gained(clause.statement, other.statement, label) for label in _STAND_INS):
        return None
    if _gained(other.statement, clause.statement, "unless"):
        return None
    is_waiver = bool(clause.cued("must")) and bool(other.cued("may"))  # "need not" is "optional"
    return None if is_waiver else other


def _denied(cue: Cue) -> list[Term]:
    """The words that the cue bears on most directly."""
    clause = cue.clause
    following = [term for term in clause.terms if term.first > cue.last.index and term.weight == 1]
    if cue.last.head != clause.head.index and cue.last is not clause.head:
        governed = [term for term in following if term.token.index == cue.last.head]
        return governed or following[:1]
    return [term for term in clause.predicates if term.weight == 1] or following[:1]


def _with_governors(clause: Clause) -> list[Clause]:
    """The clause, and those whose negation reaches into it."""
    found = clause.with_leaders()
    top = found[-1]
    if top.parent and top.head.dep in ("pcomp", "acl", "ccomp", "csubj"):
        is_run_on = top.head.dep == "ccomp" and top.head.index < top.parent.head.index
        found += [] if is_run_on else [top.parent]
    return found


def _can_deny(clause: Clause) -> bool:
    return bool(clause.cued(*_NEGATIVE)) or any(
        says_no(term) or is_reversed(term) or term.key == "0" for term in clause.terms
    )


def _gained(own: Statement, other: Statement, label: str) -> bool:
    """Whether the other statement has a cue that this one does not account for."""
    return any(
        not any(
            home.cued(label)
            for home in (own, *(t.partner.statement for t in scope_of(cue)[:2] if t.partner))
        )
        for cue in other.cued(label)
    )


def opposite_words(old: Version, new: Version) -> Iterator[Difference]:
    for statement in touched(old):
        for term in statement.terms:
            other = term.partner
            if other and is_reversed(term) and _is_plain_reversal(term, other):
                yield Difference("opposite", "{old} became {new}.", place(term), place(other))


def _is_plain_reversal(term: Term, other: Term) -> bool:
    """Whether nothing else in the two sentences turns the meaning back."""
    if overlap(context_of(term), context_of(other)) < _SAME_PLACE:
        return False
    clauses = term.clause, other.clause
    denials = [sum(len(c.cued(*_NEGATIVE)) for c in _with_governors(each)) % 2 for each in clauses]
    if denials[0] != denials[1]:
        return False
    if any(
        _gained(a.statement, b.statement, label)
        for a, b in (clauses, clauses[::-1])
        for label in (*_STAND_INS, "not")
    ):
        return False
    others = [t for each in (term, other) for t in each.statement.terms if t is not each]
    return not any(is_reversed(t) and t.clause in clauses for t in others) and not any(
        says_no(t) and t.partner is None and t.clause in clauses for t in others
    )
