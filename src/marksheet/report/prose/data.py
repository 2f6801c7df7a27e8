"""The JSON report."""

from collections.abc import Iterable

from msgspec import to_builtins

from marksheet.prose.grading.rubric import RUBRIC
from marksheet.prose.results import DocumentScore
from marksheet.report.envelope import envelope


def scores_as_data(
    scores: Iterable[DocumentScore], warnings: Iterable[str] = ()
) -> dict[str, object]:
    documents = [to_builtins(score) for score in scores]
    return envelope(RUBRIC, {"documents": documents, "warnings": list(warnings)})
