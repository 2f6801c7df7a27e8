"""The flags that name a judge. Pass their values to `marksheet.judge.choose_judge`."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from marksheet.apps.cli.completion import offering
from marksheet.judge.choice import BACK_ENDS, JUDGE_VARIABLE, TIMEOUT_SECONDS

_Command = TypeVar("_Command", bound=Callable[..., Any])
_LONGEST_TIMEOUT = 3600


def judge_flags(choices: str) -> Callable[[_Command], _Command]:
    """Give a command `judge`, `base_url` and `timeout`. `choices` starts the help for --judge."""
    options = (
        click.option(
            "--judge",
            metavar="JUDGE",
            shell_complete=offering(lambda: BACK_ENDS),
            help=f"{choices} {JUDGE_VARIABLE} sets a default.",
        ),
        click.option(
            "--base-url", metavar="URL", help="The judge's server, such as Ollama or llama.cpp."
        ),
        click.option(
            "--timeout",
            type=click.IntRange(1, _LONGEST_TIMEOUT),
            default=int(TIMEOUT_SECONDS),
            metavar="SECONDS",
            help=f"How long a server may take over each reply (default {TIMEOUT_SECONDS:g}).",
        ),
    )

    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate
