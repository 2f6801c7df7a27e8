"""Turns what a user names into jobs, or into the reason that there is nothing to do."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from marksheet.core.decoding import read_file, refuse_oversized
from marksheet.core.errors import MarksheetError
from marksheet.core.walking import vendored_folder, walk
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Project
from marksheet.prose.settings.resolved import Settings
from marksheet.text.formats import format_by_suffix, format_of
from marksheet.text.formats.loading import load_source


class Job(NamedTuple):
    name: str
    source: str
    format: str
    settings: Settings


def gather(paths: Iterable[Path], project: Project) -> list[Job | DocumentScore]:
    """One entry for each file, in the order named. A file named twice counts once."""
    found: dict[str, Job | DocumentScore] = {}
    for path in paths:
        is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on an overlong name
        for entry in _folder_jobs(path, project) if is_folder else [file_job(path, project)]:
            found.setdefault(entry.name if isinstance(entry, Job) else entry.path, entry)
    return list(found.values())


def document_job(
    document: str | os.PathLike[str], name: str, project: Project
) -> Job | DocumentScore:
    """The job for a library call, where a `str` is the text itself."""
    if not isinstance(document, str):
        return file_job(Path(document), project)
    settings = project.settings_for(place_of(name, project))
    try:
        refuse_oversized(len(document))
        return _job(name, document.removeprefix("\ufeff"), format_of(name), settings)
    except MarksheetError as error:
        return failed(name, error)


def file_job(path: Path, project: Project, *, named: bool = True) -> Job | DocumentScore:
    name = path.as_posix()
    reason = reason_to_leave_out(path, project)
    project.settings_for(path)  # a fault in the settings ends the run, and is not this file's
    try:
        data = read_file(path)
    except MarksheetError as error:
        return failed(name, error)
    if reason or not (named or data.strip()):
        return skipped(name, reason or "empty")
    return bytes_job(data, name, project.settings_for(path))


def bytes_job(data: bytes, name: str, settings: Settings) -> Job | DocumentScore:
    try:
        source = load_source(data, name)
        return _job(name, source.text, source.format, settings)
    except MarksheetError as error:
        return failed(name, error)


def place_of(name: str, project: Project) -> Path | None:
    """Where a text of this name would be saved. "<stdin>" and the like are nowhere."""
    return None if name.startswith("<") or project.folder is None else project.folder / name


def reason_to_leave_out(path: Path, project: Project) -> str | None:
    if folder := vendored_folder(path, project.folder or Path()):
        return f"under {folder}/; run marksheet from inside it to score it"
    config = project.config_for(path)
    return f"excluded in {config.path.name}" if config and config.excludes(path) else None


def is_document(path: Path, project: Project) -> bool:
    """Whether a file that no one named is one to score."""
    format = format_by_suffix(path.name)
    if format is None:
        return False
    config = project.config_for(path)
    included = config.includes(path) if config else None
    if included is None:
        included = format != "plain"  # most .txt files, such as requirements.txt, are not prose
    return included and not (config and config.excludes(path))


def failed(name: str, error: MarksheetError) -> DocumentScore:
    return DocumentScore(path=name, status="error", reason=str(error.at(name)))


def skipped(name: str, reason: str, words: int | None = None) -> DocumentScore:
    return DocumentScore(path=name, status="skipped", reason=reason, words=words)


def _job(name: str, source: str, format: str, settings: Settings) -> Job:
    if not source.strip():
        raise MarksheetError("is empty; give marksheet some text to read")
    return Job(name, source, format, settings)


def _folder_jobs(folder: Path, project: Project) -> Iterator[Job | DocumentScore]:
    unreadable: list[DocumentScore] = []

    def on_error(path: Path, error: OSError) -> None:
        reason = f"cannot be listed ({error.strerror}); check its permissions"
        unreadable.append(failed(path.as_posix(), MarksheetError(reason)))

    files = sorted(path for path in walk(folder, on_error) if is_document(path, project))
    if not files and not unreadable:
        reason = "holds no document to score; name a file, or check include and exclude"
        yield failed(folder.as_posix(), MarksheetError(reason))
    yield from (file_job(path, project, named=False) for path in files)
    yield from unreadable
