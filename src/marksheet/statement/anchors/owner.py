"""A named person, or the one holder of a role, who signs, speaks or leads."""

import re
from collections.abc import Iterator

from marksheet.statement.anchors.names import NAME, NAME_WORD, could_be_a_person, is_a_person
from marksheet.statement.draft import Draft, DraftSentence
from marksheet.statement.mechanical.patterns import after, any_of, before
from marksheet.text.spans import Span

_POST = any_of(
    "director manager officer president chair(?:man|woman|person)? (?:co-?)?founder principal "
    "superintendent (?:vice[-_])?chancellor provost dean head_?teacher mayor treasurer secretary "
    "controller administrator commander coordinator owner proprietor editor publisher supervisor "
    "general_counsel managing_partner"
)
_ROLE = (
    rf"(?i:chief (?:[a-z&]+ ){{1,3}}?officer|chief (?:executive|engineer|nurse|scientist|of \w+)"
    rf"|(?:head|director|(?:vice[- ])?president|[se]?vp)(?: of| for|,) (?!the\b|an?\b|who\b"
    rf"|will\b)[\w&]+"
    rf"|(?:(?:managing|executive|general|medical|operations|finance|plant|site|vice) )?{_POST}"
    r"|(?:incident|engineering|security|response|safety|technical|project) lead)"
    r"|C[EFOTIM]O|CI?SO|CHRO|CPO|DPO|[SE]?VP"
)
_HOLDER = re.compile(
    rf"(?<![\w-])(?:(?P<role>{_ROLE})(?:,? (?P<named>{NAME}))?"
    rf"|(?P<name>{NAME})(?P<post>(?:,[ \n]|\n| ?[(|—–] ?| - )(?:[\w'&]+ "
    rf"){{0,4}}?(?:{_ROLE}))?)(?![\w'-])"
)
_ROLE_ALONE = re.compile(rf"(?<![\w-])(?:{_ROLE})(?![\w'-])")
_ACTS_AFTER = re.compile(
    r"\)?(?:(?:,| of| at| for) [^,.;]{1,60}?,?)? (?:who |(?:is|has|will|has been|will be|is now) )?"
    r"(?:personally |now |also |directly )?"
    r"(?:said|says|added|writes|wrote|stated|explained|told|apologi[sz]\w+|lead(?:s|ing)?|led"
    r"|head(?:s|ing)|overs(?:ee|ees|eeing|aw)|own(?:s|ing)?|run(?:s|ning)?|direct(?:s|ing)"
    r"|coordinat\w+|manag(?:es?|ing)|handl\w+|in charge|(?:responsible|accountable)|chair(?:s|ing)?"
    r"|tak(?:es|en|ing) (?:\w+ )?(?:charge|responsibility|command)|answer\w*|report|brief|update"
    r"|speak|write|give|host|publish|meet|call|available|can (?:talk|speak)|your (?:\w+ )*contact"
    r"|ordered|here)\b|: [\"']"
)
_ACTS_BEFORE = re.compile(
    r"(?:\b(?:said|says|according to|signed(?: by)?|(?:led|headed|overseen|run|managed|directed"
    r"|coordinated|chaired|issued|written|prepared|owned) (?:\w+ly )?by"
    r"|(?:statement|message|letter|note|update|word|apology) (?:from|by)|i am|i'm|my name is"
    r"|this is|i,"
    r"|(?:interviews?|speak|talk|call) (?:with|to)|interview|reports? (?:\w+ly )?to"
    r"|(?:have|has|'ve) (?:asked|appointed|put)|contact(?: me,)?|e?mail|(?:owner|lead|contact) is)"
    r"|\b(?:from|owner|lead|author|contact|commander|manager|in charge):)"
    r" (?:(?:our|the|your|its) (?:[\w'-]+ ){0,2}|(?-i:[A-Z]\w+ ))?$",
    re.IGNORECASE,
)
_SPEAKS_AS = re.compile(r"\bas (?:[\w'-]+ ){0,3}$", re.IGNORECASE)
_OUTSIDER = re.compile(
    r"\b(?:an?|former|ex|then|their|each|every|any|local|police|fire|(?:vendor|supplier)'s"
    r"|contact your|ask your)[ -](?:[\w-]+ )?$",
    re.IGNORECASE,
)
_FAREWELL = re.compile(
    r"(?:[-—–~]+ ?|(?:(?:yours|with|kind|best|warm) )?(?:sincerely|regards|faithfully|truly|thanks|"
    r"thank you|best|wishes|respectfully|signed|apologies|gratitude|yours|cheers)[,:][ \n])",
    re.IGNORECASE,
)
_AFTER_SIGNATURE = re.compile(
    r"\.?(?:\n|$)|(?:,| ?[(|—–]| -| of| and| at) ?(?:[^ \n]++ ?){1,9}(?:\n|$)"
    r"| (?:[A-Z]\w+ ?){1,3}(?:\n|$)"
)
_MEMORIAL = re.compile(r"\b(?:died|killed|death|mourn\w*|memory|resign\w*|dismissed|fired)\b")
_CLOSING_SENTENCES = 4


