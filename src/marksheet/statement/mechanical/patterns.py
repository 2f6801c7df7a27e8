"""Pieces of regular expressions that several detectors share."""

import re


def words(pattern: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole words, in any case."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def any_of(listed: str) -> str:
    """A group that matches any of these words. An underscore stands for a space."""
    return f"(?:{'|'.join(listed.split()).replace('_', ' ')})"


def before(match: re.Match[str], reach: int = 120) -> str:
    """The text just before a match. The bound keeps a huge sentence from taking square time."""
    return match.string[max(0, match.start() - reach) : match.start()]


def after(match: re.Match[str], reach: int = 120) -> str:
    return match.string[match.end() : match.end() + reach]


SPELLED = any_of(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
COUNT = rf"(?:\d[\d,.]{{0,15}}|{SPELLED}(?:-{SPELLED})?)"

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
# "May" and "March" are also verbs, so those two need their capital.
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|(?-i:Mar(?:ch)?|MAR(?:CH)?|May|MAY)|apr(?:il)?|june?|july?"
    r"|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"
DATE = (
    rf"(?:(?:{WEEKDAY},? )?(?:(?:{_DAY} ?(?:[-–]|and|to) ?)?{_DAY}(?: of |[ -]){MONTH}"
    rf"|{MONTH}\.? (?:the )?{_DAY}(?:[-–]{_DAY})?(?![,.:]?\d|%))(?:,? {YEAR})?"
    rf"|{YEAR}[-/]\d\d[-/]\d\d(?:T\d\d:\d\d(?::\d\d)?Z?)?"
    rf"|\d\d?/\d\d?/(?:\d\d){{1,2}}|\d\d?[.-]\d\d?[.-]{YEAR}"
    rf"|(?<=on )(?!24/7)\d\d?/\d\d?|(?<=the ){_DAY}(?<=[a-z])(?=[,.]| at| and|$)"
    rf"|{MONTH} (?:of )?{YEAR}|{WEEKDAY})"
)
ZONE = (
    r"(?:(?-i:UTC|GMT|Z|[ECMP]T|[A-Z]{1,3}[SD]T|[CEW]ET|SGT|HKT|[WCE]AT|BRT|MSK|PHT|MYT|ICT|PKT)"
    r"(?:[+-]\d\d?(?::?\d\d)?)?|eastern|pacific|central|mountain"
    r"|(?:local|(?-i:[A-Z][A-Za-z]+(?: [A-Z][a-z]+)?)) time)"
)
_MERIDIEM = r"(?:[ap]\.m\.?|[ap]m)"
CLOCK = (
    rf"(?:(?:1[0-2]|0?[1-9])(?:[:.][0-5]\d)? ?{_MERIDIEM}"
    r"|(?:2[0-4]|[01]?\d)[:h][0-5]\d(?::[0-5]\d)?Z?"
    rf"|(?:[01]\d|2[0-3])\.?[0-5]\d(?: ?hrs|(?= ?{ZONE}\b)|(?<=at \d{{4}}) hours)"
    r"|(?<=at )(?:1[0-2]|[1-9])(?:\.[0-5]\d)?(?= (?:this|yesterday|tomorrow|last night|today)|\.$)"
    rf"|(?:\d\d?|{SPELLED}) o'clock|(?:12 )?(?:noon|midday|midnight))"
)
