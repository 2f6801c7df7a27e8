"""Grades the README and the docs with the prose scorer, and checks their links."""

import os
import re
from posixpath import dirname, join, normpath
from urllib.parse import unquote

from marksheet.core.errors import MarksheetError
from marksheet.prose.inputs import Text, reason_to_leave_out
from marksheet.prose.settings.project import Project
from marksheet.repo.evidence import Citation, Document
from marksheet.repo.gather.facts import Facts
from marksheet.repo.gather.releases import CHANGELOG
from marksheet.repo.tree import Tree, shorten
from marksheet.text.formats import format_by_suffix

_README = re.compile(r"(?i)(\.github/|docs/)?readme(\.(md|markdown|rst|txt|adoc))?")
_PAGE = re.compile(r"(?i)docs?/(?!.*(_build|licen[cs]e|conduct|change|release)).*\.(mdx?|rst|adoc)")
_QUICK_START = (
    r"(?i)```|~~~|::\s*$|code-block|^( {4}|\t)\S|<pre|`[^`\n]*(install|run|get)\b"
    r"|readthedocs|documentation|pkg\.go\.dev|docs\.rs|\(docs?/"
)
_CODE = re.compile(r"^ *(```|~~~).*?^ *\1|`[^`\n]*`|<!--.*?-->", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\]\((?![a-zA-Z][\w+.-]*:|[/#<{])([^)\s#?]+\.\w+)[)\s#?]")
_STUB_WORDS = 15
# Some 60,000 words, so that a large manual does not hold up the run.
_CHARACTER_BUDGET = 400_000


def find_readme(paths: list[str]) -> str | None:
    return min(filter(_README.fullmatch, paths), key=lambda p: (p.count("/"), p), default=None)


def read_documents(
    tree: Tree, owned: list[str], project: Project, absent: str | None, facts: Facts
) -> list[Document]:
    """`absent` is the file to cite for a missing README, if the project is big enough for one."""
    readme = find_readme(owned)
    if readme and (len(tree.text(readme).split()) >= _STUB_WORDS or absent):
        _read_readme(tree, readme, facts)
    elif absent and not find_readme(tree.paths):
        facts.saw("READMEs", Citation(absent, 1, "looked for a README file"), "no-readme")
    pages = [path for path in owned if _PAGE.fullmatch(path) and not CHANGELOG.fullmatch(path)]
    pages.sort(key=lambda path: (path.count("/"), path))
    documents, spent = [], 0
    for path in dict.fromkeys([readme, *pages] if readme else pages):
        if path != readme and (tree.root / path).is_symlink():
            continue
        if path.lower().endswith(".md"):
            _read_links(tree, path, facts)
        if spent < _CHARACTER_BUDGET and (document := _grade(tree, path, project)):
            documents.append(document)
            spent += len(tree.text(path))
    return documents


def _read_readme(tree: Tree, path: str, facts: Facts) -> None:
    words = len(tree.text(path).split())
    if any(problem.path == path for problem in tree.problems):
        return
    if words < _STUB_WORDS:
        facts.saw("READMEs", Citation(path, 1, f"only {words} words"), "no-readme")
    elif start := tree.find(path, _QUICK_START):
        facts.saw("READMEs", Citation(path, start.line, "an example, or a pointer to the docs"))
    else:
        place = Citation(path, 1, "looked for a code block, a command and a link to the docs")
        facts.saw("READMEs", place, "no-quick-start")


def _read_links(tree: Tree, path: str, facts: Facts) -> None:
    text = _CODE.sub(lambda code: " " * len(code[0]), tree.text(path))
    for link in _LINK.finditer(text):
        target = normpath(join(dirname(path), unquote(link[1])))
        # A site generator makes pages and assets, so under docs/ only a page's source must exist.
        is_checkable = target.endswith(".md") or ("/" not in path and not target.endswith(".html"))
        if is_checkable and not target.startswith("..") and "\0" not in target:
            place = Citation(path, tree.cite(path, link.start()).line, f"links to {link[1]}")
            facts.saw(
                "links", place, None if os.path.lexists(tree.root / target) else "broken-link"
            )


def _grade(tree: Tree, path: str, project: Project) -> Document | None:
    if not tree.text(path).strip() or ("." in path and not format_by_suffix(path)):
        return None
    if reason_to_leave_out(tree.root / path, project):
        return None
    from marksheet.prose.check import check_one

    try:
        result, _ = check_one(Text(path, tree.text(path)), project)
    except MarksheetError as error:
        tree.note(path, error.reason)
        return None
    if result.adjusted is None or result.words is None:
        return None
    worst = next((v for v in result.violations if v.rule in result.top[:1]), None)
    costliest = (
        Citation(path, worst.line, shorten(f'{worst.name}: "{worst.text}"')) if worst else None
    )
    return Document(path, result.words, result.adjusted.grade, result.adjusted.density, costliest)
