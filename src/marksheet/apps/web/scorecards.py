"""A saved scorecard, checked and put into the words of the other reports."""

from dataclasses import asdict

from marksheet.apps.web.clipboard import for_clipboard
from marksheet.core.decoding import decode
from marksheet.core.errors import MarksheetError


def scorecard_view(data: bytes, name: str) -> dict[str, object]:
    # The repository scorer is slow to import, and most visits never need it.
    from marksheet.repo.checks import SUBCATEGORIES
    from marksheet.repo.saved import parse_scorecard
    from marksheet.report.repo import phrases
    from marksheet.report.repo.markdown import scorecard_markdown

    card = parse_scorecard(_json_text(data))
    worse = phrases.worse_by_check(card.changed) if card.changed else []
    return {
        "card": asdict(card),
        "overall": phrases.overall(card),
        "formula": phrases.formula(card),
        "branch": phrases.branch(card),
        "worse": [(asdict(fault), list(map(asdict, places))) for fault, places in worse],
        "unread": phrases.unread(card),
        "problems": list(map(asdict, phrases.other_problems(card))),
        "findings": [
            {
                "measured": phrases.measured(each),
                "excerpt": "\n".join(phrases.excerpt(each)),
                "permalink": phrases.permalink(each),
            }
            for each in card.findings
        ],
        "not_owned": phrases.not_owned(card),
        "exceptions": [phrases.exception(each) for each in card.exceptions],
        "subcategories": {
            key: {"title": each.title, "why": each.why} for key, each in SUBCATEGORIES.items()
        },
        "copy": for_clipboard(scorecard_markdown(card)),
    }


def _json_text(data: bytes) -> str:
    """Advice on encodings or on JSON would mislead someone who chose a document or a picture."""
    try:
        text = decode(data).text
    except MarksheetError:
        text = ""
    if not text.lstrip().startswith("{"):
        raise MarksheetError("is not a scorecard")
    return text
