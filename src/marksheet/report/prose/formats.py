"""The forms that a score report can take. Each imports its writer only when chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from marksheet.prose.inputs import Job
from marksheet.prose.results import DocumentScore
from marksheet.report.envelope import dump
from marksheet.report.terminal import Terminal


class Run(NamedTuple):
    """What one run found, and how the user wants it shown."""

    scores: Sequence[DocumentScore]
    jobs: dict[str, Job]  # by name; a file that was not read has none
    warnings: Sequence[str]
    terminal: Terminal
    quote_all: bool
    is_folder: bool
    is_filtered: bool  # only new or changed violations are listed

    @property
    def sources(self) -> dict[str, str]:
        return {name: job.text for name, job in self.jobs.items()}


def _text(run: Run) -> str:
    from marksheet.report.prose.table import table_report
    from marksheet.report.prose.text import document_report

    read = [score for score in run.scores if score.status != "error"]
    is_many = run.is_folder or len(run.scores) > 1
    if run.is_filtered and is_many:
        quoted = [score for score in read if score.violations or score.alerts]
    else:
        quoted = read if run.quote_all or not run.is_folder else []
    reports = [
        document_report(
            score,
            run.jobs[score.path].settings if score.path in run.jobs else None,
            run.terminal,
            quote_all=run.quote_all or run.is_filtered,
        )
        for score in quoted
        if score.status == "scored" or score.alerts or not is_many
    ]
    if read and is_many:
        with_rows, is_brief = not run.is_filtered, not reports
        if is_brief and any(score.alerts for score in read):
            from marksheet.report.prose.alerts import alert_rows

            reports.append(alert_rows(read, run.jobs, run.terminal))
        reports.append(table_report(run.scores, run.terminal, with_rows, with_hint=is_brief))
    return "\n\n\n".join(reports)


def _json(run: Run) -> str:
    from marksheet.report.prose.data import scores_as_data

    return dump(scores_as_data(run.scores, run.warnings), indented=run.terminal.width is not None)


def _sarif(run: Run) -> str:
    from marksheet.report.prose.sarif import sarif_report

    return sarif_report(run.scores, run.sources)


def _github(run: Run) -> str:
    from marksheet.report.prose.ci import github_annotations

    return github_annotations(run.scores)


def _gitlab(run: Run) -> str:
    from marksheet.report.prose.ci import gitlab_code_quality

    return gitlab_code_quality(run.scores)


def _markdown(run: Run) -> str:
    from marksheet.report.prose.markdown import markdown_report

    return markdown_report(run.scores, quote_all=run.quote_all)


def _html(run: Run) -> str:
    from marksheet.report.prose.html import html_report

    return html_report(run.scores, run.sources)


def _badge(run: Run) -> str:
    from marksheet.report.prose.badge import badge

    return badge(run.scores)


FORMATS: dict[str, Callable[[Run], str]] = {
    "text": _text,
    "json": _json,
    "sarif": _sarif,
    "github": _github,
    "gitlab": _gitlab,
    "markdown": _markdown,
    "html": _html,
    "badge": _badge,
}
