"""Reads AsciiDoc, as Asciidoctor and Antora write it."""

from marksheet.text.blocks import Outline, OutlineBuilder
from marksheet.text.formats.asciidoc.body import BodyReader
from marksheet.text.formats.common.front_matter import without_front_matter
from marksheet.text.formats.common.lines import split_lines


def read(source: str) -> Outline:
    builder = OutlineBuilder()
    start = len(source) - len(without_front_matter(source, builder).text)
    BodyReader(split_lines(source, start), builder).read()
    return builder.finish()
