"""Dates and times that cannot exist, and weekdays that do not fit. Nothing here reads the clock."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from marksheet.statement.anchors.dates import ANY_WEEKDAY, MONTH, YEAR, ZONE
from marksheet.statement.draft import Draft, DraftSentence
from marksheet.statement.mechanical.patterns import after, before, words
from marksheet.text.spans import Span

# The standard library's names follow the locale.
MONTHS = (
    "January February March April May June July August September October November December".split()
)
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
# These years hold every calendar there is.
_ALL_YEARS = range(2000, 2028)
# A date with no year takes the year of a full date this close to it, in days.
_SAME_EVENT = 62

_DATE = words(
    rf"(?:(?P<weekday>{ANY_WEEKDAY})(?: morning| afternoon| evening| night)?,? \(?(?:the )?)?"
    rf"(?<![\d:./#-])(?:(?:(?P<day>\d\d?)(?P<th>st|nd|rd|th)?(?: of |[ -])(?P<month>{MONTH})"
    rf"|(?P<month2>{MONTH})\.? (?:the )?(?P<day2>\d\d?)(?P<th2>st|nd|rd|th)?(?![,.:]\d|%))"
    rf"(?:(?:,? |-)(?P<year>{YEAR})(?! ?(?:hrs|{ZONE}\b)))?"
    rf"|(?P<iso>{YEAR}[-/]\d\d[-/]\d\d)(?:T[\d:]+Z?)?(?![-/]\d)"
    rf"|(?P<figures>\d\d?[-/.]\d\d?[-/.]{YEAR}|\d\d?/\d\d?/\d\d)(?![-/.]\d))"
    rf"(?: \((?P<weekday2>{ANY_WEEKDAY})\))?"
)
_LEADS_TO_A_DATE = re.compile(r"\b(?:on|by|from|until|since|before|after|dated) $", re.I)
_LEADS_TO_A_CODE = re.compile(
    r"\b(?:lot|batch|code|ref\w*|case|version|model|serial|ticket|order|number|no)\W{1,3}$", re.I
)
_TIME = words(
    r"(?<![:.,])(?P<hour>\d\d?)(?:(?P<colon>:)(?P<minute>\d\d)(?::\d\d)?|\.(?P<minute2>\d\d))?"
    rf"(?: ?(?P<half>[ap]\.m\.?|(?-i:[ap]m|[AP]M)))?(?P<zone> {ZONE})?"
)
_LEADS_TO_A_TIME = re.compile(r"\b(?:at|by|from|until|since|between|around) $", re.IGNORECASE)


class _Written(NamedTuple):
    span: Span
    readings: tuple[tuple[int, int], ...]  # month and day; 03/04 has two
    year: int | None
    weekday: int | None

    def days_in(self, year: int) -> list[date]:
        found = []
        for month, day in self.readings:
            with suppress(ValueError):
                found.append(date(year, month, day))
        return found

    def fitting_days(self, years: Sequence[int]) -> list[date]:
        days = (day for year in years for day in self.days_in(year))
        return [day for day in days if self.weekday in (None, day.weekday())]


def find_bad_dates(draft: Draft) -> Iterator[tuple[Span, str]]:
    dates = [each for sentence in draft.statement for each in _dates(sentence)]
    stated = {day for each in dates if each.year for day in each.days_in(each.year)}
    nearby: dict[tuple[int, int], set[date]] = {}
    for day in (day + timedelta(n) for day in stated for n in range(-_SAME_EVENT, _SAME_EVENT + 1)):
        nearby.setdefault((day.month, day.day), set()).add(day)
    undated: dict[object, _Written] = {}
    for each in dates:
        if not each.days_in(each.year or _ALL_YEARS[0]):
            yield each.span, _no_such_day(each)
        elif each.weekday is None:
            continue
        elif (
            days := each.days_in(each.year)
            if each.year
            else sorted(nearby.get(each.readings[0], ()))
        ):
            if all(day.weekday() != each.weekday for day in days):
                yield each.span, _wrong_weekday(each.weekday, days[0])
        elif other := next((o for o in undated.values() if not _share_a_year(o, each)), None):
            quoted = " ".join(draft.quote(other.span).text.split())
            yield each.span, f'No year has both this and "{quoted}". Check both weekdays.'
        else:
            undated.setdefault(each.readings[0][0], each)  # one date fixes its whole month
    for sentence in draft.statement:
        for match in filter(_is_no_time, _TIME.finditer(sentence.text)):
            yield sentence.span(*match.span()), "No clock shows this time."


def _dates(sentence: DraftSentence) -> Iterator[_Written]:
    for match in _DATE.finditer(sentence.text):
        name = match["weekday"] or match["weekday2"]
        weekday = position(name, WEEKDAYS) if name else None
        span = sentence.span(*match.span())
        if written := match["iso"] or match["figures"]:
            first, second, third = map(int, re.findall(r"\d+", written))
            if _LEADS_TO_A_CODE.search(before(match, 20)):
                continue
            if match["iso"]:
                yield _Written(span, ((second, third),), first, weekday)
            else:
                year = third if third > 99 else 2000 + third
                yield _Written(span, ((second, first), (first, second)), year, weekday)
        elif name or _is_a_date(match):
            month = position(match["month"] or match["month2"], MONTHS) + 1
            day = int(match["day"] or match["day2"])
            yield _Written(span, ((month, day),), int(match["year"] or 0) or None, weekday)


def _is_a_date(match: re.Match[str]) -> bool:
    """ "In April 45 orders failed" and "45 April orders" give counts."""
    if match["year"] or match["th"] or match["th2"] or _LEADS_TO_A_DATE.search(before(match, 10)):
        return True
    is_month_alone = match["month2"] and before(match, 3).lower() == "in "
    return not is_month_alone and not re.match(r" (?!at |and |we |was |is )\w", after(match, 10))


def position(name: str, names: Sequence[str]) -> int:
    return [each[:3] for each in names].index(name[:3].title())


def _share_a_year(first: _Written, second: _Written) -> bool:
    """Whether both can be right, in one year or on the two sides of one New Year."""
    return any(
        second.fitting_days([day.year])
        or any(
            abs((other - day).days) < 366 / 2
            for other in second.fitting_days([day.year - 1, day.year + 1])
        )
        for day in first.fitting_days(_ALL_YEARS)
    )


def _no_such_day(written: _Written) -> str:
    (month, day), *others = written.readings
    if others or not 1 <= month <= len(MONTHS):
        return "No calendar has this date."
    year = f" {written.year}" if (month, day) == (2, 29) else ""
    return f"{MONTHS[month - 1]}{year} has no day {day}."


def _wrong_weekday(claimed: int, day: date) -> str:
    written = f"{day.day} {MONTHS[day.month - 1]} {day.year}"
    return f"{written} is a {WEEKDAYS[day.weekday()]}, not a {WEEKDAYS[claimed]}."


def _is_no_time(match: re.Match[str]) -> bool:
    hour, minute = int(match["hour"]), int(match["minute"] or match["minute2"] or 0)
    if half := match["half"]:
        # "14:00 pm" says one thing twice, and "14:00 am" says two things.
        return minute > 59 or hour > (23 if half[0] in "pP" and match["colon"] else 12)
    is_a_time = match["colon"] and (match["zone"] or _LEADS_TO_A_TIME.search(before(match, 10)))
    return bool(is_a_time) and (minute > 59 or (hour, minute) > (24, 0))
