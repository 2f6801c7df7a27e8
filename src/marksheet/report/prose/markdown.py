"""The Markdown report, for a pull request or a CI job's summary."""

from collections.abc import Iterator, Sequence

from marksheet.prose.grading.rubric import worst_first
from marksheet.prose.results import STYLE_ALONE, Alert, DocumentScore, Grade, Violation
from marksheet.prose.rule import rule_for
from marksheet.report.markup import markdown_text
from marksheet.report.prose.table import totals
from marksheet.report.prose.text import faults, quote_parts, remarks

# A pull request comment holds 65,536 characters.
_MOST_FILES = 50
_MOST_QUOTES = 100
_MOST_ALERTS = 50
_QUOTES_PER_FILE = 10


def markdown_report(scores: Sequence[DocumentScore], *, quote_all: bool) -> str:
    ranked = worst_first(scores)
    shown = ranked if quote_all else ranked[:_MOST_FILES]
    lines = [
        "# marksheet score",
        "",
        " ".join([totals(scores), *map(markdown_text, remarks(scores))]),
    ]
    if shown:
        lines += [
            "",
            "| File | Adjusted | Objective | Words | Fix first |",
            "|---|---|---|--:|---|",
        ]
        lines += map(_row, shown)
    if len(ranked) > len(shown):
        lines += ["", f"{len(ranked) - len(shown):,} better files are not shown."]
    if asides := list(_asides(scores)):
        lines += ["", *(f"- {markdown_text(aside)}" for aside in asides)]
    room = _MOST_QUOTES
    for score in ranked:
        limit = None if quote_all else min(room, _QUOTES_PER_FILE if len(ranked) > 1 else room)
        if quoted := score.violations[:limit]:
            room -= len(quoted)
            lines += ["", f"## {markdown_text(score.path)}", "", *map(_item, quoted)]
            if len(quoted) < len(score.violations):
                lines.append(f"- … {len(score.violations) - len(quoted):,} more")
    return "\n".join([*lines, *_alerts(scores, None if quote_all else _MOST_ALERTS)])


def _alerts(scores: Sequence[DocumentScore], limit: int | None) -> Iterator[str]:
    found = [(score.path, alert) for score in scores for alert in score.alerts]
    shown = sorted(found, key=lambda pair: -pair[1].rank)[:limit]
    yield from ("", "## House style", "") * bool(found)
    yield from (_alert_item(*pair) for pair in shown)
    if len(shown) < len(found):
        yield f"- … {len(found) - len(shown):,} more"


def _alert_item(path: str, alert: Alert) -> str:
    place = f"{markdown_text(path)} `{alert.line}:{alert.column}`"
    title = f"**{markdown_text(alert.check)}** ({alert.level})"
    return f"- {place} {title}: {markdown_text(alert.message)}"


def _row(score: DocumentScore) -> str:
    def cell(grade: Grade | None) -> str:
        return f"**{grade.grade}** ({grade.density:.1f})" if grade else ""

    cells = markdown_text(score.path), cell(score.adjusted), cell(score.objective)
    return f"| {' | '.join(cells)} | {score.words:,} | {faults(score.top)} |"


def _asides(scores: Sequence[DocumentScore]) -> Iterator[str]:
    for score in scores:
        if score.status == "error":
            yield f"Not read: {score.reason}"
        elif score.status == "skipped" and score.reason != STYLE_ALONE:
            yield f"Skipped {score.path}: {score.reason}"
        yield from (f"Line {note.line} of {score.path}: {note.message}" for note in score.notes)


def _item(violation: Violation) -> str:
    before, marked, after = map(markdown_text, quote_parts(violation))
    quote = f"{before}<mark>{marked}</mark>{after}" if marked else before
    place = f"`{violation.line}:{violation.column}`"
    title = f"**{rule_for(violation.rule).title}** ({violation.adjusted_severity})"
    return f"- {place} {title}: {markdown_text(violation.message)}\n  > “{quote}”"
