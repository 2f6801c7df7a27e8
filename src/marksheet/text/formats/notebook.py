"""Reads the Markdown cells of a Jupyter notebook. Positions are those in its JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

from marksheet.core.errors import MarksheetError
from marksheet.text.blocks import Outline
from marksheet.text.formats.embedded import parting, read_embedded, with_rest
from marksheet.text.spans import Piece, Span

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*+:)?|[\[\]{}]')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]\w\w\\ud[c-f]\w\w|(?-i:\\u)\w{4}|\\.")
_FENCE = re.compile(r"(?m)^ {0,3}(`{3,}+(?![^\n]*`)|~{3,}+)([^\n]*)")
_CELL_DEPTH = 3  # the notebook, its list of cells, and a cell


def read(source: str) -> Outline:
    _refuse_malformed(source)
    pieces: list[Piece] = []
    read_spans, code = [], []
    for kind, strings in _cells(source):
        extent = Span(strings[0].start, strings[-1].end)
        if kind == "code":
            code.append(extent)
        elif kind == "markdown":
            cell = [piece for each in strings for piece in _unescaped(source, each)]
            closers = _closers("".join(text for text, _, _ in cell))
            pieces += [*cell, (closers, extent.end, extent.end), parting(extent.end)]
            read_spans.append(extent)
    outline = with_rest(read_embedded(pieces), read_spans, len(source), "the notebook's own data")
    return outline._replace(code_blocks=tuple(sorted([*outline.code_blocks, *code])))


def _refuse_malformed(source: str) -> None:
    try:
        notebook: Any = json.loads(source, parse_int=str)
    except (ValueError, RecursionError) as error:
        problem = "is not valid JSON, as a notebook must be; open and save it in Jupyter"
        raise MarksheetError(problem, line=getattr(error, "lineno", None)) from None
    if not (isinstance(notebook, dict) and isinstance(notebook.get("cells"), list)):
        raise MarksheetError("has no list of cells; save it as a notebook of format 4 or later")


def _cells(source: str) -> Iterator[tuple[str, list[Span]]]:
    """Each cell's type, and the insides of the strings that make up its text."""
    keys: list[str] = []  # the last key in each list or table that is open
    kind, strings = "", list[Span]()
    for token in _TOKEN.finditer(source):
        mark = source[token.start()]
        is_in_cell = len(keys) >= _CELL_DEPTH and keys[0] == "cells"
        if mark in "[{":
            keys.append("")
        elif mark in "]}":
            keys.pop()
            if is_in_cell and len(keys) < _CELL_DEPTH:
                yield from [(kind, strings)] if strings else []
                kind, strings = "", []
        elif token[1]:
            keys[-1] = json.loads(source[token.start() : token.start(1)])
        elif is_in_cell and keys[_CELL_DEPTH - 1] == "cell_type":
            kind = json.loads(token[0])
        elif is_in_cell and keys[_CELL_DEPTH - 1] == "source":
            strings.append(Span(token.start() + 1, token.end() - 1))


def _unescaped(source: str, inside: Span) -> Iterator[Piece]:
    done = inside.start
    for escape in _ESCAPE.finditer(source, *inside):
        yield source[done : escape.start()], done, escape.start()
        yield json.loads(f'"{escape[0]}"'), *escape.span()
        done = escape.end()
    yield source[done : inside.end], done, inside.end


def _closers(text: str) -> str:
    """A code block or a comment ends with its cell."""
    opened = ""
    for fence in _FENCE.finditer(text):
        if not opened:
            opened = fence[1]
        elif fence[1].startswith(opened) and not fence[2].strip():
            opened = ""
    if opened:
        return f"\n{opened}"
    return "<!-- -->" if re.search(r"(?m)^ {0,3}<!--", text[text.rfind("-->") + 1 :]) else ""
