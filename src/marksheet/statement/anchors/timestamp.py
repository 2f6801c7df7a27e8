"""A date or clock time of the incident, its discovery or the response."""

import re

from marksheet.statement.anchors.next_update import update_promises
from marksheet.statement.draft import Draft
from marksheet.statement.mechanical.patterns import CLOCK, DATE, WEEKDAY, ZONE, after, before, words
from marksheet.text.spans import Span

_MOMENT = words(rf"{CLOCK}(?: {ZONE})?(?:,? (?:on )?{DATE})?|{DATE}(?:,? at {CLOCK}(?: {ZONE})?)?")
_OPENING_HOURS = words(
    r"(?:is|are|be|stays?|remains?|lines?) (?:open|staffed|available)|opening hours|office hours"
    r"|helpline|hotline|desk|^(?:please )?(?:call|phone|ring|contact)|(?:can|or|questions,) call"
)
_REPEATS = words(
    rf"{WEEKDAY} ?(?:to|through|[-–]) ?{WEEKDAY}|(?:every|each) \w+|daily|weekdays|days a week"
    rf"|(?:{CLOCK}|\d\d?) ?(?:to|until|and|[-–]) ?{CLOCK}"
)
_HISTORY = re.compile(
    r"\b(?:founded|established|incorporated|born|founding|opened (?:our|its) doors"
    r"|(?:use|sell)[- ]by|best[- ]before|expiry)\b[^,;]{0,30}$",
    re.IGNORECASE,
)
_NAMED_DAY = re.compile(r"\b(?:Black|Cyber|Good|every|each) $")


def find_timestamp(draft: Draft) -> Span | None:
    found: list[tuple[bool, Span]] = []
    for sentence in draft.statement:
        promises = list(update_promises(sentence.text))
        gives_hours = _OPENING_HOURS.search(sentence.text) and _REPEATS.search(sentence.text)
        for moment in _MOMENT.finditer(sentence.text):
            if any(promise.overlaps(Span(*moment.span())) for promise in promises):
                continue
            if gives_hours and _REPEATS.search(before(moment, 25) + moment[0] + after(moment, 25)):
                continue
            if not (_HISTORY.search(before(moment)) or _NAMED_DAY.search(before(moment, 8))):
                found.append((moment[0].isalpha(), sentence.span(*moment.span())))
    # A full date or a time is better evidence than the name of a day.
    return min(found)[1] if found else None
