"""`marksheet lsp`."""

import click

from marksheet.apps.cli import prose_flags
from marksheet.core.extras import require_extra
from marksheet.prose.settings.project import Options

_EXAMPLES = """\b
Example, as an editor's server command:
  marksheet lsp --no-em-dash --jargon corporate
"""


@click.command("lsp", epilog=_EXAMPLES)
@prose_flags.rule_flags
@click.option(
    "--min-words",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Underline nothing in a document with fewer words.",
)
# Some editors add this flag to every server's command.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command(options: Options, min_words: int) -> None:
    """Check prose in an editor, as a language server.

    The editor starts this command, and talks to it on standard input and output.
    """
    require_extra("lsp")
    from marksheet.apps.lsp.server import serve

    serve(options._replace(min_words=min_words))
