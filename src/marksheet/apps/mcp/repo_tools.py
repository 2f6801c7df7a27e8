"""The repository scorer's tools. They have no way to run a gate or to file an issue."""

from typing import Annotated, Any

from pydantic import Field

from marksheet.apps.mcp.arguments import checked_path
from marksheet.core.errors import MarksheetError
from marksheet.repo.api import scorecard
from marksheet.repo.packages import find_packages
from marksheet.report.envelope import dump
from marksheet.report.repo.data import scorecard_as_data

Folder = Annotated[str, Field(description="The repository's folder.")]
Revision = Annotated[
    str | None,
    Field(description="A git revision. List only what got worse since the branch left it."),
]
Page = Annotated[int, Field(ge=1, description="Which page, where a result has `pages`.")]

_MOST_CHARACTERS = 50_000  # under Claude Code's limit of 25,000 tokens, even for dense paths
_PAGE_SIZES = (100, 50, 20, 10, 5, 2, 1)
_ALWAYS_WHOLE = ("marks", "findings", "unscored", "gates", "deductions")
_PACKAGES_A_PAGE = 25


def score_repository(
    path: Folder = ".",
    junit: Annotated[tuple[str, ...], Field(description="JUnit XML files.")] = (),
    coverage: Annotated[tuple[str, ...], Field(description="XML, JSON or LCOV files.")] = (),
    sarif: Annotated[tuple[str, ...], Field(description="SARIF files.")] = (),
    changed: Revision = None,
    page: Page = 1,
) -> dict[str, object]:
    """Mark a repository from 1 to 10 in each subcategory, with evidence and ranked findings.

    It only reads. Tests, coverage and lint stay unscored unless you pass their reports.
    In a long result, `cut` gives the full length of each list that goes on over several pages.
    """
    card = scorecard(
        checked_path(path),
        junit=map(checked_path, junit),
        coverage=map(checked_path, coverage),
        sarif=map(checked_path, sarif),
        changed=changed,
    )
    whole = scorecard_as_data(card)
    if page == 1 and len(dump(whole)) <= _MOST_CHARACTERS:
        return whole
    # The size comes from the first page alone, so that all the pages agree on it.
    fitting = (n for n in _PAGE_SIZES if len(dump(_page(whole, n, 1))) <= 0.8 * _MOST_CHARACTERS)
    return _page(whole, next(fitting, 1), page)


def score_packages(path: Folder = ".", page: Page = 1) -> dict[str, object]:
    """Give each package of a monorepo its marks and first finding.

    Pass a package's path to score_repository for its evidence.
    """
    found = find_packages(checked_path(path))
    rows: list[dict[str, object]] = []
    for folder in found.folders[(page - 1) * _PACKAGES_A_PAGE : page * _PACKAGES_A_PAGE]:
        rows.append({"path": folder.as_posix()})
        try:
            card = scorecard(folder)
        except MarksheetError as error:
            rows[-1]["error"] = str(error)
        else:
            rows[-1] |= {
                "overall": card.overall,
                "marks": {mark.id: mark.mark for mark in card.marks},
                "share_read": card.code_read and card.code_read.share,
                "first_finding": card.findings[0].title if card.findings else None,
            }
    pages = -(-len(found.folders) // _PACKAGES_A_PAGE)
    return {"packages": rows, "notes": found.notes, "pages": pages}


def _page(whole: dict[str, object], size: int, page: int) -> dict[str, object]:
    """Every mark and finding, with one page of each other list."""
    cut: dict[str, int] = {}

    def trim(value: Any, name: str, start: int) -> Any:
        if isinstance(value, dict):
            return {key: trim(each, f"{name}.{key}", start) for key, each in value.items()}
        if not isinstance(value, list | tuple):
            return value
        items = list(enumerate(value))
        if len(items) > size and not name.endswith(_ALWAYS_WHOLE):
            cut[name[1:]] = len(items)
            items, start = items[start : start + size], 0
        return [trim(each, f"{name}.{number}", start) for number, each in items]

    trimmed: dict[str, object] = trim(whole, "", (page - 1) * size)
    return trimmed | {"cut": cut, "pages": -(-max(cut.values(), default=1) // size)}
