"""Saves a new text into the Word file that it came from, as tracked changes and comments."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from marksheet.core.errors import MarksheetError
from marksheet.text.formats import Remark
from marksheet.text.formats.docx.comments import add_comments
from marksheet.text.formats.docx.differences import Line, differences, lines_of
from marksheet.text.formats.docx.extraction import extract, extract_from
from marksheet.text.formats.docx.tracking import track
from marksheet.text.spans import MappedText


class Saved(NamedTuple):
    data: bytes
    lost: list[str]  # the paragraphs of the text that the file does not have as they stand


def save(original: bytes, text: str, remarks: Sequence[Remark] = ()) -> bytes:
    data, lost = carry(original, text, remarks)
    if lost:
        raise MarksheetError(
            f"has no place for the change to {lost[0][:60]!r}, so nothing was written; "
            "decline that change with --interactive, and make it in Word"
        )
    return data


def carry(original: bytes, text: str, remarks: Sequence[Remark] = ()) -> Saved:
    """As much of the text as Word can track. The remarks' offsets are in that text."""
    extraction, wanted = extract(original), lines_of(text)
    changes = list(differences(lines_of(extraction.text), wanted))
    track(extraction, changes)
    # Reading the result back is what shows that each change arrived.
    extraction = extract_from(extraction.package)
    found = lines_of(extraction.text)
    places = _places(text, wanted, found)
    add_comments(extraction, [Remark(*places.span(a, b), words) for a, b, words in remarks])
    return Saved(extraction.package.saved() or original, _lost(wanted, found))


def _lost(wanted: list[Line], found: list[Line]) -> list[str]:
    typed, kept = ([each.marker + each.text for each in lines] for lines in (wanted, found))
    return [
        line
        for action, low, high, first, last in SequenceMatcher(None, typed, kept).get_opcodes()
        if action != "equal"
        for line in typed[low:high] or kept[first:last]
    ]


def _places(text: str, wanted: list[Line], found: list[Line]) -> MappedText:
    """The given text, mapped to the file's own, whose blank lines and markers can differ."""
    matcher = SequenceMatcher(None, [each.text for each in wanted], [each.text for each in found])
    pieces, done = [], 0
    for first, other, size in matcher.get_matching_blocks():
        for line, twin in zip(wanted[first : first + size], found[other:], strict=False):
            pieces += [(text[done : line.start], twin.start, twin.start)]
            pieces += [(line.text, twin.start, twin.end)]
            done = line.end
    return MappedText([*pieces, (text[done:] + " ", 0, 0)])
