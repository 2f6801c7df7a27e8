from collections.abc import Iterator
from functools import partial

from marksheet.prose.context.grammar import is_instruction, is_question
from marksheet.prose.fixes.clauses import front_condition
from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tokens import Token
from marksheet.text.language.word_files import word_sets

_CONDITIONS = ("if", "unless", "when", "whenever")
_WORDS = word_sets(__file__)


@rule(7, "Conditions before instructions", "LOW", fault="late conditions", restructures=True)
def late_condition(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags an instruction that comes before its condition.

    A reader may act before reaching the "if". Put the condition first, so that those it does not
    concern can skip the rest.

    Bad:
        «Raise the timeout if the upload fails.»
        «You must rotate the key when a teammate leaves.»

    Good:
        If the upload fails, raise the timeout.
        Check if the upload finished.
        Double-check if the disk has room.
        The client retries if the upload fails.
        Test the case when the disk is full.
        Keep the log even if the job passes.
    """
    reported: set[int] = set()
    for sentence, word in document.uses(*_CONDITIONS):
        if id(sentence) not in reported and (verb := _instruction_before(sentence, word)):
            reported.add(id(sentence))
            message = f'Move the "{word.lower}" clause to the start of the sentence.'
            yield Finding(
                sentence,
                sentence.span,
                message,
                fix=partial(front_condition, document, sentence, word, verb),
            )


def _instruction_before(sentence: Sentence, word: Token) -> Token | None:
    before = sentence.word_at(word.index - 1)
    if before in ("even", "as", "(", "and", "or", "but", ":", ";") or is_question(sentence):
        return None
    if word.lower != "unless" and before in _WORDS["occasions"]:
        return None
    clause = sentence.head(word)
    if clause.dep != "advcl" or clause.index < word.index:
        return None
    # "when writing tests" gives a setting, not something to check first.
    if word.lower == "when" and not sentence.children(clause, "nsubj", "nsubjpass", "expl"):
        return None
    verb = sentence.head(clause)
    if verb.lower.split("-")[-1] in _WORDS["asking"] and word.index - verb.index <= 2:
        return None
    while verb.dep == "xcomp" and not is_instruction(sentence, verb) and verb.head < verb.index:
        verb = sentence.head(verb)
    return verb if verb.index < word.index and is_instruction(sentence, verb) else None
