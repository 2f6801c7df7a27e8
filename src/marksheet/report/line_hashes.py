"""The hash by which GitHub's code scanning follows a line from one commit to the next.

Its upload action warns about any other value, and its REST API duplicates alerts that have none.
"""

import re
from collections import Counter

_WINDOW = 100
_POWERS = [pow(37, _WINDOW - 1 - place, 2**64) for place in range(_WINDOW)]


def line_hashes(content: bytes) -> list[str]:
    """For each line: a polynomial over the next 100 UTF-16 units that are not blanks."""
    import numpy as np

    text = re.sub(r"\r\n?", "\n", content.decode(errors="replace"))
    text = re.sub(r"[ \t]", "", text) + "\uffff" + "\0" * _WINDOW
    units = np.frombuffer(text.encode("utf-16-le"), "<u2")
    starts = np.concatenate([[0], np.flatnonzero(units == ord("\n")) + 1])
    totals = np.zeros(len(starts), np.uint64)
    for place, power in enumerate(_POWERS):
        totals += units[starts + place].astype(np.uint64) * np.uint64(power)
    seen: Counter[int] = Counter()
    hashes = []
    for total in totals.tolist():
        seen[total] += 1
        hashes.append(f"{total:x}:{seen[total]}")
    return hashes
