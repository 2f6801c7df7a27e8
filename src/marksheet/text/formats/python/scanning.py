"""Finds docstrings and comments. It takes any version of Python, and files with errors."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from marksheet.text.formats.python.layout import Line
from marksheet.text.spans import Span

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*+)
      | (?P<long>\"\"\"|''')(?P<body>(?:[^\\"']++|\\[\s\S]?|(?!(?P=long))["'])*+)(?:(?P=long)|\Z)
      | (?P<quote>["'])
        (?P<short>(?:[^\\"'\r\n]++|\\(?:\r\n|[\s\S])?|(?!(?P=quote))["'])*+)(?P=quote)?
      | (?P<end>(?<![\\\r])\n|(?<!\\)\r\n?) | (?P<open>[(\[{]) | (?P<close>[)\]}])""",
    re.VERBOSE,
)
_HEADER = re.compile(r"\s*+(?:async\s++)?(?:def|class)\s")
_ASSIGNMENT = re.compile(r"\s*+[\w.]++\s*+(?::[^\n]|=)")
_LINE = re.compile(r"([ \t]*+)([^\r\n]*+)(?:\r\n?|\n|\Z)")
_LINE_END = re.compile(r"[ \t]*+(?:[#\r\n]|\Z)")
_SWITCH = re.compile(r"#\s*+(?:marksheet-|vale\s)")
_PRAGMA = re.compile(
    r"(?i)#(?:!|\s*+(?:-\*-|%%|///|noqa\b|nosec\b|(?:end)?region\b|(?:en)?coding[:=]|(?:type|pylint"
    r"|pyright|mypy|ruff|flake8|fmt|isort|pragma|yapf|vim|pyre-\w+|spdx-[\w-]+):))"
)
_LICENCE = re.compile(r"(?i)\bcopyright\b|\blicen[cs]ed? (?:under|to)\b")
_HEAD = 2000


class Passage(NamedTuple):
    kind: Literal["docstring", "comment", "switch"]
    span: Span
    lines: list[Line]


def passages(source: str) -> Iterator[Passage]:
    """Comments in one column and on successive lines are one passage."""
    depth = statement = 0  # how many brackets are open, and where the statement starts
    takes_docstring, line_start = True, 0
    run: list[Span] = []
    column = -1
    for token in _TOKEN.finditer(source):
        kind, start = token.lastgroup, token.start()
        if kind == "comment":
            lead = source[max(line_start, start - 200) : start]
            is_next = bool(run) and _is_next_line(source[run[-1].end : start])
            if run and not (is_next and len(lead) == column):
                yield from _comment(source, run)
                run = []
            if _SWITCH.match(token[0]):
                yield Passage("switch", Span(*token.span()), [])
            elif not _PRAGMA.match(token[0]):
                end = pragma.start() if (pragma := _PRAGMA.search(token[0], 1)) else len(token[0])
                run.append(Span(start, start + end))
                column = len(lead)
        elif kind == "end":
            line_start = token.end()
            if not depth:
                text = source[statement:start].lstrip()
                if text and not text.startswith("#"):
                    takes_docstring = bool(_HEADER.match(text) or _ASSIGNMENT.match(text))
                statement = line_start
        elif kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(0, depth - 1)
        elif takes_docstring and not depth and start - statement < 200:
            is_alone = source[statement:start].strip().lower() in ("", "r", "u")
            if is_alone and _LINE_END.match(source, token.end()):
                yield from _comment(source, run)
                run = []
                body = Span(*token.span("body" if token["long"] else "short"))
                yield Passage("docstring", body, _docstring_lines(source, body))
    yield from _comment(source, run)


def _is_next_line(gap: str) -> bool:
    return len(gap) < 300 and re.fullmatch(r"(?:\r\n?|\n)[ \t]*", gap) is not None


def _comment(source: str, run: list[Span]) -> Iterator[Passage]:
    if not run or (run[0].start < _HEAD and _LICENCE.search(source, run[0].start, run[-1].end)):
        return
    lines = []
    for start, end in run:
        text = source[start:end].lstrip("#").removeprefix(":")
        lines.append(_line(text, end - len(text)))
    yield Passage("comment", Span(run[0].start, run[-1].end), _dedented(lines))


def _docstring_lines(source: str, body: Span) -> list[Line]:
    first, *rest = (
        _line(each[1] + each[2], each.start()) for each in _LINE.finditer(source, *body)
    )
    return [first._replace(indent=0), *_dedented(rest)]


def _line(text: str, start: int) -> Line:
    margin = text[: len(text) - len(text.lstrip())]
    return Line(text.strip().removesuffix("\\"), start + len(margin), len(margin.expandtabs(4)))


def _dedented(lines: list[Line]) -> list[Line]:
    margin = min((line.indent for line in lines if line.text), default=0)
    return [line._replace(indent=max(0, line.indent - margin)) for line in lines]
