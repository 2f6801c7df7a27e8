"""Reports for `marksheet edit`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff

from msgspec import to_builtins

from marksheet.prose.edit.results import Change, EditResult
from marksheet.prose.grading.rubric import RUBRIC, combined_grade, rule_costs
from marksheet.prose.results import STYLE_ALONE
from marksheet.prose.rule import rule_for
from marksheet.report.envelope import envelope
from marksheet.report.terminal import Terminal, counted, printable

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEW_BLOCK = r"\s*\n\s*\n\s*|\s*\n(?=[-*] )"
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def edit_as_data(result: EditResult) -> dict[str, object]:
    return envelope(RUBRIC, _fields(result))


def edits_as_data(results: Sequence[EditResult]) -> dict[str, object]:
    return envelope(RUBRIC, {"documents": [_fields(result) for result in results]})


def _fields(result: EditResult) -> dict[str, object]:
    fields = {
        name: to_builtins(each) for name, each in vars(result).items() if name != "replacements"
    }
    return {"path": result.before.path, **fields}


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
    title = (
        rule_for(change.rule).title
        if change.rule
        else printable(change.check or "The judge's rewrite")
    )
    old, new = (
        printable(re.sub(_NEW_BLOCK, " ¶ ", text)).split(" ")
        for text in (change.before, change.after)
    )
    removed, added = [], []
    for action, low, high, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        is_same = action == "equal"
        removed += [w if is_same else terminal.paint(w, "red", bold=True) for w in old[low:high]]
        added += [w if is_same else terminal.paint(w, "green", bold=True) for w in new[start:end]]
    heading = f"Line {change.line}: {title}" + ("" if change.safe else " (needs review)")
    return f"\n{terminal.paint(heading, bold=True)}\n- {' '.join(removed)}\n+ {' '.join(added)}"


def summary(result: EditResult, terminal: Terminal) -> str:
    """The report on a document that was edited alone."""
    if not result.before.adjusted:
        return brief(result)
    details = [_fixed([result]), *_to_read(result), *_left([result])]
    heading = f"{printable(result.before.path)}: {_grades([result])}"
    return "\n".join([terminal.paint(heading, bold=True), *map(terminal.wrap, details)])


def brief(result: EditResult) -> str:
    """One document among many. Nothing if it needs no word of its own."""
    name = printable(result.before.path)
    if result.before.reason == STYLE_ALONE:
        return " ".join([f"{name}: {_fixed([result])}", *_to_read(result), *_left([result])])
    if result.before.status == "skipped":
        return f"{name}: not edited: {printable(result.before.reason or '')}."
    if not (result.changes or result.refusals):
        return ""
    made = counted(len(result.changes), "change")
    return " ".join([f"{name}: {_grades([result])}, {made}.", *_to_read(result)])


def totals(results: Sequence[EditResult], terminal: Terminal) -> str:
    changed = sum(bool(each.changes) for each in results)
    heading = f"Edited {changed:,} of {counted(len(results), 'document')}"
    if not (grades := _grades(results)):
        return f"{heading}."
    details = map(terminal.wrap, [_fixed(results), *_left(results)])
    return "\n".join([terminal.paint(f"{heading}: {grades}", bold=True), *details])


def _grades(results: Sequence[EditResult]) -> str:
    sides = (
        combined_grade(each.before for each in results),
        combined_grade(each.after for each in results),
    )
    return " → ".join(f"{side.grade} ({side.density:.1f}/100w)" for side in sides if side)


def _fixed(results: Sequence[EditResult]) -> str:
    made = Counter(
        rule_for(change.rule).fault
        if change.rule
        else printable(change.check or "paragraphs rewritten by the judge")
        for result in results
        for change in result.changes
    )
    return f"Fixed: {_tally(made) or 'nothing'}."


def _to_read(result: EditResult) -> Iterator[str]:
    if lines := sorted({change.line for change in result.changes if not change.safe}):
        yield f"Lines to review: {', '.join(map(str, lines))}."
    for refusal in result.refusals:
        yield printable(f"The paragraph on line {refusal.line} stays: {refusal.reason}.")


def _left(results: Sequence[EditResult]) -> Iterator[str]:
    violations = [each for result in results for each in result.after.violations]
    counts = Counter(violation.rule for violation in violations)
    left = Counter({rule_for(n).fault: counts[n] for n in rule_costs(violations)})
    left += Counter("house style alerts" for result in results for _ in result.after.alerts)
    yield (
        f"Left for you: {_tally(left)}. marksheet score --all quotes them."
        if left
        else "Left for you: nothing."
    )
    if held_back := sum(each.held_back for each in results):
        yield (
            f"Held back: {counted(held_back, 'change')} that the baseline would take for new "
            "violations. Refresh it with marksheet score --update-baseline, and edit again."
        )
    if needs_review := sum(each.needs_review for each in results):
        yield f"--unsafe can try {counted(needs_review, 'more change')} for you to review."


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in counts.items())
