"""Dates and times that belong to the same step of the event in two updates, and differ."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from marksheet.statement.anchors.dates import MONTH, WEEKDAY
from marksheet.statement.checks.calendar import MONTHS, position
from marksheet.statement.checks.previous.update import MOMENT, Update, subject_of
from marksheet.statement.mechanical.patterns import before, words
from marksheet.text.spans import Span

_CLOCK = re.compile(r"(\d\d?)[:.h]?(\d\d)?(?::\d\d)? ?([ap])?", re.IGNORECASE)
_NAMED_HOURS = {"noon": 12, "midday": 12, "midnight": 0}
_MONTH, _WEEKDAY = words(MONTH), words(WEEKDAY)
_ENDS_A_RANGE = re.compile(r"(?:\d|[ap]m|(?-i:[A-Z]{2,4})) ?(?:and|to|[-–]) ?$", re.IGNORECASE)


class _Moment(NamedTuple):
    span: Span
    kind: str  # two moments compare only if this is the same
    value: object
    zone: str
    subject: str


def changed_times(new: Update, old: Update) -> Iterator[tuple[Span, Span]]:
    now = list(_moments(new))
    repeated = {(moment.kind, moment.value) for moment in now}
    earlier: dict[tuple[str, str], list[_Moment]] = {}
    for moment in _moments(old):
        earlier.setdefault((moment.kind, moment.subject), []).append(moment)
    for moment in now:
        rivals = earlier.get((moment.kind, moment.subject), [])
        dropped = (
            each
            for each in rivals
            if (each.kind, each.value) not in repeated
            and (each.zone == moment.zone or not (each.zone and moment.zone))
        )
        is_new = moment.subject and all(each.value != moment.value for each in rivals)
        if is_new and (rival := next(dropped, None)):
            yield moment.span, rival.span


def _moments(update: Update) -> Iterator[_Moment]:
    matches = {id(each): list(MOMENT.finditer(each.text)) for each in update.draft.statement}
    for clause in update.clauses("times"):
        for match in matches[id(clause.sentence)]:
            span = clause.sentence.span(*match.span())
            # The time of the next update moves on with every update.
            if span.overlaps(clause.span) and not update.promises.overlaps(span):
                left = before(match, 12)
                subject = "start" if left.lower().endswith("between ") else ""
                subject = "end" if _ENDS_A_RANGE.search(left) else subject
                subject = subject or subject_of(clause, span, "")
                for kind, value in _values(match):
                    yield _Moment(span, kind, value, (match["zone"] or "").lower(), subject)


def _values(match: re.Match[str]) -> Iterator[tuple[str, object]]:
    text = match[0].lower()
    if match["clock"]:
        if named := next((name for name in _NAMED_HOURS if name in text), None):
            yield "clock", (_NAMED_HOURS[named] % 12, 0)
        elif clock := _CLOCK.match(text):
            # "At 9" may be either half of the day.
            yield "clock", (int(clock[1]) % 12, int(clock[2] or 0))
        return
    figures = [int(each) for each in re.findall(r"\d+", text)[:3]]
    if month := _MONTH.search(match[0]):
        days = [int(each) for each in re.findall(r"(?<!\d)\d\d?(?!\d)", text)]
        if days:
            yield "date", frozenset((position(month[0], MONTHS) + 1, days[0]))
    elif len(figures) == 3:
        # A set, because 03/04 reads either way round.
        yield "date", frozenset(figures[1:] if figures[0] > 99 else figures[:2])
    if weekday := _WEEKDAY.search(text):
        yield "weekday", weekday[0]
