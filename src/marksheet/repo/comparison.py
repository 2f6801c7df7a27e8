"""Compares two scorecards on the subcategories that both scored."""

from dataclasses import dataclass

from marksheet.repo.results import Scorecard
from marksheet.repo.scoring.overall import overall_of


@dataclass(frozen=True)
class Change:
    id: str
    old: int
    new: int


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """With an `obstacle`, the two do not measure the same thing and the rest is empty."""

    obstacle: str | None = None
    old_overall: float | None = None
    new_overall: float | None = None
    base: int = 0
    changes: tuple[Change, ...] = ()
    dropped: tuple[str, ...] = ()
    only_old: tuple[str, ...] = ()
    only_new: tuple[str, ...] = ()


def compare(old: Scorecard, new: Scorecard) -> Comparison:
    before, after = ({mark.id: mark.mark for mark in card.marks} for card in (old, new))
    shared = [name for name in after if name in before]
    if obstacle := _obstacle(old, new):
        return Comparison(obstacle=obstacle)
    if not shared:
        return Comparison(obstacle="the two runs scored no subcategory in common")
    changes = [Change(n, before[n], after[n]) for n in shared if before[n] != after[n]]
    return Comparison(
        old_overall=overall_of([m for m in old.marks if m.id in after]).mark,
        new_overall=overall_of([m for m in new.marks if m.id in before]).mark,
        base=len(shared),
        changes=tuple(changes),
        dropped=tuple(change.id for change in changes if change.new < change.old),
        only_old=tuple(name for name in before if name not in after),
        only_new=tuple(name for name in after if name not in before),
    )


def _obstacle(old: Scorecard, new: Scorecard) -> str | None:
    remedy = "save the old commit's report again with this marksheet"
    if old.rubric != new.rubric:
        return (
            f"the old run used rubric {old.rubric} and this one uses {new.rubric}, so a mark "
            f"could differ with no change to the code; {remedy}"
        )
    if old.evidence_format != new.evidence_format:
        return (
            f"the old run has evidence format {old.evidence_format} and this one "
            f"{new.evidence_format}. They were gathered for different rubrics, so a mark could "
            f"differ with no change to the code; {remedy}"
        )
    if (old.mode == "managed") != (new.mode == "managed"):
        return f"the old run was {old.mode}, and this one is {new.mode}"
    return None
