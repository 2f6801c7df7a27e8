"""Scorecards as one HTML file, with no script, that loads nothing."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

from marksheet.repo.assessment import Row
from marksheet.repo.comparison import Comparison
from marksheet.repo.evidence import Citation
from marksheet.repo.results import Changed, Mark, RepoFinding, Scorecard
from marksheet.report.repo import phrases
from marksheet.report.repo.table import table
from marksheet.report.terminal import printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def scorecard_html(card: Scorecard, comparison: Comparison | None = None) -> str:
    return _page(card.name, _card(card, card.name, comparison))


def table_html(rows: Sequence[Row], notes: Sequence[str] = ()) -> str:
    summary = table(rows)
    head = "".join(f'<th scope="col">{name}' for name in summary.header)
    body = "".join(
        f'<tr><th scope="row"><a href="#r{number}">{_text(name)}</a>'
        + "".join(f"<td>{_chip(mark)}" for mark in marks)
        + f"<td>{read}<td>{_text(work)}"
        for number, (name, *marks, read, work) in enumerate(summary.cells)
    )
    cards = "".join(
        f'<article id="r{number}">{_card(row.card, row.folder.as_posix(), None, "h2")}</article>'
        for number, row in enumerate(summary.marked)
    )
    return _page(
        summary.title,
        f'<h1>marksheet repo: {summary.title}</h1><div class="wide"><table><tr>{head}{body}</table>'
        f"</div>{_list(map(_text, [*summary.failures, *notes]))}{cards}",
    )


def _page(title: str, body: str) -> str:
    style = Path(__file__).with_name("scorecard.css").read_text("utf-8")
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>marksheet repo: {_text(title)}</title>
<style>{style}</style>
<main>{body}</main>
</html>"""
    # Character references make the file right in whatever encoding a shell redirects it to.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _card(card: Scorecard, name: str, comparison: Comparison | None, heading: str = "h1") -> str:
    about = [f"Overall: {phrases.overall(card)}."]
    about += phrases.branch(card) + (phrases.comparison(comparison) if comparison else [])
    work = {"Findings": "".join(_finding(f, n == 0) for n, f in enumerate(card.findings))}
    if card.changed:
        work = {"Made worse": "".join(_worse(card.changed))}
    level = f"h{int(heading[1]) + 1}"
    columns = "".join(
        "<div>"
        + "".join(f"<{level}>{title}</{level}>{body}" for title, body in column.items() if body)
        + "</div>"
        for column in (work, _side(card))
    )
    chip = _chip("–" if card.overall is None else f"{card.overall:.1f}")
    return (
        f"<header>{chip}<div><{heading}>{_text(name)}</{heading}>{_paragraphs(about)}</div></header>"
        f'<div class="columns">{columns}</div>'
    )


def _side(card: Scorecard) -> dict[str, str]:
    gaps = [gap for each in card.out_of_scope for gap in each.gaps]
    return {
        "Marks": "".join(map(_mark, card.marks)) + _paragraphs([phrases.formula(card)]),
        "Not read": _list(f"{_text(why)}: {_paths(paths)}" for why, paths in phrases.unread(card)),
        "Problems": _list(_text(f"{p.path}: {p.reason}") for p in phrases.other_problems(card)),
        "Gates": _list(
            _text(
                f"{gate.name}: {gate.status} ({': '.join(filter(None, (gate.via, gate.reason)))})"
            )
            for gate in card.gates
            if gate.via and gate.status != "not-run"
        ),
        "Unscored": _list(f"<b>{_text(u.id)}</b>: {_text(u.reason)}" for u in card.unscored),
        "Out of scope": _paragraphs([phrases.not_owned(card)] if card.out_of_scope else [])
        + _citations(gaps),
        "Justified exceptions": _list(_text(phrases.exception(each)) for each in card.exceptions),
        "Judge's remarks (they move no mark)": _list(
            _citation(Citation(r.path, r.line, r.quote)) + _text(f": {r.remark} ({r.judge})")
            for r in card.remarks
        ),
    }


def _mark(mark: Mark) -> str:
    bar = f'<span class="bar"><span style="width:{mark.mark}0%"></span></span>'
    texts = [mark.justification, mark.to_raise and f"To raise it: {mark.to_raise}"]
    return (
        f'<details class="{phrases.band(mark.mark)}"><summary>{_chip(str(mark.mark))}'
        f"<b>{_text(mark.id)}</b>{bar}</summary>"
        f"{_paragraphs(texts)}{_citations(mark.evidence)}</details>"
    )


def _finding(finding: RepoFinding, is_open: bool) -> str:
    link = phrases.permalink(finding)
    label = f"{_text(finding.subcategory)} {finding.current} → {finding.target}"
    code = escape("\n".join(phrases.excerpt(finding)))
    return (
        f"<details{' open' * is_open}><summary><b>{_text(finding.title)}</b><small>{label}</small>"
        f"</summary>{_paragraphs(['Evidence: ' + phrases.measured(finding), finding.remedy])}"
        + (f'<pre tabindex="0">{code}</pre>' if code else "")
        + (f'<p><a href="{escape(link)}">See it at this commit</a></p>' if link else "")
        + _citations(finding.locations)
        + _paragraphs([phrases.threshold(finding.threshold), f"Done when {finding.done_when}."])
        + "</details>"
    )


def _worse(changed: Changed) -> Iterator[str]:
    if not changed.worse:
        yield "<p>Nothing.</p>"
    for first, places in phrases.worse_by_check(changed):
        yield (
            f"<details open><summary><b>{_text(first.title)}</b><small>{_text(first.check)}</small>"
            f"</summary>{_citations(places)}"
            f"{_paragraphs([first.remedy, phrases.threshold(first.threshold)])}</details>"
        )


def _chip(figure: str) -> str:
    band = phrases.band(float(figure)) if figure[0].isdigit() else "none"
    return f'<span class="chip {band}">{figure}</span>'


def _citation(place: Citation) -> str:
    return f"<code>{_text(phrases.place(place))}</code> {_text(place.text)}"


def _citations(places: Iterable[Citation]) -> str:
    return _list(map(_citation, places))


def _paths(paths: Iterable[str]) -> str:
    return ", ".join(f"<code>{_text(path)}</code>" for path in paths)


def _list(items: Iterable[str]) -> str:
    body = "".join(f"<li>{item}" for item in items)
    return f"<ul>{body}</ul>" if body else ""


def _paragraphs(texts: Iterable[str | None]) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def _text(text: str) -> str:
    return escape(printable(text))
