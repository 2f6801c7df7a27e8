"""The HTML report: one file with no script, that loads nothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

from marksheet.prose.grading.rubric import WEIGHTS, combined_grade, rule_costs, worst_first
from marksheet.prose.results import STYLE_ALONE, Alert, DocumentScore, Grade, Violation
from marksheet.prose.rule import rule_for
from marksheet.report.prose.ci import gravity
from marksheet.report.prose.table import totals
from marksheet.report.prose.text import alert_tally, faults, remarks
from marksheet.report.terminal import counted, printable
from marksheet.text.spans import Lines

_BARS = 10
_TONES = {"error": "HIGH", "warning": "MEDIUM", "suggestion": "LOW"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def html_report(scores: Sequence[DocumentScore], sources: dict[str, str]) -> str:
    ranked = worst_first(scores)
    style = Path(__file__).with_name("report.css").read_text("utf-8")
    documents = (
        _document(score, sources[score.path], number, is_open=number == 0)
        for number, score in enumerate(
            [*ranked, *(s for s in scores if s.alerts and not s.adjusted)]
        )
    )
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>marksheet score</title>
<style>{style}</style>
<header>{_chip(combined_grade(scores))}<div><h1>marksheet score</h1>
<p>{_text(" ".join([totals(scores), *remarks(scores)]))}</p></div></header>
<main>
<div class="charts">{"".join(_charts(ranked))}</div>
{"".join(documents)}{_unscored(scores)}
</main>
</html>"""
    # Character references make the file right in whatever encoding a shell redirects it to.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _charts(ranked: list[DocumentScore]) -> Iterator[str]:
    costs = rule_costs(violation for score in ranked for violation in score.violations)
    rules = [(_text(rule_for(number).fault), cost) for number, cost in costs.items()]
    yield _chart("Rules that cost most", rules)
    files = [
        (f'<a href="#d{number}">{_text(score.path)}</a>', cost)
        for number, score in enumerate(ranked)
        if (cost := sum(rule_costs(score.violations).values()))
    ]
    if len(ranked) > 1:
        yield _chart("Files that cost most", sorted(files, key=lambda bar: -bar[1]))


def _chart(title: str, bars: list[tuple[str, float]]) -> str:
    if not bars:
        return ""
    rows = "".join(
        f'<tr><th scope="row">{label}<td><div class="bar" style="width:{cost / bars[0][1]:.1%}">'
        f'</div><td class="figure">{cost:,g}'
        for label, cost in bars[:_BARS]
    )
    caption = f"<caption>{title} <small>adjusted weight</small></caption>"
    return f'<table class="chart">{caption}{rows}</table>'


def _document(score: DocumentScore, source: str, number: int, *, is_open: bool) -> str:
    figures, about = alert_tally(score.alerts), f"Not graded: {score.reason}."
    if score.intent and score.objective and score.adjusted:
        figures = (
            f"{score.adjusted.density:.1f} per 100 words · {counted(score.words or 0, 'word')} · "
            f"{counted(len(score.violations), 'violation')}{f' · {figures}' * bool(figures)}"
        )
        about = (
            f"Intent: {score.intent.profile} ({', '.join(score.intent.signals)}). "
            f"Objective grade: {score.objective.grade} ({score.objective.density:.1f}). "
            f"Fix first: {faults(score.top) or 'nothing'}."
        )
    return (
        f"<details{' open' * is_open}><summary>{_chip(score.adjusted)}<b>{_text(score.path)}</b>"
        f'<small>{figures}</small></summary><p id="d{number}">{_text(about)}</p>'
        f'<table class="source">{"".join(_rows(score, source))}</table></details>\n'
    )


def _rows(score: DocumentScore, source: str) -> Iterator[str]:
    """Each line of the source, with the messages for that line beside it."""
    starts = Lines(source).starts
    on_line: dict[int, list[Violation | Alert]] = defaultdict(list)
    messages: dict[int, list[str]] = defaultdict(list)
    for violation in score.findings:
        for line in range(violation.line, violation.end_line + 1):
            on_line[line].append(violation)
        is_alert = isinstance(violation, Alert)
        title = (
            f"{violation.name} ({gravity(violation)})"
            if is_alert
            else rule_for(violation.name).title
        )
        messages[violation.line].append(
            f'<p class="{_tone(violation)}"><b>{_text(title)}</b> {_text(violation.message)}</p>'
        )
    for note in score.notes:
        messages[note.line].append(f'<p class="skip">{_text(note.message)}</p>')
    for line, (start, end) in enumerate(pairwise([*starts, len(source)]), 1):
        end = start + len(source[start:end].rstrip("\r\n"))
        text = _highlighted(source, start, end, on_line.get(line, []))
        yield f"<tr><th>{line}<td>{text}<td>{''.join(messages.get(line, ()))}"


def _tone(found: Violation | Alert) -> str:
    return _TONES[found.level] if isinstance(found, Alert) else found.adjusted_severity


def _highlighted(source: str, start: int, end: int, violations: list[Violation | Alert]) -> str:
    """Words get a fill and whole sentences an underline, so that both show where they overlap."""
    changes: dict[int, Counter[str]] = defaultdict(Counter, {start: Counter(), end: Counter()})
    for violation in violations:
        is_whole = violation.text.startswith(violation.sentence)
        style = "whole" if is_whole else _tone(violation)
        changes[max(start, min(end, violation.start))][style] += 1
        changes[max(start, min(end, violation.end))][style] -= 1
    active: Counter[str] = Counter()
    parts = []
    for low, high in pairwise(sorted(changes)):
        active.update(changes[low])
        fill = [severity for severity in WEIGHTS if active[severity]][:1]
        classes = " ".join(fill + ["whole"] * bool(active["whole"]))
        text = escape(_CONTROL.sub("\ufffd", source[low:high]))
        parts.append(f'<mark class="{classes}">{text}</mark>' if classes else text)
    return "".join(parts)


def _unscored(scores: Sequence[DocumentScore]) -> str:
    items = "".join(
        f"<li>{_text(s.reason or '') if s.status == 'error' else _text(f'{s.path}: {s.reason}')}"
        for s in scores
        if s.status != "scored" and s.reason != STYLE_ALONE
    )
    return f"<h2>Not scored</h2><ul>{items}</ul>" if items else ""


def _chip(grade: Grade | None) -> str:
    return f'<span class="grade {grade.grade}">{grade.grade}</span>' if grade else ""


def _text(text: str) -> str:
    return escape(printable(text))
