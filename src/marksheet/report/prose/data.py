"""The JSON report."""

from collections.abc import Iterable

from marksheet.prose.grading.rubric import RUBRIC
from marksheet.prose.results import DocumentScore, to_json
from marksheet.report.envelope import envelope


def scores_as_data(
    scores: Iterable[DocumentScore], warnings: Iterable[str] = ()
) -> dict[str, object]:
    documents = [to_json(score) for score in scores]
    return envelope(RUBRIC, {"documents": documents, "warnings": list(warnings)})
