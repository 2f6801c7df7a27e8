"""Finds SQL in a file's strings, and the values that the code splices into it."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from marksheet.repo.languages.source import HOLES, Source, field

if TYPE_CHECKING:
    from tree_sitter import Node

_HOLE = "\0"
_NAME = r"""[\w.`"\[\]\0]+"""
_STATEMENT = re.compile(
    rf"(?is)[\s(]*(select\s+(distinct\s+)?(\*|{_NAME}\s*[,(]|{_NAME}(\s+as\s+\w+)?\s+(?=from))"
    rf".{{0,1000}}?\bfrom\s+(?!the\b|an?\b)\S|insert\s+(or\s+\w+\s+)?into\s+{_NAME}\s*(\(|values|select|set)"
    rf"|update\s+{_NAME}\s+set\s|delete\s+from\s+{_NAME}\s*(where|;|$)|create\s+table\s)"
)
_CLAUSE = re.compile(r"(?i)\s*(where|and|or)\s+[\w.]+\s*(=|<|>|like\b)")
# A table's name cannot be a parameter, so only a hole in a value's place counts.
_VALUE_HOLE = re.compile(
    r"""(?is)([=<>]|\blike|\bvalues\s*\((?:[^()]{0,500},)?|\bin\s*\((?=\s*['"]))\s*\\?['"]?%?\0"""
)
_FORMAT_HOLE = re.compile(r"%(\(\w+\))?[sdvfr]|\{[\w.:!]*\}")
_HARMLESS = re.compile(
    r"""(?i:placeholder|marks|['"](\?|%s)|escape|quote)|^\W*([A-Z_\d]+|int\(.*)\W*$"""
)
_JOINS = frozenset(
    ("binary_operator", "binary_expression", "concatenated_string", "parenthesized_expression")
)
_FORMATTERS = re.compile(r"(.*\.)?(format|formatted|Sprintf|format!)")
_TALK = re.compile(r"(?i)(?<!s)print|\blog|error|exception|warn|debug|info")


def statements(source: Source) -> list["Node"]:
    """Each string, or sum of strings, that is a statement of SQL."""
    return [node for node, text in _texts(source) if _STATEMENT.match(text)]


def built_statements(source: Source) -> Iterator[tuple["Node", bool]]:
    """Each statement or clause, and whether the code splices a value into it."""
    texts = list(_texts(source))
    has_sql = any(_STATEMENT.match(text) for _, text in texts)
    for node, text in texts if has_sql else ():
        if _STATEMENT.match(text) or _CLAUSE.match(text):
            # A tagged template hands its values over apart from the text.
            is_tagged = source.parent(node).type == "call_expression"
            yield node, bool(_VALUE_HOLE.search(text)) and not is_tagged


def _texts(source: Source) -> Iterator[tuple["Node", str]]:
    seen = set()
    for node, content in source.strings:
        if re.match(r"(?i)[\s(]*(select|insert|update|delete|create|where|and|or)\s", content):
            while source.parent(node).type in _JOINS:
                node = source.parent(node)
            if node.id not in seen and not _is_talk(source, node):
                seen.add(node.id)
                yield node, _template(source, node)


def _call_around(source: Source, node: "Node") -> str:
    outer = source.parent(node)
    if outer.type in ("argument_list", "arguments", "token_tree"):
        return source.name_of(source.parent(outer), outer.start_byte)
    return ""


def _is_talk(source: Source, node: "Node") -> bool:
    return bool(_TALK.search(_call_around(source, node)))


def _template(source: Source, whole: "Node") -> str:
    """The text that the expression makes, with a mark for each value that it splices in."""
    is_format = bool(_FORMATTERS.fullmatch(_call_around(source, whole)))
    is_format |= source.data.startswith(b".format", whole.end_byte)
    pieces, pending = [], [whole]
    while pending:
        node = pending.pop()
        if source.text(field(node, "operator")) == "%":
            is_format = True
            pending.append(node.children[0])
        elif node.type in _JOINS:
            pending += reversed(node.named_children)
        else:
            pieces.append(_piece(source, node))
    text = "".join(pieces)
    return _FORMAT_HOLE.sub(_HOLE, text) if is_format else text


def _piece(source: Source, node: "Node") -> str:
    if node.type not in source.language.strings:
        is_harmless = node.type == "comment" or _HARMLESS.search(source.text(node, 200))
        return "?" if is_harmless else _HOLE
    text = source.unquoted(node)
    for hole in (source.text(child) for child in node.children if child.type in HOLES):
        text = text.replace(hole, "?" if _HARMLESS.search(hole) else _HOLE, 1)
    return text
