"""Reads every source and test file, over several processes when there are many."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError
from marksheet.core.parallel import map_in_processes
from marksheet.repo.evidence import Function, Module, Observation, Tally
from marksheet.repo.gather import python_design
from marksheet.repo.gather.facts import Facts
from marksheet.repo.gather.layout import Layout, language_of
from marksheet.repo.gather.python_habits import read_habits
from marksheet.repo.gather.python_imports import RawImport, read_imports, resolve
from marksheet.repo.gather.python_tests import Suite, read_tests, tests_without_assertions
from marksheet.repo.gather.syntax import Source
from marksheet.repo.tree import Tree

_FILES_PER_TASK = 16
_SOURCE_LIMIT = 3_000_000  # a syntax tree takes some 200 times its source's size
_MINIFIED_LINE = 500


class _Job(NamedTuple):
    root: Path
    path: str
    is_test: bool


class _Read(NamedTuple):
    path: str
    module: Module | None = None
    imports: list[RawImport] | None = None
    facts: Facts | None = None
    suite: Suite | None = None
    problem: str | None = None


class Code(NamedTuple):
    modules: list[Module]
    tallies: list[Tally]
    observations: list[Observation]


def read_code(tree: Tree, layout: Layout, paths: list[str], workers: int) -> Code:
    jobs = [
        _Job(tree.root, path, path in layout.tests)
        for path in paths
        if path in layout.source or (path in layout.tests and path in layout.python)
        if not (tree.root / path).is_symlink()  # its target counts once, under its own name
    ]
    tasks = [jobs[at : at + _FILES_PER_TASK] for at in range(0, len(jobs), _FILES_PER_TASK)]
    code, suites = Code([], [], []), []
    for batch in map_in_processes(_read_all, tasks, workers if len(tasks) > 3 else 1):
        for read in batch:
            if read.problem:
                tree.note(read.path, read.problem)
            if read.module:
                code.modules.append(_linked(read.module, read.imports, layout))
            if read.facts:
                code.tallies.extend(read.facts.tallies)
                code.observations.extend(read.facts.observations)
            if read.suite:
                suites.append(read.suite)
    code.observations.extend(
        Observation("no-assertion", p) for p in tests_without_assertions(suites)
    )
    return code


def _linked(module: Module, imports: list[RawImport] | None, layout: Layout) -> Module:
    if imports is None:
        return module
    name = layout.module_name(module.path)
    return replace(module, name=name, imports=resolve(module.path, imports, layout))


def _read_all(jobs: list[_Job]) -> list[_Read]:
    return [_read(job) for job in jobs]


def _read(job: _Job) -> _Read:
    try:
        data = read_file(job.root / job.path, _SOURCE_LIMIT)
        return _read_python(job, data) if job.path.endswith(".py") else _read_other(job.path, data)
    except MarksheetError as error:
        problem = error.reason
    except SyntaxError as error:
        python = "Python {}.{}".format(*sys.version_info)
        place = f"line {error.lineno}: " if error.lineno else ""
        problem = f"does not parse as {python} ({place}{error.msg}); mend it, or use a newer Python"
    except (ValueError, LookupError) as error:
        problem = f"does not parse ({error}); save it as UTF-8 text"
    except (RecursionError, MemoryError):
        problem = "is nested too deep to read; flatten it, or declare it generated"
    return _Read(job.path, problem=problem)


def _read_python(job: _Job, data: bytes) -> _Read:
    source, facts = Source(job.path, data), Facts()
    if job.is_test:
        return _Read(job.path, facts=facts, suite=read_tests(source, facts))
    read_habits(source, facts)
    return _Read(job.path, python_design.measure(source), read_imports(source), facts)


def _read_other(path: str, data: bytes) -> _Read:
    import lizard  # type: ignore[import-untyped]

    text = decode(data).text
    if len(text) > _MINIFIED_LINE * (text.count("\n") + 4):
        raise MarksheetError("looks minified; declare it generated")
    language = language_of(path) or ""
    if language == "Rust":
        text = text.partition("#[cfg(test)]\nmod tests {")[0]
    # Lizard picks its reader by suffix, and knows only the plain ones.
    suffix = {"mjs": "js", "cjs": "js", "mts": "ts", "cts": "ts"}.get(path[-3:], path)
    found = lizard.analyze_file.analyze_source_code(f"source.{suffix}", text)
    functions = tuple(
        Function(each.name or "(anonymous)", each.start_line, each.cyclomatic_complexity, each.nloc)
        for each in found.function_list
    )
    return _Read(path, Module(path, language, found.nloc, functions))
