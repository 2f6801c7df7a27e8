"""Has a judge rewrite each paragraph that still has violations, and checks every rewrite."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable

from marksheet.judge import Judge, JudgeError, Task, closed_object
from marksheet.prose.edit.drafts import Draft, Weight
from marksheet.prose.edit.fixing import Approve
from marksheet.prose.edit.results import Change, Refusal
from marksheet.prose.results import Replacement
from marksheet.text.blocks import Kind
from marksheet.text.language.negation import NEGATIONS
from marksheet.text.language.quantities import SPELLED_NUMBERS
from marksheet.text.language.tokens import Token
from marksheet.text.language.wordlists import is_everyday
from marksheet.text.spans import Span

_INSTRUCTIONS = """\
You are a careful technical editor. Rewrite the paragraph so that it no longer has the listed \
faults, and change as little else as you can. It must say the same thing. Keep its {format} \
markup. Keep every code span, link, quotation, number, name and negation exactly. Add no fact \
and no number: leave a fault that needs one. Answer with one paragraph."""
_SCHEMA = closed_object(rewrite={"type": "string"})
_CONTINUATION = re.compile(r"(?:\r\n?|\n)[ \t>]*")
# The marks of markup, and control characters.
_MARKUP = re.compile(
    r"[*_`<>\[\]{}|\\\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# A rewrite that is much shorter has dropped something, and a much longer one has added something.
_LENGTH_RATIOS = (0.5, 1.6)


class Rewriter:
    def __init__(self, draft: Draft, judge: Judge, approve: Approve | None = None) -> None:
        self.draft = draft
        self.changes: list[Change] = []
        self.refusals: list[Refusal] = []
        self.error: str | None = None
        self._judge = judge
        self._approve = approve

    def run(self, on_progress: Callable[[int, int], None]) -> None:
        """`on_progress` hears how many paragraphs are done, and of how many."""
        numbers = [
            number
            for number, (span, paragraph) in enumerate(
                zip(self.draft.paragraphs, self.draft.document.paragraphs, strict=True)
            )
            if Weight.of(self.draft.violations_in(span)).adjusted
            and paragraph.block.kind is not Kind.QUOTE
        ]
        failures_in_a_row = 0
        for done, number in enumerate(numbers):
            on_progress(done, len(numbers))
            span = _with_markup(self.draft, self.draft.paragraphs[number])
            line, _ = self.draft.document.lines.position(span.start)
            try:
                reason = self._rewrite(number, span, line)
                failures_in_a_row = 0
            except JudgeError as error:
                self.error = reason = str(error)
                failures_in_a_row += 1
            if reason:
                self.refusals.append(Refusal(line=line, reason=reason))
            # One failure may be about one paragraph. Two mean that the judge is out of reach.
            if failures_in_a_row == 2:
                break
        on_progress(len(numbers), len(numbers))

    def _rewrite(self, number: int, span: Span, line: int) -> str | None:
        """Apply the judge's rewrite, or give the reason not to."""
        draft = self.draft
        old = draft.text[span.start : span.end]
        faults = [
            f"- {' '.join(v.text.split())[:80]}: {v.message}" for v in draft.violations_in(span)
        ]
        data = {"paragraph": _CONTINUATION.sub(" ", old), "faults": "\n".join(faults)}
        answer = self._judge.ask(
            Task(_INSTRUCTIONS.format(format=draft.job.source.format.name), data, _SCHEMA)
        )
        new = _wrapped_like(
            old, " ".join(answer["rewrite"].split()), draft.document.lines.position(span.start)[1]
        )
        if _marks(new) != _marks(old):
            return "the rewrite changes the markup"
        trial = (
            draft.revised([Replacement(start=span.start, end=span.end, text=new)]) if new else None
        )
        if trial is None or len(trial.paragraphs) != len(draft.paragraphs):
            return "the rewrite changes code, a link, a quotation, a number or the structure"
        if reason := _change_of_meaning(_tokens(draft, number), _tokens(trial, number)):
            return reason
        weights = (
            Weight.of(trial.violations_in(Span(span.start, span.start + len(new)))),
            Weight.of(draft.violations_in(span)),
        )
        if not (weights[0].improves_on(weights[1]) and trial.is_better_than(draft)):
            return "the rewrite scores no better"
        change = Change(rule=None, safe=False, line=line, before=old, after=new)
        if self._approve is None or self._approve(change):
            self.draft = trial
            self.changes.append(change)
        return None


def _with_markup(draft: Draft, span: Span) -> Span:
    """The paragraph, with the emphasis or link that its first or last word is in."""
    touching = [span, *draft.document.markup_around(span)]
    return Span(min(each.start for each in touching), max(each.end for each in touching))


def _wrapped_like(old: str, new: str, column: int) -> str:
    continuation = _CONTINUATION.search(old)
    if continuation is None:
        return new
    width = max(40, column - 1 + max(map(len, _CONTINUATION.split(old))))
    lines = textwrap.wrap(new, width - column + 1, break_long_words=False, break_on_hyphens=False)
    return continuation[0].join(lines)


def _marks(text: str) -> Counter[str]:
    return Counter(_MARKUP.findall(_CONTINUATION.sub(" ", text)))


def _tokens(draft: Draft, number: int) -> list[Token]:
    return [token for each in draft.document.paragraphs[number].sentences for token in each.tokens]


def _change_of_meaning(old: list[Token], new: list[Token]) -> str | None:
    def count(tokens: list[Token], words: frozenset[str]) -> Counter[str]:
        return Counter(token.lower for token in tokens if token.lower in words)

    numbers = SPELLED_NUMBERS | {"%", "$", "€", "£", "twice", "double", "dozen"}
    if count(old, numbers) != count(new, numbers):
        return "the rewrite changes a number"
    if _figures(old) != _figures(new):
        return "the rewrite changes a number or its unit"
    if count(old, NEGATIONS).total() != count(new, NEGATIONS).total():
        return "the rewrite adds or drops a negation"
    if lost := sorted(_names(old) - {token.text for token in new}):
        return f'the rewrite drops the name "{lost[0]}"'
    ratio = sum(token.is_word for token in new) / sum(token.is_word for token in old)
    if len(old) > 12 and not _LENGTH_RATIOS[0] <= ratio <= _LENGTH_RATIOS[1]:
        return "the rewrite is far from the paragraph's length"
    return None


def _figures(tokens: list[Token]) -> Counter[tuple[str, str]]:
    """Each number with the noun after it, so that "5 ms" cannot become "5 seconds"."""
    return Counter(
        (token.text, after.lower if after and after.tag.startswith("NN") else "")
        for token, after in zip(tokens, [*tokens[1:], None], strict=True)
        if token.text[0].isdigit()
    )


def _names(tokens: list[Token]) -> set[str]:
    return {
        token.text
        for token in tokens
        if token.is_word
        and not token.is_opaque
        and token.text != "I"
        and (
            token.tag.startswith("NNP")
            or any(map(str.isupper, token.text[1:]))
            or (
                token.text[0].isupper()
                and (token.index > 0 or not is_everyday(token.lower))
                and token.tag.startswith("NN")
            )
        )
    }
