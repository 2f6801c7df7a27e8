"""A claim that turned into its denial, by a "not" or by a word's opposite."""

from collections.abc import Iterator

from marksheet.prose.verify.alignment import context_of, overlap
from marksheet.prose.verify.checks.common import (
    Difference,
    counterpart,
    counterparts,
    is_contrast,
    is_denied,
    is_reversed,
    place,
    place_of_all,
    says_no,
    scope_of,
    sides,
    spare,
    statements_for,
    touched,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import SAME_ROOT, are_opposites, is_negative

_NEGATIVE = ("not", "lacking", "few")
# A rewrite can trade a "not" for one of these, anywhere in the sentence.
_STAND_INS = ("unless", "only", "before", "under", "over", "lacking")
_PRONOUNS = ("neither", "nor", "none", "nobody", "nothing")
_SAME_PLACE = 0.4
_MESSAGES = (
    "The old version denies this with {old}, and the new one does not.",
    "The new version denies this with {new}, and the old one does not.",
)


def changed_negations(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            for cue in statement.cued("not", "lacking"):
                if other := _affirmation(cue) if "not" in cue.labels else None:
                    yield side.difference("negation", _MESSAGES, place(cue), place(other))
                elif side.is_old and (rival := _moved(cue)):
                    message = "The denial moved from {old} to {new}."
                    places = (place_of_all(each, *_ruled_out(each)) for each in (cue, rival))
                    yield Difference("negation", message, *places)


def _affirmation(cue: Cue) -> Clause | None:
    """The clause of the other version that affirms what the cue denies."""
    clause = cue.clause
    if cue.first.lower == "no" and not any(term.weight == 1 for term in clause.terms):
        # "There is no way that" denies the clause below it.
        below = [each for each in clause.statement.clauses if each.parent is clause]
        clause = below[0] if below and below[0].head.dep == "relcl" else clause
    denied = _denied(cue) if clause is cue.clause else clause.predicates
    if not any(term.is_paired and term.sort is not Sort.NUMBER for term in clause.terms):
        return None
    if any(is_reversed(t) or says_no(t) for t in (*denied, *clause.predicates)):
        return None
    partners = [term.partner.clause for term in denied if term.partner]
    homes = [*partners, *filter(None, [counterpart(clause)])]
    if _has_short_denial(clause):
        return None
    # The parse is unsure of what these deny, and they are rare enough to be known by sight.
    if cue.first.lower in _PRONOUNS and any(
        each.first.lower == cue.first.lower for near in clause.statement.near for each in near.cues
    ):
        return None
    if not homes or any(map(_can_deny, homes)):
        return None
    other = homes[0]
    # A new verb can hold the denial, as "keeps" does for "does not delete".
    is_reworded = any(term.partner is None and term.sort is Sort.WORD for term in other.terms)
    if not partners and is_reworded and not (clause.cued("may") and other.cued("may")):
        return None
    is_waiver = bool(clause.cued("must")) and bool(other.cued("may"))  # "need not" is "optional"
    return None if is_waiver or _is_denied_otherwise(clause, denied, other) else other


def _has_short_denial(clause: Clause) -> bool:
    """As in "if you can't", which leaves its verb unsaid."""
    near = statements_for(clause.statement.terms)
    return any(not cue.clause.terms for each in near for cue in each.cued("not"))


def _is_denied_otherwise(clause: Clause, denied: list[Term], other: Clause) -> bool:
    """Whether words outside the other version's clause can hold the denial."""
    statement, there = clause.statement, other.statement
    verbs = [term for home in counterparts(clause.terms)[:1] for term in home.predicates]
    verbs += [t for t in spare(there.terms) if abs(t.first - other.head.index) < 3]
    verbs += [t for t in there.terms if 0 < other.head.index - t.first < 3 and t.token.tag == "VB"]
    if any(map(says_no, verbs)):
        return True
    for term in clause.terms:
        verb = term.partner.governor if term.partner and term.role == "object" else None
        if verb and is_negative(verb.key) and verb.likeness < SAME_ROOT:
            return True
    if any(are_opposites(a.key, b.key) and not b.is_paired for a in denied for b in there.terms):
        return True
    for home in dict.fromkeys([there, *statements_for(clause.terms)]):
        # A denial there that has nothing to do here may be this one in other words.
        if any(not any(term.partner for term in _denied(cue)) for cue in home.cued("not")):
            return True
    if any(term.partner is None and says_no(term) for term in there.terms[:1]):
        return True  # "avoid that"
    if statement.cued("before") and there.cued("after", "then", "only"):
        return True  # "not until" is "after"
    gained = any(_gained(statement, there, label) for label in _STAND_INS)
    return gained or _gained(there, statement, "unless")


def _denied(cue: Cue) -> list[Term]:
    """The words that the cue bears on most directly."""
    clause = cue.clause
    following = [term for term in clause.terms if term.first > cue.last.index and term.weight == 1]
    if cue.last.head != clause.head.index and cue.last is not clause.head:
        governed = [term for term in following if term.token.index == cue.last.head]
        return governed or following[:1]
    # A light verb, such as "use", is too common to be known again by a synonym.
    predicates = [t for t in clause.predicates if t.weight == 1 or t.likeness >= SAME_ROOT]
    return predicates or following[:1]


def _governors(clause: Clause) -> list[Clause]:
    """The clauses above whose negation reaches into this one, as in "avoid doing it"."""
    top = clause.with_leaders()[-1]
    parent, dep = top.parent, top.head.dep
    if parent is None or (dep == "ccomp" and top.head.index < parent.head.index):
        return []
    is_denied_noun = dep == "relcl" and any(c.first.lower == "no" for c in parent.cued("not"))
    return [parent] if dep in ("pcomp", "acl", "ccomp", "csubj") or is_denied_noun else []


def _denials(clause: Clause) -> int:
    return sum(len(c.cued(*_NEGATIVE)) for c in (*clause.with_leaders(), *_governors(clause)))


def _can_deny(clause: Clause) -> bool:
    terms = [*clause.terms, *(t for above in _governors(clause) for t in above.predicates)]
    return bool(_denials(clause)) or any(
        says_no(term) or is_reversed(term) or term.key == "0" for term in terms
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


def _ruled_out(cue: Cue) -> list[Term]:
    return [term for term in scope_of(cue, by_parse=False)[:3] if term.weight == 1]


def _moved(cue: Cue) -> Cue | None:
    """In "A, not B" and "B rather than A", each version denies what the other chooses."""

    def is_chosen_there(each: Cue) -> bool:
        partners = [t.partner for t in _ruled_out(each) if t.partner and t.is_paired]
        return bool(partners) and not any(is_denied(t) or is_reversed(t) for t in partners[:1])

    homes = [term.partner.statement for term in _ruled_out(cue) if term.partner]
    if not (homes and is_contrast(cue) and is_chosen_there(cue)):
        return None
    return next(filter(is_chosen_there, homes[0].cued("not", "lacking")), None)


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
    if term.token.dep == other.token.dep == "amod" and term.token.tag[:2] == "JJ":
        nouns = [each.statement.sentence.head(each.token).lower for each in (term, other)]
        if nouns[0] == nouns[1] and not any(map(says_no, (term, other))):
            return not any(is_reversed(t) for t in term.clause.terms if t is not term)
    if _denials(term.clause) % 2 != _denials(other.clause) % 2:
        return False
    for one, two in (clauses, clauses[::-1]):
        if any(_gained(one.statement, two.statement, each) for each in ("unless", "only", "not")):
            return False
    others = [t for each in (term, other) for t in each.clause.terms if t is not each]
    return not any(is_reversed(t) or says_no(t) for t in others)
