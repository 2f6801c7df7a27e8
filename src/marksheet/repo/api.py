"""`marksheet.scorecard()`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from marksheet.core.errors import MarksheetError
from marksheet.repo.results import Scorecard
from marksheet.repo.scoring import score_evidence

if TYPE_CHECKING:
    from marksheet.repo.reports.collection import Kind

GATE_SECONDS = 600

File = str | os.PathLike[str]
Files = File | Iterable[File]


def scorecard(
    folder: File = ".",
    /,
    *,
    junit: Files = (),
    coverage: Files = (),
    sarif: Files = (),
    run_gates: bool = False,
    gate_timeout: float = GATE_SECONDS,
) -> Scorecard:
    """Mark one repository. The call changes nothing in it.

    Args:
        folder: The repository, or a project's folder inside one.
        junit: JUnit XML files.
        coverage: Coverage files, as Cobertura XML, JSON or LCOV.
        sarif: SARIF files.
        run_gates: Run the repository's own gates in a throwaway copy. That runs its code.
        gate_timeout: The seconds that each gate may take.

    Raises:
        MarksheetError: The folder is missing, or its config is malformed. A file or report that
            cannot be read is only an entry in `problems`.
    """
    from marksheet.repo.gather.survey import GateOptions, gather

    if not gate_timeout > 0:
        raise MarksheetError(f"a time limit of {gate_timeout} s is too short; give more than 0")
    gates = GateOptions(gate_timeout) if run_gates else None
    return score_evidence(gather(Path(folder), named_reports(junit, coverage, sarif), gates))


def named_reports(junit: Files, coverage: Files, sarif: Files) -> list[tuple["Kind", Path]]:
    named: dict[Kind, Files] = {"junit": junit, "coverage": coverage, "sarif": sarif}
    return [
        (kind, Path(file))
        for kind, files in named.items()
        for file in ([files] if isinstance(files, str | os.PathLike) else files)
    ]
