"""Reads every file of code, over several processes when there are many, and links them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from posixpath import basename, splitext
from typing import NamedTuple

from marksheet.core.parallel import map_in_processes
from marksheet.repo.evidence import CodeFile, Import, Module
from marksheet.repo.gather.copies import Copy, find_copies
from marksheet.repo.gather.history import changes_by_file
from marksheet.repo.gather.layout import Layout
from marksheet.repo.gather.outline import Job, Outline, estimated_lines, read_outline
from marksheet.repo.languages import LANGUAGES, unread_language_of
from marksheet.repo.languages.assertions import asserting_helpers
from marksheet.repo.languages.source import WORD
from marksheet.repo.tree import Tree

_FILES_PER_TASK = 8
_LARGEST_UNREAD = 3_000_000

Links = dict[str, tuple[Import, ...]]


class Code(NamedTuple):
    files: list[Outline]
    modules: list[Module]
    shares: list[CodeFile]
    copies: list[Copy]
    asserting_helpers: set[str]
    test_lines: dict[str, int]


def read_code(
    tree: Tree, layout: Layout, readable: list[str], owned: set[str], workers: int
) -> Code:
    # A link's target counts once, under its own name.
    paths = [path for path in readable if not (tree.root / path).is_symlink()]
    files = _read_all(tree, layout, [path for path in paths if path in layout.languages], workers)
    ours = [file for file in files if file.path in owned]
    foreign = [path for path in paths if path in owned and unread_language_of(path)]
    links = _link(files, layout)
    helpers = asserting_helpers([file.suite for file in files if file.suite])
    tests = [*_real_tests(tree, ours, helpers), *_foreign_tests(tree, layout, foreign)]
    reached = _reached(tests, files, links, layout)
    copies = find_copies([file.fingerprints for file in ours if file.fingerprints])
    copied, changes = {copy.path for copy in copies if copy.share}, changes_by_file(tree.root)
    layout.settle_chores({file.path: file.module.lines for file in ours if file.module})
    modules = [
        replace(
            file.module,
            name=layout.module_name(file.path),
            imports=links[file.path],
            is_chore=file.path in layout.chores,
            is_copy=file.path in copied,
            is_tested=file.path in reached,
            changes=changes[file.path],
        )
        for file in files
        if file.module
    ]
    shares = [file.share for file in ours] + [_unread(tree, path) for path in foreign]
    test_lines = {file.path: file.test_lines for file in tests}
    return Code(files, modules, sorted(shares), copies, helpers, test_lines)


def _read_all(tree: Tree, layout: Layout, paths: list[str], workers: int) -> list[Outline]:
    jobs = [
        Job(
            tree.root,
            path,
            layout.languages[path],
            layout.role_of(path),
            layout.is_in_library(path),
        )
        for path in paths
    ]
    tasks = [jobs[at : at + _FILES_PER_TASK] for at in range(0, len(jobs), _FILES_PER_TASK)]
    batches = map_in_processes(_read_batch, tasks, workers if len(tasks) > 6 else 1)
    files = [file for batch in batches for file in batch]
    for file in files:
        if file.problem:
            tree.note(file.path, file.problem)
    return files


def _read_batch(jobs: list[Job]) -> list[Outline]:
    return list(map(read_outline, jobs))


def _unread(tree: Tree, path: str) -> CodeFile:
    text = tree.small_text(path, _LARGEST_UNREAD)
    lines = sum(bool(line.strip()) for line in text.split("\n")) or estimated_lines(
        tree.root / path
    )
    return CodeFile(
        path, lines, lines, f"in {unread_language_of(path)}, which marksheet does not read"
    )


def _link(files: list[Outline], layout: Layout) -> Links:
    declarers: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        for name in file.declared if file.package is not None else ():
            declarers[file.language, file.package or ""][name].append(file.path)
    links = {}
    for file in files:
        found = (
            _by_path(file, layout) if file.package is None else _by_name(file, layout, declarers)
        )
        by_target: dict[str, Import] = {}
        # One import for each module reached. A top-level import outranks one in a function.
        for each in sorted(found, key=lambda each: (each.is_local, each.line, each.target)):
            by_target.setdefault(each.target, each)
        by_target.pop(file.path, None)
        links[file.path] = tuple(by_target.values())
    return links


def _by_path(file: Outline, layout: Layout) -> Iterator[Import]:
    for each in file.imports:
        if not each.is_type_only:
            candidates = LANGUAGES[file.language].resolve(file.path, each, layout)
            if target := next(filter(layout.languages.__contains__, candidates), None):
                yield Import(target, each.line, each.is_local)


def _by_name(
    file: Outline, layout: Layout, declarers: dict[tuple[str, str], dict[str, list[str]]]
) -> Iterator[Import]:
    """The files, in its own package and those that it imports, that declare a name it uses."""
    resolve = LANGUAGES[file.language].resolve
    lines = {name: each.line for each in file.imports for name in resolve(file.path, each, layout)}
    for package, line in ({file.package or "": 1} | lines).items():
        declared = declarers.get((file.language, package), {})
        for name in filter(declared.__contains__, file.words - file.declared):
            # A name that many files declare, such as String, points at none of them.
            if len(declared[name]) <= 3:
                yield from (Import(target, line, False) for target in declared[name])


def _real_tests(tree: Tree, files: list[Outline], helpers: set[str]) -> Iterator[Outline]:
    """The files with a test that can fail, each weighed by the share of its tests that can."""
    configs = ("pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "Makefile")
    runs_doctests = any("doctest" in file.words for file in files) or any(
        "doctest" in tree.text(path) for path in configs
    )
    for file in files:
        lines = file.doc_tests if runs_doctests or file.language != "Python" else 0
        if file.suite and file.suite.tests:
            real = [t for t in file.suite.tests if t.asserts or not t.calls.isdisjoint(helpers)]
            lines += -(-file.test_lines * len(real) // len(file.suite.tests))
        elif file.suite and file.suite.has_loose_assertion:
            lines += file.test_lines
        if lines:
            yield replace(file, test_lines=lines)


def _foreign_tests(tree: Tree, layout: Layout, paths: list[str]) -> Iterator[Outline]:
    """Tests in a shell script, or in Kotlin for Java, reach the files that they name."""
    for path in filter(layout.is_test, paths):
        text = tree.small_text(path, _LARGEST_UNREAD)
        if re.search(r"(?i)assert|expect|should|\bdiff\b|\bgrep\b|@test|exit 1", text):
            share = _unread(tree, path)
            names = frozenset(WORD.findall(text))
            yield Outline(path, "", share, test_lines=share.lines, quoted=names)


def _reached(tests: list[Outline], files: list[Outline], links: Links, layout: Layout) -> set[str]:
    by_name = {layout.module_name(file.path): file.path for file in files}
    # Django and plug-in loaders import a module from its dotted name in a string.
    named = {
        file.path: {by_name[n] for n in file.quoted if "." in n and n in by_name} for file in files
    }
    pending = [file.path for file in tests] + list(_run_unimported(tests, files, layout))
    reached = set(pending)
    for path in pending:
        onward = ({each.target for each in links.get(path, ())} | named.get(path, set())) - reached
        reached |= onward
        pending += onward
    return reached


def _run_unimported(tests: list[Outline], files: list[Outline], layout: Layout) -> Iterator[str]:
    """What the test runner loads by itself, and what the tests start by name."""
    fixtures = [file for file in files if tests and basename(file.path) == "conftest.py"]
    yield from (file.path for file in fixtures)
    quoted = {word for file in (*tests, *fixtures) for word in file.quoted}
    if any("client" in file.words for file in tests) and any(
        file.path.endswith("manage.py") for file in files
    ):
        quoted |= {"urls.py", "settings.py"}
    stems = {word for file in tests if not file.language for word in file.quoted}
    for file in files:
        name, module = basename(file.path), layout.module_name(file.path).removesuffix(".__main__")
        if name in quoted or splitext(name)[0] in stems or (file.entry and module in quoted):
            yield file.path
    yield from (path for command, path in layout.commands() if command in quoted)
