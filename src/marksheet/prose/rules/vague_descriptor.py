from collections.abc import Iterator

from marksheet.prose.context.grammar import is_part_of_name
from marksheet.prose.rule import Finding, rule, word_list
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.lexicon import Match
from marksheet.text.language.quantities import has_quantity
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)


@rule(14, "Measure, don't describe", "HIGH", fault="vague descriptors")
def vague_descriptor(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a subjective descriptor that no number in its sentence backs.

    "Fast" means something else to each reader, and "4 ms" does not. Set phrases such as "high
    availability" pass. A version, a year or a step number backs nothing.

    Bad:
        The new parser is «fast» and «robust».
        Version 2.1 gives a «significant» gain on «large» files.
        The cache works «well».
        The restart at 3am was «smooth».

    Good:
        The new parser is fast: 4 ms a page.
        The tool reads logs as well as traces.
        Run three nodes for high availability.
        Measure how large the index grows.
        Delete the largest file, then check the lower bound.
    """
    backed: dict[int, bool] = {}
    for match in word_list("descriptors").find(document):
        sentence = match.sentence
        if match.entry.group == "set phrase" or not _makes_a_claim(match):
            continue
        if id(sentence) not in backed:
            backed[id(sentence)] = has_quantity(sentence)
        if not backed[id(sentence)]:
            yield Finding.at(match, f'Replace "{match.text}" with {match.entry.advice}.')


def _makes_a_claim(match: Match) -> bool:
    sentence, word = match.sentence, match.first
    if is_part_of_name(sentence, word) or match.before() in _WORDS["relative"]:
        return False
    # A lone "High" in a table cell is a rating on some scale, and "Nice work!" is a greeting.
    if sentence.word_count == 1 or (sentence.word_count == 2 and sentence.word_at(2) == "!"):
        return False
    if word.lower == "well":
        return word.tag == "RB" and sentence.head(word).tag.startswith("VB") and word.index > 0
    if match.entry.group == "size" and match.after() == "than":
        return False  # "larger than the buffer" is a test that a reader can make
    return word.tag.startswith(("JJ", "RB")) or "-" in match.text or len(match.tokens) > 1
