"""Markup that takes whole lines: code fences, admonitions, tabs and directives."""

import re

from marksheet.text.blocks import Kind, admonition_kind, refuse_deep_nesting
from marksheet.text.formats.common.directives import Body, body_of, container_kind, prose_offset
from marksheet.text.formats.dialects.page import Page

_MARGIN = r"^[ \t>]*+"
_LIST_MARKERS = r"(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++){0,3}"
_MYST_NAME = re.compile(r"[ \t]*\{([\w:-]+)\}[ \t]*")
_NAME = re.compile(r"[ \t]*(?:\{\.)?([\w.-]+)")
_OPTIONS = re.compile(
    r"(?:\n[ \t]*+:[\w-]++:(?:[ \t][^\n]*+|\r?$))++"
    r"|\n[ \t]*+---\r?(?:\n(?![ \t]*+(?:---|```|:::|///))[^\n]++)++\n[ \t]*+---",
    re.MULTILINE,
)
# Words after "[!NOTE]" are a title if they end no sentence and a new one starts below.
_ALERT_TITLE = re.compile(r"[^\r\n]*+(?<![.,:!?])\r?\n[ \t]*+>[ \t]*+(?![a-z])")
_DEFINITION = re.compile(r"[ \t]*+(:)[ \t]")
_CLOSING_FENCE = re.compile(rf"{_MARGIN}(`{{3,}}+|~{{3,}}+|:{{3,}}+)[ \t\r]*+$", re.MULTILINE)


def _code_fence(page: Page, match: re.Match[str]) -> int:
    fence, info = match["fence"], match["info"]
    start = match.start("fence")
    _mark_definition(page, match)
    if not info.strip() and _closes_directive(page, fence):
        return _close_directive(page, fence[0], start, match.end())
    named = _MYST_NAME.match(info)
    # R Markdown and Quarto name a code cell's language in braces too.
    if named and body_of(named[1]) is Body.PROSE and not _is_code_cell(named[1]):
        return _open_directive(page, fence, start, match.start("info"), match.end())
    end = _fence_end(page, match, "fence")
    # MDX lets a fence stand at any indentation, which the parser does not.
    return page.unread(start, end, Body.CODE) if page.is_mdx else end


def _is_code_cell(name: str) -> bool:
    languages = "bash csv-table dot eval-rst js julia ojs python r sh sql"
    return name.lower() in languages.split()


def _fence_end(page: Page, opening: re.Match[str], group: str) -> int:
    column = opening.start(group) - opening.start()
    # A fence that is never closed ends with the list item or admonition that holds it.
    outdent = column >= 4 and not page.is_mdx and page.find(r"\n[^\s>]", opening.end())
    limit = outdent.start() if outdent else len(page.text)
    for closing in _CLOSING_FENCE.finditer(page.text, opening.end(), limit):
        is_in_sample = closing.start(1) - closing.start() >= column + 4
        if closing[1].startswith(opening[group]) and not is_in_sample:
            return closing.end(1)
    return limit


def _closes_directive(page: Page, fence: str) -> bool:
    opened = page.opened_at(fence[0])
    return opened is not None and not page.text.startswith(fence + fence[0], opened)


def _colon_fence(page: Page, match: re.Match[str]) -> int:
    fence, info = match["colons"], match["directive"]
    start = match.start("colons")
    if not info.strip():
        return _close_directive(page, fence[0], start, match.end())
    named = _MYST_NAME.match(info)
    if named and body_of(named[1]) is not Body.PROSE:
        return page.unread(start, _fence_end(page, match, "colons"), body_of(named[1]))
    return _open_directive(page, fence, start, match.start("directive"), match.end())


def _open_directive(page: Page, fence: str, start: int, info: int, end: int) -> int:
    options = _OPTIONS.match(page.text, end)
    myst = _MYST_NAME.match(page.text, info, end)
    named = myst or _NAME.match(page.text, info, end)
    name = named[1] if named else ""
    argument = page.text[named.end() : end].rstrip() if named else ""
    # In "::: package.module", mkdocstrings names an object to document. Nothing closes it.
    if myst or "." not in name:
        kind = container_kind(name.removeprefix("callout-"), options[0] if options else "")
        depth = page.open(fence[0], start, kind)
        if myst or page.find(r"(?m)^[ \t>]*+(?::{3,}+|/{3,}+)[ \t\r]*$", end):
            refuse_deep_nesting(depth)
    if myst and (offset := prose_offset(name, argument)) < len(argument):
        return page.end_block(start, myst.end() + offset)
    return page.end_block(start, options.end() if options else end)


