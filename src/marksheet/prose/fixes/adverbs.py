"""Cuts an adverb that adds nothing to its verb."""

from marksheet.prose.fixes.words import cut
from marksheet.prose.results import Fix
from marksheet.text.document import Document
from marksheet.text.language.lexicon import Match
from marksheet.text.language.negation import NEGATIONS
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)


def cut_adverb(document: Document, match: Match) -> Fix | None:
    sentence, word = match.sentence, match.first
    before = [token.lower for token in sentence.tokens[max(0, word.index - 4) : word.index]]
    is_spare = word.lower in _WORDS["empty"] or (word.lower in _WORDS["ease"] and "can" in before)
    is_compared = match.before() in _WORDS["degrees"] or (
        sentence.tag_at(word.index - 1) == "RB" and match.before() not in ("also", "then", "now")
    )
    is_before_its_verb = sentence.tag_at(word.index + 1).startswith("VB")
    # In "the one that we actually want", the adverb draws a contrast.
    is_spare = is_spare and (word.lower == "simply" or sentence.head(word).dep in ("ROOT", "conj"))
    is_one_of_two = word.dep == "conj" or bool(sentence.children(word))
    if not (is_spare and is_before_its_verb) or is_compared or is_one_of_two:
        return None
    return (
        cut(document, sentence, match.tokens, safe=False) if NEGATIONS.isdisjoint(before) else None
    )
