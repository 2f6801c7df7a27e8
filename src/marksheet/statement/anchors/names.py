"""Tells the name of a person from that of an organisation."""

import re
import unicodedata
from bisect import bisect_left

from marksheet.statement.mechanical.patterns import WEEKDAY, any_of, words
from marksheet.text.language.wordlists import is_everyday, is_familiar, table

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-Ž]"
_TITLE = r"(?:Dr|Mr|Mrs|Ms|Mx|Prof|Professor|Sir|Dame|Rev|Captain|Capt)\.? "
_PARTICLE = rf"(?:(?:van|von|de|der|den|da|di|del|la|al|el|bin)[ -]|{_CAPITAL}\. )"
NAME_WORD = rf"(?:{_CAPITAL}'|Ma?c)?{_CAPITAL}[^\W\dA-Z_]+(?:-[^\W\d_]+)?"
NAME = (
    rf"(?:{_TITLE}{NAME_WORD}(?: {NAME_WORD})?"
    rf"|(?:{NAME_WORD}|{_CAPITAL}\.)(?: {_PARTICLE}{{0,2}}{NAME_WORD}){{1,2}})"
)

_NOT_IN_A_NAME = words(
    any_of(
        rf"the our your dear thanks? regards sincerely yours all we this {WEEKDAY} contact team "
        r"staff group inc ltd llc plc corp\w* company co holdings partners board office associates "
        r"department council committee trust foundation authority agency university college school "
        r"academy hospital clinic health\w* medical bank credit union insurance capital financial "
        r"air airlines? airways rail\w* transport motors? energy power water gas electric foods? "
        r"farms? dairy bakery kitchens? stores? markets? hotels? homes? labs? software digital "
        r"media press security support services? care customer management centre center club "
        r"family industries international global studios? statement update street road "
        r"\w{3,}(?:ics|tions?|ogies|ware|tech|works|ems|cals?)"
    )
)
_TRADE = re.compile(
    any_of(
        "cinemas ferries coaches buses books toys shoes stores shops cafes restaurants resorts "
        "brands products builders breweries bakeries pharmacies properties estates nurseries"
    )
)
_COMPANY_FORM = re.compile(r",? (?:Inc|Ltd|Limited|LL[CP]|[Pp]lc|PLC|GmbH|Co|Corp|AG|SA|&)(?!\w)")


def could_be_a_person(name: str, following: str) -> bool:
    return not _NOT_IN_A_NAME.search(name) and not _COMPANY_FORM.match(following)


def is_a_person(name: str) -> bool:
    """Whether a name is a person's when no role stands beside it to say so."""
    if re.match(rf"{_TITLE}|{_CAPITAL}\. ", name):
        return True
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    first, last = re.split("[ -]", plain)[0], plain.rpartition(" ")[2]
    if _is_given_name(first):
        # "Williams" is a surname, and "Cinemas" is a trade.
        return not _TRADE.fullmatch(last)
    # No list holds every given name, but a company's name nearly always has an English word.
    return not is_everyday(first) and not is_familiar(last)


def _is_given_name(word: str) -> bool:
    names = table("given-names")
    index = bisect_left(names, word)
    return names[index : index + 1] == [word]
