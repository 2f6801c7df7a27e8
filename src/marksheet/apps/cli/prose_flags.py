"""The flags and the reading of input that `score`, `edit` and `terms` share."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from marksheet.apps.cli import console
from marksheet.apps.cli.completion import offering
from marksheet.core.decoding import read_stream
from marksheet.core.errors import MarksheetError
from marksheet.core.parallel import available_cores
from marksheet.prose.batch.sharing import score_all
from marksheet.prose.grading.rubric import PROFILES
from marksheet.prose.inputs import Job, bytes_job, failed, gather, place_of
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Options, Project, opt_in_flags
from marksheet.prose.terms.jargon_list import available_packs

Command = Callable[..., Any]

stdin_name_flag = click.option(
    "--stdin-name",
    metavar="NAME",
    default=console.STDIN_NAME,
    help="A file name for standard input. Its suffix picks the format.",
)
no_cache_flag = click.option(
    "--no-cache", is_flag=True, help="Neither read nor write cached results."
)
jobs_flag = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Cores to use (default: all)."
)


def rule_flags(command: Command) -> Command:
    """Add the flags that choose the rules. The command gets them as one `options` argument."""

    @click.option(
        "--intent",
        help="technical, conversational, executive, or your own description.",
        shell_complete=offering(lambda: PROFILES),
    )
    @click.option("--no-em-dash", is_flag=True, help="Also flag em dashes (rule 15).")
    @click.option(
        "--no-weakeners", is_flag=True, help="Also flag clauses that undercut a claim (rule 16)."
    )
    @click.option(
        "--strip-ai-commentary", is_flag=True, help="Also flag an assistant's voice (rule 17)."
    )
    @click.option(
        "--jargon",
        multiple=True,
        metavar="PACK[,PACK]",
        shell_complete=offering(lambda: available_packs(Path())),
        help="Also flag the terms in these packs (rule 18).",
    )
    @wraps(command)
    def with_options(
        intent: str | None,
        no_em_dash: bool,
        no_weakeners: bool,
        strip_ai_commentary: bool,
        jargon: tuple[str, ...],
        **others: Any,
    ) -> Any:
        flags = opt_in_flags(no_em_dash, no_weakeners, strip_ai_commentary)
        return command(options=Options(intent, flags, jargon), **others)

    return with_options


def read_entries(
    paths: Sequence[str], project: Project, stdin_name: str
) -> list[Job | DocumentScore]:
    """Read the files and folders, and standard input for "-" or for no path at all."""
    if not paths and not console.has_piped_input():
        raise click.UsageError("Name a file or a folder, or pipe text in.")
    entries = gather((Path(path) for path in paths if path != "-"), project)
    if not paths or "-" in paths:
        settings = project.settings_for(place_of(stdin_name, project))
        try:
            entries.append(bytes_job(read_standard_input(), stdin_name, settings))
        except MarksheetError as error:
            entries.append(failed(stdin_name, error))
    for warning in project.warnings:
        console.warn(warning)
    return entries


def read_standard_input() -> bytes:
    return read_stream(sys.stdin.buffer) if sys.stdin else b""


def score_entries(
    entries: list[Job | DocumentScore], jobs: int | None, no_cache: bool
) -> list[DocumentScore]:
    cache = None
    if not no_cache:
        from marksheet.prose.batch.cache import ResultCache

        cache = ResultCache()
    with console.progress(len(entries), "Scoring") as advance:
        workers = jobs or available_cores()
        return score_all(entries, workers=workers, cache=cache, on_progress=advance)


def warn_of_errors(scores: Sequence[DocumentScore]) -> bool:
    errors = [score.reason or "" for score in scores if score.status == "error"]
    for error in errors:
        console.warn(error)
    return bool(errors)
