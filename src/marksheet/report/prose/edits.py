"""Reports for `marksheet edit`."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher, unified_diff

from msgspec import to_builtins

from marksheet.prose.edit.results import Change, EditResult
from marksheet.prose.grading.rubric import RUBRIC, rule_costs
from marksheet.prose.rule import rule_for
from marksheet.report.envelope import envelope
from marksheet.report.terminal import Terminal, counted, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def edit_as_data(result: EditResult) -> dict[str, object]:
    nested = {
        "before": to_builtins(result.before),
        "after": to_builtins(result.after),
        "changes": [vars(change) for change in result.changes],
        "refusals": [vars(refusal) for refusal in result.refusals],
    }
    return envelope(RUBRIC, {"path": result.before.path, **vars(result), **nested})


def diff(name: str, old: str, new: str) -> str:
    """A unified diff that `patch -p1` and `git apply` take."""
    name = name.lstrip("/") + "\t" * (" " in name)
    lines = unified_diff(_LINE.findall(old), _LINE.findall(new), f"a/{name}", f"b/{name}")
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def for_terminal(text: str, terminal: Terminal, *, is_diff: bool) -> str:
    """Edited text or a diff with its layout kept and its control characters made visible."""
    lines = []
    for line in re.split(r"\r\n?|\n", text.removesuffix("\n")):
        safe = re.sub(r"[^ \t]+", lambda match: printable(match[0]), line)
        colour = _DIFF_COLOURS.get(line[:1]) if is_diff else None
        lines.append(terminal.paint(safe, colour) if colour else safe)
    return "\n".join(lines)


def change_prompt(change: Change, terminal: Terminal) -> str:
    """One change, with the words that differ in colour."""
    title = rule_for(change.rule).title if change.rule else "The judge's rewrite"
    old, new = (printable(text).split(" ") for text in (change.before, change.after))
    removed, added = [], []
    for action, low, high, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        is_same = action == "equal"
        removed += [w if is_same else terminal.paint(w, "red", bold=True) for w in old[low:high]]
        added += [w if is_same else terminal.paint(w, "green", bold=True) for w in new[start:end]]
    heading = f"Line {change.line}: {title}" + ("" if change.safe else " (needs review)")
    return f"\n{terminal.paint(heading, bold=True)}\n- {' '.join(removed)}\n+ {' '.join(added)}"


def summary(result: EditResult, terminal: Terminal) -> str:
    before, after = result.before.adjusted, result.after.adjusted
    name = printable(result.before.path)
    if not (before and after):
        return f"{name}: not edited: {printable(result.before.reason or '')}."
    grades = (
        f"{before.grade} ({before.density:.1f}/100w) → {after.grade} ({after.density:.1f}/100w)"
    )
    lines = [terminal.paint(f"{name}: {grades}", bold=True), *map(terminal.wrap, _details(result))]
    return "\n".join(lines)


def _details(result: EditResult) -> Iterator[str]:
    made = Counter(
        rule_for(change.rule).fault if change.rule else "paragraphs rewritten by the judge"
        for change in result.changes
    )
    yield f"Fixed: {_tally(made)}." if made else "Fixed: nothing."
    if lines := sorted({change.line for change in result.changes if not change.safe}):
        yield f"Lines to review: {', '.join(map(str, lines))}."
    for refusal in result.refusals:
        yield printable(f"The paragraph on line {refusal.line} stays: {refusal.reason}.")
    counts = Counter(violation.rule for violation in result.after.violations)
    left = Counter({rule_for(n).fault: counts[n] for n in rule_costs(result.after.violations)})
    yield (
        f"Left for you: {_tally(left)}. marksheet score --all quotes them."
        if left
        else "Left for you: nothing."
    )
    if result.needs_review:
        yield f"--unsafe can try {counted(result.needs_review, 'more change')} for you to review."


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.items())
