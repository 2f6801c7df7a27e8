"""Tells a number that measures something from one that only names something."""

import re

from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tokens import Token
from marksheet.text.language.word_files import word_sets

_NUMBER = re.compile(
    r"\d[\d,]*(?:\.\d+)?(?:[-/]\d[\d,.]*)?(?:-?[a-zµμ]{1,12}(?:/[a-z]+)?|-[a-z-]+)?"
)
_YEAR = re.compile(r"(?:19|20)\d\ds?")
_POSITION = re.compile(r"\d+(?:st|nd|rd|th|xx|am|pm)")
_LABELS = frozenset(
    "version versions v step steps section chapter figure table phase part port issue pr rfc page "
    "line item option release appendix rule stage tier level # january february march april may "
    "june july august september october november december".split()
)
_WORDS = word_sets(__file__)
SPELLED_NUMBERS = _WORDS["spelled numbers"]


def has_quantity(sentence: Sentence) -> bool:
    return any(_is_quantity(sentence, token) for token in sentence.tokens)


def _is_quantity(sentence: Sentence, token: Token) -> bool:
    word = token.lower
    following = sentence.word_at(token.index + 1)
    if word in SPELLED_NUMBERS:
        return following.removesuffix("s") in _WORDS["units"] or following in SPELLED_NUMBERS
    if not word[0].isdigit():
        return word == "twice" and following == "as"
    if not _NUMBER.fullmatch(word) or _POSITION.fullmatch(word):
        return False
    if following == "%" or following.removesuffix("s") in _WORDS["units"]:
        return True
    # "Python 3" and "step 2" are names.
    follows_name = token.index > 1 and sentence.tokens[token.index - 1].text[0].isupper()
    follows_name = follows_name or sentence.tag_at(token.index - 1) == "NNP"
    is_label = follows_name or sentence.word_at(token.index - 1) in _LABELS
    return not is_label and not _YEAR.fullmatch(word)
