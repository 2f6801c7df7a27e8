"""`marksheet hook`. Claude Code takes exit 2 as a veto, so every fault here ends in exit 0."""

import sys
from contextlib import suppress

import click

from marksheet.apps.cli import console
from marksheet.core.errors import MarksheetError
from marksheet.report.envelope import dump
from marksheet.report.terminal import printable

_EXAMPLES = """\b
Example, for the "hooks" of .claude/settings.json:
  "PreToolUse": [{"matcher": "ExitPlanMode",
    "hooks": [{"type": "command", "command": "marksheet hook --fail-under B"}]}]
"""
_LONGEST_FAULT = 1000


class _HookCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            _report_fault(f"{error.format_message()} Run marksheet hook --help for usage.")
            ctx.exit(0)


def _grade(ctx: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    if value is None:
        return None
    from marksheet.prose.grading.rubric import SCALE  # slow to load, and most events need no scorer

    return click.Choice(list(SCALE), case_sensitive=False).convert(value, parameter, ctx)


@click.command("hook", cls=_HookCommand, epilog=_EXAMPLES)
@click.option(
    "--fail-under",
    callback=_grade,
    metavar="GRADE",
    help="Send a plan or a reply back to the agent if its adjusted grade is worse than this.",
)
def command(fail_under: str | None) -> int:
    """Score what Claude Code writes, as its hook.

    Reads one event as JSON on standard input, and writes one reply on standard output.
    """
    try:
        _answer(fail_under)
    except (MarksheetError, OSError) as error:
        _report_fault(str(error))
    except Exception as error:
        _report_fault(f"failed with {error!r}; please report this")
    return 0


def _answer(fail_under: str | None) -> None:
    from marksheet.apps.hook.events import read_event

    if event := read_event(sys.stdin.buffer.read() if console.has_piped_input() else b""):
        from marksheet.apps.hook.replies import answer

        if reply := answer(event, fail_under):
            console.show(dump(reply))


def _report_fault(message: str) -> None:
    # After exit 0, only a systemMessage reaches the user.
    shown = f"marksheet scored nothing: {printable(message)[:_LONGEST_FAULT]}"
    with suppress(MarksheetError):
        console.show(dump({"systemMessage": shown}))
