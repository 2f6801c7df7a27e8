"""Chooses which violations the hook, the editor and the MCP tools list."""

from collections.abc import Iterable

from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Project


def without_accepted(scores: Iterable[DocumentScore], project: Project) -> list[DocumentScore]:
    """The same grades, less the violations that the config's baseline records."""
    if not (project.config and project.config.baseline):
        return list(scores)
    from marksheet.prose.baseline.accepted import Baseline

    return Baseline.load(project.config.baseline).only_new(scores)
