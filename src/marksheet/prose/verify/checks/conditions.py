"""A condition or an exception that went, came or turned round."""

from collections.abc import Iterator

from marksheet.prose.verify.checks.common import (
    Difference,
    counterpart,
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
                is_plain = cue.is_firm and not cue.labels.isdisjoint(("if", "unless"))
                if (side.is_old or is_plain) and _is_lost(cue, scope, homes, side.is_old):
                    yield side.difference("condition", _GONE, own, place(homes[0]))
                elif side.is_old and is_plain and (other := _asserted(cue, homes)):
                    yield side.difference("condition", _ASSERTED, own, place(other))
                elif side.is_old and is_plain and (rival := _turned(cue, scope, homes)):
                    yield Difference("condition", "{old} became {new}.", place(cue), place(rival))


def _is_lost(cue: Cue, scope: list[Term], homes: list[Statement], is_old: bool) -> bool:
    full = [term for term in scope if term.weight == 1]
    is_plain = cue.is_firm and not cue.labels.isdisjoint(("if", "unless"))
    kept = sum(survival(term) if is_old else bool(term.partner or term.stand_in) for term in full)
    if any(term.stand_in and term.stand_in.clause.cued(*_CONDITIONAL) for term in full):
        return False
    if kept > len(full) * (0.5 if is_plain else 0.3) or (not is_plain and len(lost(full)) < 2):
        return False
    is_timing = not cue.labels.isdisjoint(("before", "after"))
    if is_timing and any(
        t.tag == "VBD" or t.lower == "i" for t in cue.clause.statement.sentence.tokens
    ):
        return False  # in a report, "after a long search" is the story and no condition
    if "before" in cue.labels and homes[0].sentence.block.kind is Kind.STEP:
        return False  # the numbers of the list say it
    # "With `--force`" is "if you pass `--force`".
    if any(term.is_paired and term.sort is not Sort.WORD for term in full):
        return False
    # "If so" and "otherwise" point back to the condition, and other words may reword it.
    rivals = [each for home in homes[:2] for each in home.cued(*_CONDITIONAL)] + [
        each for each in homes[0].cued("lacking") if not cue.clause.statement.cued("lacking")
    ]
    if is_plain and not cue.clause.cued("may"):
        rivals = [
            each for each in rivals if each.clause.statement is homes[0] or spare(scope_of(each))
        ]
    return all(_is_taken(rival, cue) for rival in rivals)


def _is_taken(rival: Cue, cue: Cue) -> bool:
    """Whether the rival answers to some other part of this version."""
    scope, own = scope_of(rival), scope_of(cue)
    if not rival.is_firm and not spare(scope) and not any(term.partner in own for term in scope):
        return True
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
            denials = [
                len(each.cued("not", "lacking")) % 2 for each in (cue.clause.statement, home)
            ]
            is_necessary = any(each.cued("only", "must") for each in (cue.clause.statement, home))
            if denials[0] == denials[1] and shared >= weight_of(scope) / 2 and not is_necessary:
                return rival
    return None
