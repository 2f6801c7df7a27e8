"""Reads a `.vale.ini`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from marksheet.core.errors import MarksheetError, suggest

CORE_KEYS = (
    "StylesPath",
    "MinAlertLevel",
    "Vocab",
    "Packages",
    "IgnoredScopes",
    "SkippedScopes",
    "IgnoredClasses",
    "WordTemplate",
    "NLPEndpoint",
)
SECTION_KEYS = (
    "BasedOnStyles",
    "TokenIgnores",
    "BlockIgnores",
    "IgnorePatterns",
    "CommentDelimiters",
    "Lang",
    "Transform",
    "View",
    "Blueprint",
)
TABLES = ("formats", "asciidoctor")  # sections whose names are no globs

_ENTRY = re.compile(r"""(?s)(?:"([^"]+)"\s*|([^=:]+))[=:](.*)""")
_COMMA = re.compile(r"(?<!\\),(?!(?<=\d,)\d*\})")  # not escaped, and not that of {1,9}
_GLOB_PIECE = re.compile(r"(?s)\*\*/|\*+|\[[!^]?[^\[\]]+\]|\\?.")


class Entry(NamedTuple):
    section: str  # "" before the first header
    key: str
    value: str
    path: str
    line: int

    @property
    def items(self) -> list[str]:
        """The value as a list. A backslash keeps a comma inside an item."""
        parts = (part.replace("\\,", ",").strip() for part in _COMMA.split(self.value))
        return [part for part in parts if part]

    def error(self, problem: str) -> MarksheetError:
        return MarksheetError(f"{self.key} {problem}", self.path, self.line)


def read_entries(text: str, path: str) -> list[Entry]:
    entries = []
    section = ""
    for number, line in _joined_lines(text):
        if line.startswith("["):
            section, closer, _ = re.split(r"\s[#;]", line)[0][1:].rpartition("]")
            if not closer or not section:
                raise MarksheetError("has a malformed header; write it as [*.md]", path, number)
            try:
                _glob(section)
            except (re.error, RecursionError):
                problem = f"[{section}] is a malformed glob; close each bracket and brace"
                raise MarksheetError(problem, path, number) from None
        elif found := _ENTRY.fullmatch(line):
            entry = Entry(section, (found[1] or found[2]).strip(), _value(found[3]), path, number)
            entries.append(entry)
            if entry.key in CORE_KEYS and section and section not in TABLES:
                raise entry.error("is a core key; move it above the first [section]")
            if entry.key in SECTION_KEYS and not section:
                raise entry.error("belongs to a section; put a line such as [*.md] above it")
        else:
            raise MarksheetError("is not a key and a value; write it as Key = value", path, number)
    return entries


def unknown_key(entry: Entry) -> str | None:
    """Vale passes over a key that it does not know."""
    if entry.section in TABLES or entry.key in (*CORE_KEYS, *SECTION_KEYS):
        return None
    if entry.section and "." in entry.key:
        return None
    otherwise = "to switch a rule, write Style.Rule = NO in a section"
    remedy = suggest(entry.key, SECTION_KEYS if entry.section else CORE_KEYS, otherwise)
    return str(entry.error(f"does nothing here; {remedy}"))


def glob_matches(glob: str, path: str) -> bool:
    import regex

    try:
        found = regex.fullmatch(_glob(glob), path, timeout=1)
    except (TimeoutError, regex.error):
        raise MarksheetError(f"[{glob}] takes too long to match; use fewer stars") from None
    return (found is not None) != glob.startswith("!")


@lru_cache(maxsize=256)
def _glob(glob: str) -> str:
    """A star crosses folders, unless the glob also has a double star."""
    one = "[^/]" if "**" in glob else "."
    parts, depth = [], 0
    for piece in _GLOB_PIECE.findall(glob.lstrip("!").removeprefix("./")):
        depth += (piece == "{") - (piece == "}")
        marks = {"**/": "(?:.*/)?", "*": f"{one}*", "?": one, "{": "(?:", "}": ")"}
        if piece in marks or piece.startswith("**"):
            parts.append(marks.get(piece, ".*"))
        elif piece.startswith("[") and len(piece) > 1:
            inside = re.escape(piece[1:-1].lstrip("!^")).replace(r"\-", "-").replace("--", r"-\-")
            parts.append(f"[{'^' * (piece[1] in '!^')}{inside}]")
        else:
            parts.append("|" if piece == "," and depth else re.escape(piece[-1]))
    return re.compile("(?s)" + "".join(parts)).pattern


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something. One that ends in a backslash goes on in the next."""
    start, parts = 0, list[str]()
    for number, line in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        line = line.strip()
        if not parts and (not line or line[0] in "#;"):
            continue
        start = start if parts else number
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield start, "".join(parts) or "\\"
            parts = []


def _value(text: str) -> str:
    for quote in ('"""', "`"):
        inside, closer, _ = text.strip().removeprefix(quote).rpartition(quote)
        if text.strip().startswith(quote) and closer:
            return inside
    value = re.split(r"\s[#;]", text)[0].strip()
    is_quoted = len(value) > 1 and value[0] in "\"'" and value.find(value[0], 1) == len(value) - 1
    return value[1:-1] if is_quoted else value
