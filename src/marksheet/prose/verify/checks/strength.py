"""Must, should and may: a duty that became advice, or a chance that became a promise."""

from collections.abc import Iterator
from typing import NamedTuple

from marksheet.prose.verify.checks.common import (
    Difference,
    Place,
    counterpart,
    place,
    statements_for,
    touched,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Statement
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import SYNONYM

LEVELS = ("must", "should", "may")
_MODALS = (*LEVELS, "unsure", "would")
_NEEDS = frozenset({"must", "shall", "is", "are", "be", "was", "were"})


class Force(NamedTuple):
    level: str  # one of `LEVELS`, "instruction" or "plain"
    cue: Cue | None
    readings: frozenset[str]  # every level that its words could be taken for


def changed_strength(old: Version, new: Version) -> Iterator[Difference]:
    for statement in touched(old):
        for clause in statement.clauses:
            other = counterpart(clause) or _only_other_duty(clause)
            if other is None:
                continue
            one, two = force_of(clause), force_of(other)
            if one.readings.isdisjoint(two.readings) and _differ(clause, one, other, two):
                names = _name(one, "{old}"), _name(two, "{new}")
                message = f"{names[0][0].upper()}{names[0][1:]} became {names[1]}."
                yield Difference("strength", message, _place(clause, one), _place(other, two))


def _only_other_duty(clause: Clause) -> Clause | None:
    """If each version of a sentence has one such word, the two answer each other."""

    def modal(statement: Statement) -> list[Clause]:
        return [cue.clause for cue in statement.cued(*LEVELS) if cue.is_firm]

    statement = clause.statement
    homes = statements_for(statement.terms)
    theirs = [each for home in homes for each in modal(home) if counterpart(each) is None]
    if modal(statement) != [clause] or len(theirs) != 1:
        return None
    is_answered = any(
        force_of(c).readings & force_of(clause).readings for h in homes for c in h.clauses
    )
    is_mutual = statements_for(theirs[0].statement.terms)[:1] == [statement]
    return theirs[0] if is_mutual and not is_answered else None


def force_of(clause: Clause) -> Force:
    covering = clause.with_leaders()
    top = covering[-1]
    if top.parent and top.head.dep in ("ccomp", "csubj", "pcomp") and not top.parent.predicates:
        covering.append(top.parent)  # "It is recommended that ..."
    source = next((each for each in covering if _modal_cues(each)), clause)
    cues = _modal_cues(source)
    readings = _readings(cues, clause, source)
    if firm := next((cue for cue in cues if cue.is_firm), None):
        return Force(_level(firm, source), firm, readings | _wider_readings(firm, clause, source))
    if cues and _states_a_need(cues[0], source):
        return Force(_level(cues[0], source), cues[0], readings | {"plain", "instruction"})
    if not any(each.is_instruction for each in covering):
        return Force("plain", None, readings | {"plain"})
    if any(cue.first.lower == "consider" for cue in cues):
        return Force("should", cues[0], frozenset({"should", "may"}))
    return Force("instruction", None, readings | {"instruction", "must", "should"})


def _readings(cues: list[Cue], clause: Clause, source: Clause) -> frozenset[str]:
    levels = {_level(cue, source) for cue in cues}
    if any({"may", "should"} <= cue.labels for cue in cues):
        levels.add("may")
    if "may" in levels and clause.cued("not") and clause.statement.cued("should"):
        levels.add("should")  # "not needed, but advisable"
    return frozenset(levels | {"may"} if clause.cued("unsure") else levels)


def _wider_readings(cue: Cue, clause: Clause, source: Clause) -> set[str]:
    readings = set()
    if _level(cue, source) == "may" and (clause.cued("only") or source.cued("under")):
        readings |= {"must", "should", "instruction"}  # "may only" is a rule
    if "may" in cue.labels and source.cued("not"):
        readings |= {"may"} if cue.first.lower == "may" else {"should", "may", "plain"}
    if {"must", "not"} <= cue.labels:
        readings.add("plain")
    return readings


def _states_a_need(cue: Cue, clause: Clause) -> bool:
    is_main = clause.head.index in (cue.first.index, cue.first.head)
    return is_main and "must" in cue.labels and cue.first.lower not in ("make", "ensure")


def _modal_cues(clause: Clause) -> list[Cue]:
    """In "the available memory", the word permits nothing."""
    return [cue for cue in clause.cued(*LEVELS) if cue.last.dep not in ("amod", "compound")]


def _level(cue: Cue, clause: Clause) -> str:
    level = next(each for each in LEVELS if each in cue.labels)
    if "not" in cue.labels or not clause.cued("not"):
        return level
    if level == "may":
        return "must"  # "may not" forbids
    is_waived = level == "must" and cue.first.lower not in _NEEDS
    return "may" if is_waived else level  # "need not" permits


def _differ(clause: Clause, one: Force, other: Clause, two: Force) -> bool:
    if one.cue and two.cue:
        # "Must be approved before it can merge" is "can merge only once approved".
        return not any(
            force.level == "may" and each.cued("only", "unless")
            for each, force in ((clause.statement, one), (other.statement, two))
        )
    # One side has no such word. That says something only of the same verb in a main clause.
    if not any(t.partner in other.predicates and t.likeness >= SYNONYM for t in clause.predicates):
        return False
    marked, force, bare, lack = (clause, one, other, two) if one.cue else (other, two, clause, one)
    cue = force.cue
    if cue is None or bare.with_leaders()[-1].head.dep not in ("ROOT", "conj"):
        return False
    if marked.head is cue.last or (marked.leader and cue.clause is not marked):
        return False
    if lack.level == "instruction":
        return not (marked is clause and _is_offer(cue, marked)) and not bare.statement.cued(
            "if", "may"
        )
    return _is_stronger_or_weaker(cue, force.level, marked, bare)


def _is_offer(cue: Cue, clause: Clause) -> bool:
    """Whether it only says how, as "questions may be sent to us" does."""
    is_passive = bool(clause.statement.sentence.children(clause.head, "auxpass"))
    return is_passive or cue.first.lower in ("can", "ca", "could")


def _is_stronger_or_weaker(cue: Cue, level: str, marked: Clause, bare: Clause) -> bool:
    """Whether a plain statement says something other than the clause with the cue."""
    if bare.cued(*_MODALS) or bare.statement.cued(level):
        return False
    if level == "may":
        is_able = cue.first.lower not in ("may", "might", "could")
        is_hedged = bare.statement.cued("most", "some", "if", "unsure")
        is_promise = bool(bare.cued("will") and not marked.cued("not"))
        return is_promise or not (is_able or is_hedged)
    return level == "must" and "must" in cue.labels and not bare.statement.cued("only")


def _name(force: Force, quoted: str) -> str:
    return (
        quoted if force.cue else "an instruction" if force.level != "plain" else "a plain statement"
    )


def _place(clause: Clause, force: Force) -> Place:
    if force.cue is None:
        return place(clause)
    quote, mark = place(force.cue)
    return Place(quote._replace(end=max(quote.end, clause.statement.span.end)), mark)
