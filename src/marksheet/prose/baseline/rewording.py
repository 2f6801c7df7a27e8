"""Knows an accepted violation again after a few words of its sentence change, or it is split."""

import re
import unicodedata
from base64 import urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice

from marksheet.prose.grading.rubric import YIELDS_TO
from marksheet.prose.results import Violation

_WORD = re.compile(r"[^\W_]+")
_MARK = 2  # characters for each word
_MOST_NEW_WORDS = 1 / 3
_MOST_TO_COMPARE = 40


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def sketch(violation: Violation) -> str:
    """A short hash of each word in the sentence."""
    return _sketch_of(violation.sentence)


@lru_cache(maxsize=64)
def _sketch_of(sentence: str) -> str:
    return "".join(sorted(set(map(_mark_of, words_of(sentence)))))


@lru_cache(maxsize=65536)
def _mark_of(word: str) -> str:
    return urlsafe_b64encode(blake2b(word.encode(), digest_size=2).digest()).decode()[:_MARK]


def without_reworded(
    violations: list[Violation], unclaimed: Counter[str], sketches: Mapping[str, str]
) -> list[Violation]:
    """Those that match no unclaimed fingerprint's sketch. Each match uses one up."""
    keys = [key for key, count in unclaimed.items() if count > 0 and key in sketches]
    if not (violations and keys):
        return violations
    olds = {key: _marks(sketches[key]) for key in keys}
    holders: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)  # by rule and word
    for key in reversed(keys):
        for mark in olds[key]:
            holders[key.partition(":")[0], mark][key] = None
    new = []
    for violation in violations:
        marks = _marks(sketch(violation))
        # Shortening a long sentence can uncover the compound one that it stood in for.
        rules = (violation.name, YIELDS_TO.get(violation.name, ""))
        # The rarest words lead to the likeliest sentences, which keeps the search linear.
        rarest = sorted((holders.get((r, m), {}) for r in rules for m in sorted(marks)), key=len)
        likely = islice(chain.from_iterable(map(reversed, rarest)), _MOST_TO_COMPARE)
        changed, key = min(((len(marks - olds[key]), key) for key in likely), default=(0, ""))
        if not key or changed > len(marks) * _MOST_NEW_WORDS:
            new.append(violation)
            continue
        unclaimed[key] -= 1
        for mark in olds[key] if not unclaimed[key] else ():
            del holders[key.partition(":")[0], mark][key]
    return new


def _marks(sketch: str) -> set[str]:
    return {sketch[start : start + _MARK] for start in range(0, len(sketch), _MARK)}
