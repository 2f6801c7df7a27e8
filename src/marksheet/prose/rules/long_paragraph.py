from collections.abc import Iterator

from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.spans import Span

MOST_SENTENCES = 4


@rule(12, "Short paragraphs", "LOW", fault="long paragraphs", tagged=False)
def long_paragraph(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a paragraph of more than four sentences.

    Readers skim by paragraph, and miss what lies in the middle of a long one. Each list item and
    table cell is a paragraph of its own.

    Bad:
        «Open the lid. Pull the tray. Swap the disk. Push the tray. Close the lid.»

    Good:
        Open the lid. Pull the tray. Swap the disk. ¶ Push the tray. Close the lid.
        Pick a size, e.g. 2 TB. Ask Dr. Who for v1.2. Edit main.py next. Save the file.
    """
    for _, sentences in document.paragraphs:
        if len(sentences) > MOST_SENTENCES:
            span = Span(sentences[0].span.start, sentences[-1].span.end)
            message = f"This paragraph has {len(sentences)} sentences. Split it."
            yield Finding(sentences[0], span, message)
