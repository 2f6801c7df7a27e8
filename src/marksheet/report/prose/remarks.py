"""The findings that need the author, as comments for a Word file."""

from marksheet.prose.results import DocumentScore
from marksheet.prose.rule import rule_for
from marksheet.text.formats import Remark


def remarks_on(score: DocumentScore) -> list[Remark]:
    return [
        Remark(each.start, each.end, f"{rule_for(each.name).title}: {each.message}")
        for each in score.violations
        if each.adjusted_severity != "skip"
    ]
