"""A claim or a requirement that only one version has."""

from collections.abc import Iterator
from typing import NamedTuple

from marksheet.prose.verify.checks.common import (
    Difference,
    counterparts,
    lost,
    place,
    place_of_all,
    sides,
    survival,
    touched,
    weight_of,
)
from marksheet.prose.verify.checks.strength import force_of
from marksheet.prose.verify.reading.grammar import first_of_series
from marksheet.prose.verify.reading.parts import Clause, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import closeness, is_in
from marksheet.text.blocks import Kind

_DUTIES = ("must", "should", "instruction")
_LIMITING = ("for", "with", "during", "by")  # "for new users" narrows a claim
_MOST_KEPT = 0.4  # the share of a claim that can turn up elsewhere, though the claim is gone
_LONGEST = 80  # terms of a sentence that is taken apart
_REQUIREMENT = "The requirement {old} is gone.", "The requirement {new} is new."
_CLAIM = "Nothing in the new version says {old}.", "Nothing in the old version says {new}."


class Claim(NamedTuple):
    clause: Clause
    terms: list[Term]
    least: int  # how many of its words must be lost; the fewer, the more each one weighs


def unmatched_claims(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            if statement.sentence.block.kind is Kind.HEADING or statement.is_aside:
                continue
            if statement.sentence.block.kind is Kind.TABLE_CELL and not statement.frames:
                continue  # a label of a column or a row
            claims = _claims(statement) if side.is_old else _additions(statement)
            for clause, terms, _ in filter(_is_unmatched, claims):
                if "following" in [term.token.lower for term in terms]:
                    continue  # it only announces a list
                homes = counterparts(t for t in statement.terms if t.is_paired and t not in terms)
                cues = clause.cues if clause.head in [term.token for term in terms] else []
                is_whole = len(terms) == len(statement.terms)
                yield side.difference(
                    "dropped" if side.is_old else "invented",
                    _REQUIREMENT if _is_duty(clause) else _CLAIM,
                    place(statement) if is_whole else place_of_all(*terms, *cues),
                    place(homes[0].statement) if homes else None,
                )
                break


def _is_duty(clause: Clause) -> bool:
    force = force_of(clause)
    return force.level in _DUTIES or "must" in force.readings


def _clauses(statement: Statement) -> Iterator[Claim]:
    """The whole statement, and each clause of it."""
    top = next((each for each in statement.clauses if each.parent is None), statement.clauses[0])
    is_item = statement.sentence.block.kind in (Kind.LIST_ITEM, Kind.STEP, Kind.TABLE_CELL)
    yield Claim(top, statement.terms, 1 if is_item or _is_duty(top) else 3)
    for clause in statement.clauses if len(statement.terms) <= _LONGEST else ():
        below = [
            each
            for each in statement.clauses
            if each.parent is clause and each.head.dep in ("acl", "pcomp")
        ]
        terms = [term for each in (clause, *below) for term in each.terms]
        is_item = clause.head.dep == "conj" and bool(clause.leader or clause.cued("if"))
        is_limit = clause.head.dep == "relcl" and "," not in statement.wording[: clause.head.index]
        limits_duty = is_limit and len(terms) > 1 and clause.parent and _is_duty(clause.parent)
        is_weighty = _is_duty(clause) or is_item or limits_duty
        yield Claim(clause, terms, 1 if is_weighty else 2 if is_limit else 3)


def _claims(statement: Statement) -> Iterator[Claim]:
    """Its clauses, each noun of a series, and each phrase that narrows it."""
    yield from _clauses(statement)
    sentence = statement.sentence
    for term in statement.terms[:_LONGEST]:
        token, clause = term.token, term.clause
        inside = [
            each
            for each in clause.terms
            if each.token is token
            or (each.token.dep != "conj" and token in sentence.ancestors(each.token))
        ]
        if not token.tag.startswith("NN") or token is clause.head:
            continue
        first = first_of_series(sentence, token)
        series = [
            t
            for t in clause.terms
            if t.token is not token and first_of_series(sentence, t.token) is first
        ]
        if any(t.partner for t in series) and all(closeness(t.key, term.key) < 0.5 for t in series):
            yield Claim(clause, inside, max(1, sum(each.weight == 1 for each in inside) - 1))
        elif token.dep == "pobj" and term.role in _LIMITING and _is_duty(clause):
            yield Claim(clause, inside, 2)


def _additions(statement: Statement) -> Iterator[Claim]:
    """A rewrite is meant to define its terms and to lead into its lists, so those are no claims."""
    words = statement.wording
    for clause, terms, least in _clauses(statement):
        if not terms or statement.items or clause.head.dep in ("relcl", "acl", "appos"):
            continue
        in_brackets = "(" in words[: terms[0].first] and ")" in words[terms[-1].last :]
        defines = clause.head.lower in ("is", "are", "means", "mean", "stands", "refers") and any(
            term.partner and term.role == "subject" for term in clause.terms
        )
        if not (in_brackets or defines):
            yield Claim(clause, terms, least + 1)


def _is_unmatched(claim: Claim) -> bool:
    clause, terms, least = claim
    is_whole_duty = _is_duty(clause) and clause.head in [term.token for term in terms]
    if not (_is_mostly_lost(terms, least) or (is_whole_duty and _left_no_trace(clause))):
        return False
    # However few words they share, a clause that answers to nothing else answers to this claim.
    for home in counterparts(terms):
        inside = [term for term in home.terms if term.partner and term.partner in terms]
        outside = [term for term in home.terms if term.is_paired and term not in inside]
        can_reword = _is_duty(home) or not all(term.is_paired for term in home.terms)
        if weight_of(inside) > weight_of(outside) and (can_reword or not is_whole_duty):
            return False
    return not (is_whole_duty and _has_free_duty(clause))


def _is_mostly_lost(terms: list[Term], least: int) -> bool:
    full = [term for term in terms if term.weight == 1]
    gone = [term for term in lost(full) if not is_in("anyone", term.key)]
    return (
        len(gone) >= least
        and sum(map(survival, full)) <= len(full) * _MOST_KEPT
        # Figures, names and code have their own check.
        and any(term.sort is Sort.WORD for term in gone)
        and not any(term.is_paired and term.sort is not Sort.WORD for term in full)
    )


def _left_no_trace(clause: Clause) -> bool:
    """A "must" or a "do not" binds, even if it is made of light words such as "give a reason"."""
    binds = any(cue.is_firm for cue in clause.cued("must", "not"))
    traces = [term.partner or term.stand_in for term in clause.terms]
    return binds and len(traces) > 1 and not any(traces)


def _has_free_duty(clause: Clause) -> bool:
    """Whether the other version has a requirement nearby that nothing else accounts for."""

    def is_free(other: Clause) -> bool:
        partners = [t.partner for t in other.terms if t.partner and t.is_paired and t.weight == 1]
        has_own_words = any(t.partner is None or t.partner.clause is clause for t in other.terms)
        return has_own_words and all(partner.clause is clause for partner in partners)

    readings = force_of(clause).readings
    return any(
        _is_duty(other) and not readings.isdisjoint(force_of(other).readings) and is_free(other)
        for statement in clause.statement.near
        for other in statement.clauses
    )
