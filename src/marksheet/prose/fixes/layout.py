"""How each format starts a new paragraph or a list item."""

import re
from collections.abc import Iterator

_BREAK = r"(?:\n[ \t>]*+)++(?P<bullet>[-*] )|\n[ \t>]*+\n"


def blocks_started(text: str) -> Iterator[bool]:
    """For each block that a replacement starts, whether it is a list item."""
    return (bool(each["bullet"]) for each in re.finditer(_BREAK, re.sub(r"\r\n?", "\n", text)))
