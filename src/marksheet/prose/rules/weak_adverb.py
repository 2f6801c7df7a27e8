from collections.abc import Iterator

from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tokens import Token

# These say when, how much, where or by which method. A stronger verb cannot say that.
_TIME = """currently previously recently initially originally eventually finally lately shortly
    immediately subsequently presently formerly early daily hourly weekly monthly nightly yearly
    quarterly annually periodically frequently rarely occasionally usually normally typically
    commonly regularly continuously continually constantly repeatedly temporarily permanently
    indefinitely newly historically traditionally simultaneously concurrently sequentially
    infrequently intermittently ultimately instantly increasingly routinely lastly firstly secondly
    consecutively retroactively perpetually successively"""
_AMOUNT = """approximately linearly exponentially roughly nearly exactly precisely fully partly
    partially entirely completely wholly equally evenly mostly mainly primarily largely solely only
    exclusively purely merely minimally widely proportionally uniformly sparingly barely hardly
    scarcely slightly totally predominantly marginally infinitely doubly
    sufficiently disproportionately broadly inclusively strictly"""
_METHOD = """directly indirectly explicitly implicitly separately independently differently
    similarly accordingly respectively publicly privately remotely recursively randomly jointly
    natively anonymously synchronously asynchronously lazily eagerly inversely collectively
    uniquely arbitrarily interactively iteratively alternatively alternately transitively opaquely
    serially securely insecurely correctly incorrectly successfully unsuccessfully erroneously
    mistakenly wrongly falsely inadvertently deliberately purposely consistently inconsistently
    redundantly declaratively imperatively selectively preemptively forcibly forcefully
    unambiguously invisibly transparently durably persistently immutably mutably openly
    collaboratively voluntarily reproducibly idempotently compatibly interchangeably"""
_COMMENT = """likely unlikely probably possibly presumably apparently certainly definitely surely
    obviously unfortunately fortunately hopefully luckily sadly notably importantly namely
    particularly consequently conversely necessarily simply really honestly frankly ideally
    preferably admittedly interestingly surprisingly effectively inherently inevitably truly
    undoubtedly supposedly seemingly reportedly allegedly evidently thankfully kindly
    unexpectedly actively"""
_PLAIN = frozenset(f"{_TIME} {_AMOUNT} {_METHOD} {_COMMENT}".split())
# Most adverbs in "-ally" name a method or a field ("manually", "globally"). These name a manner.
_MANNER_IN_ALLY = frozenset(
    "magically automagically dramatically drastically radically substantially casually brutally "
    "frantically enthusiastically critically gradually fundamentally heroically".split()
)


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
        return word in _MANNER_IN_ALLY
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
