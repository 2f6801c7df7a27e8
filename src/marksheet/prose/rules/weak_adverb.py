from collections.abc import Iterator

from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tokens import Token
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)
_PLAIN = _WORDS["time"] | _WORDS["amount"] | _WORDS["method"] | _WORDS["comment"]


@rule(3, "Strong verbs, no adverbs", "MEDIUM", fault="adverbs")
def weak_adverb(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags an adverb of manner that props up a verb.

    The adverb stands in for a fact or a sharper verb. Adverbs of time, amount or method pass,
    because they carry facts of their own.

    Bad:
        The crawler «quickly» reads each page.
        You can «easily» add a second region.

    Good:
        The crawler skims each page.
        The index currently holds approximately 900 pages.
        Memory grows linearly with the input.
        Start the server manually.
    """
    adverbs = [word for word in document.places if word.endswith("ly") and _is_manner(word)]
    for sentence, token in document.uses(*adverbs):
        if verb := _verb_of(sentence, token):
            message = f'Cut "{token.text}", or find a stronger verb than "{verb.text}".'
            yield Finding(sentence, sentence.span_of(token), message)


def _is_manner(word: str) -> bool:
    if word.endswith("ally"):
        return word in _WORDS["manner in ally"]
    return word not in _PLAIN and word.isalpha()


def _verb_of(sentence: Sentence, adverb: Token) -> Token | None:
    if not adverb.tag.startswith("RB") or adverb.dep not in ("advmod", "conj"):
        return None
    # "Crucially, ..." comments on the whole sentence.
    if adverb.index == 0 and sentence.word_at(1) == ",":
        return None
    verb = sentence.head(adverb)
    if adverb.dep == "conj":
        verb = sentence.head(verb)
    is_modifier = verb.dep == "amod"  # "a tightly coupled design" has no weak verb
    return verb if verb.tag.startswith("VB") and not is_modifier and not verb.is_opaque else None
