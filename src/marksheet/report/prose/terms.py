"""The terminal report for `marksheet terms`."""

from collections.abc import Sequence

from marksheet.prose.terms.unknown import FlaggedTerm
from marksheet.report.terminal import Terminal, counted, printable

_COMMONEST = 40
_HOW_TO_ACCEPT = """\
To accept the terms that your readers know, write them to a file and delete the rest:
  marksheet terms --min-documents 2 --format list >> known-terms.txt
Then add this line to marksheet.toml:
  known-terms-files = ["known-terms.txt"]"""


def terms_report(terms: Sequence[FlaggedTerm], terminal: Terminal, *, show_all: bool) -> str:
    if not terms:
        return "The jargon rule flags no terms here."
    shown = terms if show_all else terms[:_COMMONEST]
    width = max(len(printable(each.term)) for each in shown)
    lines = [terminal.paint(f"MARKSHEET TERMS — {counted(len(terms), 'term')}", bold=True), ""]
    lines.append(terminal.paint(f"Files  {'Term':<{width}}  For example", dim=True))
    for term, documents, path, line in shown:
        place = terminal.paint(printable(f"{path}:{line}"), dim=True)
        lines.append(f"{documents:>5,}  {printable(term):<{width}}  {place}")
    if len(shown) < len(terms):
        lines.append(f"… {len(terms) - len(shown):,} more (--all lists them)")
    return "\n".join([*lines, "", _HOW_TO_ACCEPT])
