"""What MDX adds: imports and exports, expressions and components."""

import re

from marksheet.text.blocks import LINE_BREAK, OPAQUE, refuse_deep_nesting
from marksheet.text.formats.common.directives import Body, body_of, container_kind
from marksheet.text.formats.common.tags import EMPHASIS_TAGS, INLINE_TAGS, OPAQUE_TAGS, VOID_TAGS
from marksheet.text.formats.dialects.page import BLANK_LINE, Page

_SCRIPT = re.compile(
    r"""[{}] | \\. | "(?:[^"\\\n]|\\.)*+" | (?<!\w)'(?:[^'\\\n]|\\.)*+' | `(?:[^`\\]|\\.)*+`
      | /\*.*?(?:\*/|\Z) | (?<![:\w])//[^\n]*+ | """
    + BLANK_LINE.replace("[ ", r"[\ "),
    re.VERBOSE | re.DOTALL,
)
_FLAT_EXPRESSION = re.compile(r"\{[^{}]*+\}")
_ATTRIBUTES = re.compile(r"""(?:[\s\w:.@$=-]++|"[^"]*+"|'[^']*+'|“[^“”]*+”)*+""")
_TAG_END = re.compile(r"/?\s*+>")
_COMMENTS = re.compile(r"\{\s*+(?:/\*(?:[^*]|\*(?!/))*+\*/\s*+|//[^\n]*+\s*+)++\}")
_SPACE = re.compile(r"""\{(["'`]) \1\}""")
_LINKS = frozenset({"a", "Link"})
_INLINE_COMPONENTS = frozenset("Badge Highlight Link Term Tooltip".split())


def _script_end(page: Page, start: int, *, to_blank_line: bool = False) -> int | None:
    """Where the braces that open here close, or where the statements that start here end."""
    # After one brace that never closes, each further search could run to the end of the page.
    if not page.has_unclosed_brace:
        depth = 0
        for token in _SCRIPT.finditer(page.text, start):
            depth += (token[0] == "{") - (token[0] == "}")
            refuse_deep_nesting(depth)
            if depth <= 0 and token[0][0] == ("\n" if to_blank_line else "}"):
                return token.start() if to_blank_line else token.end()
        page.has_unclosed_brace = True
        if to_blank_line and depth <= 0:
            return len(page.text)
    flat = _FLAT_EXPRESSION.match(page.text, start)
    return flat.end() if flat else None


def _module_statements(page: Page, match: re.Match[str]) -> int:
    start = match.start()
    if not page.starts_block(start):
        return match.end()
    end = _script_end(page, start, to_blank_line=True)
    return page.end_block(start, end or page.paragraph_end(start))


def _expression(page: Page, match: re.Match[str]) -> int:
    start = match.start()
    end = _script_end(page, start)
    if end is None:
        return match.end()
    if _COMMENTS.fullmatch(page.text, start, end):
        return page.comment(start, end)
    if _SPACE.fullmatch(page.text, start, end):
        return page.replace(start, end, " ")
    if page.stands_alone(start, end) and page.text.find("\n", start, end) >= 0:
        return page.end_block(start, end)
    return page.replace(start, end, OPAQUE)


def _display_math(page: Page, match: re.Match[str]) -> int:
    closing = page.find(r"\$\$", match.end(), page.paragraph_end(match.end()))
    return page.unread(match.start(), closing.end(), Body.DATA) if closing else match.end()


def _attributes_end(page: Page, position: int) -> int:
    while attributes := _ATTRIBUTES.match(page.text, position):
        position = attributes.end()
        if not page.text.startswith("{", position) or not (end := _script_end(page, position)):
            break
        position = end
    return position


def _tag(page: Page, match: re.Match[str]) -> int:
    position = _attributes_end(page, match.end())
    tag_end = _TAG_END.match(page.text, position)
    if not tag_end:
        # This was text. Reading a long stretch of it again could take quadratic time.
        return match.end() if position - match.end() < 200 else position
    name, start, end = match["tag"] or "", match.start(), tag_end.end()
    if match["slash"]:
        return _closing_tag(page, name, start, end)
    if tag_end[0].startswith("/") or name in VOID_TAGS:
        return _empty_tag(page, name, start, end)
    if code_end := _code_element(page, name, start, end):
        return code_end
    refuse_deep_nesting(page.open(name, start, container_kind(name, page.text[match.end() : end])))
    return _opening_tag(page, name, start, end)


def _code_element(page: Page, name: str, start: int, end: int) -> int | None:
    body = Body.PROSE if name in _INLINE_COMPONENTS else body_of(name)
    if body is Body.PROSE and name.lower() not in OPAQUE_TAGS:
        return None
    closing = page.find(rf"</(?i:{name.lower()})\s*+>", end)
    if closing and name in OPAQUE_TAGS:
        return page.replace(start, closing.end(), OPAQUE)
    return page.unread(start, closing.end(), body) if closing else None


def _opening_tag(page: Page, name: str, start: int, end: int) -> int:
    if re.fullmatch("h[1-6]", name) and page.starts_line(start):
        text = page.find(r"\S", end)
        return page.replace(start, text.start() if text else end, "#" * int(name[1]) + " ")
    if _is_block(page, name, start, end):
        return page.end_block(start, end)
    return page.drop(start, end)


def _closing_tag(page: Page, name: str, start: int, end: int) -> int:
    opened = page.opened_at(name)
    if span := page.close(name, end):
        if name in _LINKS:
            page.builder.links.append(span)
        elif name in EMPHASIS_TAGS:
            page.builder.emphasis.append(span)
    if re.fullmatch("h[1-6]", name):
        return page.replace(start, end, "\n")
    if _is_block(page, name, start if opened is None else opened, end):
        return page.end_block(start, end)
    return page.drop(start, end)


def _empty_tag(page: Page, name: str, start: int, end: int) -> int:
    if page.stands_alone(start, end) or name == "hr":
        return page.end_block(start, end)
    if name == "br":
        return page.replace(start, end, LINE_BREAK)
    return page.replace(start, end, OPAQUE if name[:1].isupper() else "")


def _is_block(page: Page, name: str, start: int, end: int) -> bool:
    """A component is a block when its tags stand at the edges of their lines."""
    if name in INLINE_TAGS or name in _INLINE_COMPONENTS:
        return False
    if name.islower() or container_kind(name):
        return True
    return (page.ends_line(end) and page.starts_line(start)) or page.text.startswith("<", end)


HANDLERS = {
    r"^(?:import|export)(?=[ {*])": _module_statements,
    r"\{": _expression,
    r"\$\$": _display_math,
    r"<(?P<slash>/?)(?:(?P<tag>[A-Za-z][\w.-]*+)(?=[\s/>])|(?=>))": _tag,
}
