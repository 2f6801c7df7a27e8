"""Gives each token its part of speech, its place in the parse, and its roles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from marksheet.core import head_start
from marksheet.core.parallel import map_in_processes
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tokens import Token

if TYPE_CHECKING:
    from marksheet.text.language.tagger.network import Parse

# A longer run of tokens is parsed in parts, which keeps time and memory linear in the text.
_WINDOW = 160
_TOKENS_TO_REPAY_A_PROCESS = 10_000


Memory = dict[tuple[str, ...], "Parse"]


class Role:
    """Bits of `Token.roles`: the judgments that the tagger learned to make directly."""

    PASSIVE = 1  # a participle with its own form of "be" or "get"
    IMPERATIVE = 2  # a verb that gives an instruction
    JOINT = 4  # the word or mark that joins two clauses that could each stand alone


def tag(sentences: Sequence[Sentence], workers: int = 1, memory: Memory | None = None) -> None:
    """Fill in the tokens of each sentence. No sentence's result depends on the others.

    A caller that reads nearly the same text again and again passes the same `memory` each time.
    """
    if not sentences:
        return
    runs: list[list[Token]] = [
        sentence.tokens[start : start + _WINDOW]
        for sentence in sentences
        for start in range(0, len(sentence.tokens), _WINDOW)
    ]
    keys = [tuple([token.text for token in run]) for run in runs]
    parses = {} if memory is None else memory
    new = [key for key in dict.fromkeys(keys) if key not in parses]
    workers = max(1, min(workers, sum(map(len, new)) // _TOKENS_TO_REPAY_A_PROCESS))
    shares = [new[start::workers] for start in range(workers)]
    if workers > 1:
        load()
    for share, found in zip(shares, map_in_processes(_parse, shares, workers), strict=True):
        parses.update(zip(share, found, strict=True))
    for run, key in zip(runs, keys, strict=True):
        parse = parses[key]
        first = run[0].index
        for token, part_of_speech, dep, head, roles in zip(run, *parse, strict=True):
            token.tag = part_of_speech
            token.dep = dep
            token.head = first + head
            token.roles = roles


def load() -> None:
    """Load the network in this process, so that forked workers start with it."""
    head_start.stop()
    _parse([])


def _parse(sentences: list[tuple[str, ...]]) -> list["Parse"]:
    if (parses := head_start.ask(sentences)) is not None:
        return cast(list["Parse"], parses)
    from marksheet.text.language.tagger.network import parse

    return parse(sentences)
