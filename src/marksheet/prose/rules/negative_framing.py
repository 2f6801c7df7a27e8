from collections.abc import Iterator
from itertools import pairwise

from marksheet.prose.rule import Finding, rule, word_list
from marksheet.prose.settings.resolved import Settings
from marksheet.text.blocks import Kind
from marksheet.text.document import Document
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tagger import Role
from marksheet.text.language.tokens import Token


@rule(11, "No negative framing", "LOW", fault="negative framing")
def negative_framing(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags an instruction that says what not to do.

    It leaves the reader to guess what to do instead. A safety warning passes, and so does an
    instruction whose sentence, or the next one, names the failure that it prevents. A plain
    statement of fact is not an instruction.

    Bad:
        «Don't» put spaces in branch names.
        «Avoid» long commit subjects.
        «Never» use tabs in this file.
        You «should not» rename the folder.

    Good:
        Use hyphens in branch names.
        Never commit your private key.
        Do not unplug the disk, or you will lose data.
        The workers do not share state.
        You should not need a restart.
        Cache the token to avoid a second request.
    """
    prohibitions = [
        (sentence, words)
        for sentence, token in document.uses("do", "never", "avoid", "refrain", "should", "must")
        if (words := _prohibition_at(sentence, token)) and sentence.block.kind is not Kind.WARNING
    ]
    if not prohibitions:
        return
    hazards = word_list("hazards", inflected=True).find(document, mentions=True)
    warnings = {id(match.sentence) for match in hazards}
    explained = {
        id(sentence)
        for paragraph in document.paragraphs
        for sentence, following in pairwise(paragraph.sentences)
        if id(following) in warnings
    }
    for sentence, words in prohibitions:
        if id(sentence) not in warnings and id(sentence) not in explained:
            message = "Say what to do instead, or name the harm that this prevents."
            yield Finding(sentence, sentence.span_of(words[0], words[-1]), message)


def _prohibition_at(sentence: Sentence, token: Token) -> list[Token]:
    if token.lower in ("avoid", "refrain"):
        is_advice = any(aux.lower in ("should", "must") for aux in sentence.children(token, "aux"))
        opens_clause = sentence.word_at(token.index - 1) in ("", ":", ";")
        return [token] if token.roles & Role.IMPERATIVE or is_advice or opens_clause else []
    if token.lower in ("should", "must"):
        is_to_reader = sentence.word_at(token.index - 1) == "you"
        words = sentence.tokens[token.index : token.index + 2]
        is_reassurance = sentence.head(token).lower in ("need", "have", "see", "notice")
        return (
            words
            if is_to_reader and words[-1].lower in ("not", "n't") and not is_reassurance
            else []
        )
    words = sentence.tokens[token.index : token.index + (2 if token.lower == "do" else 1)]
    if token.lower == "do" and words[-1].lower not in ("not", "n't"):
        return []
    verb = sentence.head(token)
    opens_sentence = token.index == 0 and verb.tag == "VB" and not sentence.children(verb, "nsubj")
    is_advice = token.lower == "never" and sentence.word_at(token.index - 2) == "you"
    is_advice = is_advice and sentence.word_at(token.index - 1) in ("should", "must")
    return words if verb.roles & Role.IMPERATIVE or opens_sentence or is_advice else []
