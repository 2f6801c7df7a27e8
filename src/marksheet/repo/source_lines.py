"""The lines that citations point at."""

import re
from pathlib import Path

from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError


def source_lines(file: Path) -> list[str]:
    """No lines for what is absent, binary or a folder: a citation can name any of those."""
    try:
        return re.split(r"\r\n?|\n", decode(read_file(file)).text) if file.is_file() else []
    except (MarksheetError, OSError):
        return []
