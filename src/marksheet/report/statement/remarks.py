"""A roast as comments for a Word file. One that quotes nothing stands on the opening words."""

from collections.abc import Iterator

from marksheet.statement.results import Quote, Roast
from marksheet.text.formats import Remark


def remarks_on(result: Roast) -> list[Remark]:
    return [
        Remark(quote.start, quote.end, text) if quote else Remark(0, 0, text)
        for quote, text in _findings(result)
    ]


def _findings(result: Roast) -> Iterator[tuple[Quote | None, str]]:
    scores = f"Mechanical score: {result.mechanical.score} of 100."
    if result.editor:
        scores += (
            f" Editor: {result.editor.score:g}. Final: {result.final:g}. {result.editor.roast}"
        )
        scores = " ".join([scores, *result.editor.notes])
    yield None, scores
    for check in result.checks:
        yield check.quote, f"Settle before publishing: {check.message}"
    cliches = [each for each in result.mechanical.cliches if not each.kept]
    for cliche in cliches:
        yield cliche.quote, f"Cliché: {cliche.why} {cliche.instead}"
    told = {each.family for each in cliches}
    settled = {check.quote.start for check in result.checks}
    for fix in result.fixes:
        if fix.name not in told and not (fix.quote and fix.quote.start in settled):
            yield fix.quote, f"{fix.problem} {fix.action}"
