"""A quantity about the incident or the response."""

import re

from marksheet.statement.anchors.next_update import update_promises
from marksheet.statement.draft import Draft
from marksheet.statement.mechanical.patterns import (
    CLOCK,
    COUNT,
    DATE,
    MONTH,
    SPELLED,
    WEEKDAY,
    YEAR,
    ZONE,
    after,
    any_of,
    before,
    words,
)
from marksheet.text.spans import Span

_NUMBER = re.compile(
    rf"(?<![\w#/.:+-])(?P<currency>(?:US|[ACS])?[$£€¥₹] ?|(?:USD|EUR|GBP) ?)?"
    rf"(?P<figure>\d+(?:[,.]\d+)*|{SPELLED}(?:-{SPELLED})?|(?:an? |half an? )(?=hundred|thousand|"
    r"million|billion|dozen)\w+|a (?:third|quarter|fifth|tenth)(?= of)|half(?= of))"
    r"(?P<scale> ?%|(?:k|m|bn|[kmgt]b|kg|km|mg|ml|ms|g|x)\b| (?:hundred|thousand|million|billion|"
    r"per ?cent)\b|-[a-z]+\b)?(?![\w/]|[-:.,]\d)",
    re.IGNORECASE,
)
_NOT_QUANTITIES = words(
    rf"{CLOCK}|{DATE}|\d\d? ?(?:[-–]|to|and) ?{CLOCK}"
    r"|(?:https?://|www\.)\S+|[\w.+-]{1,64}@\S+"
    r"|\+?\(?\d{1,5}\)?(?:[ .-]\(?\d{1,6}\)?){2,6}(?<!000)|0\d{2,5}[ -]?\d{3,8}|\d{3}-\d{4}"
    r"|1-8\d\d-[\w-]+|\d+(?:\.\d+){2,}"
    rf"|24[/x ]7|(?:24|twenty-four)[- ]hours?(?= a day| (?:help|hot|support|phone|line))"
    rf"|(?:7|seven|365) days a (?:week|year)|(?:every|each) {COUNT}"
    r"|\d+ (?-i:(?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Square))"
    r"|(?:two|2)-(?:factor|step|way)|100 ?%(?= (?:committed|focused|safe|sure|certain|behind))"
    rf"|{COUNT} things?|(?:under|over)[- ]\d\ds?(?= (?:should|must|can|and|or|are))"
)
_LABEL = re.compile(
    any_of(
        r"version v ticket case reference ref incident order invoice flight route line platform "
        r"gate terminal room floor ward unit building block section article rule form item model "
        r"lot batch code serial number no ext extension box suite step phase stage tier level "
        r"category grade page build release error port call dial text phone ring aged? id iso "
        r"apartment flat under_the_age_of barcode sku upc lots batches codes models versions "
        r"flights routes"
    ).join([r"\b", r"\.?:? #?(?:[a-z-]*+\d[\w.-]*+(?: \d++)*+(?:,| and| to| through| or) ){0,5}$"]),
    re.IGNORECASE,
)
# A number after a name is part of it, as in "Windows 11". The first word has a capital anyway.
_NAME_BEFORE = re.compile(r"(?<=[\w,] )[A-Za-z]*[A-Z][A-Za-z]* $")
_DAY_OR_ZONE = words(rf"{WEEKDAY}|{MONTH}|{ZONE}")
_COUNTED = re.compile(
    r"(?: of (?:[\w,]+ ){0,3}?| in \w+ | )(?:(?!(?:and|or|to|in|on|at|of|for|with)\b)[\w-]+ ){0,2}?"
    r"(?!(?:was|is|has|as|its|this)\b)(?:[a-z-]+s|people|staff|children)\b",
    re.IGNORECASE,
)
_PRODUCT = re.compile(
    r"\b(?:windows|android|ios|iphone|office|boeing|[QH][1-4]|FY) $", re.IGNORECASE
)
_PART_OF = re.compile(
    r" (?:of|out of|in \w+|more|men|women|feet|personnel|crew|police|fish|cattle|aircraft|mph"
    r"|[kmgt]b"
    r"|were|are|have|had|remain|died|dead|injured|\w+ (?:were|are|have))\b",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?:\b(?:about|around|roughly|approximately|nearly|almost|some|all|than|least|up to|total of"
    r"|and|affect\w+|recall\w+|killed|killing|injured|injuring)|[(:]) ?$",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(
    r" (?!(?:and|or|to|in|on|at|by|for|that|is|was|are|were|with|from|of)\b)[\w-]+"
)
_ONE_OF = any_of(
    "person employee worker customer patient passenger child resident student driver contractor "
    "colleague member guest death injury server site store branch batch lot account laptop "
    "database hour day week month year in"
)
_ONE_COUNTS = re.compile(rf" (?:[a-z]+ )?{_ONE_OF}\b|(?= of our \w+ (?:died|was))")
_NOT_ONE = re.compile(r"\b(?:no|any|every|each|the|this|number|day|even|not) $", re.IGNORECASE)
_TRACK_RECORD = words(
    r"proud\w*|founded|history|heritage|tradition|track record|reputation|award\w*|trusted"
    r"|(?:have|has|'ve) (?:always |proudly |safely )?(?:served|been serving|operated|built)"
    r"|we value|nationwide|worldwide|serves?|serving|in business|experience|every (?:year|day)"
    r"|each year"
)
_BEFORE_A_YEAR = re.compile(r"\b(?:in|since|of|the|our|from|by|for|until|[qh][1-4]|fy) $", re.I)
_LONG_TIME = re.compile(r"[- ](?:years?|decades?|generations?|centur\w+)\b")
_EVENT = words(
    r"affect\w*|impact\w*|expos\w+|lost|los[se]\w*|injur\w+|died|killed|refund\w*|recall\w*"
    r"|cancel\w*"
    r"|(?:over|under)\w+ed|fail\w*|stole\w*|clos\w+|monitoring|free|delay\w*|cut\w*|wrong\w*"
    r"|missed|bad|received|down|shut|hit"
)


def find_number(draft: Draft) -> Span | None:
    found: list[tuple[bool, Span]] = []
    for sentence in draft.statement:
        text = sentence.text
        excluded = [Span(*match.span()) for match in _NOT_QUANTITIES.finditer(text)]
        excluded += update_promises(text)
        covered = {index for span in excluded for index in range(*span)}
        is_boast = bool(_TRACK_RECORD.search(text)) and not _EVENT.search(text)
        for number in _NUMBER.finditer(text):
            if not is_boast and number.start("figure") not in covered and _is_quantity(number):
                noun = _COUNTED.match(after(number)) or _NEXT_WORD.match(after(number))
                end = number.end() + (noun.end() if noun and not number["currency"] else 0)
                found.append((number["figure"].isalpha(), sentence.span(number.start(), end)))
    # A figure in digits is the likelier to be the headline number.
    return min(found)[1] if found else None


def _is_quantity(number: re.Match[str]) -> bool:
    figure, scale = number["figure"].lower(), number["scale"] or ""
    left, right = before(number), after(number)
    if number["currency"] or scale.strip() in ("%", "percent", "per cent"):
        return True
    if _LONG_TIME.match(scale + right) and _is_age(left, scale + right):
        return False
    if _LABEL.search(left) and not (_COUNTED.match(right) and ("," in figure or figure.isalpha())):
        return False
    if figure == "one":
        return _one_is_a_count(left, scale, right)
    return _figure_is_a_count(left, figure, scale, right)


def _one_is_a_count(left: str, scale: str, right: str) -> bool:
    if scale:
        return scale[1:] in ("hour", "day", "week", "month", "year") or scale[0] == " "
    return bool(_ONE_COUNTS.match(right)) and not _NOT_ONE.search(left)


def _figure_is_a_count(left: str, figure: str, scale: str, right: str) -> bool:
    counts_things = bool(_COUNTED.match(right))
    if re.fullmatch(YEAR, figure):
        return counts_things and not _BEFORE_A_YEAR.search(left)
    if figure[0].isdigit() and (name := _NAME_BEFORE.search(left)):
        return bool(_DAY_OR_ZONE.match(name[0])) or (counts_things and "," in figure)
    if (figure.startswith("0") and "." not in figure) or _PRODUCT.search(left):
        return False
    # A figure with nothing to count is an age, a model or a short code, unless it is a total.
    has_noun = scale or counts_things or _PART_OF.match(right)
    return bool(has_noun or "," in figure or _TOTAL.search(left))


def _is_age(left: str, right: str) -> bool:
    """Whether a count of years is someone's age or the organisation's."""
    opens = re.fullmatch(r"(?:for|in|over|after) (?:\w+ ){0,2}", left, re.IGNORECASE)
    return bool((opens and not _EVENT.search(right)) or re.search(r"^\W\w+[- ]old\b", right))
