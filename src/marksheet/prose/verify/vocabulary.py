"""What `verify` knows about single words: their classes, their kin and their opposites."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from marksheet.text.language.inflection import lemmas
from marksheet.text.language.word_files import read_entries
from marksheet.text.language.wordlists import is_everyday, is_familiar

DATA = Path(__file__).with_name("data")

# How well one word stands for another.
SAME, SAME_ROOT, SYNONYM, OPPOSITE = 1.0, 0.9, 0.7, 0.65
_CLOSE_IN_MEANING = 0.55  # a cosine; one pair of words in 250 reaches it by chance
_NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "de", "a")
_BRITISH = re.compile(r"(?<=\w{3})(?:(?P<ize>[iy])s(?=e$|ation$|er$)|ou(?=r$|ral$|rite$))")
_SUFFIXES = re.compile(
    r"(?:i?c?ation|ition|s?sion|t?ion|ment|[ae]nc[ey]|[ae]nt|ness|[ai]bility|[ai]ble|ity|ally|ly"
    r"|al|ure|ive|ing|ed|age|ate|ize|y|e)$"
)


@cache
def listed(name: str) -> dict[str, dict[str, str]]:
    """A list of single words, as each group's words and their values."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for entry in read_entries(DATA / f"{name}.txt"):
        groups[entry.group][entry.phrase] = entry.advice
    return dict(groups)


def is_in(group: str, word: str) -> bool:
    return word in listed("words")[group]


@lru_cache(maxsize=65536)
def base_form(word: str, tag: str) -> str:
    """The dictionary form of a lower-case word, in American spelling."""
    if tag in ("JJR", "JJS", "RBR", "RBS") and (stem := re.sub("e(?:r|st)$", "", word)) != word:
        forms = [stem[:-1] + "y"] * stem.endswith("i") + [stem + "e"] * (stem[-1:] in "gtdsplf")
        forms = [stem, *forms] if stem[-2:] in ("st", "rt", "ld", "ll", "rd") else [*forms, stem]
        word = next(filter(is_everyday, [*forms, stem[:-1]]), word)
    elif tag.startswith(("VB", "NNS", "NNPS")) and tag not in ("VB", "VBP"):
        bases = lemmas(word)[1:]
        known = [base for base in bases if is_familiar(base)] or bases * (not is_familiar(word))
        known = [base for base in known if base.endswith("y")] or known  # "carried" is no "carrie"
        word = max(known, key=lambda base: (is_everyday(base), len(base)), default=word)
    american = _BRITISH.sub(lambda found: found["ize"] + "z" if found["ize"] else "o", word)
    return american if is_familiar(american) or not is_familiar(word) else word


@lru_cache(maxsize=1 << 18)
def likeness(one: str, other: str) -> float:
    """From 1 for the same word to 0 for strangers. Opposites count, as they fill the same place."""
    if one == other:
        return SAME
    if are_opposites(one, other):
        return OPPOSITE
    ones, others = _roots(one), _roots(other)
    if not ones.isdisjoint(others):
        return SAME_ROOT
    if not (_synonyms(one).isdisjoint(_forms(other)) and _synonyms(other).isdisjoint(_forms(one))):
        return SYNONYM
    cosine = closeness(one, other)
    return min(cosine, SYNONYM) - 0.1 if cosine >= _CLOSE_IN_MEANING else 0.0


@lru_cache(maxsize=1 << 18)
def are_opposites(one: str, other: str) -> bool:
    if one == other:
        return False
    for word, second in ((one, other), (other, one)):
        if (positive := without_negation(word)) and not _roots(positive).isdisjoint(_roots(second)):
            return without_negation(second) is None
        opposites = _tables()[2]
        if any(not opposites[form].isdisjoint(_forms(second)) for form in _forms(word)):
            return _forms(word).isdisjoint(_forms(second))
    return False


@lru_cache(maxsize=65536)
def without_negation(word: str) -> str | None:
    """ "Supported" for "unsupported", and nothing for a word such as "under" or "import"."""
    for prefix in _NEGATING_PREFIXES:
        rest = word.removeprefix(prefix)
        if rest != word and len(rest) > 2:
            is_listed = rest in _tables()[2][word] or word in _tables()[2][rest]
            is_plain = prefix in ("un", "non") and not word.startswith(("under", "uni"))
            is_plain = is_plain or rest.startswith("sync")
            if is_listed or (is_plain and is_familiar(rest)):
                return rest
    return None


def is_negative(word: str) -> bool:
    """Whether the word says "no" by itself."""
    return (
        any(is_in("negative", form) for form in _forms(word))
        or without_negation(word) is not None
        or (word.endswith("less") and len(word) > 6)
    )


def is_actor(word: str) -> bool:
    """Whether the word is for a person, or for a body of people."""
    return word in _tables()[3]


def shares_start(one: str, other: str) -> bool:
    return len(one) > 4 and one[:5] == other[:5]


def closeness(one: str, other: str) -> float:
    """The cosine of two words' vectors, or 0 if either has none."""
    first, second = _vector(one), _vector(other)
    return 0.0 if first is None or second is None else float(first @ second)


@lru_cache(maxsize=65536)
def _forms(word: str) -> frozenset[str]:
    return frozenset(form for form in lemmas(word) if form == word or len(form) > 2)


@lru_cache(maxsize=65536)
def _roots(word: str) -> frozenset[str]:
    found = set(_forms(word))
    for form in _forms(word):
        found.update(kin for kin in _tables()[0][form] if kin[:3] == form[:3])
        if len(stem := _SUFFIXES.sub("", form)) > 4:
            found.add(stem)
    return frozenset(found)


@lru_cache(maxsize=65536)
def _synonyms(word: str) -> frozenset[str]:
    return frozenset().union(*(_tables()[1][root] for root in _roots(word)))


Relation = defaultdict[str, set[str]]


@cache
def _tables() -> tuple[Relation, Relation, Relation, set[str]]:
    """Words of one root, synonyms, opposites and actors."""
    relations: list[Relation] = [defaultdict(set) for _ in range(3)]
    actors = set()
    for line in (DATA / "word-relations.tsv").read_text("utf-8").splitlines():
        word, *fields = line.split("\t")
        for relation, field in zip(relations, fields, strict=False):
            for other in field.split():
                relation[word].add(other)
                relation[other].add(word)
        if len(fields) > len(relations):
            actors.add(word)
    roots, synonyms, opposites = relations
    for line in (DATA / "senses.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            left, _, right = (set(side.replace(",", " ").split()) for side in line.partition("=>"))
            for own, against in ((left, right), (right, left)):
                for word in own:
                    synonyms[word] |= own
                    opposites[word] |= against
    return roots, synonyms, opposites, actors


@lru_cache(maxsize=65536)
def _vector(word: str) -> NDArray[np.float32] | None:
    index, rows = _vectors()
    row = next((index[form] for form in lemmas(word) if form in index), None)
    return None if row is None else rows[row].astype(np.float32) / 127


@cache
def _vectors() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(DATA / "word-vectors.npz") as saved:
        words = saved["words"].tobytes().decode().split()
        return {word: row for row, word in enumerate(words)}, saved["rows"]
