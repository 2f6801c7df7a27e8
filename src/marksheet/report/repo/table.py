"""Several scorecards as one table, with a row each and the worst first."""

from collections.abc import Sequence
from typing import NamedTuple

from marksheet.repo.assessment import Assessed, Failed, Row
from marksheet.repo.results import Scorecard
from marksheet.report.repo import phrases
from marksheet.report.terminal import counted

NO_MARK = "–"
_MAIN = ("complexity", "architecture", "duplication", "testing", "hygiene")


class Table(NamedTuple):
    """Plain text, unescaped. A row of `cells` is the folder, its figures and what to do first."""

    title: str
    header: list[str]
    cells: list[list[str]]
    marked: list[Assessed]
    failures: list[str]


def table(rows: Sequence[Row]) -> Table:
    marked = sorted(
        (row for row in rows if isinstance(row, Assessed)), key=lambda row: row.card.overall or 0
    )
    columns = [n for n in _MAIN if any(m.id == n for row in marked for m in row.card.marks)]
    is_branch = any(row.card.changed for row in marked)
    header = ["Folder", "Overall", *(name.capitalize() for name in columns), "Read"]
    return Table(
        counted(len(rows), "folder"),
        [*header, "On this branch" if is_branch else "Fix first"],
        [[row.folder.as_posix(), *_figures(row.card, columns), _next(row.card)] for row in marked],
        marked,
        [f"{row.folder.as_posix()}: {row.error.reason}" for row in rows if isinstance(row, Failed)],
    )


def _figures(card: Scorecard, columns: list[str]) -> list[str]:
    marks = {mark.id: str(mark.mark) for mark in card.marks}
    return [
        NO_MARK if card.overall is None else f"{card.overall:.1f}",
        *(marks.get(name, NO_MARK) for name in columns),
        f"{card.code_read.share:g}%" if card.code_read else NO_MARK,
    ]


def _next(card: Scorecard) -> str:
    if card.changed:
        return phrases.worse_count(card.changed)
    return card.findings[0].title if card.findings else ""
