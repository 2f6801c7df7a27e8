"""Reads reStructuredText, with the directives and roles of Sphinx."""

from marksheet.text.blocks import Outline, OutlineBuilder
from marksheet.text.formats.common.lines import split_lines
from marksheet.text.formats.rst.body import BodyReader
from marksheet.text.spans import Span


def read(source: str) -> Outline:
    builder = OutlineBuilder()
    read_range(source, Span(0, len(source)), builder)
    return builder.finish()


def read_range(source: str, span: Span, builder: OutlineBuilder) -> None:
    BodyReader(split_lines(source, *span), builder).read()
