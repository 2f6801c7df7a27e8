"""Keeps a safe edit from turning an accepted violation into a new one."""

from functools import lru_cache
from pathlib import Path

from marksheet.prose.baseline.accepted import Baseline
from marksheet.prose.edit.drafts import Draft
from marksheet.prose.results import Violation


class Baselines:
    """One taken of the text as it came, as a project may have done, and the project's own."""

    def __init__(self, draft: Draft) -> None:
        self.taken = Baseline.of(draft.score)
        path = draft.job.settings.baseline
        self.stored = _load(path, path.stat().st_mtime_ns) if path and path.is_file() else None


def new_in(draft: Draft, baseline: Baseline) -> tuple[Violation, ...]:
    return baseline.only_new([draft.score])[0].violations


@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> Baseline:
    return Baseline.load(path)
