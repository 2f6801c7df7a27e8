"""Whether a scorecard passes the gates that the user set."""

from typing import TYPE_CHECKING, NamedTuple

from marksheet.report.terminal import counted

if TYPE_CHECKING:
    from marksheet.repo.comparison import Comparison
    from marksheet.repo.results import Scorecard


class Verdict(NamedTuple):
    errors: list[str]  # a gate could not be tested
    failures: list[str]


def check_gates(
    card: "Scorecard", comparison: "Comparison | None", least: float | None, on_drop: bool
) -> Verdict:
    """On a branch, what it inherited fails no gate. With no other gate, any new fault fails."""
    verdict, changed = Verdict([], []), card.changed
    if least and card.overall is None:
        verdict.errors.append("nothing was scored, so --fail-under has no mark to test")
    elif least and card.overall and card.overall < least and (not changed or changed.worse):
        verdict.failures.append(f"the overall mark {card.overall} is under {least:g}")
    if on_drop and comparison and comparison.obstacle:
        verdict.errors.append(f"cannot compare: {comparison.obstacle}")
    if on_drop:
        verdict.failures.extend(_falls(card, comparison))
    if changed and changed.worse and not (least or on_drop):
        places = counted(len(changed.worse), "place")
        verdict.failures.append(f"{places} got worse since {changed.revision}")
    return verdict


def _falls(card: "Scorecard", comparison: "Comparison | None") -> list[str]:
    old = card.changed.old_marks if card.changed else {}
    if comparison:
        old = {each.id: each.old for each in comparison.changes if each.id in comparison.dropped}
    fallen = [mark for mark in card.marks if mark.mark < old.get(mark.id, 0)]
    return [f"{mark.id} fell from {old[mark.id]} to {mark.mark}" for mark in fallen]
