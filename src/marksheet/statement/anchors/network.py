"""Runs the anchor model with NumPy: a small transformer that marks each word for each anchor.

A float sum depends on its order, and a BLAS library picks the order by processor. So every sum
here is over whole numbers that float64 holds exactly, and the curves come from tables. Each other
step is one that IEEE 754 fixes to the bit, so the marks are the same on any machine.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = 4
HEADS = 12
WORD_LEVELS = 16  # two values of a word's vector share a byte

_GRID = 1024  # steps per unit
_TABLE_GRID = 128
_TABLE_END = 10 * _TABLE_GRID


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            arrays = dict(stored)
        self.words, self.grammar = (
            {name: row for row, name in enumerate(arrays.pop(key).tobytes().decode().split("\n"))}
            for key in ("word_names", "grammar_names")
        )
        self._word_vectors = arrays.pop("words")
        self._weights: dict[str, Floats] = {
            name: array.astype(np.float64) for name, array in arrays.items()
        }
        points = [step / _TABLE_GRID for step in range(-_TABLE_END, _TABLE_END + 1)]
        self._decay = np.rint([2**16 * math.exp(point) for point in points[_TABLE_END::-1]])
        self._gate = np.rint([2**11 * math.erfc(-point / 2**0.5) for point in points]) / 2**12

    def marks(self, rows: Sequence[Sequence[int]]) -> Floats:
        """The log-odds that each word of one passage is part of each anchor."""
        weights = self._weights
        words, *grammar = np.array(rows).T
        packed = self._word_vectors[words]
        levels = np.concatenate(np.divmod(packed, WORD_LEVELS), axis=1) - (WORD_LEVELS - 1) / 2
        states = levels * weights["word_scales"][words, None]
        for each in grammar:
            states += weights["grammar"][each]
        # The first position has no word. It gives attention somewhere to rest.
        states = np.pad(states, ((1, 0), (0, 0))) + weights["positions"][: len(rows) + 1]
        states = self._normalise(states, "norm")
        for layer in (f"layers.{number}" for number in range(LAYERS)):
            mixed = self._attend(self._linear(states, f"{layer}.attend"))
            states = self._normalise(states + self._linear(mixed, f"{layer}.mix"), f"{layer}.mixed")
            inner = self._linear(states, f"{layer}.widen")
            inner *= self._gate.take(_places(inner) + _TABLE_END, mode="clip")
            states += self._linear(inner, f"{layer}.narrow")
            states = self._normalise(states, f"{layer}.narrowed")
        return self._linear(states[1:], "marks")

    def _linear(self, inputs: Floats, name: str) -> Floats:
        sums: Floats = np.rint(inputs * _GRID) @ self._weights[f"{name}.weight"]
        sums *= self._weights[f"{name}.scale"] / _GRID
        return sums + self._weights[f"{name}.bias"]

    def _normalise(self, inputs: Floats, name: str) -> Floats:
        whole: Floats = np.rint(inputs * _GRID)
        whole -= np.rint(whole.mean(axis=1, keepdims=True))
        spread: Floats = np.sqrt((whole * whole).mean(axis=1, keepdims=True) + 1)
        return whole / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _attend(self, inputs: Floats) -> Floats:
        length = len(inputs)
        whole = np.rint(inputs * _GRID).reshape(length, 3, HEADS, -1)
        queries, keys, values = whole.transpose(1, 2, 0, 3)
        scores = queries @ keys.transpose(0, 2, 1) / (_GRID**2 * math.sqrt(keys.shape[2]))
        shares = self._decay.take(_places(scores.max(axis=2, keepdims=True) - scores), mode="clip")
        mixed: Floats = shares @ values / (shares.sum(axis=2, keepdims=True) * _GRID)
        return mixed.transpose(1, 0, 2).reshape(length, -1)


def _places(points: Floats) -> NDArray[np.intp]:
    return np.rint(points * _TABLE_GRID).astype(np.intp)


@cache
def load_network() -> Network:
    return Network(WEIGHTS)
