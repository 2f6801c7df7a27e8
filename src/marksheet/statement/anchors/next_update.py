"""A promise to say more by a definite time or cadence."""

import re
from collections.abc import Iterator

from marksheet.statement.draft import Draft
from marksheet.statement.mechanical.patterns import CLOCK, COUNT, DATE, MONTH, ZONE, any_of, words
from marksheet.text.spans import Span

_NEWS = any_of(
    "updates? bulletins? briefings? statements? reports? findings results details information "
    r"more(?=_(?:by|on|at|in|with\w*|before|to\w*|this|about|every"
    r"|no)\b) next_steps news progress post-?mortem analysis review summary timeline account "
    r"outcome plan "
    "figures totals? the_number what explanation conference note notice answers"
)
_GIVE = any_of(
    "publish post share provide issue give release send bring present hold circulate have say "
    "publishing sharing providing announce deliver make email tell_you know"
)
_TELL = any_of(
    r"update(?!_(?:the_|our_|your_)?(?:software|app|firmware|systems?|polic\w+|procedures?"
    r"|servers?))"
    r" report(?!_(?:this|it|them|the_(?:matter|incident))\b) brief write be_in_touch follow_up "
    r"(?:come|get|be)_back (?:speak|post|meet)_again "
    r"keep_\w+(?:_\w+)?_(?:updated|informed|posted) let_\w+_know return_to_the_board "
    r"(?:contact|e?mail|call|text|message)_(?:[\w:]+_){1,7}?"
    r"(?:again|with|every(?=_\w*day)|each(?=_\w*day)|daily|weekly) "
    r"hear_(?:more_)?from post_here"
    r" (?:get|receive)_(?:an?|another|our_next)_(?:update|e?mail|letter|message|report)"
)
_NOT_SOFTWARE = r"(?<!software )(?<!security )(?<!firmware )(?<!app )(?<!system )"
_WILL = r"(?:will|shall|'ll|(?:am|are|is|'re|'m) going to|promise to|commit to|plan to|expect to)"
_PROMISE = re.compile(
    rf"\b{_WILL} (?!not\b)(?:[^ .;]+ ){{0,12}}?(?<!the )(?<!an )(?<!a ){_NOT_SOFTWARE}"
    rf"(?:{_TELL}|{_GIVE} (?:[^ .;]+ ){{0,4}}?{_NOT_SOFTWARE}{_NEWS})\b"
    rf"|\b(?:next|further|another|second) (?:\w+ ){{0,2}}?{_NOT_SOFTWARE}"
    r"(?:updates?|report|briefing|statement|bulletin)\b"
    rf"|{_NOT_SOFTWARE}\b{_NEWS} (?:[^ .;]+ ){{0,4}}?"
    r"(?:will (?:be (?:posted|published|shared|issued|provided|sent|given|released|available|held)"
    r"|follow|come|appear|go out)|(?:is|are) (?:due|scheduled)|to follow|follows)\b"
    r"|\bwill be (?:updated|refreshed|briefed)\b"
    rf"|\bexpect (?:\w+ ){{0,3}}?{_NEWS}\b"
    r"|\b(?:are|'re|be) (?:posting|publishing|issuing|sharing|providing|sending) (?:\w+ )?updates\b"
    r"|\bbe (?:updating|reporting|writing)\b|\bwe (?:post|publish|update) "
    r"|\bupdates? (?=every|hourly|daily)|^more (?=at|by|on)|\bcheck back\b",
    re.IGNORECASE,
)
_PERIOD = r"(?:(?:business|working|calendar) )?(?:minute|hour|day|week|month)s?"
_DEADLINE = words(
    rf"(?:{CLOCK}(?: {ZONE})?(?:,? (?:on )?(?:{DATE}|today|tomorrow|tonight))?"
    rf"|{DATE}(?:,? (?:at|by) {CLOCK}(?: {ZONE})?)?"
    rf"|(?:within|in|inside) (?:the next )?(?:{COUNT} |an? |the )?(?<!in the ){_PERIOD}(?<!in days)"
    rf"|within the {_PERIOD}|(?:every|each|once an?|twice an?) (?:{COUNT} |half[- ](?:an )?"
    rf"|other )?"
    rf"(?:{_PERIOD}|morning|evening|afternoon|night|weekday|fortnight|quarter)"
    r"|hourly|daily|weekly|fortnightly|monthly|tomorrow|tonight|(?:later )?today"
    rf"|this (?:afternoon|evening)|(?:end|close) of (?:the |this |next )?(?:day|week|month"
    rf"|business|{MONTH})"
    rf"|(?:the|our|its|your) {MONTH} (?:board )?meeting|EOD|COB)"
)
_CLAUSE_END = re.compile(r";|,? (?:and|but) (?=(?:we|i|our|the|you|they)\b)", re.IGNORECASE)
_PAST = re.compile(r"\b(?:happened|began|started|occurred|failed|since|last)(?: on| at)? $", re.I)
_FRONTED = re.compile(r"(?:^|[,;] |\b(?:and|but) )(?:by|on|at|before|from|starting)? ?$", re.I)
_REACH = 160


def find_next_update(draft: Draft) -> Span | None:
    for sentence in draft.statement:
        for start, end in update_promises(sentence.text):
            return sentence.span(start, end)
    return None


def update_promises(text: str) -> Iterator[Span]:
    """Each promise in a sentence, as a range that takes in its deadline."""
    for promise in _PROMISE.finditer(text):
        start, end = promise.span()
        boundary = _CLAUSE_END.search(text, end, end + _REACH)
        limit = boundary.start() if boundary else end + _REACH
        later = [
            deadline
            for deadline in _DEADLINE.finditer(text, start, limit)
            if not _is_past(text, deadline)
        ]
        if later:
            yield Span(start, max(end, later[-1].end()))
            continue
        for deadline in _DEADLINE.finditer(text, max(0, start - 60), start):
            between = text[deadline.end() : start].split()
            leads = _FRONTED.search(text[max(0, deadline.start() - 20) : deadline.start()])
            if (leads and len(between) <= 3) or deadline[0].lower().endswith("ly"):
                yield Span(deadline.start(), end)
                break


def _is_past(text: str, deadline: re.Match[str]) -> bool:
    left = text[max(0, deadline.start() - 20) : deadline.start()]
    is_owned = text.startswith("'s", deadline.end())  # "Monday's outage"
    return is_owned or bool(_PAST.search(left))
