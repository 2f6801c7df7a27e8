"""The grammar of dates and clock times. It reads text with single spaces."""

from marksheet.statement.mechanical.patterns import SPELLED

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
ANY_WEEKDAY = rf"(?:{WEEKDAY}|(?-i:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\.?)"
# "May" and "March" are also verbs, so those two need their capital.
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|(?-i:Mar(?:ch)?|MAR(?:CH)?|May|MAY)|apr(?:il)?|june?|july?"
    r"|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
_ORDINAL = (
    r"(?:(?:twenty|thirty)[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven"
    r"|twelf|\w{3,5}teen|twentie|thirtie)th)"
)
YEAR = r"(?:19|20)\d\d"
DATE = (
    rf"(?:(?:{ANY_WEEKDAY},? (?:the )?)?"
    rf"(?:(?:{_DAY} ?(?:[-–]|and|to) ?)?{_DAY}(?: of |[ -])?(?:{MONTH}|march)|{_ORDINAL} of {MONTH}"
    rf"|(?:{MONTH}|(?<=on )ma(?:y|rch))\.? (?:the )?{_DAY}(?:[-–]{_DAY})?(?![,.:]?\d|%))"
    rf"(?:(?:,? |-){YEAR})?"
    rf"|{YEAR}[-/]\d\d[-/]\d\d(?:T\d\d:\d\d(?::\d\d)?Z?)?"
    rf"|\d\d?/\d\d?/(?:\d\d){{1,2}}|\d\d?[.-]\d\d?[.-]{YEAR}"
    rf"|(?<=on )(?!24/7)\d\d?/\d\d?|(?<=the ){_DAY}(?<=[a-z])(?=[,.]| at| and|$)"
    rf"|{MONTH} (?:of )?{YEAR}|{WEEKDAY} (?:the )?{_DAY}(?<=[a-z])|{WEEKDAY})"
)
ZONE = (
    r"(?:(?-i:UTC|utc|GMT|Z|[ECMP]T|[A-Z]{1,3}[SD]T|[CEW]ET|SGT|HKT|[WCE]AT|BRT|MSK|PHT|MYT|ICT|PKT)"
    r"(?:[+-]\d\d?(?::?\d\d)?)?|(?:eastern|pacific|central|mountain)(?: time)?"
    r"|(?:local|(?-i:[A-Z][A-Za-z]+(?: [A-Z][a-z]+)?)) time)"
)
_MERIDIEM = r"(?:[ap]\.m\.?|[ap]m)"
_HOUR = rf"(?:1[0-2]|0?[1-9]|{SPELLED})"
_PART_OF_DAY = r"(?:this|yesterday|tomorrow|last night|today|tonight|in the [mae]\w+n(?:ing|oon))"
CLOCK = (
    rf"(?:{_HOUR}(?:[:.][0-5]\d){{0,2}} ?{_MERIDIEM}"
    rf"|(?:2[0-4]|[01]?\d)[:h][0-5]\d(?::[0-5]\d)?(?:Z| ?{_MERIDIEM}|(?-i:UTC))?"
    rf"|(?:[01]\d|2[0-3])\.?[0-5]\d(?:Z| ?hrs|(?= ?{ZONE}\b)|(?<=at \d{{4}}) hours)"
    rf"|(?:(?<=at )|(?<=by )|(?<=since )|(?<=until )){_HOUR}(?:\.[0-5]\d)?(?= {_PART_OF_DAY}\b)"
    rf"|(?<=at ){_HOUR}(?:\.[0-5]\d)?(?=\.?$| on {WEEKDAY})"
    rf"|(?:half|quarter) (?:past|to) {_HOUR}|{SPELLED} past {_HOUR}"
    rf"|{_HOUR} o'clock|(?:12 )?(?:noon|midday|midnight))"
)
