"""Markup inside a line: code spans, roles, attribute lists, icons and keys."""

import re

from marksheet.text.blocks import OPAQUE
from marksheet.text.formats.common.directives import Body, container_kind, rewrite_role
from marksheet.text.formats.dialects.page import Page

_ATTRIBUTE = r"""(?:[.#][\w:-]++|[\w-]++=(?:"[^"\n{]*+"|'[^'\n{]*+'|[^\s{}]++)|data-[\w-]++)"""


def _pass_over(page: Page, match: re.Match[str]) -> int:
    return match.end()


def _code_span(page: Page, match: re.Match[str]) -> int:
    """What stands in code stays as it is, unless a MyST role leads it."""
    ticks = match["ticks"]
    closing = page.find(rf"(?<!`){ticks}(?!`)", match.end(), page.paragraph_end(match.end()))
    if not closing:
        return match.end()
    if not match["role"]:
        return closing.end()
    whole, inner = (match.start(), closing.end()), (match.end(), closing.start())
    return rewrite_role(page, match["role"], whole, inner)


def _html_comment(page: Page, match: re.Match[str]) -> int:
    limit = None if page.starts_line(match.start()) else page.paragraph_end(match.end())
    closing = page.find("-->", match.start() + 2, limit)
    if not closing:
        return match.end()
    # The parser reads a comment that has its own lines, but would take text after one for HTML.
    if page.is_mdx or not page.stands_alone(match.start(), closing.end()):
        return page.comment(match.start(), closing.end())
    return closing.end()


def _markdown_in_html(page: Page, match: re.Match[str]) -> int:
    """The tag says that Markdown follows it, which the parser only expects after a blank line."""
    if not match["closes"]:
        page.open(match["element"], match.start(), container_kind("", match[0]))
    elif not page.close(match["element"], match.end()):
        return match.end()
    return page.end_block(*match.span())


def _math(page: Page, match: re.Match[str]) -> int:
    """MathJax's delimiters are also escaped brackets, so look for a formula between them."""
    closer = r"\\\)" if match[0][-1] == "(" else r"\\\]"
    closing = page.find(closer, match.end(), page.paragraph_end(match.end()))
    if closing and page.find(r"[=^]|_\{|\\[a-zA-Z]{2}", match.end(), closing.start()):
        return page.unread(match.start(), closing.end(), Body.DATA)
    return match.end()


def _latex_environment(page: Page, match: re.Match[str]) -> int:
    closing = page.find(r"\\end\{[\w*]++\}(?!\s*+\\)", match.end(), page.paragraph_end(match.end()))
    return page.unread(match.start(), closing.end(), Body.DATA) if closing else match.end()


def _drop(page: Page, match: re.Match[str]) -> int:
    return page.drop(*match.span())


def _icon(page: Page, match: re.Match[str]) -> int:
    start, end = match.span()
    # Emphasis cannot open on a space, so the space after a leading icon goes too.
    opens_emphasis = re.search(r"(?:^|\s)[*_]+\Z", page.text[max(0, start - 4) : start])
    return page.drop(start, end + bool(opens_emphasis and page.text.startswith(" ", end)))


def _word(page: Page, match: re.Match[str]) -> int:
    return page.replace(*match.span(), OPAQUE)


def _label(page: Page, match: re.Match[str]) -> int:
    group = "label" if match["label"] else "marked"
    page.replace(match.start(), match.start(group))
    return page.replace(match.end(group), match.end())


HANDLERS = {
    r"\\begin\{": _latex_environment,
    r"\\\\?[(\[]": _math,
    r"\\[`{<:\\]|`{9,}+": _pass_over,
    r"(?:\{(?P<role>[a-z][\w:+-]{0,60}+)\})?(?P<ticks>`++)": _code_span,
    r"<!--": _html_comment,
    # Attribute lists, as Python-Markdown, kramdown and Pandoc write them.
    r"\{:[^{}\n]*+\}|"
    rf"\{{(?:(?!(?<=\w\{{)[\w-]++=)"
    rf"[ \t]*+{_ATTRIBUTE}(?:[ \t]++(?:{_ATTRIBUTE}|[a-z]++))*+[ \t]*+)\}}": _drop,
    # An icon or an emoji.
    r":(?<![^\W_]:)(?<![:/]:)[a-z][a-z0-9_+-]{1,60}+:(?![^\W_]|[:/`])": _icon,
    # Keys to press.
    r"\+\+(?<![\w+]\+\+)[a-z0-9][\w-]{0,20}+(?:\+[\w\"-]{1,20}+){0,5}+\+\+": _word,
    # A text directive, or highlighted or inserted words.
    r":(?<![\w:]:)[a-z][\w-]{0,30}+\[(?P<label>[^\[\]\n`]++)\](?:\{[^{}\n]*+\})?"
    r"|(?P<mark>==|\^\^)(?<![\w=^]..)(?P<marked>\w[^=^\n`{<]*+)(?<! )(?P=mark)": _label,
}
# MDX reads Markdown inside every tag, with no need to ask.
HTML_HANDLERS = {
    r"<(?P<closes>/)?(?P<element>div|figure|section|details|article|aside)\b"
    r"(?(closes)|[^<>\n]{0,300}?\smarkdown\b[^<>\n]*+)>": _markdown_in_html
}
