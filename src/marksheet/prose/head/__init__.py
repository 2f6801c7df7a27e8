"""Decides which of a rule's candidates an editor would accept.

A rule casts a wide net, and describes each candidate with clues such as "next=by". Each clue has
a trained weight, and the candidate counts if its weights add up to more than zero. The weights
are whole numbers, so the sum is the same on any machine. `training/findings/` has the labels and
the script behind them.
"""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import TypeVar

WEIGHTS = Path(__file__).with_name("weights")
BIAS = "bias"  # the clue that every candidate has

Found = TypeVar("Found")
Candidate = tuple[Found, list[str]]


def accepted(rule: str, candidates: Iterable[Candidate[Found]]) -> list[Found]:
    return [found for found, clues in candidates if total(_weights(rule), clues) > 0]


def total(weights: dict[str, int], clues: list[str]) -> int:
    return sum(map(weights.get, clues, repeat(0)), weights[BIAS])


@cache
def _weights(rule: str) -> dict[str, int]:
    """Each line of a rule's file has a weight, and then the clues that have it, between tabs."""
    weights: dict[str, int] = {}
    for line in (WEIGHTS / f"{rule}.tsv").read_text("utf-8").rstrip("\n").split("\n"):
        weight, *clues = line.split("\t")
        weights.update(dict.fromkeys(clues, int(weight)))
    return weights
