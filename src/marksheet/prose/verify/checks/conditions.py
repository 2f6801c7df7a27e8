"""A condition or an exception that went, came or turned round."""

from collections.abc import Iterator

from marksheet.prose.verify.checks.common import (
    Difference,
    counterpart,
    counterparts,
    is_reversed,
    lost,
    place,
    place_of_all,
    says_no,
    scope_of,
    sides,
    spare,
    statements_for,
    survival,
    touched,
    weight_of,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.text.blocks import Kind

_CONDITIONAL = ("if", "unless", "after", "before")
_GONE = "The condition {old} is gone.", "The condition {new} is new."
_ASSERTED = (
    "What was a condition, {old}, is stated as a fact.",
    "What was stated as a fact is a condition: {new}.",
)


def changed_conditions(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            for cue in statement.cued(*_CONDITIONAL):
                scope = scope_of(cue)
                rest = [term for term in statement.terms if term not in scope]
                homes = statements_for(term for term in rest if term.is_paired)
                if weight_of(scope) < 1 or not homes or statement.is_aside:
                    continue
                own = place_of_all(cue, *scope)
                is_plain = _is_plain(cue)
                if (side.is_old or is_plain) and _is_lost(cue, scope, homes, side.is_old):
                    yield side.difference("condition", _GONE, own, place(homes[0]))
                elif side.is_old and is_plain and (other := _asserted(cue, homes)):
                    yield side.difference("condition", _ASSERTED, own, place(other))
                elif side.is_old and is_plain and (rival := _turned(cue, scope, homes)):
                    yield Difference("condition", "{old} became {new}.", place(cue), place(rival))


def changed_connectives(old: Version, new: Version) -> Iterator[Difference]:
    """Two tests that must both hold, against two of which one is enough."""
    for statement in touched(old):
        for one, other, word in _joined_tests(statement):
            home = counterparts(other.terms)[:1]
            for first, second, rival in _joined_tests(home[0].statement) if home else ():
                is_same = second is home[0] and counterparts(one.terms)[:1] == [first]
                if is_same and word.last.lower != rival.last.lower:
                    yield Difference("condition", "{old} became {new}.", place(word), place(rival))


def _joined_tests(statement: Statement) -> Iterator[tuple[Clause, Clause, Cue]]:
    for clause in statement.clauses:
        first = clause.parent
        if first is None or clause.head.dep != "conj" or statement.cued("not", "unless"):
            continue
        if first.head.dep == "relcl" or any(cue.is_firm for cue in first.cued("if", "must")):
            for word in statement.sentence.children(first.head, "cc")[-1:]:
                if word.lower in ("and", "or"):
                    yield first, clause, Cue(frozenset(), word, word, first)


def _is_plain(cue: Cue) -> bool:
    """Whether the cue always opens a condition. "When" and "after" can also tell a story."""
    return cue.is_firm and not cue.labels.isdisjoint(("if", "unless"))


def _is_lost(cue: Cue, scope: list[Term], homes: list[Statement], is_old: bool) -> bool:
    full = [term for term in scope if term.weight == 1]
    kept = sum(_survival(t, homes) if is_old else bool(t.partner or t.stand_in) for t in full)
    if kept > len(full) * (0.5 if _is_plain(cue) else 0.3):
        return False
    if not _is_plain(cue) and (len(lost(full)) < 2 or _only_tells_when(cue, homes[0])):
        return False
    return not any(map(_carries_it, full)) and all(
        _is_taken(each, scope) for each in _rivals(cue, homes)
    )


def _only_tells_when(cue: Cue, home: Statement) -> bool:
    """In a report, "after a long search" is the story. In a list, the numbers say what is first."""
    tokens = cue.clause.statement.sentence.tokens
    is_story = any(token.tag == "VBD" or token.text == "I" for token in tokens)
    is_step = home.sentence.block.kind is Kind.STEP
    return not cue.labels.isdisjoint(("before", "after")) and (is_story or is_step)


def _carries_it(term: Term) -> bool:
    """Whether this one term keeps the condition, as "with `--force`" does "if you pass it"."""
    is_reworded = bool(term.stand_in and term.stand_in.clause.cued(*_CONDITIONAL))
    return is_reworded or (term.is_paired and term.sort is not Sort.WORD)


def _rivals(cue: Cue, homes: list[Statement]) -> Iterator[Cue]:
    """The cues that may reword the condition, or point back to it as "otherwise" does."""
    yield from homes[0].cued(*_CONDITIONAL)
    for home in homes[1:2]:
        yield from (each for each in home.cued(*_CONDITIONAL) if spare(scope_of(each)))
    if not cue.clause.statement.cued("lacking"):
        yield from homes[0].cued("lacking")


def _survival(term: Term, homes: list[Statement]) -> float:
    """A condition's word that turns up only in some other sentence has not survived."""
    trace = term.partner or term.stand_in
    is_astray = trace is not None and not term.is_paired and trace.statement not in homes
    return survival(term) * (0.4 if is_astray else 1)


def _is_taken(rival: Cue, own: list[Term]) -> bool:
    """Whether the rival answers to some other part of this version."""
    scope = scope_of(rival)
    if not any(term.partner in own for term in scope):
        full = [term for term in scope if term.weight == 1]
        if rival.is_firm:
            return any(term.is_paired for term in full)
        return any(term.partner or term.stand_in for term in full) or not spare(scope)
    elsewhere = [term for term in scope if term.is_paired and term.partner not in own]
    return weight_of(elsewhere) > weight_of(scope) / 2


def _asserted(cue: Cue, homes: list[Statement]) -> Clause | None:
    other = counterpart(cue.clause)
    if cue.clause.head.dep != "advcl" or other is None or other.parent or other.is_instruction:
        return None
    labels = (*_CONDITIONAL, "then", "lacking", "only", "may", "must", "should", "unsure", "would")
    if any(each.cued(*labels) for each in (other.statement, *homes[:1])):
        return None
    verbs = [term.partner for term in cue.clause.predicates]
    is_question = other.statement.sentence.tokens[-1].text == "?"
    is_apart = other.statement is not homes[0]
    return (
        other
        if any(v in other.predicates for v in verbs) and is_apart and not is_question
        else None
    )


def _turned(cue: Cue, scope: list[Term], homes: list[Statement]) -> Cue | None:
    """ "A unless B" is "A if not B" and "not A if B", but it is not "A if B"."""
    for home in homes:
        for rival in home.cued("if", "unless"):
            theirs = scope_of(rival)
            shared = weight_of(term for term in scope if term.partner in theirs)
            if ("unless" in cue.labels) == ("unless" in rival.labels) or not shared:
                continue
            terms = [*cue.clause.statement.terms, *home.terms]
            if any(says_no(term) or is_reversed(term) for term in terms):
                continue
            denials = [len(each.cued("not")) % 2 for each in (cue.clause.statement, home)]
            is_necessary = any(each.cued("only", "must") for each in (cue.clause.statement, home))
            if denials[0] == denials[1] and shared >= weight_of(scope) / 2 and not is_necessary:
                return rival
    return None
