"""The files to edit: each is written back only if no one else changed it meanwhile."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from marksheet.core.decoding import read_file
from marksheet.core.errors import MarksheetError
from marksheet.core.files import write_atomically
from marksheet.prose.inputs import (
    Job,
    Text,
    failed,
    prepare,
    prepare_one,
    reason_to_leave_out,
    skipped,
)
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Project
from marksheet.text.formats import MARKDOWN, Format, Remark


class Original(NamedTuple):
    name: str
    data: bytes
    format: Format

    def encoded(self, text: str, remarks: Sequence[Remark] = ()) -> bytes:
        """The text in this file's encoding, with its byte-order mark. Word also takes remarks."""
        try:
            return self.format.save(self.data, text, remarks) if self.format.save else self.data
        except MarksheetError as error:
            raise error.at(self.name) from None


class Opened(NamedTuple):
    """A document to edit, or the result that says why it is left alone."""

    original: Original
    entry: Job | DocumentScore


def open_all(inputs: Iterable[Path | Text], project: Project) -> list[Opened]:
    """Each document once, however many names and links lead to it."""
    found: dict[str, Opened] = {}
    for each in inputs:
        if isinstance(each, Text):
            found[""] = _open(each, project)
        elif not os.path.isdir(each):  # noqa: PTH112
            found.setdefault(os.path.realpath(each), _open(each, project))
        else:
            for entry in prepare([each], project):
                name = entry.name if isinstance(entry, Job) else entry.path
                found.setdefault(os.path.realpath(name), _open_in_folder(name, entry, project))
    return list(found.values())


def _open_in_folder(name: str, entry: Job | DocumentScore, project: Project) -> Opened:
    if isinstance(entry, Job) and entry.source.format.save is None:
        entry = skipped(name, f"a {entry.source.format.name} file, which edit cannot write back")
    if isinstance(entry, Job):
        return _open(Path(name), project)
    return Opened(Original(name, b"", MARKDOWN), entry)


def _open(document: Path | Text, project: Project) -> Opened:
    name = document.as_posix() if isinstance(document, Path) else document.name
    try:
        data = read_file(document) if isinstance(document, Path) else _content(document)
    except MarksheetError as error:
        return Opened(Original(name, b"", MARKDOWN), failed(name, error))
    entry = prepare_one(Text(name, data), project)
    original = Original(name, data, entry.source.format if isinstance(entry, Job) else MARKDOWN)
    if not name.startswith("<") and (reason := reason_not_to_write(Path(name), project)):
        return Opened(original, skipped(name, reason))
    is_empty = isinstance(document, Path) and not data.strip()
    return Opened(original, skipped(name, "empty") if is_empty else entry)


def _content(text: Text) -> bytes:
    return text.content if isinstance(text.content, bytes) else b""


def reason_not_to_write(path: Path, project: Project) -> str | None:
    """A link's target counts too, since that is the file that would change."""
    target = Path(os.path.realpath(path))
    is_inside = target.is_relative_to((project.folder or Path()).resolve())
    return reason_to_leave_out(path, project) or (
        reason_to_leave_out(target, project) if is_inside or path.is_symlink() else None
    )


def write_copy(path: Path, content: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            raise MarksheetError("is not a plain file; name a file to write", path.as_posix())
        if path.exists() and _is_read_only(path):
            raise MarksheetError("is read-only; change its permissions", path.as_posix())
        write_atomically(Path(os.path.realpath(path)), content)
    except OSError as error:
        raise MarksheetError(f"cannot be written ({error.strerror})", path.as_posix()) from None


def _is_read_only(path: Path) -> bool:
    return not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK)


def write_back(original: Original, content: bytes) -> None:
    target = Path(os.path.realpath(original.name))
    try:
        if not target.is_file():
            raise MarksheetError("is not a plain file; leave out --write and redirect the output")
        if _is_read_only(target):
            raise MarksheetError("is read-only, so nothing was written; change its permissions")
        if read_file(target) != original.data:
            raise MarksheetError(
                "changed since it was read, so nothing was written; run edit again"
            )
        write_atomically(target, content)
    except OSError as error:
        reason = f"cannot be written ({error.strerror}), so it is unchanged"
        raise MarksheetError(reason, original.name) from None
    except MarksheetError as error:
        raise error.at(original.name) from None
