"""Edits one document: the rules' fixes first, then any judge's rewrites."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from marksheet.core.errors import MarksheetError
from marksheet.judge import Judge, choose_judge
from marksheet.judge.choice import TIMEOUT_SECONDS
from marksheet.prose.edit.drafts import Draft
from marksheet.prose.edit.files import Opened
from marksheet.prose.edit.fixing import Approve, Fixer
from marksheet.prose.edit.results import EditResult
from marksheet.prose.fixes.protected.regions import reason_to_keep
from marksheet.prose.inputs import Job, failed, skipped
from marksheet.prose.results import STYLE_ALONE, DocumentScore
from marksheet.prose.scoring import read_job
from marksheet.text.formats import load_source


def editing_judge(
    name: str | None, base_url: str | None, timeout: float = TIMEOUT_SECONDS
) -> Judge | None:
    """A default judge that cannot write is set for `roast`, and means no judge here."""
    judge = choose_judge(name, base_url=base_url, timeout=timeout)
    if judge is None or judge.writes:
        return judge
    if name:
        raise MarksheetError(f"the {name} judge cannot write; use anthropic:MODEL or openai:MODEL")
    return None


def edit_opened(opened: Opened, edit: Callable[[Job], EditResult]) -> EditResult:
    """An error is the result's `before.status`, so that the other files still get their turn."""
    original, entry = opened
    if isinstance(entry, Job):
        try:
            return edit(entry)
        except MarksheetError as error:
            entry = failed(entry.name, error)
    text = ""
    with suppress(MarksheetError):
        text = load_source(original.data, original.name).text
    return EditResult(text=text, before=entry, after=entry)


def edit_job(
    job: Job,
    *,
    unsafe: bool = False,
    judge: Judge | None = None,
    approve: Approve | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> EditResult:
    if job.source.format.save is None:
        reason = f"is a {job.source.format.name} file, which edit cannot write back; use score"
        raise MarksheetError(reason, job.name)
    document = read_job(job)
    if isinstance(document, DocumentScore):
        if document.status == "error":
            raise MarksheetError((document.reason or "").removeprefix(f"{job.name}: "), job.name)
        unedited = EditResult(text=job.text, before=document, after=document)
        return (
            _with_style(job, unedited, unsafe, approve)
            if document.reason == STYLE_ALONE
            else unedited
        )
    if why := reason_to_keep(document):
        kept = skipped(job.name, why, document.word_count)
        return EditResult(text=job.text, before=kept, after=kept)
    fixer = Fixer(Draft(job, document=document), unsafe=unsafe, approve=approve)
    before = fixer.draft.score
    fixer.run()
    draft = fixer.draft
    result = EditResult(
        text=draft.text,
        before=before,
        after=draft.score,
        changes=tuple(fixer.changes),
        replacements=draft.replacements,
        held_back=fixer.held_back,
    )
    if judge:
        from marksheet.prose.edit.rewriting import Rewriter

        rewriter = Rewriter(draft, judge, approve)
        rewriter.run(on_progress)
        result = replace(
            result,
            text=rewriter.draft.text,
            after=rewriter.draft.score,
            changes=(*result.changes, *rewriter.changes),
            replacements=rewriter.draft.replacements,
            refusals=tuple(rewriter.refusals),
            judge_error=rewriter.error,
        )
    for_review = {each.fix for each in result.after.violations if each.fix and not each.fix.safe}
    result = replace(result, needs_review=0 if unsafe else len(for_review))
    return _with_style(job, result, unsafe, approve)


def _with_style(job: Job, result: EditResult, unsafe: bool, approve: Approve | None) -> EditResult:
    if not (job.settings.style and job.settings.style.rules):
        return result
    from marksheet.prose.edit.house_style import with_style_fixes

    return with_style_fixes(job, result, unsafe=unsafe, approve=approve)