def find_owner(draft: Draft) -> Span | None:
    sentences = draft.statement
    for index, sentence in enumerate(sentences):
        if found := next(_actors(sentence), None):
            return sentence.span(*found)
        if index and index >= len(sentences) - _CLOSING_SENTENCES:
            is_last = index == len(sentences) - 1
            if found := _signature(sentence, sentences[index - 1].text, is_last):
                return sentence.span(*found)
    return None


def _holders(text: str) -> Iterator[re.Match[str]]:
    position = 0
    while holder := _HOLDER.search(text, position):
        if holder["name"] and not _names_a_person(holder):
            position = holder.start() + 1
            continue
        position = holder.end()
        if not _OUTSIDER.search(before(holder, 40)) or holder["named"]:
            yield holder


def _names_a_person(holder: re.Match[str]) -> bool:
    name = holder["name"]
    if _ROLE_ALONE.search(name) or not could_be_a_person(name, after(holder, 12)):
        return False
    return bool(holder["post"]) or is_a_person(name)


def _actors(sentence: DraftSentence) -> Iterator[Span]:
    for holder in _holders(sentence.text):
        left, right = before(holder, 80), after(holder)
        speaks_as = _SPEAKS_AS.search(left) and re.match(r"[^.;]{0,40}\bI\b", right)
        has_name_and_post = holder["named"] or holder["post"]
        is_ours = has_name_and_post and re.search(r"\bour\b", left[-30:] + holder[0], re.I)
        if (
            _ACTS_AFTER.match(right)
            or _ACTS_BEFORE.search(left)
            or (holder["role"] and right.startswith(": ") and re.match(NAME, right[2:]))
            or speaks_as
            or (is_ours and not _MEMORIAL.search(left + right))
        ):
            yield Span(*holder.span())


def _signature(sentence: DraftSentence, previous: str, is_last: bool) -> Span | None:
    text = sentence.lines
    farewells = {match.end() for match in _FAREWELL.finditer(text)}
    if _FAREWELL.fullmatch(previous + " "):
        farewells.add(0)
    for holder in _holders(text):
        left = before(holder, 30)
        starts_line = re.search(r"(?:^|\n)(?:The |Your )?(?:[A-Z]\w+ )?$", left) and (
            "\n" in left or holder.start() < len(left) + 1
        )
        ending = _AFTER_SIGNATURE.match(after(holder))
        stands_alone = ending and not _is_a_clause(ending[0])
        if stands_alone and (starts_line or holder.start() in farewells):
            return Span(*holder.span())
    # A first name is enough where it plainly signs.
    for start in sorted(farewells):
        name = re.match(rf"{NAME_WORD}(?=\.?$|\n)", text[start : start + 40])
        is_signed = is_last or "\n" in text
        if name and is_signed and could_be_a_person(name[0], "") and is_a_person(name[0]):
            return Span(start, start + name.end())
    return None


def _is_a_clause(text: str) -> bool:
    return bool(re.search(r"\b(?:is|was|are|were|has|have|had|will|[a-z]{3,}ed)\b", text))
