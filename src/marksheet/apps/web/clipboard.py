"""Reports for the clipboard. A mail program pastes the HTML, and a plain editor the text."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import pyromark

from marksheet.prose.grading.rubric import SCALE, TARGET_GRADE
from marksheet.prose.results import Alert, DocumentScore, Violation
from marksheet.prose.rule import rule_for
from marksheet.report.prose.text import faults, quote_parts, remarks
from marksheet.report.terminal import counted, printable

_SEVERITIES = {"HIGH": "high", "MEDIUM": "medium", "LOW": "low", "skip": "not counted"}


class _Block(NamedTuple):
    text: str
    html: str


def for_clipboard(markdown: str) -> dict[str, str]:
    return {"text/plain": markdown, "text/html": as_html(markdown)}


def as_html(markdown: str) -> str:
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    # The page's security policy refuses inline styles, even on their way to the clipboard.
    return re.sub(r'(<t[hd]) style="[^"]*"', r"\1", html)


def prose_for_clipboard(score: DocumentScore) -> dict[str, str]:
    """For the author's colleague, who has neither line numbers nor a Markdown viewer."""
    blocks = [
        _block("h2", f"Writing review: {score.path}"),
        *(_block("p", each) for each in _summary(score)),
        *_findings(score),
    ]
    return {
        "text/plain": "\n\n".join(each.text for each in blocks) + "\n",
        "text/html": "\n".join(each.html for each in blocks),
    }


def _summary(score: DocumentScore) -> Iterator[str]:
    if score.intent and score.adjusted and score.objective:
        grade, intent = score.adjusted, score.intent
        yield (
            f"Grade {grade.grade} for {intent.profile} readers: {SCALE[grade.grade][1].lower()}. "
            f"The {intent.profile} profile was {'assumed' if intent.inferred else 'chosen'}. "
            f"With no profile, the grade is {score.objective.grade}."
        )
        yield (
            f"It has {counted(grade.violations, 'fault')} in {counted(score.words or 0, 'word')}, "
            f"which cost {grade.density:.1f} points per 100 words. "
            f"A grade of {TARGET_GRADE} allows {SCALE[TARGET_GRADE][0]:.1f}."
        )
    else:
        yield f"No grade: {score.reason}."
    if score.top:
        yield f"Fix first: {faults(score.top)}."
    yield from remarks([score])
    yield from (f"Line {note.line}: {note.message}" for note in score.notes)


def _findings(score: DocumentScore) -> Iterator[_Block]:
    for number in dict.fromkeys([*score.top, *(each.rule for each in score.violations)]):
        found = [each for each in score.violations if each.rule == number]
        fault, severity = rule_for(number).fault, _SEVERITIES[found[0].adjusted_severity]
        title = f"{fault[0].upper()}{fault[1:]} ({counted(len(found), 'place')}, {severity})"
        yield _block("h3", title)
        yield from map(_quotation, found)
    if score.alerts:
        yield _block("h3", f"House style ({counted(len(score.alerts), 'alert')}, not graded)")
        yield from map(_quotation, score.alerts)


def _block(tag: str, text: str) -> _Block:
    text = printable(text)
    return _Block(text, f"<{tag}>{escape(text)}</{tag}>")


def _quotation(finding: Violation | Alert) -> _Block:
    if not finding.text:
        return _block("p", finding.message)
    before, marked, after = map(printable, quote_parts(finding))
    message = printable(finding.message)
    quote = escape(before) + f"<b>{escape(marked)}</b>" * bool(marked) + escape(after)
    return _Block(
        f"  “{before}{marked}{after}”\n  → {message}", f"<p>“{quote}”<br>→ {escape(message)}</p>"
    )
