"""The arguments that several tools share."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from marksheet.core.errors import MarksheetError

Text = Annotated[str | None, Field(description="The text itself. Give this or path.")]
File = Annotated[str | None, Field(description="A file, from the server's folder or absolute.")]
Name = Annotated[
    str, Field(description="A file name for text. Its suffix picks the format (default Markdown).")
]

UNNAMED = "<text>"


def text_or_path(text: str | None, path: str | None) -> str | Path:
    if path is None and text is not None:
        return text
    if text is None and path is not None:
        return checked_path(path)
    raise MarksheetError("give exactly one of text and path")


def checked_path(name: str) -> Path:
    path = Path(name)
    if not name or "\0" in name:
        raise MarksheetError(f"{name!r} is not a path; name a file")
    # A pipe or a device could wait for ever, and standard input carries the protocol.
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise MarksheetError("is not a regular file; name one, or pass text", name)
    return path
