"""Reports for `marksheet verify`."""

from collections.abc import Iterator

from msgspec import to_builtins

from marksheet.prose.grading.rubric import RUBRIC
from marksheet.prose.results import DocumentScore
from marksheet.prose.verify.results import FactChange, Quote, Verification
from marksheet.report.envelope import envelope
from marksheet.report.terminal import Terminal, counted, printable

_CONTEXT = 150  # characters on each side of the marked words
_NOUNS = {"code": "piece of code", "orderings": "order of events"}
_PLURALS = {"code": "pieces of code", "orderings": "orders of events"}


def verification_as_data(result: Verification) -> dict[str, object]:
    return envelope(RUBRIC, to_builtins(result))


def verification_as_text(result: Verification, terminal: Terminal) -> str:
    names = " → ".join(printable(each.path) for each in (result.before, result.after))
    lines = [terminal.paint(f"MARKSHEET VERIFY — {names}", bold=True), ""]
    for change in result.changes:
        lines += [*_change(change, terminal), ""]
    verdict = (
        "No changed fact found."
        if result.kept
        else f"{counted(len(result.changes), 'fact')} changed."
    )
    lines.append(terminal.paint(verdict, "green" if result.kept else "red", bold=True))
    lines += map(terminal.wrap, summary(result))
    return "\n".join(lines)


def _change(change: FactChange, terminal: Terminal) -> Iterator[str]:
    text = terminal.wrap(printable(change.message), len(change.kind) + 2)
    yield f"{terminal.paint(change.kind + ':', bold=True)} {text}"
    sides = [("old", change.old, "red"), ("new", change.new, "green")]
    labels = [f"  {name} {q.line}:{q.column}" if q else f"  {name}" for name, q, _ in sides]
    indent = max(map(len, labels)) + 2
    for label, (_, quote, colour) in zip(labels, sides, strict=True):
        excerpt = terminal.excerpt(*_parts(quote), indent, colour) if quote else "(nothing)"
        yield terminal.paint(label.ljust(indent), dim=True) + excerpt


def _parts(quote: Quote) -> tuple[str, str, str]:
    start, end = quote.mark_start - quote.start, quote.mark_end - quote.start
    before, marked, after = quote.text[:start], quote.text[start:end], quote.text[end:]
    return (
        before if len(before) <= _CONTEXT else "… " + before[-_CONTEXT:].partition(" ")[2],
        marked if len(marked) <= 3 * _CONTEXT else f"{marked[:_CONTEXT]} … {marked[-_CONTEXT:]}",
        after if len(after) <= _CONTEXT else after[:_CONTEXT].rpartition(" ")[0] + " …",
    )


def summary(result: Verification) -> Iterator[str]:
    yield f"Grade: {_grade(result.before)} → {_grade(result.after)}"
    counts = dict(vars(result.checked))
    sentences, reworded = counts.pop("sentences"), counts.pop("reworded")
    found = [
        f"1 {_NOUNS.get(name, name[:-1])}"
        if count == 1
        else f"{count:,} {_PLURALS.get(name, name)}"
        for name, count in counts.items()
        if count
    ]
    details = f", with {', '.join(found)}" if found else ""
    yield f"Checked: {counted(sentences, 'sentence')} ({reworded:,} reworded){details}."
    if result.unchecked:
        yield f"Not checked: {', '.join(result.unchecked)}."
    if result.kept:
        yield "This is no proof that the meaning held. Read the reworded sentences that matter."
    else:
        yield "Restore each fact, unless you meant to change it or the two say the same."


def _grade(score: DocumentScore) -> str:
    grade = score.adjusted
    return f"{grade.grade} ({grade.density:.1f}/100w)" if grade else f"none ({score.reason})"
