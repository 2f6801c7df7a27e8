"""A Python file's complexity, size and maintainability, by radon's measures."""

import ast
from itertools import accumulate
from math import log2

from radon.metrics import mi_compute  # type: ignore[import-untyped]
from radon.visitors import ComplexityVisitor, HalsteadVisitor  # type: ignore[import-untyped]

from marksheet.repo.evidence import Function, Module
from marksheet.repo.gather.syntax import FUNCTIONS, FunctionNode, Source, literal
from marksheet.repo.rubric import COMPLEX


def measure(source: Source) -> Module:
    code_before = list(accumulate(_code_lines(source), initial=0))

    def size(node: ast.stmt) -> int:
        return code_before[node.end_lineno or node.lineno] - code_before[node.lineno - 1]

    functions = [
        Function(source.qualified_name(node), node.lineno, _complexity(node.body), size(node))
        for node in source.functions()
        if not _is_signature(node)
    ]
    # A script can hold all of its logic outside any function.
    loose = [
        node for node in source.module.body if not isinstance(node, (*FUNCTIONS, ast.ClassDef))
    ]
    if (complexity := _complexity(loose)) > COMPLEX:
        start = next(node for node in loose if _complexity([node]) > 1)
        functions.append(Function("top-level code", start.lineno, complexity, 0))
    return Module(
        source.path,
        "Python",
        code_before[-1],
        tuple(functions),
        maintainability=_maintainability(source, functions, code_before[-1]),
    )


def _complexity(body: list[ast.stmt]) -> int:
    visitor = ComplexityVisitor()
    for statement in body:
        visitor.visit(statement)
    return int(visitor.complexity)


def _is_signature(node: FunctionNode) -> bool:
    """Overloads and protocol stubs hold no logic, so they would only thin out the shares."""
    return all(
        isinstance(each, ast.Pass)
        or (isinstance(each, ast.Expr) and isinstance(each.value, ast.Constant))
        for each in node.body
    )


def _code_lines(source: Source) -> list[bool]:
    is_code = [line.lstrip()[:1] not in ("", "#") for line in source.lines]
    for node in source.nodes(ast.Expr):
        if isinstance(literal(node.value), str):
            for index in range(node.lineno - 1, node.end_lineno or 0):
                is_code[index] = False
    return is_code


def _maintainability(source: Source, functions: list[Function], code_lines: int) -> float:
    """Radon's formula on the tree at hand. Its own entry point would tokenise the file again."""
    counts = HalsteadVisitor.from_ast(source.module)
    vocabulary = counts.distinct_operators + counts.distinct_operands
    volume = (counts.operators + counts.operands) * log2(vocabulary) if vocabulary else 0
    branches = 1 + sum(function.complexity - 1 for function in functions)
    statements = sum(isinstance(node, ast.stmt) for node in source.parents)
    comments = sum(bool(line.strip()) for line in source.lines) - code_lines
    share = min(100, 100 * comments / max(1, code_lines))
    return round(float(mi_compute(volume, branches, statements, share)), 1)
