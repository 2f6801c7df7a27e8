"""The globs of a config: those of `.gitignore`, plus `{a,b}` for alternatives."""

import re
from collections.abc import Iterable

from pathspec import GitIgnoreSpec

_BRACES = re.compile(r"\{([^{},]*,[^{}]*)\}")
# As typed on Windows. Before any other mark, a backslash is an escape.
_SEPARATOR = re.compile(r"\\(?=[\w*.{]|$)")
_MOST_ALTERNATIVES = 1000


def compile_globs(patterns: Iterable[str]) -> GitIgnoreSpec:
    """Raises ValueError for a malformed glob."""
    lines = (re.sub(r"^(!?)\./", r"\1/", _SEPARATOR.sub("/", each.strip())) for each in patterns)
    try:
        return GitIgnoreSpec.from_lines([each for line in lines for each in _expanded(line)])
    except re.error as error:
        raise ValueError(error) from None


def _expanded(pattern: str) -> list[str]:
    found = [pattern]
    while any(map(_BRACES.search, found)):
        found = [each for old in found for each in _alternatives(old)]
        if len(found) > _MOST_ALTERNATIVES:
            raise ValueError(f"{pattern} has over {_MOST_ALTERNATIVES} alternatives")
    return found


def _alternatives(pattern: str) -> list[str]:
    braces = _BRACES.search(pattern)
    if braces is None:
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [before + choice.strip() + after for choice in braces[1].split(",")]
