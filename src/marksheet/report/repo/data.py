"""A scorecard as JSON data."""

from collections.abc import Sequence
from dataclasses import asdict

from marksheet.repo.assessment import Failed, Row
from marksheet.repo.comparison import Comparison
from marksheet.repo.results import Scorecard
from marksheet.repo.rubric import RUBRIC
from marksheet.report.envelope import envelope


def scorecard_as_data(card: Scorecard, comparison: Comparison | None = None) -> dict[str, object]:
    extra = {"comparison": asdict(comparison)} if comparison else {}
    return envelope(card.rubric, asdict(card) | extra)


def scorecards_as_data(rows: Sequence[Row], notes: Sequence[str] = ()) -> dict[str, object]:
    """In the order that they were named. Each entry that has marks is a whole report."""
    entries = [
        {"path": row.folder.as_posix()}
        | ({"error": row.error.reason} if isinstance(row, Failed) else scorecard_as_data(row.card))
        for row in rows
    ]
    return envelope(RUBRIC, {"repositories": entries, "notes": list(notes)})
