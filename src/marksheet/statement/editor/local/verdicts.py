"""Words the local judge's marks. It cannot write, so it quotes the draft or says what it sought."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from marksheet.statement.personas.persona import Criterion
from marksheet.statement.table import TOP_MARK, TOP_UNQUOTED_MARK, WEAK_MARK

_ABSENT = 3  # from this mark up to a weak one, the judge does not claim that a thing is missing
_REMARKS_IN_ROAST = 3
_LONGEST_QUOTE = 160  # characters


class Verdict(NamedTuple):
    criterion: Criterion
    mark: float
    quote: str
    reason: str
    fix: str = ""
    remark: str = ""  # for the roast


def cited(quote: str) -> str:
    short = textwrap.shorten(quote, _LONGEST_QUOTE, placeholder="", break_on_hyphens=False)
    cut = "…" if len(short) < len(" ".join(quote.split())) else ""
    return f'"{short.rstrip(".,;: ") or quote[:_LONGEST_QUOTE]}{cut}"'


def by_presence(criterion: Criterion, mark: float, quote: str, own_mark: float) -> Verdict:
    """`own_mark` is what the criterion earns before the draft as a whole moves it."""
    sought = f"I looked for {criterion.seeks}"
    if own_mark >= WEAK_MARK:
        drag = " Faults elsewhere in the draft pull the mark down." if mark < WEAK_MARK else ""
        return Verdict(criterion, mark, quote, f"{sought}, and credit these words most.{drag}")
    if own_mark >= _ABSENT:
        reason = f"{sought}, and am not sure that the draft does enough. These words come closest."
        remark = f"{cited(quote)} comes closest to {criterion.seeks}, and may not be enough."
        return Verdict(criterion, mark, quote, reason, criterion.fix, remark)
    reason = remark = f"{sought}, and did not find it."
    if mark > TOP_UNQUOTED_MARK:
        reason += " These words come closest, and the rest of the draft lifts the mark."
    else:
        quote = ""
    return Verdict(criterion, mark, quote, reason, criterion.fix, f"{remark} {criterion.fault}")


def as_answer(verdicts: Sequence[Verdict], flaws: Sequence[str] = ()) -> dict[str, Any]:
    """The shape in which a judge that writes would answer. `flaws` are remarks that come first."""
    costliest = sorted(verdicts, key=lambda v: v.criterion.weight * (v.mark - TOP_MARK))
    weak = [each.remark.strip() for each in costliest if each.remark and each.mark < WEAK_MARK]
    remarks = [*flaws, *weak][:_REMARKS_IN_ROAST]
    met = [each for each in verdicts if not each.fix and each.mark >= WEAK_MARK and each.quote]
    if met and len(remarks) < _REMARKS_IN_ROAST:
        best = max(met, key=lambda each: each.criterion.weight * each.mark)
        remarks.append(
            f"I looked for {best.criterion.seeks}, and give credit for {cited(best.quote)}."
        )
    fields = ("quote", "reason", "mark", "fix")
    return {
        "criteria": {v.criterion.name: {f: getattr(v, f) for f in fields} for v in verdicts},
        "roast": " ".join(remarks or [each.remark.strip() for each in costliest if each.remark]),
    }
