"""Reads the prose scorer's part of a config."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast, get_args

from marksheet.core.config import Config, Table
from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError, suggest
from marksheet.prose.grading.rubric import SCALE
from marksheet.prose.rule import all_rules, rules_by_alias
from marksheet.prose.settings.resolved import RuleChoice

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_OVERRIDE_KEYS = (
    "paths intent min-words fail-under packs known-terms known-terms-files rules".split()
)


class Layer(NamedTuple):
    """The config's top level, or one of its overrides."""

    paths: "GitIgnoreSpec | None"
    intent: str | None
    min_words: int | None
    fail_under: str | None
    packs: tuple[str, ...]
    known_terms: tuple[str, ...]
    rules: dict[str, RuleChoice]


class ProseConfig:
    def __init__(self, config: Config) -> None:
        table = config.table
        self.root = config.root
        self.path = config.path
        baseline = table.string("baseline")
        self.baseline = self._own_file(table, "baseline", baseline) if baseline else None
        self._include = _globs(table, "include")
        self._exclude = _globs(table, "exclude")
        self._layers = [self._layer(table, None)]
        for override in table.tables("overrides"):
            paths = _globs(override.allow(_OVERRIDE_KEYS), "paths")
            if paths is None:
                override.fail("paths", 'is missing; add the files that it is for, as ["docs/**"]')
            self._layers.append(self._layer(override, paths))

    def layers_for(self, path: Path | None) -> tuple[int, ...]:
        """The numbers of the layers that apply to a file. A later one wins."""
        return tuple(
            number
            for number, layer in enumerate(self._layers)
            if layer.paths is None or (path is not None and self._matches(layer.paths, path))
        )

    def layer(self, number: int) -> Layer:
        return self._layers[number]

    def excludes(self, path: Path) -> bool:
        return self._exclude is not None and self._matches(self._exclude, path)

    def includes(self, path: Path) -> bool | None:
        """None where the config has no `include`, and so leaves the choice to the file's type."""
        return None if self._include is None else self._matches(self._include, path)

    def _matches(self, globs: "GitIgnoreSpec", path: Path) -> bool:
        real = Path(os.path.realpath(path.parent), path.name)
        return real.is_relative_to(self.root) and globs.match_file(real.relative_to(self.root))

    def _layer(self, table: Table, paths: "GitIgnoreSpec | None") -> Layer:
        known = list(table.strings("known-terms"))
        for name in table.strings("known-terms-files"):
            known += _read_terms(self._own_file(table, "known-terms-files", name))
        return Layer(
            paths,
            table.string("intent"),
            table.integer("min-words"),
            table.choice("fail-under", SCALE),
            table.strings("packs"),
            tuple(known),
            _rule_choices(table.table("rules")),
        )

    def _own_file(self, table: Table, key: str, name: str) -> Path:
        """A checkout's config must not make marksheet read or write outside that checkout."""
        path = Path(os.path.realpath(self.root / name.replace("\0", "")))
        if not path.is_relative_to(self.root):
            table.fail(key, f"names {name!r}, which is outside the project; move the file in")
        return path


def _globs(table: Table, key: str) -> "GitIgnoreSpec | None":
    patterns = table.strings(key)
    if not patterns:
        return None
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(
            "/" + each[2:] if each.startswith("./") else each for each in patterns
        )
    except ValueError as error:
        table.fail(key, f"has a malformed glob ({error}); write it as in .gitignore")


def _rule_choices(table: Table) -> dict[str, RuleChoice]:
    choices: dict[str, RuleChoice] = {}
    for key in table:
        rule = rules_by_alias().get(key)
        if rule is None:
            names = [each.name for each in all_rules().values()]
            table.fail(key, f"is not a rule; {suggest(key, names)}")
        if isinstance(value := table.raw(key), bool):
            choices[rule.name] = "on" if value else "off"
        else:
            choices[rule.name] = cast(RuleChoice, table.choice(key, get_args(RuleChoice)))
    return choices


def _read_terms(path: Path) -> list[str]:
    """One term or pattern a line, as in a Vale `accept.txt`."""
    try:
        lines = decode(read_file(path)).text.splitlines()
    except MarksheetError as error:
        raise error.at(path) from None
    return [term for line in lines if (term := line.strip()) and not term.startswith("#")]
