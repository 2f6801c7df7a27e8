"""`marksheet repo`."""

import gc
import math
import signal
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from marksheet.apps.cli import console
from marksheet.apps.cli.judge_flags import judge_flags
from marksheet.core.errors import MarksheetError
from marksheet.report.terminal import Terminal, printable

if TYPE_CHECKING:
    from marksheet.apps.issue_filing import Filing
    from marksheet.repo.comparison import Comparison
    from marksheet.repo.evidence import Evidence
    from marksheet.repo.gates.running import Progress
    from marksheet.repo.results import Scorecard

_EXAMPLES = """\b
Examples:
  marksheet repo
  marksheet repo --run-gates --format json > base.json
  marksheet repo --junit junit.xml --coverage coverage.xml --fail-under 8
  marksheet repo --compare base.json --fail-on-drop
  marksheet repo --file-issues
"""
_PATH = click.Path(readable=False, path_type=Path)
_FILE: dict[str, Any] = {"type": _PATH, "metavar": "FILE"}


@dataclass(frozen=True)
class _Options:
    folder: Path
    run_gates: bool
    gate_timeout: int | None
    junit: tuple[Path, ...]
    coverage: tuple[Path, ...]
    sarif: tuple[Path, ...]
    save_evidence: Path | None
    evidence: Path | None
    output: str
    show_all: bool
    fail_under: float | None
    compare: Path | None
    fail_on_drop: bool
    file_issues: bool
    select: tuple[str, ...]
    dry_run: bool
    forge: str | None
    judge: str | None
    base_url: str | None
    timeout: int
    jobs: int | None

    @property
    def selection(self) -> list[str] | None:
        names = [name.strip() for names in self.select for name in names.split(",")]
        return list(filter(None, names)) if self.select else None

    @property
    def files_issues(self) -> bool:
        return (self.file_issues or bool(self.select)) and not self.dry_run


@click.command("repo", epilog=_EXAMPLES)
@click.argument("folder", type=_PATH, default=".", metavar="[DIR]")
@click.option("--run-gates", is_flag=True, help="Run the repository's own gates, in a copy.")
@click.option(
    "--gate-timeout",
    type=click.IntRange(1, 86_400),
    metavar="SECONDS",
    help="How long each gate may take (default 600).",
)
@click.option("--junit", multiple=True, help="Test results as JUnit XML.", **_FILE)
@click.option("--coverage", multiple=True, help="Coverage as XML, JSON or LCOV.", **_FILE)
@click.option("--sarif", multiple=True, help="A linter's or a scanner's results.", **_FILE)
@click.option("--save-evidence", help="Also write the evidence to this file.", **_FILE)
@click.option("--evidence", help="Score saved evidence, and read no checkout.", **_FILE)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "markdown"]),
    default="text",
    help="The report's form.",
)
@click.option("--all", "show_all", is_flag=True, help="Show every citation in the text report.")
@click.option(
    "--fail-under",
    type=click.FloatRange(1, 10),
    metavar="MARK",
    help="Exit 1 if the overall mark is lower.",
)
@click.option("--compare", help="Compare with an earlier JSON report or evidence file.", **_FILE)
@click.option("--fail-on-drop", is_flag=True, help="With --compare, exit 1 if any mark fell.")
@click.option("--file-issues", is_flag=True, help="Pick findings from a menu, and file them.")
@click.option("--select", multiple=True, metavar="ID[,ID]", help="File these, with no menu.")
@click.option("--dry-run", is_flag=True, help="Show the issues, and file none.")
@click.option(
    "--forge",
    type=click.Choice(["github", "gitlab"]),
    help="What the remote runs, when its name does not say.",
)
@judge_flags("Add cited remarks from anthropic:MODEL or openai:MODEL.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Cores to use (default: all).")
def command(**values: Any) -> int:
    """Mark a repository from 1 to 10 on what it owns.

    DIR is the repository (default: this folder). None of its code runs without --run-gates.
    """
    from marksheet.apps.issue_filing import Filing
    from marksheet.repo import saved
    from marksheet.repo.comparison import compare
    from marksheet.repo.filing import find_tracker
    from marksheet.repo.scoring import score_evidence

    options, errors = _Options(**values), list[str]()
    _check(options)
    # Whatever can fail at once does so before a long run of gates.
    old = saved.load_scorecard(options.compare) if options.compare else None
    tracker = find_tracker(options.folder, options.forge) if options.files_issues else None
    evidence = (
        saved.load_evidence(options.evidence) if options.evidence else _gather(options, errors)
    )
    if options.save_evidence:
        try:
            saved.save_evidence(evidence, options.save_evidence)
        except MarksheetError as error:
            errors.append(str(error))
    card = score_evidence(evidence)
    comparison = compare(old, card) if old else None

    if options.output != "json":
        _show(card, comparison, options)
    filing = Filing(card, options.folder) if tracker or options.dry_run else None
    try:
        if filing:
            filing.run(tracker, options.selection) if tracker else filing.preview(options.selection)
    except MarksheetError as error:
        errors.append(str(error))
    finally:  # after Ctrl-C too, the user must learn which issues exist
        _show_rest(card, comparison, filing, options)
    return _conclude(card, comparison, options, errors)


