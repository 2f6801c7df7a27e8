"""The graded drafts, as the judge reads them."""

import json
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from marksheet.statement.draft import Plain, read_draft
from marksheet.statement.editor.local.passages import cut_sentences
from marksheet.text.formats import PLAIN, Source

FOLDER = Path(__file__).with_name("drafts")
STRATEGY_LETTERS = "idmrb"  # in the order of scct.STRATEGIES
_CLEAR_DROP = 3  # marks


@dataclass(frozen=True)
class Example:
    """Each label but the grade and the flaw can be missing."""

    persona: str
    context: str
    sentences: tuple[str, ...]
    grade: float
    flaw: str | None
    marks: list[int] | None = None
    evidence: tuple[int, ...] = ()  # the sentences that show the flaw
    clean: tuple[int, ...] = ()  # those known to show none
    meets: dict[int, tuple[int, ...]] = field(default_factory=dict)  # by criterion
    used: str | None = None
    crisis_type: str | None = None
    repeat: bool = False
    is_trap: bool = False
    base: int | None = None


@dataclass(frozen=True)
class Scenario:
    id: str
    drafts: list[Example]

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.id.encode()) % folds


def load() -> list[Scenario]:
    lines = (
        line for path in FOLDER.glob("*.jsonl") for line in path.read_text("utf-8").split("\n")
    )
    rows = sorted((json.loads(line) for line in lines if line.strip()), key=lambda row: row["id"])
    return [Scenario(row["id"], _compared([_read(row, d) for d in row["drafts"]])) for row in rows]


def _read(scenario: dict, draft: dict) -> Example:
    read = read_draft(Source(draft["text"], PLAIN), "<text>")
    sentences = cut_sentences(read)

    def holding(quote: str | None) -> tuple[int, ...]:
        spans = read.locate(quote or "")[-1:]
        return tuple(n for n, (_, span) in enumerate(sentences) if any(map(span.overlaps, spans)))

    flaw = draft.get("flaw")
    meets = {number: holding(quote) for number, quote in enumerate(draft.get("meets") or ())}
    return Example(
        persona=scenario["persona"],
        context=Plain.of(scenario["context"]).text,
        sentences=tuple(text for text, _ in sentences),
        grade=draft["grade"],
        flaw=flaw,
        marks=draft.get("marks"),
        evidence=holding(draft.get("evidence")) if flaw else (),
        clean=() if flaw else tuple(range(len(sentences))),
        meets={number: places for number, places in meets.items() if places},
        used=draft.get("used"),
        crisis_type=scenario.get("type"),
        repeat=bool(scenario.get("repeat")),
        is_trap=bool(draft.get("trap")),
        base=draft.get("base"),
    )


def _compared(drafts: list[Example]) -> list[Example]:
    """What a variant shares with a sound draft is clean, and what it lost met a criterion."""
    sound = {sentence for draft in drafts if not draft.flaw for sentence in draft.sentences}
    for variant in drafts:
        lacks = variant.flaw in ("no-action", "no-guidance", "cold", None)
        if variant.base is None or not variant.marks or not lacks:
            continue
        base = drafts[variant.base]
        lost = tuple(n for n, text in enumerate(base.sentences) if text not in variant.sentences)
        drops = [old - new for old, new in zip(base.marks, variant.marks, strict=True)]
        if lost and max(drops) >= _CLEAR_DROP:
            base.meets.setdefault(drops.index(max(drops)), lost)
    return [
        replace(
            draft,
            clean=tuple(
                n
                for n, text in enumerate(draft.sentences)
                if text in sound and n not in draft.evidence
            ),
        )
        for draft in drafts
    ]
