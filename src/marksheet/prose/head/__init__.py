"""Decides which of a rule's candidates an editor would accept.

A rule casts a wide net, and describes each candidate with clues such as "next=by". Each clue has
a trained weight, and the candidate counts if its weights add up to more than zero. The weights
are whole numbers, so the sum is the same in any batch on any machine. `training/findings/` has
the labels and the script behind `weights.bin`.
"""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from zlib import crc32

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights.bin")
BIAS = "bias"  # the clue that every candidate has

Found = TypeVar("Found")
Candidate = tuple[Found, list[str]]


def accepted(rule: str, candidates: Iterable[Candidate[Found]]) -> list[Found]:
    listed = list(candidates)
    if not listed:
        return []
    import numpy as np

    keys, weights = _table()
    wanted = np.array(keys_of(rule, [BIAS, *(c for _, clues in listed for c in clues)]), np.uint32)
    rows = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    points = np.where(keys[rows] == wanted, weights[rows], 0)
    starts = list(accumulate((len(clues) for _, clues in listed[:-1]), initial=1))
    totals = (np.add.reduceat(points, starts, dtype=np.int64) + points[0]).tolist()
    return [found for (found, _), total in zip(listed, totals, strict=True) if total > 0]


def keys_of(rule: str, clues: Iterable[str]) -> list[int]:
    seed = crc32(rule.encode())
    return [crc32(clue.encode("utf-8", "replace"), seed) for clue in clues]


@cache
def _table() -> tuple["NDArray[np.uint32]", "NDArray[np.int16]"]:
    """The file holds the sorted 32-bit keys, and then a 16-bit weight for each."""
    import numpy as np

    data = WEIGHTS.read_bytes()
    count = len(data) // 6
    return np.frombuffer(data, "<u4", count), np.frombuffer(data, "<i2", count, 4 * count)
