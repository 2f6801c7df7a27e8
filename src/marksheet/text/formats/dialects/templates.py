"""Hugo, Jinja and Liquid tags. None is ever run."""

import re
from typing import NamedTuple

from marksheet.text.blocks import OPAQUE
from marksheet.text.formats.common.directives import Body, body_of, container_kind
from marksheet.text.formats.dialects.page import Page

_NAME = re.compile(r"[-+]?\s*+(/?)\s*+([\w./-]*+)\s*+")
_SHORTCODE_END = re.compile(r"\{\{[<%]\s*+/\s*+([\w./-]++)")
_GO_STATEMENT = re.compile(
    r"-?\s*+(?:(?:if|with|range|define|block|else)\s++[^\s}|]|(?:else|end)\s*+-?\}|\$\w++\s*+:?=)"
)
# These steer the output, and a sentence or a table can run across them.
_CONTROL = frozenset(
    "assign block break capture case continue decrement elif else elsif filter for from if "
    "ifversion import increment liquid macro raw set trans unless when with".split()
)
_BRANCHES = frozenset({"elif", "else", "elsif", "when"})
_PRINTING = frozenset("cite data echo include link octicon post_url static url".split())


class _Tag(NamedTuple):
    name: str
    arguments: str
    is_closing: bool
    start: int
    end: int


def _read_tag(page: Page, opening: re.Match[str], opener: str, closer: str) -> _Tag | None:
    closing = page.find(closer, opening.end())
    if not closing:
        return None
    inside = opening.end(), closing.start()
    # Arguments can quote a tag. But after a blank line too, the closer is a later tag's.
    if page.find(opener, *inside) and page.paragraph_end(inside[0]) < inside[1]:
        return None
    named = _NAME.match(page.text, *inside)
    if not named:
        return None
    arguments = page.text[named.end() : closing.start()]
    return _Tag(named[2], arguments, bool(named[1]), opening.start(), closing.end())


def _shortcode(page: Page, match: re.Match[str]) -> int:
    tag = _read_tag(page, match, r"\{\{[<%]", r"[>%]\}\}")
    if not tag:
        return match.end()
    name, arguments, is_closing, start, end = tag
    if is_closing and name:
        page.close(name, end)
    elif _is_paired(page, name) and not arguments.endswith("/"):
        body = _shortcode_body(page, name, arguments, is_markdown=match[0][-1] == "%")
        if code_end := _unread_pair(page, tag, body, r"\{\{[<%]\s*+/\s*+NAME\s*+[>%]\}\}"):
            return code_end
        page.open(name, start, container_kind(name, arguments))
    elif not page.stands_alone(start, end):
        return page.replace(start, end, OPAQUE)
    if page.stands_alone(start, end) or container_kind(name) or name in ("tab", "card"):
        return page.end_block(start, end)
    return page.drop(start, end)


def _shortcode_body(page: Page, name: str, arguments: str, *, is_markdown: bool) -> Body:
    """Some themes' tabs and cards hold code or prose, as their arguments say."""
    says_text = re.search(r'\b(?:text="?true|code="?false)', arguments) is not None
    if name == "tabpane":
        page.tabs_hold_code = not says_text
    if name in ("tab", "card", "card-code") and not says_text and not is_markdown:
        in_code_pane = page.tabs_hold_code and page.opened_at("tabpane") is not None
        if in_code_pane or re.search(r'\b(?:code="?true|(?:code)?lang=)', arguments):
            return Body.CODE
    return body_of(name)


def _is_paired(page: Page, name: str) -> bool:
    if page.shortcode_ends is None:
        page.shortcode_ends = set(_SHORTCODE_END.findall(page.text))
    return name in page.shortcode_ends


def _unread_pair(page: Page, tag: _Tag, body: Body, ending: str) -> int | None:
    """Remove a comment or code up to its end tag, whose pattern has NAME in it."""
    if body is Body.PROSE and tag.name != "comment":
        return None
    closing = page.find(ending.replace("NAME", f"(?i:{tag.name.lower()})"), tag.end)
    if closing and tag.name == "comment":
        return page.comment(tag.start, closing.end())
    return page.unread(tag.start, closing.end(), body) if closing else None


def _statement(page: Page, match: re.Match[str]) -> int:
    tag = _read_tag(page, match, r"\{%", r"%\}")
    if not tag:
        return match.end()
    if not tag.name and tag.arguments.startswith("#"):
        return page.comment(tag.start, tag.end)
    if tag.name in _BRANCHES and not page.starts_line(tag.start):
        return page.replace(tag.start, tag.end, " ")
    if tag.name.removeprefix("end") in _CONTROL:
        return page.drop(tag.start, tag.end)
    return _custom_statement(page, tag)


def _custom_statement(page: Page, tag: _Tag) -> int:
    name, arguments, is_closing, start, end = tag
    if is_closing or name.startswith("end"):
        page.close(name.removeprefix("end"), end)
    elif code_end := _unread_pair(page, tag, body_of(name), r"\{%-?\s*+(?:end|/)NAME\s*+-?%\}"):
        return code_end
    else:
        page.open(name, start, container_kind(name, arguments))
    if page.stands_alone(start, end):
        return page.end_block(start, end)
    return page.replace(start, end, OPAQUE if name in _PRINTING else "")


def _comment(page: Page, match: re.Match[str]) -> int:
    closer = {"{#": r"#\}", "{/": r"\*/\}"}.get(match[0][:2], r"\*/[ \t]*+-?\}\}")
    closing = page.find(closer, match.end())
    # "{#setup}" names a heading, and opens no comment.
    if not closing or (match[0] == "{#" and page.find(r"\{#", match.end(), closing.start())):
        return match.start()
    return page.comment(match.start(), closing.end())


def _expression(page: Page, match: re.Match[str]) -> int:
    closing = page.find(r"\}\}\}?", match.end(), page.paragraph_end(match.end()))
    if not closing:
        return match.end()
    if _GO_STATEMENT.match(page.text, match.end()):
        return page.drop(match.start(), closing.end())
    return page.replace(match.start(), closing.end(), OPAQUE)


HANDLERS = {
    r"\{\{[<%]": _shortcode,
    r"\{#(?![\w:-]++[^{}#\n]*+\})|\{/\*|\{\{-? ?/\*": _comment,
    r"\{\{": _expression,
    r"\{%": _statement,
}
