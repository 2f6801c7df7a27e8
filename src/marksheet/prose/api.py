"""`marksheet.score()` and `marksheet.edit()`."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from marksheet.core.errors import MarksheetError
from marksheet.prose.check import score_jobs
from marksheet.prose.edit.results import EditResult
from marksheet.prose.inputs import Job, document_job
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Options, Project, opt_in_flags


def score(
    document: str | os.PathLike[str],
    /,
    *,
    name: str = "<text>",
    intent: str | None = None,
    no_em_dash: bool = False,
    no_weakeners: bool = False,
    strip_ai_commentary: bool = False,
    jargon: str | Iterable[str] = (),
    known_terms: Iterable[str] = (),
    min_words: int | None = None,
    project: str | os.PathLike[str] | None = None,
) -> DocumentScore:
    """Grade one document. The call writes no file.

    Args:
        document: A `str` is the text itself. A `Path` names a file to read.
        name: What to call a text. Its suffix picks the format, and with none it is Markdown.
        intent: A profile's name, or a description of the readers. The default is to infer it.
        no_em_dash: Switch on rule 15.
        no_weakeners: Switch on rule 16.
        strip_ai_commentary: Switch on rule 17.
        jargon: Names of packs for rule 18.
        known_terms: Terms that rule 13 lets pass.
        min_words: A document with fewer words of prose comes back as "skipped". The
            default is 50.
        project: A folder whose config and jargon list apply, as if the command ran there.
            With none, no config is read.

    Raises:
        MarksheetError: The document is missing, empty, binary or over a limit, or the config
            or jargon list is malformed. A missing pack is only a warning.
    """
    flags = opt_in_flags(no_em_dash, no_weakeners, strip_ai_commentary)
    options = Options(intent, flags, _several(jargon), _several(known_terms), min_words)
    entry = _read(document, name, project, options)
    result = score_jobs([entry])[0] if isinstance(entry, Job) else entry
    if result.status == "error":
        raise MarksheetError(result.reason or "")
    return result


def edit(
    document: str | os.PathLike[str],
    /,
    *,
    name: str = "<text>",
    unsafe: bool = False,
    judge: str | None = None,
    base_url: str | None = None,
    intent: str | None = None,
    no_em_dash: bool = False,
    no_weakeners: bool = False,
    strip_ai_commentary: bool = False,
    jargon: str | Iterable[str] = (),
    known_terms: Iterable[str] = (),
    project: str | os.PathLike[str] | None = None,
) -> EditResult:
    """Fix one document and return its new text. The call writes no file.

    Args:
        unsafe: Also apply the fixes that need a review.
        judge: "anthropic:MODEL" or "openai:MODEL", to rewrite what the fixes leave. Without this
            argument no text leaves the machine, whatever the environment says.
        base_url: The judge's server.

    The other arguments and the errors are those of `score`.
    """
    from marksheet.prose.edit.editing import edit_job, editing_judge

    flags = opt_in_flags(no_em_dash, no_weakeners, strip_ai_commentary)
    options = Options(intent, flags, _several(jargon), _several(known_terms), min_words=0)
    entry = _read(document, name, project, options)
    if not isinstance(entry, Job):
        reason = entry.reason or ""
        raise MarksheetError(reason, entry.path if entry.status == "skipped" else None)
    return edit_job(entry, unsafe=unsafe, judge=editing_judge(judge or "none", base_url))


def _read(
    document: str | os.PathLike[str],
    name: str,
    folder: str | os.PathLike[str] | None,
    options: Options,
) -> Job | DocumentScore:
    project = Project(None if folder is None else Path(folder), options)
    entry = document_job(document, name, project)
    for message in project.warnings:
        warnings.warn(message, stacklevel=3)
    return entry


def _several(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
