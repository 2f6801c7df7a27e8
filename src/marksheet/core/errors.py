"""The one error type that users see."""

from collections.abc import Iterable


class MarksheetError(Exception):
    """A fault in input or set-up. It prints as one line: the place, the cause and the remedy."""

    def __init__(self, reason: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(reason, path, line)
        self.reason = reason
        self.path = path
        self.line = line

    def at(self, path: object, line: int | None = None) -> "MarksheetError":
        """The same error, placed in a file."""
        return MarksheetError(self.reason, self.path or str(path), self.line or line)

    def __str__(self) -> str:
        if self.path is None:
            return f"line {self.line}: {self.reason}" if self.line else self.reason
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.reason}"


def suggest(wrong: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """The remedy for a mistyped name: the nearest choice, or else all of them."""
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    wanted = wrong.lower().replace("_", "-")
    nearest = get_close_matches(wanted, by_lower_case, 1)
    nearest += [name for name in by_lower_case if len(wanted) > 3 and wanted in name]
    if nearest:
        return f"did you mean {by_lower_case[nearest[0]]!r}?"
    return otherwise or f"use one of {', '.join(by_lower_case.values())}"
