"""Finds where a sentence joins two clauses that could each stand alone."""

from marksheet.prose.context.grammar import SUBJECTS, is_question
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tagger import Role
from marksheet.text.language.tokens import Token

_JOINTS = frozenset({"and", "but", "or", "so", "yet", "nor", ";", ","})
_FEWEST_WORDS_IN_A_CLAUSE = 2


def find_joint(sentence: Sentence) -> Token | None:
    depth = 0  # an aside in brackets is not a second main clause
    for token in sentence.tokens:
        if token.text in ("(", ")"):
            depth = max(0, depth + (1 if token.text == "(" else -1))
        elif depth or token.quoted:
            continue
        elif token.roles & Role.JOINT:
            if token.text == "," and sentence.word_at(token.index + 1) in _JOINTS:
                token = sentence.tokens[token.index + 1]  # the word does the joining
            if token.lower in _JOINTS and _has_clause_on_each_side(sentence, token):
                return token
        elif token.text == ";" and _has_subject_after(sentence, token):
            if _has_clause_on_each_side(sentence, token):
                return token
        elif token.lower == "which" and _adds_a_statement(sentence, token):
            return token
    return None


def _has_clause_on_each_side(sentence: Sentence, joint: Token) -> bool:
    sides = sentence.tokens[: joint.index], sentence.tokens[joint.index + 1 :]
    return all(
        sum(token.is_word for token in side) >= _FEWEST_WORDS_IN_A_CLAUSE
        and any(token.tag.startswith(("VB", "MD")) for token in side)
        for side in sides
    )


def _has_subject_after(sentence: Sentence, semicolon: Token) -> bool:
    return any(
        token.dep in SUBJECTS and sentence.head(token).dep in ("ROOT", "conj", "ccomp")
        for token in sentence.tokens[semicolon.index + 1 : semicolon.index + 8]
    )


def _adds_a_statement(sentence: Sentence, which: Token) -> bool:
    """A ", which" clause after a whole main clause says a second thing."""
    if sentence.word_at(which.index - 1) != "," or is_question(sentence):
        return False
    before = sentence.tokens[: which.index]
    return any(token.dep == "ROOT" and token.tag.startswith("VB") for token in before)
