"""Docstrings and comments in Python files, and Markdown cells in notebooks."""

import json

import pytest

import marksheet

PASSIVE = "The gate is locked by the porter."


def passives(text, name="a.py"):
    result = marksheet.score(text, name=name, min_words=0, select="passive-voice")
    assert all(each.text == text[each.start : each.end] for each in result.violations)
    return [(each.line, each.column) for each in result.violations]


def notebook(*cells, **layout):
    listed = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in cells]
    return json.dumps({"cells": listed, "nbformat": 4}, **layout)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f'"""{PASSIVE}"""', (1, 13)),
        (f"#!/bin/python\n# coding: utf-8\nr'''{PASSIVE}'''", (3, 14)),
        (f"async def a(\n    b,\n) -> int:  # noqa\n    '{PASSIVE}'", (4, 15)),
        (f'SIZE = 3\n"""{PASSIVE}"""', (2, 13)),
        (f"a = '#'  # {PASSIVE}  # noqa: E501", (1, 21)),
        ("if a:\r\n\t# The gate is\r\n\t# locked by the porter.\r\n\tpass", (2, 13)),
        (f"print 'old', (\n# {PASSIVE}", (2, 12)),
        (f'def a():\n    """Shut it.\n\n    Note:\n        {PASSIVE}\n    """', (5, 18)),
        (f'"""Go.\n\nParameters\n----------\na : int\n\nNotes\n-----\n{PASSIVE}"""', (9, 10)),
        (f'"""Takes *args, <script> and {{% raw.\n\n```\nls"""\n# {PASSIVE}', (5, 12)),
    ],
)
def test_prose_in_python_has_its_true_place(text, place):
    assert passives(text) == [place]


@pytest.mark.parametrize(
    "text",
    [
        f'a = """{PASSIVE}"""',
        f'def a():\n    return f(\n        """{PASSIVE}"""\n    )',
        f'a()\n"""{PASSIVE}"""',
        f'"""Go.\n\nArgs:\n    gate: {PASSIVE}\n\n        {PASSIVE}\n"""',
        f'"""Go.\n\nReturns\n-------\nint\n    {PASSIVE}\n"""',
        f'"""Go.\n\n:param gate: {PASSIVE}\n    {PASSIVE}\n"""',
        f'"""Go.\n\n>>> tell()\n{PASSIVE}\n"""',
        f'"""Go.\n\n.. versionadded:: 2\n   {PASSIVE}\n"""',
        f'"""It prints::\n\n    {PASSIVE}\n"""',
        f'# print("{PASSIVE}")',
        f"# Copyright 2031 the porters.\n# {PASSIVE}",
        f"# marksheet-disable-next-line\n# {PASSIVE}",
    ],
)
def test_code_tables_doctests_and_directives_are_not_prose(text):
    assert passives(text) == []


@pytest.mark.parametrize("layout", [{}, {"indent": 1}, {"indent": 1, "ensure_ascii": False}])
def test_a_cell_has_its_true_place_in_the_json(layout):
    text = notebook(
        ("code", [f"# {PASSIVE}"]),
        ("markdown", ["```\n", "a fence that never closes"]),
        ("markdown", ['A "café" 🎉 opens.\n', "\n", PASSIVE]),
        ("raw", PASSIVE),
        **layout,
    )
    (found,) = marksheet.score(text, name="a.ipynb", min_words=0, select="2").violations
    assert (found.start, found.text) == (text.index("is locked", text.index("opens")), "is locked")


@pytest.mark.parametrize(("text", "cause"), [('{"cells": [', "JSON"), ("[]", "list of cells")])
def test_a_broken_notebook_is_named(text, cause):
    with pytest.raises(marksheet.MarksheetError, match=cause):
        marksheet.score(text, name="a.ipynb")


def test_a_folder_includes_programs_only_by_their_suffix(cli, write):
    write("docs/a.md", PASSIVE)
    write("docs/conf.py", f"# {PASSIVE}")
    write("docs/b.ipynb", notebook(("markdown", PASSIVE)))

    def found(include):
        write("marksheet.toml", f"include = {include}" if include else "")
        return [each["path"] for each in cli("score", ".", "--format=json").json["documents"]]

    assert found(None) == found(["docs/**"]) == ["docs/a.md"]
    assert found(["*.py", "*.ipynb"]) == ["docs/b.ipynb", "docs/conf.py"]


@pytest.mark.parametrize("name", ["a.py", "a.ipynb"])
def test_no_fix_touches_a_program(name):
    prose = "We utilize the very old gate."
    text = f"# {prose}" if name == "a.py" else notebook(("markdown", prose))
    violations = marksheet.score(text, name=name, min_words=0).violations
    assert violations
    assert not any(each.fix for each in violations)
    assert marksheet.edit(text, name=name, unsafe=True).text == text
