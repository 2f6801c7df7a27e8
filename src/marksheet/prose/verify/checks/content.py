"""A claim, a requirement or an actor that only one version has."""

from collections.abc import Iterator

from marksheet.prose.verify.alignment import context_of, overlap
from marksheet.prose.verify.checks.common import (
    Difference,
    Side,
    counterparts,
    place,
    place_of_all,
    sides,
    spare,
    touched,
    weight_of,
)
from marksheet.prose.verify.checks.strength import force_of
from marksheet.prose.verify.reading.parts import Clause, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import closeness, is_actor, is_in
from marksheet.text.blocks import Kind

_DUTIES = ("must", "should", "instruction")
_REQUIREMENT = "The requirement {old} is gone.", "The requirement {new} is new."
_CLAIM = "Nothing in the new version says {old}.", "Nothing in the old version says {new}."


def unmatched_claims(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            if statement.sentence.block.kind is Kind.HEADING or statement.is_aside:
                continue
            for clause, terms in _claims(statement):
                is_duty = force_of(clause).level in _DUTIES
                if _is_unmatched(clause, terms, is_duty, side):
                    homes = counterparts(
                        t for t in statement.terms if t.is_paired and t not in terms
                    )
                    yield side.difference(
                        "dropped" if side.is_old else "invented",
                        _REQUIREMENT if is_duty else _CLAIM,
                        place(statement)
                        if len(terms) == len(statement.terms)
                        else place_of_all(*terms, *clause.cues),
                        place(homes[0].statement) if homes else None,
                    )
                    break


def _claims(statement: Statement) -> Iterator[tuple[Clause, list[Term]]]:
    """The whole statement, each clause that could stand alone, and each later item of a series."""
    top = next((each for each in statement.clauses if each.parent is None), statement.clauses[0])
    yield top, statement.terms
    for clause in statement.clauses:
        if len(statement.clauses) > 1:
            below = [
                c
                for c in statement.clauses
                if c.parent is clause and c.head.dep in ("acl", "pcomp")
            ]
            yield clause, [term for each in (clause, *below) for term in each.terms]
    sentence = statement.sentence
    for term in statement.terms:
        if term.token.dep == "conj" and term.token is not term.clause.head:
            inside = [
                t
                for t in term.clause.terms
                if t.token is term.token
                or (t.token.dep != "conj" and term.token in sentence.ancestors(t.token))
            ]
            yield term.clause, inside


def _is_unmatched(clause: Clause, terms: list[Term], is_duty: bool, side: Side) -> bool:
    statement = clause.statement
    full = [term for term in terms if term.weight == 1]
    lost = [term for term in full if term.partner is None]
    least = 1 if is_duty and clause.head in [t.token for t in lost] else 2 if is_duty else 3
    if len(lost) < least + (not side.is_old):
        return False
    kept = sum(map(_survival, full))
    if kept > len(full) * (0.34 if is_duty else 0.3):
        return False
    if not side.is_old and _explains(clause, terms):
        return False
    # Words that the other version alone has, in this place, may say the same.
    rivals = spare(term for other in _region(statement) for term in other.terms)
    others_lost = [term for term in spare(statement.terms) if term not in terms]
    related = sum(any(closeness(t.key, r.key) > 0.35 for r in rivals) for t in lost)
    room = len(rivals) - len(others_lost)
    return (room < len(lost) / 2 and related <= len(lost) / 2) or (
        related == 0 and room < len(lost) and len(lost) > 1
    )


def _survival(term: Term) -> float:
    if term.partner is None:
        return 0
    fits = overlap(context_of(term), context_of(term.partner)) >= 0.5
    return term.likeness * (1 if fits else 0.6) * (1 if term.is_paired else 0.6 if fits else 0.3)


def _region(statement: Statement) -> list[Statement]:
    """The statements of the other version where this one's content could have gone."""
    homes = {t.partner.statement for t in statement.terms if t.partner and t.is_paired}
    return [
        other
        for other in statement.near
        if other in homes
        or weight_of(t for t in other.terms if t.is_paired) <= weight_of(other.terms) / 2
    ]


def _explains(clause: Clause, terms: list[Term]) -> bool:
    """A rewrite is meant to define its terms, and to lead into its lists."""
    statement = clause.statement
    sentence = statement.sentence
    words = [token.lower for token in sentence.tokens]
    in_brackets = "(" in words[: terms[0].first] and ")" in words[terms[-1].last :]
    defines = clause.head.lower in ("is", "are", "means", "mean", "stands", "refers") and any(
        term.partner and term.role == "subject" for term in clause.terms
    )
    return (
        in_brackets
        or defines
        or bool(statement.items)
        or clause.head.dep in ("relcl", "acl", "appos")
    )


def changed_actors(old: Version, new: Version) -> Iterator[Difference]:
    for statement in touched(new):
        done = set()
        for term in spare(statement.terms):
            verb = term.governor
            if (
                term.key in old.keys
                or verb is None
                or verb in done
                or not term.token.tag.startswith(("NN", "JJ"))
            ):
                continue
            phrase = [t for t in statement.terms if t.governor is verb and t.role == term.role]
            is_person = any(is_actor(t.key) for t in phrase)
            if term.role != "subject" or is_in("anyone", term.key) or verb.partner is None:
                continue
            theirs = verb.partner.statement
            rivals = [
                t for t in spare(theirs.terms) if t.governor is verb.partner and t.role == "subject"
            ]
            named = [t for t in theirs.terms if t.governor is verb.partner and t.role == "subject"]
            is_passive = any(
                t.dep == "auxpass" for t in theirs.sentence.children(verb.partner.token)
            )
            if any(closeness(term.key, each.key) > 0.5 for each in spare(theirs.terms)):
                continue
            if rivals and is_person:
                done.add(verb)
                yield Difference(
                    "name", "{old} became {new}.", place(rivals[0]), place_of_all(*phrase)
                )
            elif is_passive and not named and (is_person or all(t.partner is None for t in phrase)):
                done.add(verb)
                message = "The old version does not say that {new} does this."
                yield Difference("invented", message, place(verb.partner), place_of_all(*phrase))
