"""What an editor shows over a violation."""

from collections.abc import Iterator, Sequence

from marksheet.prose.results import Alert, DocumentScore, Violation
from marksheet.prose.settings.resolved import MIN_WORDS
from marksheet.report.markup import markdown_text
from marksheet.report.prose.explain import topics
from marksheet.report.prose.text import status_line
from marksheet.report.terminal import printable


def hover_text(
    found: Sequence[Violation | Alert], score: DocumentScore, *, as_markdown: bool
) -> str:
    sections = ["\n\n".join(_paragraphs(each, as_markdown)) for each in found]
    if score.adjusted and (score.words or 0) >= MIN_WORDS:  # a grade for less text would mislead
        sections.append(f"This document: {status_line(score)}")
    return "\n\n---\n\n".join(sections)


def _paragraphs(violation: Violation | Alert, as_markdown: bool) -> Iterator[str]:
    if isinstance(violation, Alert):
        parts = (f"{violation.check} ({violation.level})", violation.message, violation.link)
        yield from map(markdown_text if as_markdown else printable, filter(None, parts))
        return
    topic = next(topic for topic in topics() if topic.name == violation.name)
    title = f"**{topic.title}**" if as_markdown else topic.title
    yield f"{title} ({topic.name}, {violation.adjusted_severity})"
    yield markdown_text(violation.message) if as_markdown else printable(violation.message)
    for paragraph in topic.text.split("\n\n"):
        if "\n " not in paragraph:
            yield " ".join(paragraph.split())
        else:
            yield f"~~~text\n{paragraph}\n~~~" if as_markdown else paragraph
