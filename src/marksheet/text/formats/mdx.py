"""Reads MDX: Markdown with imports, expressions and components."""

from marksheet.text.blocks import Outline
from marksheet.text.formats import markdown


def read(source: str) -> Outline:
    return markdown.read(source, is_mdx=True)
