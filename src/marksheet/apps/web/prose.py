"""Scores and fixes the prose in a request."""

from pathlib import Path

from marksheet.apps.web.messages import ScoreRequest
from marksheet.apps.web.recall import Recall
from marksheet.core.decoding import refuse_oversized
from marksheet.core.errors import MarksheetError
from marksheet.prose.check import score_jobs
from marksheet.prose.edit.drafts import Draft
from marksheet.prose.edit.fixing import Fixer
from marksheet.prose.inputs import Job, document_job
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Options, Project, opt_in_flags


class ProseDesk:
    """Reads the folder's config and jargon list for each request, so changes need no restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recall = Recall()

    def score(self, request: ScoreRequest) -> tuple[DocumentScore, list[str]]:
        """The result, and any warnings about the settings."""
        job, warnings = self._job(request)
        with self._recall.memory() as memory:
            (score,) = score_jobs([job], memory=memory)
        if score.status == "error":
            raise MarksheetError(score.reason or "")
        return score, warnings

    def fix(self, request: ScoreRequest) -> dict[str, object]:
        """The text after the safe fixes of `marksheet edit`."""
        job, _ = self._job(request)
        with self._recall.memory() as memory:
            fixer = Fixer(Draft(job, memory), unsafe=False)
            fixer.run()
        return {"text": fixer.draft.text, "changes": len(fixer.changes)}

    def _job(self, request: ScoreRequest) -> tuple[Job, list[str]]:
        refuse_oversized(len(request.text.encode()))
        # With a folder, a project would look for a config beside the name.
        job = document_job(request.text, request.name, Project(None, Options()))
        if not isinstance(job, Job):
            raise MarksheetError(job.reason or "")
        flags = opt_in_flags(request.no_em_dash, request.no_weakeners, request.strip_ai_commentary)
        options = Options(request.intent, flags, request.jargon, min_words=request.min_words)
        project = Project(self._folder, options)
        return job._replace(settings=project.settings_for(None)), project.warnings
