"""What a reader must be told about the reading of a document to trust its grade."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from marksheet.prose.results import LeftOut, Note
from marksheet.text.document import Document

_MOST_LINES = 8
# UTF-8 and Mac Roman, as they come out when read as Windows-1252.
_GARBLED = re.compile(r"â€|Ã[\xa0-\xbf]|Õ(?<=[a-z]Õ)[a-z]")


def left_out(document: Document) -> tuple[LeftOut, ...]:
    return tuple(
        LeftOut(
            start=start,
            end=end,
            line=document.lines.position(start)[0],
            words=len(document.source[start:end].split()),
            reason=name,
        )
        for (start, end), name in document.left_out
    )


def reading_notes(document: Document, places: Sequence[LeftOut]) -> Iterator[Note]:
    by_reason: dict[str, list[LeftOut]] = defaultdict(list)
    for place in places:
        by_reason[place.reason].append(place)
    for reason, group in by_reason.items():
        words = sum(each.words for each in group)
        first, *others = dict.fromkeys(each.line for each in group)
        message = f"Not graded: {reason}" + f" ({words:,} word{'s' * (words > 1)})" * bool(words)
        if others:
            lines = ", ".join(map(str, others[:_MOST_LINES])) + ", …" * (len(others) > _MOST_LINES)
            message += f", here and on line{'s' * (len(others) > 1)} {lines}"
        yield Note(line=first, message=f"{message}.")
    if not document.source.isascii() and (garbled := _GARBLED.search(document.source)):
        message = (
            "Some characters are garbled, as if by a mix of encodings. Save the file as UTF-8."
        )
        yield Note(line=document.lines.position(garbled.start())[0], message=message)
