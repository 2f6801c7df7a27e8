"""A scorecard, and a finding's issue, as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from marksheet.repo.assessment import Row
from marksheet.repo.comparison import Comparison
from marksheet.repo.evidence import Citation
from marksheet.repo.filing import Issue
from marksheet.repo.results import Changed, RepoFinding, Scorecard
from marksheet.report.markup import markdown_text
from marksheet.report.repo import phrases
from marksheet.report.repo.table import table
from marksheet.report.terminal import printable

_CITED_PER_MARK = 5
_LISTED = 20
_LONGEST_TITLE = 200  # both trackers stop near 255


def scorecard_markdown(card: Scorecard, comparison: Comparison | None = None) -> str:
    blocks = [
        f"# Scorecard: {markdown_text(card.name)}",
        f"**Overall:** {phrases.overall(card)} ({card.mode}).",
    ]
    if card.changed:
        blocks += map(markdown_text, phrases.branch(card))
        sections = {"Made worse": _worse(card.changed)}
    else:
        if best := phrases.best_improvement(card):
            blocks.append(f"**Best improvement:** {markdown_text(best)}")
        moves = phrases.comparison(comparison) if comparison else []
        sections = {"Comparison": _list(map(markdown_text, moves)), **_marks(card), **_rest(card)}
    sections["Not read"] = _list(
        f"{', '.join(map(_code, paths[:_LISTED]))}{_more(paths)}: {markdown_text(reason)}"
        for reason, paths in phrases.unread(card)
    )
    sections["Problems"] = _list(
        f"{_code(each.path)}: {markdown_text(each.reason)}" for each in phrases.other_problems(card)
    )
    blocks += [f"## {title}\n\n{body}" for title, body in sections.items() if body]
    return "\n\n".join(blocks)


def _marks(card: Scorecard) -> dict[str, str]:
    rows = [(m.id, str(m.mark), m.justification, m.to_raise or "") for m in card.marks]
    marks = _table(("Subcategory", "Mark", "Why", "To raise it"), rows)
    return {
        "Marks": f"{marks}\n\n{markdown_text(phrases.formula(card))}".strip(),
        "Evidence": "\n".join(_evidence(card)),
        "Findings": "\n\n".join(
            f"### {markdown_text(f.title)}\n\n{_finding(f)}" for f in card.findings
        ),
        "Unscored": _table(("Subcategory", "Why"), [(u.id, u.reason) for u in card.unscored]),
    }


def _rest(card: Scorecard) -> dict[str, str]:
    gaps = [gap for each in card.out_of_scope for gap in each.gaps]
    return {
        "Gates": _table(
            ("Gate", "Status", "Command", "Note"),
            [(g.name, g.status, g.via or "", g.reason or "") for g in card.gates],
        ),
        "Out of scope": markdown_text(phrases.not_owned(card)) if card.out_of_scope else "",
        "Gaps to mend upstream": _list(map(_citation, gaps[:_LISTED])) + _more(gaps),
        "Justified exceptions": _list(
            markdown_text(phrases.exception(each)) for each in card.exceptions
        ),
        "Judge's remarks (they move no mark)": _list(
            _citation(Citation(r.path, r.line, r.quote))
            + markdown_text(f": {r.remark} ({r.judge})")
            for r in card.remarks
        ),
    }


def table_markdown(rows: Sequence[Row], notes: Sequence[str] = ()) -> str:
    summary = table(rows)
    blocks = [
        f"# Scorecards: {summary.title}",
        _table(summary.header, summary.cells),
        _list(map(markdown_text, [*summary.failures, *notes])),
    ]
    for row in summary.marked:
        if row.card.changed and row.card.changed.worse:
            blocks += [f"## Made worse in {_code(row.folder.as_posix())}", _worse(row.card.changed)]
    return "\n\n".join(filter(None, blocks))


def issue_for(finding: RepoFinding, part: str = "") -> Issue:
    """`part` is the marked folder within its git repository, which may hold several projects."""
    marker = f"<!-- marksheet-finding: {quote(f'{part}/{finding.id}'.lstrip('/'))} -->"
    title = printable(f"{part}: {finding.title}" if part else finding.title)[:_LONGEST_TITLE]
    where = f"Paths start at {_code(part)}.\n\n" if part else ""
    return Issue(finding.id, title, f"{where}{_finding(finding)}\n\n{marker}", marker)


def _finding(finding: RepoFinding) -> str:
    code, link = "\n".join(phrases.excerpt(finding)), phrases.permalink(finding)
    # Each line starts with its number, so none can close the fence or be a GitLab quick action.
    blocks = [
        f"**Mark:** {_code(finding.subcategory)} {finding.current} → {finding.target}",
        f"**Evidence:** {markdown_text(phrases.measured(finding))}",
        finding.threshold and f"**Threshold:** {markdown_text(finding.threshold.rstrip('.'))}.",
        f"**Change:** {markdown_text(finding.remedy)}",
        _list(map(_citation, finding.locations)),
        f"From {_code(finding.excerpt.path)}:\n\n```text\n{code}\n```" if finding.excerpt else "",
        link and f"[See it at this commit]({link})",
        f"**Done when** {markdown_text(finding.done_when)}.",
    ]
    return "\n\n".join(filter(None, blocks))


def _worse(changed: Changed) -> str:
    return "\n\n".join(
        f"### {markdown_text(first.title)}\n\n{_list(map(_citation, places))}\n\n"
        + markdown_text(f"{first.remedy} {phrases.threshold(first.threshold)}".strip())
        for first, places in phrases.worse_by_check(changed)
    )


def _more(items: Sequence[object]) -> str:
    return f", and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""


def _evidence(card: Scorecard) -> Iterator[str]:
    for mark in card.marks:
        yield f"- {markdown_text(mark.id)}"
        yield from (f"  - {_citation(place)}" for place in mark.evidence[:_CITED_PER_MARK])


def _citation(place: Citation) -> str:
    return f"{_code(phrases.place(place))} {_code(place.text)}"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ("---",) * len(header), *(tuple(map(markdown_text, row)) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) if rows else ""


def _code(text: str) -> str:
    text = printable(text) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"
