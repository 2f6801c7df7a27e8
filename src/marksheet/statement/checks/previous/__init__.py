"""Finds a figure, a time or a scope that differs from the last update without saying so."""

from collections.abc import Iterator

from marksheet.statement.checks.previous.figures import changed_figures
from marksheet.statement.checks.previous.scopes import changed_scopes
from marksheet.statement.checks.previous.times import changed_times
from marksheet.statement.checks.previous.update import Update
from marksheet.statement.draft import Draft
from marksheet.text.spans import Span


def find_differences(draft: Draft, previous: Draft) -> Iterator[tuple[Span, str]]:
    new, old = Update(draft), Update(previous)
    for compare in (changed_figures, changed_times, changed_scopes):
        for span, earlier in compare(new, old):
            if not new.admits_a_change(span):
                quoted = " ".join(previous.quote(earlier).text.split())
                yield span, f'The last update said "{quoted}". Say that this has changed, and why.'
