"""What comparing two versions gives. The field names are those of the JSON report."""

from dataclasses import dataclass
from typing import Literal

from marksheet.prose.results import DocumentScore

Kind = Literal[
    "number", "code", "link", "name", "swap", "negation", "opposite", "strength", "quantifier",
    "condition", "order", "dropped", "invented",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Quote:
    """Part of one version. `text` is `source[start:end]`, and the mark holds what differs."""

    start: int
    end: int
    line: int
    column: int
    text: str
    mark_start: int
    mark_end: int


@dataclass(frozen=True, kw_only=True)
class FactChange:
    """One fact that differs. A side is `None` if no sentence there answers to the other."""

    kind: Kind
    message: str
    old: Quote | None
    new: Quote | None


@dataclass(frozen=True, kw_only=True)
class Match:
    """A reworded sentence and one that it became, as ranges of the two sources."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


@dataclass(frozen=True, kw_only=True)
class Checked:
    """How much of the old version was compared. `reworded` counts the sentences that differ."""

    sentences: int
    reworded: int
    numbers: int
    code: int
    links: int
    names: int
    negations: int
    obligations: int
    quantifiers: int
    conditions: int
    orderings: int


@dataclass(frozen=True, kw_only=True)
class Verification:
    """`kept` says that no check found a change. That is evidence, and no proof.

    `unchecked` names the parts of these two versions that were not compared.
    """

    kept: bool
    changes: tuple[FactChange, ...]
    checked: Checked
    unchecked: tuple[str, ...]
    matches: tuple[Match, ...]
    before: DocumentScore
    after: DocumentScore
