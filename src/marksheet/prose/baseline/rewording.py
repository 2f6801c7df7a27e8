"""Knows an accepted violation again after a few words of its sentence change, or it is split."""

import re
import unicodedata
from base64 import urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Mapping
from hashlib import blake2b

from marksheet.prose.grading.rubric import YIELDS_TO
from marksheet.prose.results import Violation

_WORD = re.compile(r"[^\W_]+")
_MARK = 2  # characters for each word
_MOST_NEW_WORDS = 1 / 3


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def sketch(violation: Violation) -> str:
    """A short hash of each word in the sentence."""
    digests = (blake2b(word.encode(), digest_size=2) for word in words_of(violation.sentence))
    return "".join(sorted({urlsafe_b64encode(d.digest()).decode()[:_MARK] for d in digests}))


def without_reworded(
    violations: list[Violation], unclaimed: Counter[str], sketches: Mapping[str, str]
) -> list[Violation]:
    """Those that match no unclaimed fingerprint's sketch. Each match uses one up."""
    gone: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for key, count in unclaimed.items() if violations else ():
        if count > 0 and key in sketches:
            gone[key.partition(":")[0]][key] = _marks(sketches[key])
    new = []
    for violation in violations:
        # Shortening a long sentence can uncover the compound one that it stood in for.
        olds = gone[violation.name] | gone[YIELDS_TO.get(violation.name, "")]
        marks = _marks(sketch(violation)) if olds else set()
        near = [(len(marks - old), key) for key, old in olds.items() if unclaimed[key] > 0]
        if near and min(near)[0] <= len(marks) * _MOST_NEW_WORDS:
            unclaimed[min(near)[1]] -= 1
        else:
            new.append(violation)
    return new


def _marks(sketch: str) -> set[str]:
    return {sketch[start : start + _MARK] for start in range(0, len(sketch), _MARK)}