def _check(options: _Options) -> None:
    from marksheet.apps.issue_menu import can_show_menu

    gathers = options.run_gates or options.junit or options.coverage or options.sarif
    if options.evidence and (gathers or options.judge not in (None, "none")):
        raise click.UsageError("--evidence scores the file alone; drop the flags that gather more.")
    if options.fail_on_drop and not options.compare:
        raise click.UsageError("--fail-on-drop needs --compare FILE.")
    if options.fail_under and math.isnan(options.fail_under):
        raise click.UsageError("--fail-under needs a number from 1 to 10.")
    if options.files_issues and options.selection is None and not can_show_menu():
        raise click.UsageError("The menu needs a terminal; pass --select ID,ID.")


def _gather(options: _Options, errors: list[str]) -> "Evidence":
    from marksheet.core.parallel import available_cores
    from marksheet.judge import JudgeError, choose_judge
    from marksheet.repo.api import GATE_SECONDS, named_reports
    from marksheet.repo.gather.survey import GateOptions, gather

    judge = choose_judge(options.judge, base_url=options.base_url, timeout=options.timeout)
    gates = None
    if options.run_gates:
        gates = GateOptions(options.gate_timeout or GATE_SECONDS, _GateDisplay())
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), _interrupt)
    gc.set_threshold(100_000)  # tracing each young syntax tree would take a fifth of the run
    reports = named_reports(options.junit, options.coverage, options.sarif)
    evidence = gather(options.folder, reports, gates, options.jobs or available_cores())
    named = {str(path) for _, path in reports}
    errors += [f"{each.path}: {each.reason}" for each in evidence.problems if each.path in named]
    # A default judge that cannot write is meant for other commands.
    if judge and (judge.writes or options.judge):
        from marksheet.repo.remarks import with_remarks

        if judge.remote_host:
            console.warn(f"sending excerpts of the code to {judge.remote_host}")
        try:
            evidence, dropped = with_remarks(evidence, options.folder, judge)
        except JudgeError as error:
            errors.append(str(error))
        else:
            if dropped:
                console.warn(f"dropped {dropped} of the judge's remarks for a false quote")
    return evidence


def _interrupt(number: int, frame: object) -> NoReturn:
    raise KeyboardInterrupt  # which ends the running gate and removes the copy


class _GateDisplay:
    """A running clock in a terminal, and a line at each end of a gate in a log."""

    def __init__(self) -> None:
        self._announced: str | None = None

    def __call__(self, progress: "Progress") -> None:
        gate, is_running = progress.gate, progress.gate.status == "not-run"
        state = "running" if is_running else gate.status
        line = f"{gate.name}: {state}, {progress.seconds:.0f} s ({printable(gate.via or '')[:40]})"
        if sys.stderr.isatty():
            click.echo(f"\r\x1b[K{line}", err=True, nl=not is_running)
        elif not is_running or self._announced != gate.via:
            console.warn(line)
        self._announced = gate.via


def _show(card: "Scorecard", comparison: "Comparison | None", options: _Options) -> None:
    from marksheet.report.repo.markdown import scorecard_markdown
    from marksheet.report.repo.text import scorecard_report

    if options.output == "markdown":
        console.show(scorecard_markdown(card, comparison))
    else:
        terminal = Terminal.of(sys.stdout)
        console.show(scorecard_report(card, terminal, comparison, show_all=options.show_all))


def _show_rest(
    card: "Scorecard", comparison: "Comparison | None", filing: "Filing | None", options: _Options
) -> None:
    if options.output == "json":
        from marksheet.report.repo.data import scorecard_as_data

        issues = {"issues": [asdict(entry) for entry in filing.entries]} if filing else {}
        console.show_json(scorecard_as_data(card, comparison) | issues)
    elif filing:
        lines = [
            f"--- Would file {each.id}: {each.title}\n\n{each.body}\n"
            if options.dry_run
            else printable(f"{each.id}: {each.status.replace('-', ' ')} {each.url or ''}".strip())
            for each in filing.entries
        ]
        console.show("\n" + "\n".join(lines or ["No issue was filed."]))


def _conclude(
    card: "Scorecard", comparison: "Comparison | None", options: _Options, errors: list[str]
) -> int:
    """Say what went wrong, after the report so that it is the last thing on the screen."""
    failures = []
    if options.fail_under and card.overall is None:
        errors.append("nothing was scored, so --fail-under has no mark to test")
    elif options.fail_under and card.overall and card.overall < options.fail_under:
        failures.append(f"the overall mark {card.overall} is under {options.fail_under:g}")
    if comparison and options.fail_on_drop:
        if comparison.obstacle:
            errors.append(f"cannot compare: {comparison.obstacle}; save a new baseline")
        falls = [change for change in comparison.changes if change.id in comparison.dropped]
        failures += [f"{each.id} fell from {each.old} to {each.new}" for each in falls]
    for message in [*errors, *failures]:
        console.warn(message)
    return console.EXIT_ERROR if errors else console.EXIT_GATE_FAILED if failures else 0
