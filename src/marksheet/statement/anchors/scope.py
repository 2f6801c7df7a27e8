"""Who or what is affected, or is not."""

import re
from collections.abc import Iterator

from marksheet.statement.draft import Draft
from marksheet.statement.mechanical.patterns import COUNT, any_of, words
from marksheet.text.spans import Span

_TOUCHED = any_of(
    "affected impacted involved exposed accessed compromised stolen taken copied leaked disclosed "
    "viewed obtained downloaded encrypted touched breached lost deleted damaged destroyed harmed "
    "hurt injured killed contaminated recalled included covered disrupted interrupted delayed "
    "cancell?ed closed evacuated charged overcharged underpaid billed stranded suspended hit "
    "at_risk offline down unavailable without_(?:power|water|service|heat\\w*)"
)
_BE = (
    r"(?:is|are|was|were|(?:has|have|had)(?: not|n't)? been|will(?: not)? be|remains?|went)(?:n't)?"
)
# What stands before one of these is the who or the what.
_AFTER_SUBJECT = words(
    rf"{_BE} (?:(?:not|never|also|being|\w+ly|all|still) ){{0,2}}{_TOUCHED}(?! (?:\w+ )?seriously)"
    r"|(?:is|are|was|were)(?: not|n't) (?:in|on|among|part of|stored|held|kept)"
    r"|(?:is|are|have been|has been) (?:still )?(?:failing|healthy|operating|operational|working)"
    r"(?= ?(?:[,.;]|$|and|at|for|since))|(?:is|are) (?:still open|(?:in|out of) scope)"
    r"|still (?:ha(?:s|ve)|works?)|(?:is|are) (?:being )?(?:withdrawn|eliminated|laid off)"
    r"|(?:will|would) lose (?:their|access)"
    rf"|(?:{_BE} )?(?:unaffected|untouched|unharmed|intact)|not (?:affected|impacted)"
    rf"|{_BE} (?:safe|fine|secure)|continues? to (?:work|run|operate)(?! (?:with|on|to|\w+ly"
    rf"|hard))|(?:remains?|stays?|stayed|remained) (?:open|online|available)"
    r"|(?:operat|work|runn?|continu|trad)\w* (?:to \w+ )?(?:normally|as (?:normal|usual|scheduled))"
    r"|(?:could not|couldn't|(?:were|was|are) unable to|cannot|can't) (?:log|sign|access|use|pay"
    r"|make|"
    r"reach|place|send|connect|withdraw|complete|book|check)|lost (?:power|access|service|water)"
)
# What follows one of these is.
_BEFORE_OBJECT = words(
    r"(?:affect|impact)(?:s|ed|ing)?(?<!the impact)(?= \w)|(?:limited|confined|restricted"
    r"|contained) to"
    r"|appl(?:y|ies) (?:only )?to|(?:are|is|'re) recalling|recall(?:ed| of)"
    r"|no (?:impact|effect) on|(?:do|does|did)(?: not|n't) (?:include|involve|contain|extend to"
    r"|cover)"
    r"|(?:data|information|files?|records?|details|recall|notice|advisory|database|incident|outage"
    r"|breach|closure|cuts?|fault|issue|problem)(?: [\w']+){0,3}? (?:includ|contain|cover|involv"
    r"|concern)"
    r"(?:e?s|ed?)|(?<!be )(?<!been )(?<!was )(?<!were )(?:exposed|accessed|copied|stole|leaked|"
    r"downloaded|obtained|overcharged|underpaid)|(?:gained|had|got) access to"
    r"|(?:cut|lost) (?:off )?(?:the )?(?:\w+ ){1,2}(?:to|for)|(?:held|contained|stored?) no"
)
_DATA = any_of(
    r"names? address(?:es)? passwords? dates?_of_birth (?:phone|card|account|passport)_numbers? "
    r"social_security (?:card|bank|payment|contact)_details (?:medical|health|payroll)_records"
)
_GROUP = any_of(
    "customers users people patients homes households orders accounts employees workers staff "
    "passengers residents students members stores shops flights units records families tenants"
)
# These say who or what without a verb of their own: a list of data, or a bounded group.
_BOUNDS = words(
    rf"{_DATA}(?:,| and| or)(?: and| or)? (?:[\w-]+ ){{0,2}}{_DATA}"
    rf"|{_GROUP} (?:who|that) (?:\w+ed|bought|paid|took|ate|flew)\b[^.;]{{0,50}}? "
    rf"(?:between|before|after|since|from|on|at|in) (?:\d|(?-i:[A-Z]))\w*"
    rf"|{_GROUP} (?:\w+ ){{1,2}}(?:between|before|after|since) (?:\d|(?-i:[A-Z]))\w*"
    rf"|(?:{COUNT}|all|every|only) (?:[\w-]+ ){{0,2}}{_GROUP} (?:in|at|on) "
    r"(?:the |our )?(?-i:[A-Z])(?!\w*day)\w+"
    rf"|{_GROUP} (?:in|at|of|on|using|running) (?:the |our )?(?-i:[A-Z])(?!\w*day)\w+"
    r"(?: [\w.]+){0,4} (?:must|should|saw|see|lost|had|have no|cannot|could|experienc\w+|received)"
    r"|(?:all|our|the) other [\w-]+(?: [\w-]+)? (?:is|are|remains?|stays?) (?:open|running|normal)"
    r"|(?:is|are|was|were) the only (?:[\w-]+ ){1,2}(?:concerned|affected|involved)"
    r"|(?:fault|problem|issue|defect|bug|error) (?:is|was|occurs|appears) [^.;]{1,50} only"
    rf"|(?:showed|revealed|saw|viewed|listed) (?:[\w'-]+ ){{0,3}}{_DATA}"
    r"|(?:outage|fault|attack|failure|fire|flood) (?:hit|struck|took down|shut) (?:our|the) \w+"
    r"|(?:if you|anyone who) (?:bought|purchased|own|ordered|ate|visited|live|stayed) "
    r"(?:[\w-]+ ){0,3}?(?:\d|(?-i:[A-Z]))\w*"
)
_ASKS_FOR_DATA = words(r"never|ask|send us|share|provide|include your|enter|give|call|email us")
_CLAUSE_BREAK = re.compile(
    r"[;—–]|: | - |(?<=\w), and (?=\d|(?:we|our|the|no|all|\w+body)\b)|,? \b(?:but|because"
    r"|although|though|while|whether|if)\b "
)
_VAGUE = words(
    r"some|certain|several|various|many|a few|few|a number of|part of|a portion|a subset|handful"
    r"|(?:small|limited|tiny) \w+|any\w*|every(?:one|body)|those|whoever|what|which|how"
    r"|who(?= ?\w*$)"
)
_FILLER = frozenset(
    "a an the our your their its his her my this these it they we you i he she who and or of to in "
    "on by for with as at so all also only may might could have has had been be is are was were "
    "not know understand believe think sorry regret aware confirm can now currently however "
    "customer customers user users people person individuals client clients member members "
    "guests passengers patients families community parties stakeholders service services system "
    "systems data information personal operations business product products account accounts "
    "incident issue event situation matter outage problem disruption trust confidence lives time "
    "valued recent recently today yesterday there deeply directly ability experience "
    "us reputation brand step steps action actions measures precautions decision decisions review "
    "care safety law "
    "enforcement police authorities appropriate immediate further necessary swift feel much "
    "many".split()
)
_NARROWS = words(
    rf"{COUNT}(?: [\w-]+){{0,2}} (?:[a-z]+s|people|staff)|only|(?:who|that) \w+ed|who (?:bought"
    rf"|paid)"
    r"|(?:in|at|on|across) (?:the |our )?(?-i:[A-Z])(?!\w*day)\w+"
)
_RULES_OUT = words(r"no|not|none|neither|never|\w+n't|all|every|other|only|un(?:affected|touched)")
_UNSURE = words(r"whether|if|determin\w+|establish\w*|investigating|understand (?:what|who|how)")
_MEASURES = words(r"steps?|actions?|measures?|precautions?|decisions?|care|lessons")
_APOLOGY = words(r"sorry|apolog\w+|regret\w*|thoughts|hearts?|sympath\w+|thank\w*")
_PRAISE = words(r"proud\w*|serv(?:e[sd]?|ing)|trust\w*|love[sd]?|awards?")
_REACH = 140


