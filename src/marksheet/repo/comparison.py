"""Compares two scorecards on the subcategories that both scored."""

from dataclasses import dataclass

from marksheet.repo.results import Mark, Scorecard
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
    if obstacle := _obstacle(old, new):
        return Comparison(obstacle=obstacle)
    (before, only_old), (after, only_new) = _split(old, new), _split(new, old)
    if not after:
        return Comparison(obstacle="the two runs scored no subcategory in common")
    was = {mark.id: mark.mark for mark in before}
    changes = [Change(m.id, was[m.id], m.mark) for m in after if m.mark != was[m.id]]
    return Comparison(
        old_overall=overall_of(before).mark,
        new_overall=overall_of(after).mark,
        base=len(after),
        changes=tuple(changes),
        dropped=tuple(change.id for change in changes if change.new < change.old),
        only_old=only_old,
        only_new=only_new,
    )


def _split(card: Scorecard, other: Scorecard) -> tuple[list[Mark], tuple[str, ...]]:
    """The marks that the other run scored too, and the names of the rest."""
    names = {mark.id for mark in other.marks}
    shared = [mark for mark in card.marks if mark.id in names]
    return shared, tuple(mark.id for mark in card.marks if mark.id not in names)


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
