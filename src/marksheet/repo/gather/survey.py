"""The whole of gathering: from a folder to its evidence."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from marksheet.core import git
from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import Disowned, Evidence
from marksheet.repo.gates import ladder, running
from marksheet.repo.gates.makefiles import read_makefile
from marksheet.repo.gather.code import read_code
from marksheet.repo.gather.coverage_bar import find_coverage_bar
from marksheet.repo.gather.documents import find_readme, read_documents
from marksheet.repo.gather.facts import Facts
from marksheet.repo.gather.layers import declared_layers
from marksheet.repo.gather.layout import Layout, language_of
from marksheet.repo.gather.ownership import TEMPLATE_OWNED, find_ownership
from marksheet.repo.gather.pipelines import read_pipelines
from marksheet.repo.gather.releases import read_releases
from marksheet.repo.gather.scripts import read_scripts
from marksheet.repo.gather.toolchain import MANIFESTS, read_toolchain
from marksheet.repo.reports.collection import Kind, Reports
from marksheet.repo.rubric import SMALL_PROJECT
from marksheet.repo.settings import Settings, load_settings
from marksheet.repo.tree import Tree


class GateOptions(NamedTuple):
    limit: float
    on_progress: Callable[[running.Progress], None] = lambda progress: None


def gather(
    folder: Path,
    reports: Sequence[tuple[Kind, Path]] = (),
    gates: GateOptions | None = None,
    workers: int = 1,
) -> Evidence:
    """Without `gates`, nothing from the repository runs."""
    tree = _open(folder)
    settings = _settings(tree)
    ownership = find_ownership(tree, settings)
    owned = list(filter(ownership.owns, tree.paths))
    # The template's files are read too, for the gaps to report upstream.
    readable = [p for p in tree.paths if ownership.disowned.get(p) in (None, TEMPLATE_OWNED)]
    layout = Layout(tree.paths, owned, settings.source_roots, tree.root.name)
    layout.source.intersection_update(readable)
    code = read_code(tree, layout, readable, workers)

    source = [path for path in owned if path in layout.source]
    manifests = [path for path in MANIFESTS if path in owned]
    anchor = next(filter(None, [*manifests, find_readme(owned), *source, *owned]), ".")
    is_small = len(source) < SMALL_PROJECT
    makefile = read_makefile(tree)
    rungs = ladder.find_rungs(tree, makefile, ownership.mode, layout.source_folders())

    facts = Facts()
    documents = read_documents(tree, owned, settings.prose, None if is_small else anchor, facts)
    tags = git.tags(tree.root) if git.top_folder(tree.root) == tree.root else []
    read_releases(tree, owned, tags, anchor, facts)
    read_scripts(tree, readable, facts)
    first_test = min(layout.tests.intersection(owned), default=None)
    read_pipelines(tree, ownership, rungs, makefile, first_test, facts)
    if ownership.mode != "managed":
        read_toolchain(tree, source, layout.tests, anchor, is_small, facts)

    results = Reports(tree)
    for kind, path in reports:
        results.read(kind, path, str(path))
    if gates is None:
        runs = ladder.without_running(rungs, ownership.mode)
    else:
        runs = running.run_gates(tree, layout, rungs, ownership.mode, results, *gates)

    return Evidence(
        name=tree.root.name,
        mode=ownership.mode,
        anchor=anchor,
        code_files=sum(bool(language_of(path)) for path in owned),
        disowned=tuple(Disowned(*entry) for entry in sorted(ownership.disowned.items())),
        modules=tuple(code.modules),
        layers=declared_layers(tree, settings, [module.name for module in code.modules]),
        tallies=tuple(sorted([*code.tallies, *facts.tallies])),
        observations=tuple(sorted([*code.observations, *facts.observations])),
        documents=tuple(documents),
        gates=tuple(runs),
        suites=tuple(results.suites),
        coverage=tuple(results.covered_files),
        coverage_bar=settings.coverage_bar or find_coverage_bar(tree, ownership),
        scans=tuple(results.scans),
        waivers=settings.waivers,
        problems=tuple(sorted(tree.problems)),
    )


def _open(folder: Path) -> Tree:
    root = Path(os.path.realpath(folder))
    if not os.path.isdir(root):  # noqa: PTH112 - Path.is_dir raises without permission
        cause = "is a file" if os.path.lexists(root) else "no such folder"
        raise MarksheetError(f"{cause}; name the repository's folder", str(folder))
    tree = Tree(root)
    if git.top_folder(root) is None:
        tree.note(root.name, "is not in a git repository, so it has no tags and no remote")
    if not tree.paths:
        tree.note(root.name, "is empty, so there is nothing to mark")
    for path in tree.paths:
        if path.encode(errors="replace").decode() != path:
            tree.note(ascii(path)[1:-1], "has a name that is not UTF-8; rename it")
    tree.paths = [path for path in tree.paths if path.encode(errors="replace").decode() == path]
    return tree


def _settings(tree: Tree) -> Settings:
    # Looking is enough to note a config that is a link to somewhere outside.
    tree.first("marksheet.toml", "pyproject.toml")
    return load_settings(tree.root)