def find_scope(draft: Draft) -> Span | None:
    found = [
        (rank, sentence.span(*span))
        for sentence in draft.statement
        for span, rank in _statements(sentence.text)
    ]
    return min(found)[1] if found else None


def _statements(text: str) -> Iterator[tuple[Span, int]]:
    """Each clause that gives a scope. The most explicit ones have the lowest rank."""
    for bound in _BOUNDS.finditer(text):
        clause = _clause(text, bound)
        if not _ASKS_FOR_DATA.search(text, *clause) and not _PRAISE.search(text, *clause):
            yield clause, 2
    for pattern in (_AFTER_SUBJECT, _BEFORE_OBJECT):
        for verb in pattern.finditer(text):
            start, end = _clause(text, verb)
            left, right = text[start : verb.start()], text[verb.end() : end]
            lead = text[max(0, start - 25) : verb.start()]
            if _UNSURE.search(lead) or re.search(r"\bno (?:evidence|indication|sign)", lead):
                continue
            if pattern is _AFTER_SUBJECT:
                # "Steps were taken" is no theft.
                if verb[0].lower().endswith("taken") and _MEASURES.search(left):
                    continue
                is_definite = _is_definite(left, verb[0])
            else:
                article = re.search(r"\b(?:the|those|all|any\w*|every\w*|to|been|be) $", left, re.I)
                is_label = article and verb[0].lower() in ("affected", "impacted", "impact")
                if right.startswith(" by "):
                    continue
                is_definite = not is_label and _is_definite(right or text[end:][:_REACH], verb[0])
            if is_definite:
                yield Span(start, end), 0 if "affect" in verb[0] else 1


def _clause(text: str, verb: re.Match[str]) -> Span:
    low, high = max(0, verb.start() - _REACH), min(len(text), verb.end() + _REACH)
    starts = [match.end() for match in _CLAUSE_BREAK.finditer(text, low, verb.start())]
    start = starts[-1] if starts else low
    ending = _CLAUSE_BREAK.search(text, verb.end(), high)
    end = ending.start() if ending else high
    clause = text[start:end]
    return Span(end - len(clause.lstrip()), start + len(clause.rstrip(" .,")))


def _is_definite(phrase: str, verb: str) -> bool:
    """Whether readers could tell from this phrase that they are in, or out."""
    if _NARROWS.search(phrase):
        return True
    if _VAGUE.search(phrase) or _APOLOGY.search(phrase):
        return False
    named = [word for word in re.findall(r"[^\W\d_]+", phrase.lower()) if word not in _FILLER]
    return bool(named) or bool(phrase.strip() and _RULES_OUT.search(f"{phrase} {verb}"))
