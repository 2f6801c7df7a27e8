"""A version of the text with its score, and the checks that every change must pass."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from marksheet.core.errors import MarksheetError
from marksheet.prose.fixes.surface import applied
from marksheet.prose.grading.rubric import WEIGHTS
from marksheet.prose.inputs import Job
from marksheet.prose.results import Replacement, Violation
from marksheet.prose.scoring import score_document, to_tag
from marksheet.text.blocks import OPAQUE, Block
from marksheet.text.document import Document, Scope, read_source
from marksheet.text.language.tagger import Memory, tag
from marksheet.text.spans import Span


class Weight(NamedTuple):
    objective: float
    adjusted: float

    @classmethod
    def of(cls, violations: Sequence[Violation]) -> "Weight":
        return cls(
            sum(WEIGHTS[each.severity] for each in violations),
            sum(WEIGHTS[each.adjusted_severity] for each in violations),
        )

    def improves_on(self, old: "Weight") -> bool:
        # The objective weight falls with every change, so editing always comes to an end.
        return self.objective < old.objective and self.adjusted <= old.adjusted


class Draft:
    def __init__(
        self, job: Job, memory: Memory | None = None, document: Document | None = None
    ) -> None:
        self.job = job
        self.text = job.text
        self._memory: Memory = {} if memory is None else memory
        self.document = document or read_source(job.source, job.name)
        if not self.document.word_count:
            raise MarksheetError("has no prose")
        tag(to_tag(self.document, job.settings, Scope.PROSE), memory=self._memory)
        self.score = score_document(self.document, job.settings)
        self.paragraphs = [
            Span(*(self.document.with_own_markup(sentences[end].span)[end] for end in (0, -1)))
            for _, sentences in self.document.paragraphs
        ]
        self._starts = [violation.start for violation in self.score.violations]

    def paragraph_at(self, offset: int) -> Span:
        return self._sorted_paragraphs[
            bisect_right(self._sorted_paragraphs, (offset, len(self.text))) - 1
        ]

    def violations_in(self, span: Span) -> Sequence[Violation]:
        low, high = (
            bisect_right(self._starts, span.start - 1),
            bisect_right(self._starts, span.end - 1),
        )
        return self.score.violations[low:high]

    def revised(self, replacements: Sequence[Replacement]) -> "Draft | None":
        """The draft after the replacements, or None if they would change more than its wording."""
        try:
            new = Draft(self.job.with_text(applied(self.text, replacements)), self._memory)
        except MarksheetError:
            return None
        removed = [Span(each.start, each.end) for each in replacements if not each.text]
        is_intact = self._skeleton(removed) == new._skeleton([]) and self._literals == new._literals
        return new if is_intact else None

    def is_better_than(self, old: "Draft") -> bool:
        return Weight.of(self.score.violations).improves_on(Weight.of(old.score.violations))

    @cached_property
    def _sorted_paragraphs(self) -> list[Span]:
        return sorted(self.paragraphs)

    def _skeleton(self, removed: Sequence[Span]) -> list[tuple[object, ...]]:
        """The kind and the section of each block, less the blocks that go on purpose."""
        ends = {span.end: span for span in removed} | {span.start: span for span in removed}

        def stays(block: Block) -> bool:
            span = block.content.span(0, len(block.content.text.rstrip()))
            around = ends.get(span.start) or ends.get(span.end)
            return not (around and around.covers(span))

        blocks = filter(stays, self.document.outline.blocks)
        return [(block.kind, block.section.level, block.section.title) for block in blocks]

    @cached_property
    def _literals(self) -> Counter[str]:
        """What no change may touch: code, links, comments, quotations and numbers."""
        outline = self.document.outline
        spans = [*outline.code_blocks, *outline.links, *outline.comments]
        spans += [outline.front_matter] if outline.front_matter else []
        found = Counter(" ".join(self.text[start:end].split()) for start, end in spans)
        for sentence in self.document.sentences:
            for token in sentence.tokens:
                if token.text[0] == OPAQUE:
                    found[" ".join(self.text[slice(*sentence.span_of(token))].split())] += 1
                elif token.quoted or any(map(str.isdigit, token.text)):
                    found[token.text] += 1
        return found


class Shift:
    """Where a range of the old text lies after some replacements."""

    def __init__(self, replacements: Iterable[Replacement]) -> None:
        ordered = sorted(replacements, key=lambda each: each.start)
        self._ends = [each.end for each in ordered]
        self._starts = [each.start for each in ordered]
        self._growth = [
            0,
            *accumulate(len(each.text) - (each.end - each.start) for each in ordered),
        ]

    def of(self, span: Span) -> Span:
        """The span, widened to take in any replacement that crosses one of its ends."""
        first, last = bisect_right(self._ends, span.start), bisect_right(self._starts, span.end - 1)
        start = min([span.start, *self._starts[first:last][:1]])
        end = max([span.end, *self._ends[first:last][-1:]])
        return Span(start + self._growth[first], end + self._growth[last])
