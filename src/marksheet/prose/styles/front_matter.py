"""The texts in a page's front matter, such as its title."""

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from marksheet.core.errors import MarksheetError
from marksheet.prose.styles.yaml_values import events
from marksheet.text.spans import Span

_TOML_TEXT = re.compile(r"""(?m)^([\w-]++) *+= *+(["'])(.*)\2[ \t\r]*$""")
_NO_TEXT = re.compile(r"(?i)[\d\W_tz]*|true|false|null")


def texts_in(source: str, extent: Span) -> Iterator[tuple[str, Span]]:
    """Each text at the top level, with its key. Malformed YAML gives those before the fault."""
    text = source[extent.start : extent.end].lstrip()
    origin = extent.end - len(text)
    if text.startswith("+++"):
        for found in _TOML_TEXT.finditer(text.partition("\n[")[0]):
            yield found[1], Span(origin + found.start(3), origin + found.end(3))
        return
    key: str | None = None
    with suppress(MarksheetError):
        for event, depth in events(text):
            if depth != 1 or not isinstance(event, yaml.NodeEvent):
                continue
            if key is None:
                key = getattr(event, "value", "")
                continue
            if isinstance(event, yaml.ScalarEvent) and not _NO_TEXT.fullmatch(event.value):
                start, end = (getattr(m, "index", 0) for m in (event.start_mark, event.end_mark))
                if event.style in ("|", ">"):
                    start = text.find("\n", start, end) + 1 or end
                elif event.style:
                    start, end = start + 1, end - 1
                value = text[start:end]
                start += len(value) - len(value.lstrip())
                yield key, Span(origin + start, origin + start + len(value.strip()))
            key = None
