"""The repository scorer's tools. They have no way to run a gate or to file an issue."""

from typing import Annotated

from pydantic import Field

from marksheet.apps.mcp.arguments import checked_path
from marksheet.core.errors import MarksheetError
from marksheet.repo.api import scorecard
from marksheet.repo.packages import find_packages
from marksheet.report.repo.data import scorecard_as_data

Folder = Annotated[str, Field(description="The repository's folder.")]
Revision = Annotated[
    str | None,
    Field(description="A git revision. List only what got worse since the branch left it."),
]


def score_repository(
    path: Folder = ".",
    junit: Annotated[tuple[str, ...], Field(description="JUnit XML files.")] = (),
    coverage: Annotated[tuple[str, ...], Field(description="XML, JSON or LCOV files.")] = (),
    sarif: Annotated[tuple[str, ...], Field(description="SARIF files.")] = (),
    changed: Revision = None,
) -> dict[str, object]:
    """Mark a repository from 1 to 10 in each subcategory, with evidence and ranked findings.

    It only reads. Tests, coverage and lint stay unscored unless you pass their reports.
    """
    card = scorecard(
        checked_path(path),
        junit=map(checked_path, junit),
        coverage=map(checked_path, coverage),
        sarif=map(checked_path, sarif),
        changed=changed,
    )
    return scorecard_as_data(card)


def score_packages(path: Folder = ".") -> dict[str, object]:
    """Give each package of a monorepo its marks and first finding.

    Pass a package's path to score_repository for its evidence.
    """
    found = find_packages(checked_path(path))
    rows: list[dict[str, object]] = []
    for folder in found.folders:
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
    return {"packages": rows, "notes": found.notes}
