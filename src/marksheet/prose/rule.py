"""What a rule is. Each file in `rules/` defines one, and needs no registering elsewhere."""

import inspect
import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from marksheet.prose.results import Fix, Severity
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.lexicon import Lexicon, Match
from marksheet.text.language.sentences import Sentence
from marksheet.text.spans import Span

_HERE = Path(__file__).parent


# Called only for a finding that counts, in a sentence that may be fixed.
BuildFix = Callable[[], Fix | None]


class Finding(NamedTuple):
    """What a rule saw. Weights and overlaps between rules belong to grading."""

    sentence: Sentence
    span: Span
    message: str
    suggestion: str | None = None  # words to put in the span's place; "" means delete it
    fix: BuildFix | None = None

    @classmethod
    def at(
        cls, match: Match, message: str, suggestion: str | None = None, fix: BuildFix | None = None
    ) -> "Finding":
        return cls(match.sentence, match.span, message, suggestion, fix)


Check = Callable[[Document, Settings], Iterable[Finding]]


class Rule(NamedTuple):
    number: int
    name: str
    title: str
    fault: str  # how the top 3 names it
    severity: Severity
    flag: str | None  # the flag that switches on an opt-in rule
    check: Check

    @property
    def documentation(self) -> str:
        return inspect.cleandoc(self.check.__doc__ or "")

    def is_active(self, settings: Settings) -> bool:
        if self.flag in settings.flags:
            return True
        choice = settings.rules.get(self.name)
        return self.flag is None if choice is None else choice != "off"


def rule(
    number: int, title: str, severity: Severity, *, fault: str, flag: str | None = None
) -> Callable[[Check], Rule]:
    """Make a rule of a function. Its name is the rule's name and its docstring the manual."""

    def define(check: Check) -> Rule:
        return Rule(number, check.__name__.replace("_", "-"), title, fault, severity, flag, check)

    return define


@cache
def all_rules() -> dict[int, Rule]:
    """Every rule, by number and in that order."""
    files = os.listdir(_HERE / "rules")  # noqa: PTH208 - pathlib's listing is slower at start-up
    names = [file[:-3] for file in files if file.endswith(".py") and not file.startswith("_")]
    rules = [getattr(import_module(f"marksheet.prose.rules.{name}"), name) for name in names]
    return {each.number: each for each in sorted(rules)}


def rules_by_alias() -> dict[str, Rule]:
    """Every rule under its name, and again under its number."""
    rules = all_rules().values()
    return {each.name: each for each in rules} | {str(each.number): each for each in rules}


@cache
def word_list(name: str, *, inflected: bool = False) -> Lexicon:
    return Lexicon.load(_HERE / "data" / f"{name}.txt", inflected=inflected)
