"""Keeps a safe edit from turning an accepted violation into a new one."""

from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from marksheet.prose.baseline.accepted import Baseline
from marksheet.prose.edit.drafts import Draft


class Held:
    """A baseline that each draft is held to."""

    def __init__(self, baseline: Baseline, *, is_stored: bool) -> None:
        self.is_stored = is_stored
        self._baseline = baseline
        self._new: WeakKeyDictionary[Draft, list[int]] = WeakKeyDictionary()

    def new_in(self, draft: Draft) -> list[int]:
        """Where the violations start that the baseline does not accept."""
        if draft not in self._new:
            (score,) = self._baseline.only_new([draft.score])
            self._new[draft] = [violation.start for violation in score.violations]
        return self._new[draft]


def baselines_for(draft: Draft) -> list[Held]:
    """One taken of the text as it came, as a project may have done, and the project's own."""
    held = [Held(Baseline.of(draft.score), is_stored=False)]
    if (path := draft.job.settings.baseline) and path.is_file():
        held.append(Held(_load(path, path.stat().st_mtime_ns), is_stored=True))
    return held


@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> Baseline:
    return Baseline.load(path)
