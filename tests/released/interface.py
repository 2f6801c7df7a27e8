"""Lists the names that a program can rely on, for the marksheet that Python imports.

At a release, save the list: `python tests/released/interface.py > tests/released/COMMIT/names.txt`.
"""

import asyncio
import dataclasses
import inspect
import json
import subprocess
import sys
import tempfile
import typing
from pathlib import Path

import marksheet
from marksheet.apps.cli import cli

PROSE = "We utilize a very old disk. The key is stored by the server. <!-- marksheet-disabel -->"
STATEMENT = (
    "Our thoughts and prayers are with you. On 3 May, 40 shops lost power. Mistakes were made. "
    "Only our shops in Leeds are affected."
)


def library():
    seen = set()

    def fields(kind):
        for each in typing.get_args(kind):
            yield from fields(each)
        if dataclasses.is_dataclass(kind) and kind not in seen:
            seen.add(kind)
            for name, inner in typing.get_type_hints(kind).items():
                yield f"field {kind.__name__}.{name}"
                yield from fields(inner)

    for name in marksheet.__all__:
        value = getattr(marksheet, name)
        yield f"name {name}"
        if inspect.isfunction(value):
            for place, each in enumerate(inspect.signature(value).parameters.values()):
                where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
                yield f"argument {name}({each.name}) {where}"
        elif isinstance(value, type):
            yield from fields(value)


def flags(command=cli, words="marksheet"):
    yield f"command {words}"
    for parameter in command.params:
        for flag in parameter.opts if parameter.param_type_name == "option" else ():
            yield f"flag {words} {flag}"
            for choice in getattr(parameter.type, "choices", ()):
                yield f"flag {words} {flag} {choice}"
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from flags(command.get_command(None, name), f"{words} {name}")


def json_fields():
    def paths(value, path):
        yield f"json {path}"
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from paths(inner, f"{path}.{key}")
        for inner in value if isinstance(value, list) else ():
            yield from paths(inner, f"{path}[]")

    with tempfile.TemporaryDirectory() as folder:
        branches = "".join(f"    if x == {n}:\n        return {n}\n" for n in range(30))
        Path(folder, "app.py").write_text(f"def pick(x):\n{branches}")
        for command, text, *options in (
            ("score", PROSE, "--min-words=0", "--no-cache"),
            ("edit", PROSE),
            ("roast", STATEMENT, "--judge=none"),
            ("repo", ""),
        ):
            line = [sys.executable, "-m", "marksheet", command, *options, "--format=json"]
            done = subprocess.run(line, input=text.encode(), cwd=folder, capture_output=True)
            yield from paths(json.loads(done.stdout), command)


def tools():
    from mcp import Client, StdioServerParameters

    async def listed():
        server = StdioServerParameters(command=sys.executable, args=["-m", "marksheet", "mcp"])
        async with Client(server, read_timeout_seconds=120) as client:
            return (await client.list_tools()).tools

    for tool in asyncio.run(listed()):
        yield from (f"tool {tool.name}({name})" for name in tool.input_schema["properties"])


def names():
    return sorted({*library(), *flags(), *json_fields(), *tools()})


if __name__ == "__main__":
    print("\n".join(names()))
