"""What a check yields, and the questions about an alignment that several checks ask."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from marksheet.prose.verify.alignment import context_of, overlap
from marksheet.prose.verify.reading.parts import Clause, Cue, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.results import Kind
from marksheet.prose.verify.vocabulary import OPPOSITE, is_negative
from marksheet.text.spans import Span

_BREAKS = frozenset({",", ";", ":", "—", "(", ")", "--"})
_LONGEST_SCOPE = 30  # tokens


class Place(NamedTuple):
    """What to quote, and the words in it that differ."""

    quote: Span
    mark: Span


class Difference(NamedTuple):
    """In the message, `{old}` and `{new}` stand for the marked words."""

    kind: Kind
    message: str
    old: Place | None
    new: Place | None


class Side(NamedTuple):
    """One direction of a comparison, so that a check is written once for both."""

    own: Version
    other: Version
    is_old: bool

    def difference(
        self, kind: Kind, messages: tuple[str, str], own: Place, other: Place | None
    ) -> Difference:
        """`messages` has one for what the old version alone says, and one for the new."""
        if self.is_old:
            return Difference(kind, messages[0], own, other)
        return Difference(kind, messages[1], other, own)


def sides(old: Version, new: Version) -> tuple[Side, Side]:
    return Side(old, new, True), Side(new, old, False)


def touched(version: Version) -> Iterator[Statement]:
    return (statement for statement in version.statements if statement.twin is None)


def place(part: Term | Cue | Clause | Statement) -> Place:
    if isinstance(part, Statement):
        return Place(part.span, part.span)
    if isinstance(part, Clause):
        return Place(part.statement.span, part.statement.sentence.span_of(part.head))
    return Place(part.clause.statement.span, part.span)


def place_of_all(*parts: Term | Cue) -> Place:
    quotes, marks = zip(*map(place, parts), strict=True)
    return Place(
        *(Span(min(s.start for s in each), max(s.end for s in each)) for each in (quotes, marks))
    )


def quoted(version: Version, span: Span) -> str:
    """Words of the source, ready to stand in a message."""
    text = " ".join(version.source[span.start : span.end].split())
    return '"' + text.replace("{", "{{").replace("}", "}}") + '"'


def weight_of(terms: Iterable[Term]) -> float:
    return math.fsum(term.weight for term in terms)


def counterparts(terms: Iterable[Term]) -> list[Clause]:
    """The clauses that these terms went to, with the one that took the most first."""
    shares: dict[Clause, float] = defaultdict(float)
    for term in terms:
        if term.partner:
            is_predicate = term in term.clause.predicates
            share = term.weight * (1 if term.is_paired else 0.5) * (1.6 if is_predicate else 1)
            shares[term.partner.clause] += share
    return sorted(shares, key=lambda clause: -shares[clause])


def counterpart(clause: Clause) -> Clause | None:
    """The clause that makes the same claim: it has the same verb, or most of the same terms."""
    for term in clause.predicates:
        if term.partner and term.weight == 1 and term.partner in term.partner.clause.predicates:
            return term.partner.clause
    for other in counterparts(clause.terms)[:1]:
        shared = weight_of(t for t in clause.terms if t.partner and t.partner.clause is other)
        is_most = shared >= max(1, weight_of(clause.terms) / 2)
        if is_most and counterparts(other.terms)[:1] == [clause]:
            return other
    return None


def statements_for(terms: Iterable[Term]) -> list[Statement]:
    """The statements that these terms went to, with their lead-ins."""
    found = [clause.statement for clause in counterparts(terms)]
    return list(dict.fromkeys([*found, *(frame for each in found for frame in each.frames)]))


def spare(terms: Iterable[Term]) -> list[Term]:
    """The words that match nothing in the other version, and so may reword anything."""
    return [t for t in terms if t.partner is None and t.sort is Sort.WORD and t.weight == 1]


def lost(terms: Iterable[Term]) -> list[Term]:
    """The terms that left no trace at all."""
    return [t for t in terms if t.partner is None and t.stand_in is None and t.weight == 1]


def survival(term: Term) -> float:
    """How surely the other version has this very term, and not the same word for another end."""
    if term.partner is None:
        return 0.7 if term.stand_in else 0
    fits = overlap(context_of(term), context_of(term.partner)) >= 0.5
    return (1 if fits else 0.7) if term.is_paired else (0.6 if fits else 0.2)


def is_contrast(cue: Cue) -> bool:
    """As in "A rather than B" and "A, not B"."""
    before = cue.clause.statement.sentence.word_at(cue.first.index - 1)
    if "lacking" in cue.labels:
        return cue.first.lower in ("rather", "instead", "as") and cue.last is not cue.first
    return cue.first.lower == "not" and before in (",", "but", "and", "(")


def is_denied(term: Term) -> bool:
    for cue in term.statement.cued("not", "lacking"):
        negates_verb = "not" in cue.labels and cue.last.head == term.clause.head.index
        if negates_verb and not is_contrast(cue) and cue.last.dep != "cc":
            return True
        between = term.statement.wording[cue.last.index : term.first]
        if 0 < len(between) < 7 and _BREAKS.isdisjoint(between) and "but" not in between:
            return True
    return False


def is_reversed(term: Term) -> bool:
    """Whether its partner is its opposite."""
    return term.likeness == OPPOSITE


def says_no(term: Term) -> bool:
    """Whether it is a negative word that the other version does not also have."""
    if term.sort is not Sort.WORD or not is_negative(term.key):
        return False
    return not (term.partner and term.is_paired and is_negative(term.partner.key))


def scope_of(cue: Cue, by_parse: bool = True) -> list[Term]:
    """The terms of the phrase or clause that a word such as "if" or "before" opens."""
    statement = cue.clause.statement
    sentence, start = statement.sentence, cue.last.index + 1
    openers = {c.first.index for c in statement.cued("if", "unless", "before", "after", "then")}
    end = start
    while end < min(len(sentence.tokens), start + _LONGEST_SCOPE):
        if sentence.word_at(end) in _BREAKS or (end in openers and end > start):
            break
        end += 1
    terms = [term for term in statement.terms if start <= term.first < end]
    top = cue.last if cue.last.dep in ("prep", "ROOT") else sentence.head(cue.last)
    # With no comma, only the parse says where the phrase ends and the main clause goes on.
    below = [t for t in terms if t.token is top or top in sentence.ancestors(t.token)]
    is_cut_short = not any(term.first <= start + 2 for term in below)
    return below if by_parse and not is_cut_short else terms
