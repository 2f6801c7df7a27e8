"""Adds review comments to a Word file, beside any that it has."""

from collections import Counter
from collections.abc import Sequence

from marksheet.text.formats import Remark
from marksheet.text.formats.docx.extraction import Extraction
from marksheet.text.formats.docx.package import Element, attribute, name_of
from marksheet.text.formats.docx.runs import AUTHOR, Runs, made, text_element
from marksheet.text.spans import Span


def add_comments(extraction: Extraction, remarks: Sequence[Remark]) -> None:
    """A remark that an earlier run left is not made again."""
    if not remarks or not extraction.runs:
        return
    comments = extraction.package.comments()
    present = Counter(
        "".join(map(str, each.itertext()))
        for each in comments
        if attribute(each, "author") == AUTHOR
    )
    runs = Runs(extraction, [Span(each.start, each.end) for each in remarks])
    for start, end, text in sorted(remarks):
        text = "".join(each if each.isprintable() else " " for each in text)
        present[text] -= 1
        if present[text] >= 0:
            continue
        covered = runs.inside(Span(start, end)) or runs.inside(Span(0, len(extraction.text)))[:1]
        number = next(runs.ids)
        first, last = _in_the_body(covered[0]), _in_the_body(covered[-1])
        first.addprevious(made(comments, "commentRangeStart", id=number))
        last.addnext(made(comments, "r", made(comments, "commentReference", id=number)))
        last.addnext(made(comments, "commentRangeEnd", id=number))
        mark, words = made(comments, "annotationRef"), text_element(comments, text)
        paragraph = made(comments, "p", made(comments, "r", mark), made(comments, "r", words))
        comments.append(
            made(comments, "comment", paragraph, id=number, author=AUTHOR, initials="ms")
        )


def _in_the_body(run: Element) -> Element:
    """Word takes no comment in a text box, and one inside a tracked change would go with it."""
    run = [run, *run.iterancestors("{*}r")][-1]
    parent = run.getparent()
    return parent if parent is not None and name_of(parent) in ("ins", "moveTo") else run
