"""Marks a draft by how far it bears out the claims in a persona. This needs no training."""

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
from marksheet.statement.editor.local.verdicts import Verdict, as_answer, by_presence, cited
from marksheet.statement.editor.scct import remedy
from marksheet.statement.personas.persona import STRATEGY_CRITERION, Criterion, Persona
from marksheet.statement.table import TOP_MARK, WEAK_MARK


def mark_by_entailment(
    draft: Draft, persona: Persona, context: str, entail: Entail
) -> dict[str, Any]:
    verdicts, answer = weigh_claims(draft, persona, context, entail)
    note = "It was not trained for this persona, so the editor's score is only a rough guide."
    return answer | as_answer(verdicts) | {"notes": [note]}


def weigh_claims(
    draft: Draft, persona: Persona, context: str, entail: Entail
) -> tuple[list[Verdict], dict[str, Any]]:
    """The marks, and the part of an answer that names the strategy."""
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
    verdicts = {c.name: _verdict(c, *evidence[c.name], draft) for c in persona.criteria}
    if persona.names_strategy and (fit := verdicts.get(STRATEGY_CRITERION)) and fit.fix:
        advice = f"In a crisis of this kind, {remedy(*crisis)}."
        verdicts[STRATEGY_CRITERION] = fit._replace(fix=advice)
    return list(verdicts.values()), answer


def _verdict(
    criterion: Criterion, support: list[Finding], faults: list[Finding], draft: Draft
) -> Verdict:
    earned = fmean(finding.strength for finding in support) if support else 1.0
    lost = strongest(faults).strength if faults else 0.0
    mark = round(TOP_MARK * earned * (1 - lost), 1)
    if mark < WEAK_MARK and lost > 1 - earned:
        quote = draft.quote(strongest(faults).passage.span).text
        reason = f"I looked for {criterion.seeks}, and {cited(quote)} seems to work against it."
        return Verdict(criterion, mark, quote, reason, criterion.fix, f"{reason} {criterion.fault}")
    if support:
        return by_presence(criterion, mark, draft.quote(strongest(support).passage.span).text, mark)
    quote = draft.quote(strongest(faults).passage.span).text
    reason = f"I looked for {criterion.seeks}, and even these words do little against it."
    return Verdict(criterion, mark, quote, reason)
