"""The size, complexity and nesting of each function and class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from marksheet.repo.evidence import Class, Function
from marksheet.repo.languages.source import COMMENTS, Source, field, row_of
from marksheet.repo.rubric import LONG_FUNCTION

if TYPE_CHECKING:
    from tree_sitter import Node

TOP_LEVEL = "top-level code"

_FLAT = 5  # statements, and paths
_BLOCKS = frozenset(("block", "statement_block", "constructor_body"))
_SELF = re.compile(r"self|cls|this|&.*self|mut self|[*/]")
_OWN_FIELD = re.compile(r"(?:self|this)\.(#?\w+)")


@dataclass
class _Unit:
    node: "Node"
    name: str
    owner: str = ""  # the class that holds it
    complexity: int = 1
    nesting: int = 0
    first_branch: int | None = None


class _Open(NamedTuple):
    end: int
    unit: _Unit
    depth: int = 0
    prefix: str = ""  # of the names defined inside
    owner: str = ""


class Measures:
    """A nested function counts apart from the one that holds it, in lines and in branches."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._units = [_Unit(source.root, TOP_LEVEL)]
        self._class_rows: dict[str, int] = {}
        self._sweep()
        self._unit_of_row = [0] * len(source.lines)
        self.logic_rows: set[int] = set()  # in a function's body, or in a script's own steps
        for index, unit in enumerate(self._units[1:], 1):
            self._claim(index, unit.node)
        for statement in source.language.loose_statements(source):
            self.logic_rows.update(self.rows_of_work(statement))
        self._lines = Counter(self._unit_of_row[row] for row in source.tokens)

    def is_in_function(self, row: int) -> bool:
        return self._unit_of_row[row] > 0

    def rows_of_work(self, statement: "Node") -> list[int]:
        """A top-level statement's rows of code, less its functions. A table is one row."""
        source, language = self._source, self._source.language
        first, last = row_of(statement), statement.end_point[0]
        if not source.inside(statement, *language.calls, *language.works_at_load, *language.nests):
            return []
        is_block = statement.type in language.nests or statement.type.startswith(("with", "try"))
        rows = range(first, last + 1) if is_block else [first]
        return [row for row in rows if row in source.tokens and not self._unit_of_row[row]]

    def functions(self) -> Iterator[Function]:
        for index, unit in enumerate(self._units[1:], 1):
            yield Function(
                unit.name,
                self._source.line(row_of(unit.node)),
                unit.complexity,
                self._lines[index],
                unit.nesting,
                _parameters(self._source, unit.node),
                is_flat=unit.complexity <= _FLAT and _statements(unit.node) <= _FLAT,
            )
        top = self._units[0]
        rows = [row for row in self.logic_rows if not self._unit_of_row[row]]
        if top.first_branch is not None or len(rows) > LONG_FUNCTION:
            line = self._source.line(min(rows) if top.first_branch is None else top.first_branch)
            yield Function(top.name, line, top.complexity, len(rows), top.nesting)

    def classes(self) -> Iterator[Class]:
        members, fields = defaultdict(list), defaultdict(set)
        for index, unit in enumerate(self._units):
            members[unit.owner].append(index)
        for each in self._source.bindings:
            if own := _OWN_FIELD.fullmatch(each.target):
                fields[self._units[self._unit_of_row[row_of(each.node)]].owner].add(own[1])
        for name, indices in members.items():
            units = [self._units[index] for index in indices]
            if name:
                yield Class(
                    name,
                    self._source.line(self._class_rows.get(name, row_of(units[0].node))),
                    lines=sum(self._lines[index] for index in indices),
                    methods=len(units),
                    branches=sum(unit.complexity - 1 for unit in units),
                    fields=len(fields[name]),
                )

    def _claim(self, index: int, node: "Node") -> None:
        first, last = row_of(node), node.end_point[0]
        self._unit_of_row[first : last + 1] = [index] * (last + 1 - first)
        self.logic_rows.update(range(row_of(field(node, "body") or node), last + 1))

    def _sweep(self) -> None:
        source, language = self._source, self._source.language
        stack = [_Open(len(source.data) + 1, self._units[0])]
        for node in source.nodes(*language.functions, *language.classes, *language.branches):
            while stack[-1].end <= node.start_byte:
                stack.pop()
            if node.type in language.branches:
                stack.append(self._branch(node, stack[-1]))
            elif node.type in language.classes:
                stack.append(self._class(node, stack[-1]))
            elif _has_logic(source, node):
                stack.append(self._function(node, stack[-1]))

    def _branch(self, node: "Node", outer: _Open) -> _Open:
        source, unit, depth = self._source, outer.unit, outer.depth
        if not source.language.passes_error_up.match(source.text(node, 200)):
            unit.complexity += 1
            # An `else if` continues its chain at the same level.
            is_chained = source.parent(node).type in ("else_clause", "if_statement")
            depth += node.type in source.language.nests and not is_chained
        unit.nesting = max(unit.nesting, depth)
        if unit.first_branch is None:
            unit.first_branch = row_of(node)
        return outer._replace(end=node.end_byte, depth=depth)

    def _class(self, node: "Node", outer: _Open) -> _Open:
        named = field(node, "name") or field(node, "type")
        name = outer.prefix + (self._source.text(named, 80).partition("<")[0] or "(anonymous)")
        self._class_rows.setdefault(name, row_of(node))
        return outer._replace(end=node.end_byte, prefix=f"{name}.", owner=name)

    def _function(self, node: "Node", outer: _Open) -> _Open:
        receiver = re.search(r"(\w+)(\[.*\])?\)", self._source.text(field(node, "receiver"), 80))
        owner = receiver[1] if receiver else outer.owner
        prefix = f"{owner}." if receiver else outer.prefix
        unit = _Unit(node, (prefix + function_name(self._source, node))[-100:], owner)
        self._units.append(unit)
        return _Open(node.end_byte, unit, 0, f"{unit.name}.", owner)


