"""The flags and the reading of input that `score`, `edit` and `terms` share."""

import sys
from collections.abc import Callable, Sequence
from functools import reduce, wraps
from pathlib import Path
from typing import Any, cast

import click

from marksheet.apps.cli import console
from marksheet.apps.cli.completion import offering
from marksheet.core.decoding import read_stream
from marksheet.core.parallel import available_cores
from marksheet.prose.check import Checked, check
from marksheet.prose.grading.rubric import PROFILES
from marksheet.prose.inputs import Text
from marksheet.prose.results import DocumentScore
from marksheet.prose.rule import JARGON_FLAG, all_rules, switched_rules
from marksheet.prose.settings.project import Options, Project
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
    switches = {f"rule_{rule.number}": rule for rule in switched_rules()}

    @wraps(command)
    def with_options(**given: Any) -> Any:
        enable = tuple(rule.name for key, rule in switches.items() if given.pop(key))
        intent, *lists = (given.pop(key) for key in ("intent", "select", "ignore", "jargon"))
        options = Options(intent, enable, *lists)._replace(vale=given.pop("vale"))
        return command(options=options, **given)

    rules: dict[str, Any] = {"metavar": "RULE[,RULE]", "shell_complete": offering(all_rules)}
    flags = [
        click.option(
            "--intent",
            help="technical, conversational, executive, or your own description.",
            shell_complete=offering(lambda: PROFILES),
        ),
        *(
            click.option(
                str(r.flag), key, is_flag=True, help=f"Also flag {r.fault} (rule {r.number})."
            )
            for key, r in switches.items()
        ),
        click.option(
            JARGON_FLAG,
            multiple=True,
            metavar="PACK[,PACK]",
            shell_complete=offering(lambda: available_packs(Path())),
            help="Also flag the terms in these packs (rule 18).",
        ),
        click.option(
            "--vale",
            type=click.Path(readable=False, path_type=Path),
            metavar="INI",
            help="Also run the house style that this .vale.ini sets up.",
        ),
        click.option("--select", multiple=True, help="Run only these rules or styles.", **rules),
        click.option("--ignore", multiple=True, help="Run all but these rules or styles.", **rules),
    ]
    return reduce(lambda inner, flag: flag(inner), reversed(flags), cast(Command, with_options))


def check_arguments(
    paths: Sequence[str], project: Project, stdin_name: str, jobs: int | None, no_cache: bool
) -> Checked:
    """Check the files and folders, and standard input for "-" or for no path at all."""
    if not paths and not console.has_piped_input():
        raise click.UsageError("Name a file or a folder, or pipe text in.")
    inputs: list[Path | Text] = [Path(path) for path in paths if path != "-"]
    if not paths or "-" in paths:
        inputs.append(Text(stdin_name, sys.stdin.buffer))
    checked = check(
        inputs,
        project,
        workers=jobs or available_cores(),
        cached=not no_cache,
        progress=lambda total: console.progress(total, "Scoring"),
    )
    for warning in project.warnings:
        console.warn(warning)
    return checked


def read_standard_input() -> bytes:
    return read_stream(sys.stdin.buffer)


def warn_of_errors(scores: Sequence[DocumentScore]) -> bool:
    errors = [score.reason or "" for score in scores if score.status == "error"]
    for error in errors:
        console.warn(error)
    return bool(errors)
