"""The `[repo]` table of the config."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from marksheet.core.config import Table, read_config
from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import CoverageBar, Waiver
from marksheet.repo.rubric import CHECKS
from marksheet.repo.subcategories import SUBCATEGORIES

_GLOB_KEYS = ("owned", "template", "generated", "vendored")
_KEYS = (*_GLOB_KEYS, "source-roots", "layers", "coverage-bar", "exceptions")


class Settings(NamedTuple):
    owned: tuple[str, ...] = ()
    template: tuple[str, ...] = ()
    generated: tuple[str, ...] = ()
    vendored: tuple[str, ...] = ()
    source_roots: tuple[str, ...] = ()
    layers: tuple[str, ...] = ()
    coverage_bar: CoverageBar | None = None
    waivers: tuple[Waiver, ...] = ()
    known_terms: tuple[str, ...] = ()


@cache
def matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """A test of a path against globs, read as the lines of a .gitignore file."""
    if not globs:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(globs).match_file
    except ValueError:
        raise MarksheetError(f"a glob in {list(globs)} is malformed; mend it") from None


def load_settings(root: Path) -> Settings:
    for name in ("marksheet.toml", "pyproject.toml"):
        if not Path(os.path.realpath(root / name)).is_relative_to(root):
            return Settings()  # a link that leads out; the tree reports it
        if (root / name).exists():
            break
    config = read_config(root)
    if config is None:
        return Settings()
    table = config.table.table("repo").allow(_KEYS)
    owned, template, generated, vendored = (_globs(table, key) for key in _GLOB_KEYS)
    return Settings(
        owned,
        template,
        generated,
        vendored,
        source_roots=_source_roots(table, root),
        layers=table.strings("layers"),
        coverage_bar=_coverage_bar(table, config.path.name),
        waivers=tuple(map(_waiver, table.tables("exceptions"))),
        known_terms=config.table.strings("known-terms"),
    )


def _globs(table: Table, key: str) -> tuple[str, ...]:
    globs = tuple(
        glob.removeprefix(".") if glob[:2] == "./" else glob for glob in table.strings(key)
    )
    try:
        matcher(globs)
    except MarksheetError:
        table.fail(key, "holds a malformed glob; write each as a line of a .gitignore file")
    return globs


def _source_roots(table: Table, root: Path) -> tuple[str, ...]:
    roots = []
    for name in table.strings("source-roots"):
        folder = Path(os.path.realpath(root / name.replace("\0", "")))
        if not (folder.is_relative_to(root) and folder.is_dir()):
            table.fail("source-roots", f"names {name!r}, which is no folder in the repository")
        roots.append("/".join(folder.relative_to(root).parts))
    return tuple(roots)


def _coverage_bar(table: Table, source: str) -> CoverageBar | None:
    value = table.raw("coverage-bar")
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 100:
        table.fail("coverage-bar", "must be a number from 0 to 100")
    return CoverageBar(float(value), source)


def _waiver(table: Table) -> Waiver:
    table.allow(("check", "paths", "containing", "reason"))
    check = table.choice("check", [*SUBCATEGORIES, *CHECKS])
    reason = (table.string("reason") or "").strip()
    if check is None:
        table.fail("check", "is missing; name the check or the subcategory to excuse")
    if not reason:
        table.fail("reason", "is missing; say why the exception is justified")
    return Waiver(check, reason, _globs(table, "paths"), table.string("containing"))
