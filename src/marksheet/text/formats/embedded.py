"""Reads Markdown that was lifted out of another kind of file, with that file's positions."""

from collections.abc import Iterable, Iterator

from marksheet.text.blocks import Outline, Region
from marksheet.text.formats import markdown
from marksheet.text.omissions import omissions
from marksheet.text.spans import MappedText, Piece, Span


def parting(offset: int) -> Piece:
    """Stands between two texts, so that no list or paragraph runs from one into the next."""
    return "\n\n***\n\n", offset, offset


def read_embedded(pieces: Iterable[Piece]) -> Outline:
    lifted = MappedText([parting(0), *pieces])
    inner = markdown.read(lifted.text)

    def spans(inside: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(lifted.span(*each) for each in inside)

    def regions(inside: Iterable[Region]) -> tuple[Region, ...]:
        return tuple(Region(lifted.span(*each.span), each.name) for each in inside)

    def outer(content: MappedText) -> Iterator[Piece]:
        for text, start, end in content.pieces(0, len(content.text)):
            if text == lifted.text[start:end]:
                yield from lifted.pieces(start, end)
            else:
                yield text, *lifted.span(start, end)

    return inner._replace(
        blocks=tuple(b._replace(content=MappedText(outer(b.content))) for b in inner.blocks),
        code_blocks=spans(inner.code_blocks),
        comments=spans(inner.comments),
        links=spans(inner.links),
        emphasis=spans(inner.emphasis),
        quotations=spans(inner.quotations),
        skipped=regions(inner.skipped),
        doubts=regions(omissions(lifted.text, inner)),
    )


def with_rest(outline: Outline, read: Iterable[Span], size: int, name: str) -> Outline:
    """The outline, with a name for all that lies outside the ranges that were read."""
    rest, reached = [], 0
    for start, end in [*sorted(read), (size, size)]:
        if start > reached:
            rest.append(Region(Span(reached, start), name))
        reached = max(reached, end)
    return outline._replace(skipped=(*outline.skipped, *rest))
