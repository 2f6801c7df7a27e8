"""Keeps only the violations on lines that changed since a git revision."""

import os
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

from marksheet.core.errors import MarksheetError
from marksheet.core.git import git_bytes, top_folder
from marksheet.prose.baseline.accepted import listing_only
from marksheet.prose.inputs import Job
from marksheet.prose.results import DocumentScore
from marksheet.text.formats import load_source

_LINE_END = re.compile(r"\r\n?|\n")


def only_changed(
    scores: Iterable[DocumentScore], jobs: Iterable[Job], revision: str
) -> list[DocumentScore]:
    sources = {job.name: job.text for job in jobs}
    histories: dict[Path, _History] = {}
    results = []
    for score in scores:
        if score.status == "scored":
            path = Path(os.path.realpath(score.path))
            root = top_folder(path.parent)
            if root is None:
                raise MarksheetError(
                    "is not in a git repository, which --changed needs", score.path
                )
            if root not in histories:
                histories[root] = _History(root, revision)
            lines = _changed_lines(histories[root].old_text(path), sources[score.path])
            touched = [
                v for v in score.violations if not lines.isdisjoint(range(v.line, v.end_line + 1))
            ]
            score = listing_only(score, touched)
        results.append(score)
    return results


class _History:
    """A repository as it stood where the revision and HEAD parted.

    The comparison is made here and not by `git diff`, which sees no lines in UTF-16 or Word files
    and runs the filter programs that a repository's config names.
    """

    def __init__(self, root: Path, revision: str) -> None:
        self._root = root
        commit = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        if commit is None:
            reason = f"git knows no revision {revision!r}; check the name, or fetch more history"
            raise MarksheetError(reason)
        base = (self._git("merge-base", commit.decode().strip(), "HEAD") or commit).decode().strip()
        rows = (self._git("ls-tree", "-r", "-z", base) or b"").split(b"\0")[:-1]
        self._blobs = {
            os.fsdecode(name): details.split()[2].decode()
            for details, _, name in (row.partition(b"\t") for row in rows)
        }
        renames = self._git(
            "diff-index", "--cached", "-M", "--diff-filter=R", "--name-status", "-z", base
        )
        fields = [os.fsdecode(field) for field in (renames or b"").split(b"\0")]
        for old, new in zip(fields[1::3], fields[2::3], strict=True):
            self._blobs[new] = self._blobs[old]

    def old_text(self, path: Path) -> str:
        blob = self._blobs.get(path.relative_to(self._root).as_posix())
        try:
            return load_source(
                (blob and self._git("cat-file", "blob", blob)) or b"", path.name
            ).text
        except MarksheetError:
            return ""

    def _git(self, *arguments: str) -> bytes | None:
        return git_bytes(self._root, *arguments)


def _changed_lines(old: str, new: str) -> set[int]:
    before, after = _LINE_END.split(old), _LINE_END.split(new)
    if before == after:
        return set()
    return {
        line + 1
        for action, _, _, start, end in SequenceMatcher(None, before, after).get_opcodes()
        if action != "equal"
        for line in range(start, end)
        if after[line].strip()
    }
