"""Cuts a draft into the passages that the local judge reads and cites."""

from math import ceil
from typing import NamedTuple

from marksheet.statement.draft import Draft, DraftSentence
from marksheet.statement.mechanical.cliches import find_cliches
from marksheet.text.spans import Span

# The model's time grows with the count of passages, and its accuracy falls with their length.
_PASSAGES_WANTED = 7
_SHORTEST = 8  # words
_LONGEST_TARGET = 45
_MOST_CHARACTERS = 450


class Passage(NamedTuple):
    text: str
    span: Span
    position: float  # the share of the draft's text that comes before it
    is_stock: bool  # its sentences rest on clichés


def cut_passages(draft: Draft) -> list[Passage]:
    """Runs of whole sentences that together cover all that the draft says to its readers."""
    words = sum(sentence.parsed.word_count for sentence in draft.statement)
    target = min(_LONGEST_TARGET, max(_SHORTEST, ceil(words / _PASSAGES_WANTED * 0.7)))
    total = sum(len(sentence.text) + 1 for sentence in draft.statement)
    stock = [span for span, _ in find_cliches(draft)]
    passages: list[Passage] = []
    done = 0
    is_open = False
    for sentence in draft.sentences:
        if sentence.is_aside:
            is_open = False
            continue
        for text, span in _parts(sentence):
            is_stock = any(map(span.overlaps, stock))
            is_open = is_open and passages[-1].is_stock == is_stock
            if is_open and len(passages[-1].text) + len(text) < _MOST_CHARACTERS:
                last = passages.pop()
                joined = Span(last.span.start, span.end)
                passages.append(Passage(f"{last.text} {text}", joined, last.position, is_stock))
            else:
                passages.append(Passage(text, span, done / total, is_stock))
            done += len(text) + 1
            is_open = len(passages[-1].text.split()) < target
    return passages


def cut_sentences(draft: Draft) -> list[tuple[str, Span]]:
    """Each sentence that the draft says to its readers, with a long one in parts."""
    return [part for sentence in draft.statement for part in _parts(sentence)]


def cut_text(text: str) -> list[Span]:
    """Ranges that the model can hold, broken at a sentence's end or a space where there is one."""
    ranges, start = [], 0
    while len(text) - start > _MOST_CHARACTERS:
        low, high = start + _MOST_CHARACTERS // 2, start + _MOST_CHARACTERS
        end = text.rfind(". ", low, high) + 1 or text.rfind(" ", low, high) + 1 or high
        ranges.append(Span(start, end))
        start = end
    return [*ranges, Span(start, len(text))]


def _parts(sentence: DraftSentence) -> list[tuple[str, Span]]:
    return [(sentence.text[a:b], sentence.span(a, b)) for a, b in cut_text(sentence.text)]
