"""Everything besides the text that can change one document's score."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from marksheet.prose.terms.jargon_list import JargonList

MIN_WORDS = 50

RuleChoice = Literal["on", "off", "HIGH", "MEDIUM", "LOW"]


class Settings(NamedTuple):
    intent: str | None = None
    flags: tuple[str, ...] = ()  # those of the opt-in rules that are on
    rules: Mapping[str, RuleChoice] = {}  # the config's choices, by rule name
    jargon: JargonList = JargonList()
    known_terms: tuple[str, ...] = ()
    min_words: int = MIN_WORDS
    fail_under: str | None = None

    @property
    def departures(self) -> tuple[str, ...]:
        """How the config changes the default rubric."""
        changes = [f"{name} {choice}" for name, choice in self.rules.items()]
        if count := len(self.known_terms):
            changes.append(f"{count} known {'term' if count == 1 else 'terms'}")
        return tuple(changes)
