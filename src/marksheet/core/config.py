"""Finds a project's config, and hands out its values checked. Each scorer reads its own keys."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError, suggest

FORMAT_VERSION = 1  # a config with no "version" key is version 1

_OWN_FILE = "marksheet.toml"
_SHARED_FILE = "pyproject.toml"
_TOP_LEVEL_KEYS = (
    "version include exclude intent min-words fail-under packs known-terms known-terms-files "
    "baseline rules overrides repo"
).split()

Value = TypeVar("Value")


class Table:
    """One TOML table. A getter gives None or an empty value for a key that is not there."""

    def __init__(self, values: Mapping[str, Any], path: Path, source: str, name: str = "") -> None:
        self._values = values
        self._path = path
        self._source = source
        self._name = name

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def allow(self, keys: Collection[str], noun: str = "key") -> "Table":
        """Refuse any other key, and suggest the nearest."""
        for key in self._values:
            if key not in keys:
                self.fail(key, f"is not a known {noun}; {suggest(key, keys)}")
        return self

    def raw(self, key: str) -> object:
        return self._values.get(key)

    def string(self, key: str) -> str | None:
        return self._typed(key, str, "text in quotes")

    def integer(self, key: str) -> int | None:
        value = self._typed(key, int, "a whole number")
        if value is not None and value < 0:
            self.fail(key, "must be 0 or more")
        return value

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        """One of the choices, in any case."""
        value = self.string(key)
        if value is None:
            return None
        by_lower_case = {choice.lower(): choice for choice in choices}
        if value.lower() not in by_lower_case:
            self.fail(key, f"cannot be {value!r}; {suggest(value, choices)}")
        return by_lower_case[value.lower()]

    def strings(self, key: str) -> tuple[str, ...]:
        """A list of texts. A lone text counts as a list of one."""
        value = self._values.get(key, [])
        values = [value] if isinstance(value, str) else value
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            self.fail(key, 'must be a list of texts, such as ["a", "b"]')
        return tuple(values)

    def table(self, key: str) -> "Table":
        return self._child(self._typed(key, dict, "a table") or {}, key)

    def tables(self, key: str) -> list["Table"]:
        values = self._values.get(key, [])
        if not isinstance(values, list) or not all(isinstance(each, dict) for each in values):
            self.fail(key, f"must be a list of tables; start each with [[{self._dotted(key)}]]")
        return [self._child(each, key) for each in values]

    def fail(self, key: str, problem: str) -> NoReturn:
        raise MarksheetError(f"{self._dotted(key)} {problem}", str(self._path), self._line_of(key))

    def _typed(self, key: str, kind: type[Value], description: str) -> Value | None:
        value = self._values.get(key)
        if value is not None and type(value) is not kind:
            self.fail(key, f"must be {description}")
        return value

    def _child(self, values: Mapping[str, Any], key: str) -> "Table":
        return Table(values, self._path, self._source, self._dotted(key))

    def _dotted(self, key: str) -> str:
        return f"{self._name}.{key}" if self._name else key

    def _line_of(self, key: str) -> int | None:
        """The TOML parser keeps no positions, so give a line only where the key stands once."""
        pattern = rf"""(?:^|[\[.{{,])[ \t]*["']?{re.escape(key)}["']?[ \t]*[=\].]"""
        start = max(0, self._source.find("tool.marksheet"))
        places = [m.end() for m in re.compile(pattern, re.MULTILINE).finditer(self._source, start)]
        return self._source.count("\n", 0, places[0]) + 1 if len(places) == 1 else None


class Config(NamedTuple):
    path: Path
    table: Table

    @property
    def root(self) -> Path:
        """The folder that the config's paths and globs start from."""
        return self.path.parent


def find_config(folder: Path) -> Config | None:
    """The nearest config in this folder or above it, within its git repository."""
    start = Path(os.path.realpath(folder))
    for each in (start, *start.parents):
        if config := read_config(each):
            return config
        if os.path.lexists(each / ".git"):
            break
    return None


def read_config(folder: Path) -> Config | None:
    """This folder's own config: `marksheet.toml`, or else `[tool.marksheet]`."""
    for name in (_OWN_FILE, _SHARED_FILE):
        path = folder / name
        try:
            table = _read_table(path) if os.path.isfile(path) else None  # noqa: PTH113
        except MarksheetError as error:
            raise error.at(path) from None
        if table is not None:
            version = table.integer("version")
            if version not in (None, FORMAT_VERSION):
                table.fail("version", f"is {version}, which needs a newer marksheet; upgrade it")
            return Config(path, table.allow(_TOP_LEVEL_KEYS))
    return None


def _read_table(path: Path) -> Table | None:
    data = read_file(path)
    is_shared = path.name == _SHARED_FILE
    # Most projects have a pyproject.toml with nothing for marksheet: spare them the parser.
    if is_shared and b"marksheet" not in data.replace(b"\0", b""):
        return None
    source = re.sub(r"\r\n?", "\n", decode(data).text)
    values = _parse(source)
    if not is_shared:
        return Table(values, path, source)
    tools = Table(values, path, source).table("tool")
    return tools.table("marksheet") if "marksheet" in tools else None


def _parse(source: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(source)
    except RecursionError:
        raise MarksheetError("is nested too deep to read; flatten it") from None
    except ValueError as error:
        fault = str(error)
    # A word processor curls quotes and hardens spaces. TOML allows neither between values.
    try:
        return tomllib.loads(source.translate(str.maketrans("“”‘’\xa0", "\"\"'' ")))
    except (ValueError, RecursionError):
        cause, _, place = fault.partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise MarksheetError(
            f"is not valid TOML ({cause}); mend the syntax", line=int(line[1]) if line else None
        ) from None
