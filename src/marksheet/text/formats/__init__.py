"""The formats. Each is a module or a package here with `read(source) -> Outline`.

A reader is imported on first use.
"""

import re
from importlib import import_module
from pathlib import PurePath

from marksheet.core.errors import MarksheetError
from marksheet.text.blocks import Outline

SUFFIXES = {
    "markdown": (".md", ".markdown", ".mdown", ".mkd", ".mdoc", ".qmd", ".rmd"),
    "mdx": (".mdx",),
    "rst": (".rst", ".rest"),
    "asciidoc": (".adoc", ".asciidoc"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "plain": (".txt", ".text"),
}
DEFAULT_FORMAT = "markdown"

_FORMATS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}


def format_by_suffix(name: str) -> str | None:
    return _FORMATS.get(PurePath(name).suffix.lower())


def format_of(name: str) -> str:
    """The format of a named file. One with no suffix, such as README, reads as Markdown."""
    suffix = PurePath(name).suffix.lower()
    if not suffix:
        return DEFAULT_FORMAT
    if suffix not in _FORMATS:
        known = ", ".join(suffixes[0] for suffixes in SUFFIXES.values())
        raise MarksheetError(f"{suffix} is not a supported format; convert it to one of {known}")
    return _FORMATS[suffix]


def read_outline(source: str, format: str) -> Outline:
    if format not in SUFFIXES:
        raise MarksheetError(f"{format!r} is not a format; use one of {', '.join(SUFFIXES)}")
    outline: Outline = import_module(f"{__name__}.{format}").read(source)
    return _without_colour_codes(outline) if "\x1b" in source else outline


def _without_colour_codes(outline: Outline) -> Outline:
    """Text copied from a terminal brings its colour codes along."""
    blocks = []
    for block in outline.blocks:
        codes = re.finditer(r"\x1b\[[0-9;]*+[mK]", block.content.text)
        content = block.content.replaced(("", *code.span()) for code in codes)
        blocks.append(block._replace(content=content))
    return outline._replace(blocks=tuple(blocks))
