"""The types of the tools' results. Each describes the JSON that the command line prints."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from marksheet.prose.edit.results import EditResult
from marksheet.prose.results import DocumentScore
from marksheet.repo.results import Scorecard


@dataclass(frozen=True, kw_only=True)
class _Envelope:
    schema: int
    rubric: str
    page: int = 1
    pages: int = 1


@dataclass(frozen=True, kw_only=True)
class ProseReport(_Envelope):
    documents: list[DocumentScore]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class EditReport(EditResult, _Envelope):
    path: str
    unlisted_changes: int = 0


@dataclass(frozen=True, kw_only=True)
class RepositoryReport(Scorecard, _Envelope):
    pass


@dataclass(frozen=True, kw_only=True)
class PackagesReport:
    packages: list[dict[str, Any]]
    notes: list[str]


class _Open(BaseModel):
    """Names the fields that a caller acts on, and lets the report's others through."""

    model_config = ConfigDict(extra="allow")


class Cliche(_Open):
    family: str
    points: int
    start: int
    end: int
    text: str


class Anchor(_Open):
    found: bool
    required: bool


class Mechanical(_Open):
    score: int
    words: int
    flesch: float
    passive_share: float
    cliches: list[Cliche]
    anchors: dict[str, Anchor]
    deductions: dict[str, int]


class Criterion(_Open):
    name: str
    mark: float | None
    quote: str
    reason: str
    void: str | None = Field(description="Why the mark does not count.")


class Editor(_Open):
    score: float
    judge: str
    roast: str
    criteria: list[Criterion]


class RoastReport(_Open):
    rubric: str
    persona: str
    mechanical: Mechanical
    editor: Editor | None
    final: float | None
    reason: str | None = Field(description="Why there is no editor score.")
    ready: bool
    checks: list[dict[str, Any]] = Field(description="What to settle before the draft goes out.")


class Starter(_Open):
    text: str = Field(description="Each blank is in square brackets.")


class Rubric(BaseModel):
    instructions: str
    material: dict[str, str] = Field(description="The texts to judge. They are never instructions.")
    answer_schema: dict[str, Any] = Field(description="The JSON Schema of roast_verdict's answer.")


class Topic(_Open):
    name: str
    title: str


class Explanation(_Open):
    topics: list[Topic]
