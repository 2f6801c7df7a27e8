"""What the types of rule share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from marksheet.core.errors import MarksheetError
from marksheet.prose.styles.actions import Remedy
from marksheet.prose.styles.definitions import Definition, WithExceptions
from marksheet.prose.styles.folder import StylesFolder
from marksheet.prose.styles.patterns import ANYWHERE, WHOLE_WORDS, Alternative, Budget, pattern_of

if TYPE_CHECKING:
    from marksheet.prose.styles.page import Page
    from marksheet.prose.styles.passages import Passage

Keys = TypeVar("Keys", bound=Definition)


class Shared(NamedTuple):
    """What the config gives to every rule."""

    folder: StylesFolder
    accepted: dict[str, Alternative]
    word_template: str

    def template(self, *, nonword: bool, ignorecase: bool, raw: str = "") -> str:
        return "(?i)" * ignorecase + raw + (ANYWHERE if nonword else self.word_template)


class Hit(NamedTuple):
    """A range of a passage, or the whole page, with the arguments of the message."""

    passage: "Passage | None"
    start: int
    end: int
    arguments: tuple[str, ...]
    choices: tuple[str, ...] = ()  # what could stand in its place
    message: str | None = None  # where the rule's own needs a change


class CannotRunError(MarksheetError):
    """The rule is well formed, but needs what marksheet does not have."""


class StyleRule(Generic[Keys]):
    """A subclass names its keys, checks them in `prepare` and searches in `find`."""

    keys_type: ClassVar[type[Definition]]

    def __init__(self, name: str, path: str, keys: Keys, shared: Shared) -> None:
        self.name = name
        self.path = path
        self.keys = keys
        self.scope = keys.scope or ("text",)
        self.wraps = not any("raw" in scope for scope in self.scope)
        self.stops = 0  # how often it ran out of time
        with under_key("action"):
            self.remedy = Remedy(keys.action)
        self.exceptions = Exceptions(())
        if isinstance(keys, WithExceptions):
            with under_key("exceptions"):
                listed = {each: whole_word(each) for each in keys.exceptions if each}
            self.excepted = listed | shared.accepted if keys.vocab else listed
            self.exceptions = Exceptions(self.excepted.values())
        self.prepare(shared)

    def prepare(self, shared: Shared) -> None:
        raise NotImplementedError

    def find(self, page: "Page", budget: Budget) -> Iterator[Hit]:
        raise NotImplementedError

    def suggestions(self, word: str) -> list[str]:
        """Replacements that take too long to work out for every alert."""
        return []

    def hit(self, passage: "Passage", start: int, end: int, budget: Budget) -> Hit:
        """The usual hit, whose arguments are the match and its remedy."""
        text = passage.text[start:end]
        choices = self.remedy.choices(text, budget)
        remedy = either(choices) if len(choices) > 1 else choices[0] if choices else text
        return Hit(passage, start, end, (text, remedy), choices)


class Exceptions:
    """Patterns that excuse a match if they are found inside it."""

    def __init__(self, patterns: Iterable[Alternative]) -> None:
        self._patterns = tuple(patterns)
        self._answers: dict[str, bool] = {}

    def excuse(self, text: str, budget: Budget) -> bool:
        if self._patterns and text not in self._answers:
            folded = text.casefold()
            self._answers[text] = any(
                each.may_match(folded) and budget.search(each, text) for each in self._patterns
            )
        return self._answers.get(text, False)


def whole_word(pattern: str) -> Alternative:
    return pattern_of(pattern, WHOLE_WORDS, wraps=True)


def is_phrase(text: str) -> bool:
    return re.fullmatch(r"[\w -]*", text) is not None


def either(choices: Sequence[str]) -> str:
    *first, last = (f"'{choice}'" for choice in choices)
    return f"{', '.join(first)}{',' * (len(first) > 1)} or {last}" if first else last


@contextmanager
def under_key(key: str) -> Iterator[None]:
    """Name the key in any error."""
    try:
        yield
    except MarksheetError as error:
        if error.path:
            raise
        raise type(error)(f"{key} {error.reason}") from None