def function_name(source: Source, node: "Node") -> str:
    """Its own name, or else that of the variable or the call that takes it."""
    outer = source.parent(node)
    for named in (field(node, "name"), *(field(outer, n) for n in ("name", "left", "key"))):
        if named:
            return source.text(named, 80)
    if outer.type == "arguments":
        callee = source.name_of(source.parent(outer), outer.start_byte).rpartition(".")[2]
        return f"({callee} callback)"
    return "(anonymous)"


def _has_logic(source: Source, node: "Node") -> bool:
    """A signature has none. A one-line lambda belongs to the function around it."""
    body = field(node, "body")
    if body is None:
        return False
    if body.type not in _BLOCKS:
        return source.function_around(node) is None
    statements = (each for each in body.named_children if each.type not in COMMENTS)
    return not all(_is_placeholder(source, each) for each in statements)


def _statements(function: "Node") -> int:
    """A block, such as `try` or `with`, may hold any number, so it counts as too many."""
    body = field(function, "body") or function
    listed = [
        each
        for outer in body.named_children
        for each in (outer.named_children if outer.type == "statement_list" else [outer])
    ]
    is_simple = re.compile(
        "comment|^(expression|return)_statement|_declaration$|_expression$|macro"
    ).search
    return sum("comment" not in each.type if is_simple(each.type) else _FLAT + 1 for each in listed)


def _is_placeholder(source: Source, statement: "Node") -> bool:
    only = statement.children[0].type if statement.child_count == 1 else ""
    return only in ("pass", "ellipsis", "string")


def _parameters(source: Source, node: "Node") -> int:
    """Those that a caller must pass in order. Keyword-only ones name themselves."""
    listed, count = field(node, "parameters"), 0
    for each in listed.named_children if listed else ():
        text = source.text(each, 20)
        if text.startswith("*"):
            break
        if each.type not in COMMENTS and not _SELF.fullmatch(text):
            count += max(1, len(each.children_by_field_name("name")))
    return count
