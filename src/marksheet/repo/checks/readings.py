"""What one check found in the files that the repository owns."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import add
from typing import NamedTuple

from marksheet.repo.checks.check import LINES, Check, Subcategory
from marksheet.repo.evidence import Citation, Evidence, Module, Waiver
from marksheet.repo.globs import matcher
from marksheet.repo.rubric import LEAST_LINES, MINIMUM


class Fault(NamedTuple):
    place: Citation
    weight: float = 1  # how far the count falls when this, and each before it, is mended
    related: Citation | None = None
    size: float | None = None  # how bad it is, where the weight does not say

    @property
    def places(self) -> list[Citation]:
        return [self.place, self.related] if self.related else [self.place]

    @property
    def severity(self) -> float:
        return self.weight if self.size is None else self.size


@dataclass(frozen=True)
class Reading:
    check: Check
    population: int
    faults: list[Fault]  # in the order to mend them
    basis: Citation  # what to cite when there is no fault
    wording: str | None = None  # in place of the check's

    @property
    def points(self) -> int:
        return self.points_after(0)

    def points_after(self, mended: int) -> int:
        is_clean = mended == len(self.faults)
        return 0 if is_clean else self.check.cost.points(self._figure(self._left[mended]))

    @property
    def has_signal(self) -> bool:
        return bool(self.faults) or self.population >= MINIMUM.get(self.check.population, 1)

    @property
    def summary(self) -> str:
        check, total = self.check, self._left[0]
        if self.wording or not check.cost.step:
            return self.wording or check.fault
        figure = f"{float(self._figure(total)):.1f}".removesuffix(".0")
        figure = "under 0.1" if figure == "0" and total else figure
        if check.cost.scale == "worst":
            worst = max(self.faults, key=lambda fault: (fault.weight, fault.severity)).place
            return f"{check.fault}: {len(self.faults):,}, at worst {worst.text}"
        if check.cost.scale != "percent":
            rate = f", or {figure} in 1,000 lines" * (check.cost.scale != "count")
            return f"{check.fault}: {total:,.0f}{rate}"
        share = f"{figure}%"
        if self._divisor > self.population:
            share = f"counted as {share}, since the least divisor is {self._divisor}"
        return f"{total:,.0f} of {self.population:,} {check.population} ({share}) {check.fault}"

    @cached_property
    def _left(self) -> list[float]:
        """The count that remains with none mended, one mended, and so on."""
        weights = (fault.weight for fault in reversed(self.faults))
        combine = max if self.check.cost.scale == "worst" else add
        return list(accumulate(weights, combine, initial=0.0))[::-1]

    @property
    def _divisor(self) -> int:
        is_rate = self.check.cost.scale == "per thousand"
        return max(
            self.population, LEAST_LINES if is_rate else MINIMUM.get(self.check.population, 1)
        )

    def _figure(self, total: float) -> Fraction:
        scale = {"percent": 100, "per thousand": 1000}.get(self.check.cost.scale, self._divisor)
        return Fraction(str(round(total, 6))) * scale / self._divisor


class Scope:
    """Sets aside each fault that is not the repository's, or that its config excuses."""

    def __init__(self, evidence: Evidence, subcategory_of: Mapping[str, str]) -> None:
        self.anchor = evidence.anchor
        self.gaps: dict[str, list[Citation]] = defaultdict(list)
        self.excused: dict[Waiver, list[Citation]] = {waiver: [] for waiver in evidence.waivers}
        self._subcategory_of = subcategory_of
        self._disowned = {each.path for each in evidence.disowned}
        self._changes = {module.path: module.changes for module in evidence.modules}
        owned = [module for module in evidence.modules if self.owns(module.path)]
        self.modules = owned if any(module.lines for module in owned) else []
        # A copy of a file would thin out every share, so the shares count the original alone.
        self.originals = [module for module in self.modules if not module.is_copy]
        self.copies = {module.path for module in self.modules if module.is_copy}

    def owns(self, path: str) -> bool:
        return path not in self._disowned

    def admits(self, check: Check, place: Citation) -> bool:
        if not self.owns(place.path):
            text = f"{check.name}: {place.text}"
            self.gaps[place.path].append(Citation(place.path, place.line, text))
            return False
        for waiver, excused in self.excused.items():
            if (
                waiver.check in (check.name, self._subcategory_of[check.name])
                and (not waiver.paths or matcher(waiver.paths)(place.path))
                and (waiver.containing or "") in place.text
            ):
                excused.append(place)
                return False
        return True

    def keep(self, check: Check, faults: Iterable[Fault]) -> list[Fault]:
        """The faults that count, the most urgent first."""
        kept = [fault for fault in faults if self.admits(check, fault.place)]
        return sorted(kept, key=lambda fault: -self._urgency(fault))

    def over_lines(
        self, check: Check, faults: Iterable[Fault], modules: list[Module], basis: Citation
    ) -> Reading:
        """A reading of the faults against the lines in these modules."""
        kept = self.keep(check, faults)
        if check.cost.scale in ("percent", "per thousand"):
            kept = [f._replace(weight=0) if f.place.path in self.copies else f for f in kept]
        return Reading(check, max(1, sum(module.lines for module in modules)), kept, basis)

    def placed(self, place: Citation | None, text: str | None = None) -> Citation:
        """A citation of an owned file: this one's, or else the repository's anchor."""
        words = text or (place.text if place else "")
        if place and place.path and self.owns(place.path):
            return Citation(place.path, place.line, words)
        return Citation(self.anchor, 1, words)

    def _urgency(self, fault: Fault) -> float:
        # A fault costs most where people keep working: each doubling of the changes adds a half.
        return fault.severity * (2 + math.log2(1 + self._changes.get(fault.place.path, 0)))


def largest(modules: list[Module]) -> Citation:
    module = min(modules, key=lambda module: (-module.lines, module.path))
    return Citation(module.path, 1, f"the largest file: {module.lines:,} lines of code")


def observed(check: Check, evidence: Evidence) -> Iterator[Fault]:
    return (
        Fault(o.place, o.weight, o.related) for o in evidence.observations if o.check == check.name
    )


def readings_of(subcategory: Subcategory, evidence: Evidence, scope: Scope) -> list[Reading]:
    if evidence.evidence_format < subcategory.since_format:
        return []
    found = list(subcategory.measure(evidence, scope))
    for check in subcategory.checks:
        if check not in subcategory.measured:
            found += _counted(check, evidence, scope)
    found.sort(key=lambda reading: subcategory.checks.index(reading.check))
    return [r for r in found if r.has_signal and r.check.since_format <= evidence.evidence_format]


def _counted(check: Check, evidence: Evidence, scope: Scope) -> Iterator[Reading]:
    """A check whose faults the gatherers observed one by one."""
    if check.population == LINES:
        if modules := scope.originals:
            yield scope.over_lines(check, observed(check, evidence), modules, largest(modules))
        return
    faults = scope.keep(check, observed(check, evidence))
    tallies = [
        tally
        for tally in evidence.tallies
        if tally.population == check.population and scope.owns(tally.example.path)
    ]
    if tallies:
        fullest = max(tallies, key=lambda tally: tally.count)
        yield Reading(check, sum(tally.count for tally in tallies), faults, fullest.example)
