from collections.abc import Iterator
from functools import partial

from marksheet.prose.context.grammar import fitted, is_part_of_name
from marksheet.prose.fixes.words import cut, swap
from marksheet.prose.results import Fix
from marksheet.prose.rule import Finding, rule, word_list
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.inflection import lemmas
from marksheet.text.language.lexicon import Match
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)

_NEEDS_REVIEW = "(review)"


@rule(10, "Simple words", "LOW", fault="complex words")
def complex_word(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a long word or a stock phrase that has a short, plain twin.

    The plain word says the same and reads faster.

    Bad:
        The importer «utilizes» two threads «in order to» keep up.
        «Prior to» the upgrade, «terminate» the workers.
        «It is worth noting that» the cache is optional.

    Good:
        The importer uses two threads to keep up.
        The proxy terminates TLS.
        Keep the rows in order.
        The loan gives the fund more leverage.
    """
    for match in word_list("complex-words", inflected=True).find(document):
        if not _has_plain_twin(match) or is_part_of_name(match.sentence, match.first):
            continue
        plain = fitted(match.entry.advice.removesuffix(_NEEDS_REVIEW).strip(), match)
        message = f'Use "{plain}" instead of "{match.text}".' if plain else f'Cut "{match.text}".'
        yield Finding.at(match, message, plain, partial(_fix, document, match, plain))


def _has_plain_twin(match: Match) -> bool:
    word = match.first
    if match.entry.group == "fixed":
        return (
            " ".join(token.lower for token in match.tokens).replace(" '", "'") == match.entry.phrase
        )
    if match.entry.group == "noun":
        return word.tag.startswith("NN")
    if match.entry.phrase == "terminate":
        nearby = match.sentence.tokens[max(0, word.index - 4) : word.index + 5]
        if any(token.lower in _WORDS["terminated things"] for token in nearby):
            return False
    return word.tag.startswith("VB") and word.dep != "amod"


def _fix(document: Document, match: Match, plain: str) -> Fix | None:
    sentence, word = match.sentence, match.first
    if not plain:
        opens_clause = match.before() in ("", ",", ":", ";", "(", "but")
        return cut(document, sentence, match.tokens, safe=True) if opens_clause else None
    is_safe = not match.entry.advice.endswith(_NEEDS_REVIEW)
    # In "a user initiated request", the word is half of a compound.
    is_between_nouns = all(sentence.tag_at(word.index + step).startswith("NN") for step in (-1, 1))
    is_safe = is_safe and not (is_between_nouns and word.lower.endswith("ed"))
    if plain.lower() == "to":
        is_safe = _WORDS["bind to"].isdisjoint(lemmas(match.before())) and match.before() != "not"
        # So does a participle: "configured to connect" says how, and not why.
        is_safe = is_safe and sentence.tag_at(word.index - 1) != "VBN"
    elif plain.lower() == "can":
        # "Can" takes no auxiliary, and shares its verb with no other.
        if word.tag not in ("VBZ", "VBP") or sentence.children(word, "aux", "neg", "conj"):
            return None
    elif match.entry.advice == "stop":
        if match.after() == "to":
            return None  # "ceases to exist" is not "stops to exist"
        things = sentence.children(word, "dobj", "nsubjpass") or sentence.children(word, "nsubj")
        is_safe = bool(things) and not _WORDS["stoppable"].isdisjoint(lemmas(things[0].lower))
    return swap(document, sentence, match.tokens, plain, safe=is_safe)
