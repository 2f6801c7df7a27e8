"""From evidence to a scorecard. All of it is pure: no file, clock or process."""

from collections.abc import Sequence

from marksheet.repo.evidence import Citation, Evidence
from marksheet.repo.results import (
    Deduction,
    Exemption,
    Gate,
    LocatedFault,
    Mark,
    OutOfScope,
    RepoFinding,
    Scorecard,
    Unscored,
)
from marksheet.repo.rubric import CHECKS, RUBRIC, TOP_MARK
from marksheet.repo.scoring import gates
from marksheet.repo.scoring.architecture import architecture_readings
from marksheet.repo.scoring.complexity import complexity_readings
from marksheet.repo.scoring.findings import finding_for, mark_for
from marksheet.repo.scoring.readings import Reading, Scope, counted_readings, prose_readings
from marksheet.repo.subcategories import SUBCATEGORIES

_READERS = (
    complexity_readings,
    architecture_readings,
    counted_readings,
    prose_readings,
    gates.tool_readings,
    gates.suite_readings,
    gates.coverage_readings,
)
_CITED_PER_CHECK = 10


def score_evidence(evidence: Evidence) -> Scorecard:
    scope = Scope(evidence)
    readings = [reading for reader in _READERS for reading in reader(evidence, scope)]
    marks, unscored, findings = [], [], []
    for name in SUBCATEGORIES:
        own = [r for r in readings if CHECKS[r.check].subcategory == name and r.has_signal]
        if not own:
            unscored.append(Unscored(id=name, reason=_why_unscored(name, evidence)))
            continue
        finding = finding_for(name, own) if any(reading.points for reading in own) else None
        marks.append(_mark(name, own, finding, _caveat(name, evidence)))
        findings += [finding] if finding else []
    findings.sort(key=lambda each: ((each.current - each.target) / each.effort, each.current))
    return Scorecard(
        rubric=RUBRIC,
        name=evidence.name,
        mode=evidence.mode,
        overall=mean([mark.mark for mark in marks]),
        overall_base=len(marks),
        best_improvement=findings[0].id if findings else None,
        gates=tuple(
            Gate(name=run.name, status=run.status, via=run.via, reason=run.reason)
            for run in evidence.gates
        ),
        marks=tuple(marks),
        unscored=tuple(unscored),
        out_of_scope=tuple(
            OutOfScope(path=each.path, reason=each.reason, gaps=tuple(scope.gaps[each.path]))
            for each in evidence.disowned
        ),
        exceptions=tuple(
            Exemption(check=w.check, reason=w.reason, paths=w.paths, excused=_unique(places))
            for w, places in scope.excused.items()
        ),
        findings=tuple(findings),
        remarks=evidence.remarks,
        problems=evidence.problems,
    )


def located_faults(evidence: Evidence) -> list[LocatedFault]:
    """Every place in an owned file that fails a check and that the config does not excuse."""
    scope = Scope(evidence)
    return [
        LocatedFault(
            check=reading.check,
            subcategory=CHECKS[reading.check].subcategory,
            title=CHECKS[reading.check].title,
            remedy=CHECKS[reading.check].remedy,
            threshold=CHECKS[reading.check].fault,
            place=fault.place,
            key=fault.place.text.partition(": ")[0],
            size=fault.weight,
            costs_points=bool(reading.points),
        )
        for reader in _READERS
        for reading in reader(evidence, scope)
        for fault in reading.faults
    ]


def mean(marks: Sequence[int]) -> float | None:
    """To one decimal, with a half rounded up."""
    return (20 * sum(marks) + len(marks)) // (2 * len(marks)) / 10 if marks else None


def _mark(name: str, readings: list[Reading], finding: RepoFinding | None, caveat: str) -> Mark:
    faulty = sorted((each for each in readings if each.faults), key=lambda each: -each.points)
    # What cost nothing is worth a mention only when nothing else did.
    telling = [each for each in faulty if each.points] or faulty
    cited = [[fault.place for fault in each.faults[:_CITED_PER_CHECK]] for each in telling]
    # The worst place of every check comes before the second worst of any.
    in_turn = [places[n] for n in range(_CITED_PER_CHECK) for places in cited if n < len(places)]
    evidence = _unique(in_turn or [reading.basis for reading in readings])
    parts = [
        f"{r.summary} ({f'-{r.points}' if r.points else 'within the allowance'})" for r in telling
    ]
    sentence = "; ".join(parts or _clean(readings))
    place = f"{evidence[0].path}:{evidence[0].line}"
    mark = mark_for(sum(reading.points for reading in readings))
    return Mark(
        id=name,
        mark=mark,
        justification=f"{sentence}{caveat}. See {place}.",
        evidence=evidence,
        deductions=tuple(
            Deduction(check=r.check, points=r.points, summary=r.summary) for r in faulty
        ),
        to_raise=f"{finding.title}. {finding.remedy}" if finding and mark < TOP_MARK else None,
    )


def _caveat(name: str, evidence: Evidence) -> str:
    unread = sum(problem.path.endswith(".py") for problem in evidence.problems)
    is_affected = unread and name in ("complexity", "architecture")
    return f"; Python files left out as unreadable: {unread:,}" if is_affected else ""


def _clean(readings: list[Reading]) -> list[str]:
    """What was looked at and looked for, when nothing was found."""
    plain = [reading for reading in readings if not reading.wording]
    counts = {CHECKS[r.check].population: r.population for r in plain if CHECKS[r.check].step}
    read = ", ".join(f"{kind}: {count:,}" for kind, count in counts.items())
    sought = f"nothing found by the checks {', '.join(r.check for r in plain)}"
    worded = [reading.wording for reading in readings if reading.wording]
    return worded + [f"{sought} ({read})" if counts else sought] * bool(plain)


def _unique(places: list[Citation]) -> tuple[Citation, ...]:
    return tuple(dict.fromkeys(places))


def _why_unscored(name: str, evidence: Evidence) -> str:
    if name == "template" and evidence.mode != "managed":
        return f"the repository is {evidence.mode}, so no template applies"
    if name == "coverage" and (files := gates.counted_coverage(evidence, Scope(evidence))):
        return f"{gates.coverage_figure(files)}, but the repository sets no bar"
    # An owned pipeline would have been scored.
    has_template_ci = any(tally.population == "pipelines" for tally in evidence.tallies)
    if (name == "toolchain" and evidence.mode == "managed") or (name == "ci" and has_template_ci):
        return "the template owns it"
    return _why_no_gate(name, evidence) or SUBCATEGORIES[name].when_unscored


def _why_no_gate(name: str, evidence: Evidence) -> str:
    runs = [run for run in evidence.gates if run.subcategory == name]
    if waiting := [run.via or run.name for run in runs if run.status == "not-run"]:
        return f"not run; --run-gates runs {' and '.join(waiting)}"
    # Security has static checks too, so a missing target is not the whole reason.
    told = [run for run in runs if run.via or name != "security"]
    return "; ".join(": ".join(filter(None, (run.via, run.reason))) for run in told)
