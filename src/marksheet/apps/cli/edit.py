"""`marksheet edit`."""

import sys
from pathlib import Path

import click

from marksheet.apps.cli import console, prose_flags
from marksheet.apps.cli.judge_flags import judge_flags
from marksheet.core.decoding import read_file
from marksheet.core.errors import MarksheetError
from marksheet.prose.check import job_for
from marksheet.prose.edit.editing import edit_job, editing_judge
from marksheet.prose.edit.files import Original, write_back
from marksheet.prose.edit.results import Change, EditResult
from marksheet.prose.inputs import Job, Text
from marksheet.prose.settings.project import Options, Project
from marksheet.report.prose import edits
from marksheet.report.terminal import Terminal

_EXAMPLES = """\b
Examples:
  marksheet edit README.md --diff
  marksheet edit README.md --write
  marksheet edit README.md --write --unsafe --interactive
  marksheet edit plan.md --no-em-dash --judge openai:MODEL --base-url http://localhost:11434/v1
"""


@click.command("edit", epilog=_EXAMPLES)
@click.argument("path", required=False, type=click.Path(readable=False))
@click.option("--write", is_flag=True, help="Save the changes to the file.")
@click.option("--diff", is_flag=True, help="Print a diff instead of the edited text.")
@click.option("--unsafe", is_flag=True, help="Also apply the fixes that need a review.")
@click.option("--interactive", "-i", is_flag=True, help="Ask about each change.")
@prose_flags.rule_flags
@click.option(
    "--min-words",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Leave a document with fewer words alone.",
)
@judge_flags("anthropic:MODEL or openai:MODEL, to rewrite what the fixes leave.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json"]),
    default="text",
    help="The report's form.",
)
@prose_flags.stdin_name_flag
def command(
    path: str | None,
    write: bool,
    diff: bool,
    unsafe: bool,
    interactive: bool,
    options: Options,
    min_words: int,
    judge: str | None,
    base_url: str | None,
    timeout: int,
    form: str,
    stdin_name: str,
) -> int:
    """Fix what grammar makes safe to fix, and print the result.

    PATH is a file, or - for standard input. The grades before and after go to standard error.
    """
    file = _file_named(path, is_needed=write or interactive)
    project = Project(Path(), options._replace(min_words=min_words))
    original, job = _read(file, stdin_name, project)
    for warning in project.warnings:
        console.warn(warning)

    result = edit_job(
        job,
        unsafe=unsafe,
        judge=editing_judge(judge, base_url, timeout),
        approve=_Asker() if interactive else None,
        on_progress=_show_progress if sys.stderr.isatty() and not interactive else lambda *_: None,
    )
    content = original.encoded(result.text)
    if write and result.changes:
        write_back(original, content)
    if form == "json":
        console.show_json(edits.edit_as_data(result))
    elif diff:
        _show_diff(original, job, result)
    elif not write:
        _show(result.text, content, is_diff=False)
    return _conclude(result, is_saved=write)


def _file_named(path: str | None, *, is_needed: bool) -> str | None:
    if path is None and not console.has_piped_input():
        raise click.UsageError("Name a file, or pipe text in.")
    if path in (None, "-") and is_needed:
        raise click.UsageError("--write and --interactive need a file.")
    return None if path == "-" else path


def _conclude(result: EditResult, *, is_saved: bool) -> int:
    click.echo(edits.summary(result, Terminal.of(sys.stderr)), err=True)
    if result.changes and not is_saved and sys.stdout.isatty():
        click.echo("The file is unchanged. Add --write to save this.", err=True)
    if result.judge_error:
        console.warn(result.judge_error)
    return console.EXIT_ERROR if result.judge_error else 0


def _read(file: str | None, stdin_name: str, project: Project) -> tuple[Original, Job]:
    name = Path(file).as_posix() if file else stdin_name
    try:
        data = read_file(Path(file)) if file else prose_flags.read_standard_input()
    except MarksheetError as error:
        raise error.at(name) from None
    job = job_for(Text(name, data), project)
    return Original(name, data, job.source.format), job


def _show_diff(original: Original, job: Job, result: EditResult) -> None:
    # A patch must match the file's own first line, mark and all.
    mark = "\ufeff" * original.data.startswith(b"\xef\xbb\xbf")
    if text := edits.diff(job.name, mark + job.text, mark + result.text):
        _show(text, text.encode("utf-8", "surrogateescape"), is_diff=True)


def _show(text: str, exact: bytes, *, is_diff: bool) -> None:
    if sys.stdout.isatty():
        console.show(edits.for_terminal(text, Terminal.of(sys.stdout), is_diff=is_diff))
    else:
        console.show(exact)


def _show_progress(done: int, total: int) -> None:
    line = f"Rewriting paragraph {done + 1} of {total}" if done < total else ""
    click.echo(f"\r{line:<40}\r", err=True, nl=False)


class _Asker:
    """Puts each change to the user, until they answer for all the rest."""

    def __init__(self) -> None:
        self._standing_answer: bool | None = None

    def __call__(self, change: Change) -> bool:
        if self._standing_answer is not None:
            return self._standing_answer
        click.echo(edits.change_prompt(change, Terminal.of(sys.stderr)), err=True)
        answer = None
        while answer not in ("y", "n", "a", "q"):
            click.echo("Apply? [y]es, [n]o, [a]ll the rest, [q]uit and keep: ", err=True, nl=False)
            answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer in ("a", "q"):
            self._standing_answer = answer == "a"
        return answer in ("y", "a")
