"""The sentences that the text, Markdown and HTML reports share. They come back unescaped."""

import re
from collections import Counter, defaultdict
from textwrap import dedent

from marksheet.repo.comparison import Comparison
from marksheet.repo.evidence import Citation, Problem
from marksheet.repo.results import Changed, Exemption, LocatedFault, RepoFinding, Scorecard
from marksheet.report.terminal import counted, printable

_BANDS = ((8, "green"), (5, "yellow"), (0, "red"))
_ADDRESS = re.compile(r"https?://[\w.:/%#?=@+~-]+", re.ASCII)


def band(mark: float) -> str:
    return next(colour for least, colour in _BANDS if mark >= least)


def place(citation: Citation) -> str:
    return f"{citation.path}:{citation.line}"


def overall(card: Scorecard) -> str:
    if card.overall is None:
        return "no mark, because no code was read"
    base = f"{card.overall:.1f} of 10, from {counted(card.overall_base, 'mark')}"
    if read := card.code_read:
        lines = f"{read.lines:,} of " * (read.lines != read.total_lines)
        return (
            f"{base} and {read.share:g}% of the code ({lines}{counted(read.total_lines, 'line')})"
        )
    failed = {problem.path for problem in card.problems} - {card.name}
    return f"{base}, with {counted(len(failed), 'file')} not read" if failed else base


def formula(card: Scorecard) -> str:
    return f"Overall = {card.overall_formula}" if card.overall_formula else ""


def unread(card: Scorecard) -> list[tuple[str, list[str]]]:
    """Each reason that code was not read, with its files."""
    paths = defaultdict(list)
    for each in card.code_read.unread if card.code_read else ():
        paths[each.reason].append(each.path)
    return sorted(paths.items(), key=lambda item: -len(item[1]))


def other_problems(card: Scorecard) -> list[Problem]:
    named = set(card.code_read.unread if card.code_read else ())
    return [problem for problem in card.problems if problem not in named]


def measured(finding: RepoFinding) -> str:
    return finding.evidence.partition("\n")[0].rstrip(".") + "."


def threshold(text: str) -> str:
    return f"Threshold: {text.rstrip('.')}." if text else ""


def excerpt(finding: RepoFinding) -> list[str]:
    """The quoted code with its line numbers, safe to print and with its indents kept."""
    if finding.excerpt is None:
        return []
    lines = dedent(finding.excerpt.text.expandtabs(4)).rstrip().split("\n")
    width = len(str(finding.excerpt.line + len(lines) - 1))
    return [
        f"{number:>{width}} | {' '.join(map(printable, line.split(' ')))}".rstrip()
        for number, line in enumerate(lines, finding.excerpt.line)
    ]


def permalink(finding: RepoFinding) -> str | None:
    """A saved scorecard may come from anyone, so only a plain web address becomes a link."""
    return finding.permalink if _ADDRESS.fullmatch(finding.permalink or "") else None


def worse_count(changed: Changed) -> str:
    return f"{counted(len(changed.worse), 'place')} worse" if changed.worse else "nothing worse"


def worse_by_check(changed: Changed) -> list[tuple[LocatedFault, list[Citation]]]:
    """For each check, one fault to describe it and all of its places."""
    groups: dict[str, tuple[LocatedFault, list[Citation]]] = {}
    for each in changed.worse:
        at = each.fault.place
        text = (
            f"{at.text} (was {each.was.removeprefix(f'{each.fault.key}: ')})"
            if each.was
            else at.text
        )
        groups.setdefault(each.fault.check, (each.fault, []))[1].append(
            Citation(at.path, at.line, text)
        )
    return list(groups.values())


def branch(card: Scorecard) -> list[str]:
    if (changed := card.changed) is None:
        return []
    pairs = {"overall": (changed.old_overall, card.overall)}
    pairs |= {mark.id: (changed.old_marks.get(mark.id), mark.mark) for mark in card.marks}
    moves = [
        f"{name} {old} → {new}" for name, (old, new) in pairs.items() if old not in (None, new)
    ]
    return [
        f"Since {changed.revision} ({changed.base[:12]}): {worse_count(changed)}, "
        f"{changed.mended:,} mended, {changed.inherited:,} inherited and not listed.",
        f"Marks that moved: {', '.join(moves)}." if moves else "No mark moved.",
    ]


def best_improvement(card: Scorecard) -> str | None:
    best = next((each for each in card.findings if each.id == card.best_improvement), None)
    return f"{best.title} ({best.subcategory} {best.current} → {best.target})" if best else None


def not_owned(card: Scorecard) -> str:
    reasons = Counter(each.reason for each in card.out_of_scope)
    kinds = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
    return f"Files that move no mark: {kinds}."


def exception(each: Exemption) -> str:
    where = f" in {', '.join(each.paths)}" if each.paths else ""
    excused = counted(len(each.excused), "place") if each.excused else "nothing"
    return f"{each.check}{where}, excusing {excused}: {each.reason}"


def comparison(change: Comparison) -> list[str]:
    if change.obstacle:
        return [f"Not compared: {change.obstacle}."]
    means = f"{change.old_overall} → {change.new_overall}"
    lines = [f"Overall {means}, on the {change.base} that both runs scored."]
    for each in change.changes:
        lines.append(
            f"{each.id} {'fell' if each.new < each.old else 'rose'}: {each.old} → {each.new}"
        )
    if not change.changes:
        lines.append("No mark moved.")
    for label, names in (("before", change.only_old), ("now", change.only_new)):
        if names:
            lines.append(f"Scored only {label}: {', '.join(names)}.")
    return lines