def _close_directive(page: Page, mark: str, start: int, end: int) -> int:
    page.close(mark, end)
    return page.replace(start, end)


def _indented_admonition(page: Page, match: re.Match[str]) -> int:
    """A list item's body is indented as this one's is. The rule in it marks the admonition."""
    start = match.start("opener")
    _mark_definition(page, match)
    name = match["type"]
    page.openers[page.span(start, match.end()).start] = (
        admonition_kind(name) if name else Kind.PARAGRAPH
    )
    return page.replace(start, match.end(), "-   ___")


def _mark_definition(page: Page, match: re.Match[str]) -> int:
    """The parser misses a definition whose term is a tag or a comment, but never a list item."""
    if colon := _DEFINITION.match(page.text, match.start()):
        page.replace(*colon.span(1), "-")
    return match.end()


def _titled_alert(page: Page, match: re.Match[str]) -> int:
    start = match.start("alert") - len("[!")
    page.openers[page.span(start, match.end()).start] = admonition_kind(match["alert"])
    if _ALERT_TITLE.match(page.text, match.end()):
        return page.replace(start, page.text.index("\n", start), "___")
    return page.replace(start, match.end(), f"___\n{page.text[match.start() : start]}")


def _snippet_list(page: Page, match: re.Match[str]) -> int:
    closing = page.find(r"-8<-+[ \t\r]*(?=\n|\Z)", match.end(), page.paragraph_end(match.end()))
    return page.end_block(match.start(), closing.end() if closing else match.end())


def _setting(page: Page, match: re.Match[str]) -> int:
    return page.end_block(match.start(), match.end())


def _percent_comment(page: Page, match: re.Match[str]) -> int:
    # A hard wrap can put "% of the disk" at the start of a line.
    if page.is_mdx or not page.starts_block(match.start()):
        return match.start("percent") + 1
    return page.comment(*match.span("percent"))


HANDLERS = {
    rf"{_MARGIN}{_LIST_MARKERS}(?P<fence>`{{3,}}+(?![^`\n]*+`)|~{{3,}}+)(?P<info>[^\n]*+)": (
        _code_fence
    ),
    rf"{_MARGIN}(?P<colons>:{{3,}}+|/{{3,}}+(?=[ \t]*+(?:[\w-]++[ \t]*+)?(?:\||\r?$)))"
    r"(?P<directive>[^\n]*+)": _colon_fence,
    rf"{_MARGIN}{_LIST_MARKERS}(?P<opener>(?:!!!|\?\?\?\+?)[ \t]*+(?P<type>[\w-]++)"
    r"""(?:[ \t]++[\w-]++){0,4}+[ \t]*+(?:["“'][^\n]*+|\r?$)|===[+!]{0,2}[ \t]++["“][^\n]*+)""": (
        _indented_admonition
    ),
    r"^[ \t]*+>[ \t]*+\[!(?P<alert>\w++)\][+-]?[ \t]*+": _titled_alert,
    r"^[ \t]*+:[ \t]": _mark_definition,
    r"^[ \t]*+-++8<-++[ \t\r]*+$": _snippet_list,
    # A snippet, an abbreviation, a MyST target, a leaf directive or a table of contents.
    r"^[ \t]*+(?:;?-++8<-++[ \t][^\n]*+|\*\[[^\]\n]++\]:[^\n]*+|\([^\s()]++\)=[ \t\r]*+$"
    r"|::[a-z][\w-]*+[\[{][^\n]*+|\[\[?_?(?:TOC|toc)_?\]\]?[ \t\r]*+$)": _setting,
    # The parts of a card, and the name of a field.
    r"^[ \t]*+(?:\+\+\+|\^\^\^)[ \t\r]*+$|^:[A-Z][\w ]{0,40}+:(?= )": _setting,
    r"^[ \t]*+(?P<percent>%(?:[ \t][^\r\n]*+|(?=\r?$)))": _percent_comment,
}
