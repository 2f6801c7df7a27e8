"""Lists the files in a folder that belong to the project."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from marksheet.core.git import top_folder

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

VENDORED = frozenset({"vendor", "node_modules", "dist"})


class _IgnoreFile(NamedTuple):
    folder: str  # absolute, with a closing separator
    patterns: "GitIgnoreSpec"


def walk(folder: Path, on_error: Callable[[Path, OSError], None]) -> Iterator[Path]:
    """Files in name order, less hidden folders, vendored folders and what git ignores.

    The ignore files are read here instead of asking git, which would run the programs that a
    repository's own config names. Links to folders, and links that lead outside, are not followed.
    """
    root = folder.resolve()
    yield from _walk(folder, root, root, _ignores_above(root), on_error)


def vendored_folder(path: Path, project: Path) -> str | None:
    """The vendored folder that holds this path, counting from the project's folder."""
    try:
        parts = Path(os.path.relpath(path, project)).parts[:-1]
    except ValueError:  # on another drive
        parts = path.parts[:-1]
    return next((part for part in parts if part in VENDORED), None)


def _walk(
    shown: Path,
    real: Path,
    root: Path,
    ignores: list[_IgnoreFile],
    on_error: Callable[[Path, OSError], None],
) -> Iterator[Path]:
    # A stack instead of recursion, so that no depth of folders overflows.
    pending = [(shown, real, ignores)]
    while pending:
        shown, real, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(real), key=lambda entry: entry.name)
        except OSError as error:
            on_error(shown, error)
            continue
        ignores = ignores + _read_ignores(real, ".gitignore")
        below = []
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                is_left_out = entry.name.startswith(".") or entry.name in VENDORED
                if not is_left_out and not _is_ignored(entry.path + os.sep, ignores):
                    below.append((shown / entry.name, real / entry.name, ignores))
            elif _is_own_file(entry, root) and not _is_ignored(entry.path, ignores):
                yield shown / entry.name
        pending += reversed(below)


def _is_own_file(entry: os.DirEntry[str], root: Path) -> bool:
    if not entry.is_symlink():
        return entry.is_file()
    target = Path(os.path.realpath(entry.path))
    return target.is_relative_to(root) and target.is_file()


def _ignores_above(folder: Path) -> list[_IgnoreFile]:
    top = top_folder(folder)
    if top is None:
        return []
    found = _read_ignores(top, ".git/info/exclude")
    for each in reversed(folder.parents):
        found += _read_ignores(each, ".gitignore") if each.is_relative_to(top) else []
    # Naming an ignored folder asks for its files.
    return [] if _is_ignored(f"{folder}{os.sep}", found) else found


def _read_ignores(folder: Path, name: str) -> list[_IgnoreFile]:
    try:
        # Like git, follow no link here. Opening a pipe of that name would wait for ever.
        if not stat.S_ISREG((folder / name).lstat().st_mode):
            return []
        lines = (folder / name).read_text("utf-8-sig", "replace").splitlines()
    except OSError:
        return []
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if not lines:
        return []
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except ValueError:
            return False  # git passes over a malformed pattern too
        return True

    prefix = str(folder).rstrip(os.sep) + os.sep
    return [_IgnoreFile(prefix, GitIgnoreSpec.from_lines(filter(is_valid, lines)))]


def _is_ignored(path: str, ignores: list[_IgnoreFile]) -> bool:
    for folder, patterns in reversed(ignores):
        if relative := path.removeprefix(folder):
            verdict = patterns.check_file(relative).include
            if verdict is not None:
                return verdict
    return False
