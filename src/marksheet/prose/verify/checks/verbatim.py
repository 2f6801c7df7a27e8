"""Code blocks, front matter and images must stay letter for letter, though they may move."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from marksheet.prose.verify.checks.common import Difference, Place
from marksheet.prose.verify.reading.verbatim import Excerpt
from marksheet.prose.verify.reading.version import Version
from marksheet.text.spans import Span

Block = list[Excerpt]
_MOST_RIVALS = 20


def changed_code_blocks(old: Version, new: Version) -> Iterator[Difference]:
    gone, added = _unmatched(old, new), _unmatched(new, old)
    if _keys([line for block in gone for line in block]) == _keys(
        [line for block in added for line in block]
    ):
        return  # blocks were only split or joined
    for block in gone:
        words = set(" ".join(_keys(block)).split())
        rivals = added[:_MOST_RIVALS]
        shared = [len(words & set(" ".join(_keys(rival)).split())) for rival in rivals]
        most = max(shared, default=0)
        if most or len(gone) == len(rivals) == 1:
            rival = added.pop(shared.index(most))
            one, other = _first_difference(block, rival)
            places = _place(block, one), _place(rival, other)
            yield Difference("code", "A code block changed.", *places)
        else:
            yield Difference("code", "A code block is gone.", _place(block, None), None)
    for block in added:
        yield Difference("invented", "A code block is new.", None, _place(block, None))


def changed_images(old: Version, new: Version) -> Iterator[Difference]:
    before, after = set(_keys(old.images)), set(_keys(new.images))
    gone = [Place(each.span, each.span) for each in old.images if each.key not in after]
    added = [Place(each.span, each.span) for each in new.images if each.key not in before]
    for one, other in zip_longest(gone, added):
        change = (
            "{old} became {new}" if one and other else "{old} is gone" if one else "{new} is new"
        )
        yield Difference("link", f"The image {change}.", one, other)


def _first_difference(block: Block, rival: Block) -> tuple[Excerpt | None, Excerpt | None]:
    pairs = zip_longest(block, rival)
    return next(((a, b) for a, b in pairs if not (a and b and a.key == b.key)), (None, None))


def _keys(lines: Block) -> tuple[str, ...]:
    return tuple(line.key for line in lines)


def _unmatched(own: Version, other: Version) -> list[Block]:
    left = Counter(map(_keys, other.code_blocks))
    found = []
    for block in own.code_blocks:
        left[_keys(block)] -= 1
        is_inline = all(" ".join(key.split()).lower() in other.keys for key in _keys(block))
        if left[_keys(block)] < 0 and not is_inline:
            found.append(block)
    return found


def _place(block: Block, line: Excerpt | None) -> Place:
    span = line.span if line else Span(block[0].span.start, block[-1].span.end)
    return Place(span, span)
