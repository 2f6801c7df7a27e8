"""The terminal report for many documents: one row each, worst first."""

from collections import Counter
from collections.abc import Sequence

from marksheet.prose.grading.rubric import SCALE, top_rules, worst_first
from marksheet.prose.results import STYLE_ALONE, DocumentScore
from marksheet.prose.rule import all_rules, rule_for
from marksheet.report.prose.text import GRADE_COLOURS, alert_tally, remarks, top_line
from marksheet.report.terminal import Terminal, counted, printable

_HEADER = "Adj  Obj  Density    Words  Found  "


def table_report(
    scores: Sequence[DocumentScore], terminal: Terminal, with_rows: bool, *, with_hint: bool
) -> str:
    lines = [terminal.paint(f"MARKSHEET SCORE — {counted(len(scores), 'document')}", bold=True), ""]
    if with_rows:
        lines += _rows(worst_first(scores), terminal) + _skipped(scores, terminal)
    lines += [
        printable(f"{score.path}:{note.line}: {note.message}")
        for score in scores
        for note in score.notes
    ]
    lines += [terminal.wrap(printable(remark)) for remark in remarks(scores)]
    lines.append(totals(scores))
    if top := top_rules([violation for score in scores for violation in score.violations]):
        lines.append(top_line(top, terminal))
    elif any(score.unlisted for score in scores) and not any(s.violations for s in scores):
        lines.append("No new violations.")
    if top and with_hint:
        lines.append(
            "Run marksheet score FILE for one file's quotes, or add --all for every file's."
        )
    return "\n".join(lines)


def _rows(ranked: Sequence[DocumentScore], terminal: Terminal) -> list[str]:
    if not ranked:
        return []
    width = max(len(printable(score.path)) for score in ranked)
    longest_fault = max(len(rule.fault) for rule in all_rules().values())
    has_room = terminal.width is None or len(_HEADER) + width + 2 + longest_fault <= terminal.width
    header = _HEADER + ("File".ljust(width) + "  Fix first" if has_room else "File")
    rows = [_row(score, width if has_room else None, terminal) for score in ranked]
    return [terminal.paint(header, dim=True), *rows, ""]


def _skipped(scores: Sequence[DocumentScore], terminal: Terminal) -> list[str]:
    notes = [
        terminal.paint(printable(f"Skipped {score.path}: {score.reason}."), dim=True)
        for score in scores
        if score.status == "skipped" and score.reason != STYLE_ALONE
    ]
    return [*notes, ""] if notes else []


def _row(score: DocumentScore, width: int | None, terminal: Terminal) -> str:
    assert score.adjusted
    assert score.objective
    adjusted, objective = (
        terminal.paint(each.grade, GRADE_COLOURS[each.grade], bold=each is score.adjusted)
        for each in (score.adjusted, score.objective)
    )
    figures = f"{score.adjusted.density:>9.1f}{score.words:>9,}{score.adjusted.violations:>7,}"
    name = printable(score.path)
    if width and score.top:
        name = f"{name:<{width}}  {rule_for(score.top[0]).fault}"
    return f" {adjusted}    {objective} {figures}  {name}"


def totals(scores: Sequence[DocumentScore]) -> str:
    statuses = Counter(score.status for score in scores)
    letters = Counter(score.adjusted.grade for score in scores if score.adjusted)
    spread = ", ".join(f"{letters[letter]} {letter}" for letter in SCALE if letters[letter])
    parts = [f"{statuses['scored']:,} scored" + (f" ({spread})" if spread else "")]
    if statuses["skipped"]:
        parts.append(f"{statuses['skipped']:,} skipped")
    if statuses["error"]:
        parts.append(f"{statuses['error']:,} not read")
    if any(score.reason == STYLE_ALONE for score in scores):
        parts = [f"{statuses['skipped']:,} checked", *parts[2:]]
    tally = alert_tally([alert for score in scores for alert in score.alerts])
    return ", ".join(parts) + "." + f" House style: {tally}." * bool(tally)
