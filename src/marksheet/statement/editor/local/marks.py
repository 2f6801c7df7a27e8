"""Marks a draft by entailment, and answers in the shape that a writing judge does."""

from statistics import fmean
from typing import Any

from marksheet.judge import Entail, JudgeError
from marksheet.statement.draft import Draft
from marksheet.statement.editor.local.passages import cut_passages
from marksheet.statement.editor.local.reading import Finding, Reading, strongest
from marksheet.statement.editor.local.strategy import (
    name_crisis,
    name_strategies,
    own_account,
    strategy_claims,
    weigh_fit,
)
from marksheet.statement.editor.scct import remedy
from marksheet.statement.personas.persona import STRATEGY_CRITERION, Criterion, Persona
from marksheet.statement.table import TOP_MARK, WEAK_MARK

_FAULTS_IN_ROAST = 3


def mark_by_entailment(
    draft: Draft, persona: Persona, context: str, entail: Entail
) -> dict[str, Any]:
    passages = cut_passages(draft)
    if not passages:
        raise JudgeError("the draft speaks only to the judge; write it for its readers")
    by_claims = [
        criterion
        for criterion in persona.criteria
        if not (persona.names_strategy and criterion.name == STRATEGY_CRITERION)
    ]
    claims = [(claim, c.reads) for c in by_claims for claim in (*c.supports, *c.undermines)]
    claims += [(claim, "all") for claim in strategy_claims(context) if persona.names_strategy]
    reading = Reading(passages, claims, entail)
    evidence = {
        c.name: (
            [reading.credit(claim, c.reads) for claim in c.supports],
            [reading.find(claim, c.reads) for claim in c.undermines],
        )
        for c in by_claims
    }
    answer: dict[str, Any] = {}
    if persona.names_strategy:
        crisis = name_crisis(context or own_account(passages, reading), entail)
        evidence[STRATEGY_CRITERION] = weigh_fit(crisis, reading)
        answer["strategy"] = {
            "crisis_type": crisis.type,
            "intensified": crisis.intensified,
            "used": name_strategies(crisis, reading),
        }
    marks = {c.name: _mark(c, *evidence[c.name], draft) for c in persona.criteria}
    if persona.names_strategy and marks.get(STRATEGY_CRITERION, {}).get("fix"):
        marks[STRATEGY_CRITERION]["fix"] = f"In a crisis of this kind, {remedy(*crisis)}."
    return answer | {"criteria": marks, "roast": _roast(persona, marks)}


def _mark(
    criterion: Criterion, support: list[Finding], faults: list[Finding], draft: Draft
) -> dict[str, Any]:
    earned = fmean(finding.strength for finding in support) if support else 1.0
    lost = strongest(faults).strength if faults else 0.0
    mark = round(TOP_MARK * earned * (1 - lost), 1)
    is_weak = mark < WEAK_MARK
    if faults and (not support or (is_weak and lost > 1 - earned)):
        cited = strongest(faults)
        reason = "These words cost the most." if is_weak else "Met: even these words cost little."
    else:
        cited = strongest(support)
        reason = "Not met: these words come closest." if is_weak else "Met by these words."
    return {
        "quote": draft.quote(cited.passage.span).text,
        "reason": f"{reason} The standard: {criterion.standard}",
        "mark": mark,
        "fix": criterion.fix if is_weak else "",
    }


def _roast(persona: Persona, marks: dict[str, dict[str, Any]]) -> str:
    """The persona's own lines for the costliest faults, since this judge cannot write."""
    weak = [c for c in persona.criteria if marks[c.name]["mark"] < WEAK_MARK]
    weak.sort(key=lambda c: c.weight * (marks[c.name]["mark"] - TOP_MARK))
    lines = [criterion.fault for criterion in weak[:_FAULTS_IN_ROAST]]
    return (
        " ".join(lines) or "This does its job: no criterion is weak. Check the facts and send it."
    )
