"""DeBERTa in PyTorch with a low-rank adapter: the twin of `marksheet.judge.deberta`.

The stock class projects the relative positions again for every batch, which costs more than a
short draft does. Here they are projected once, and the adapter leaves them alone.
"""

from functools import cache
from itertools import chain

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from marksheet.judge.deberta import EPSILON, HEAD_SIZE, PROJECTIONS, TAPS, relative_buckets

HALF = torch.bfloat16


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], positions: Tensor, rank: int) -> None:
        super().__init__()
        self.frozen = weights
        self.places = [
            _heads(self.plain(name, positions)).mT.contiguous() for name in ("key", "query")
        ]
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for name, path in PROJECTIONS.items() if rank else ():
            outputs, inputs = weights[f"{path}.weight"].shape
            self.down[name] = torch.randn(rank, inputs) / inputs**0.5
            self.up[name] = torch.zeros(outputs, rank)

    def plain(self, name: str, state: Tensor) -> Tensor:
        path = PROJECTIONS[name]
        return functional.linear(state, self.frozen[f"{path}.weight"], self.frozen[f"{path}.bias"])

    def project(self, name: str, state: Tensor) -> Tensor:
        result = self.plain(name, state)
        if name not in self.down:
            return result
        low = functional.linear(state, self.down[name].to(HALF))
        return result.addmm_(low, self.up[name].to(HALF).T)

    def forward(self, state: Tensor, lengths: list[int]) -> Tensor:
        """The rows lie end to end, so nothing is spent on padding."""
        parts = (self.project(name, state).split(lengths) for name in ("query", "key", "value"))
        seen = torch.cat([self.attend(*map(_heads, row)) for row in zip(*parts, strict=True)])
        state = state + self.project("seen", seen)
        state = _normalise(self.frozen, "attention.output.LayerNorm", state)
        state = state + self.project("narrow", functional.gelu(self.project("widen", state)))
        return _normalise(self.frozen, "output.LayerNorm", state)

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        index, low, high = _buckets(query.shape[1])
        index = index.expand(len(query), -1, -1)
        keys, queries = (places[..., low:high] for places in self.places)
        scores = query @ key.mT + (query @ keys).gather(-1, index)
        scores = scores + (key @ queries).gather(-1, index.mT).mT
        shares = (scores * (3 * HEAD_SIZE) ** -0.5).softmax(-1)
        return (shares @ value).transpose(0, 1).flatten(1)


class Encoder(nn.Module):
    """`layers` have an adapter. Those below them can be run once, and those above never run."""

    def __init__(self, path: str, layers: range, rank: int) -> None:
        super().__init__()
        self.frozen = {name: each.to(HALF) for name, each in load_file(path).items()}
        self.first_adapted = layers.start
        table = self.frozen["deberta.encoder.rel_embeddings.weight"]
        positions = _normalise(self.frozen, "deberta.encoder.LayerNorm", table)
        self.layers = nn.ModuleList(
            Layer(self._layer_weights(number), positions, rank if number in layers else 0)
            for number in range(layers.stop)
        )

    def _layer_weights(self, number: int) -> dict[str, Tensor]:
        prefix = f"deberta.encoder.layer.{number}."
        return {n.removeprefix(prefix): w for n, w in self.frozen.items() if n.startswith(prefix)}

    @torch.no_grad()
    def lower(self, rows: list[list[int]]) -> list[Tensor]:
        words = self.frozen["deberta.embeddings.word_embeddings.weight"][list(chain(*rows))]
        state = _normalise(self.frozen, "deberta.embeddings.LayerNorm", words)
        lengths = list(map(len, rows))
        for layer in self.layers[: self.first_adapted]:
            state = layer(state, lengths)
        return list(state.split(lengths))

    def upper(self, rows: list[Tensor]) -> list[Tensor]:
        """From what `lower` gave to the states after the tapped layers, side by side."""
        state, lengths = torch.cat(rows), list(map(len, rows))
        tapped = [state] * (self.first_adapted in TAPS)
        for number in range(self.first_adapted, len(self.layers)):
            state = self.layers[number](state, lengths)
            tapped += [state] * (number + 1 in TAPS)
        return list(torch.cat(tapped, 1).float().split(lengths))

    def adapter(self) -> dict[str, Tensor]:
        return {name.removeprefix("layers."): each for name, each in self.named_parameters()}


@cache
def _buckets(length: int) -> tuple[Tensor, int, int]:
    buckets = torch.from_numpy(relative_buckets(length))
    low, high = int(buckets.min()), int(buckets.max()) + 1
    return buckets - low, low, high


def _heads(state: Tensor) -> Tensor:
    return state.unflatten(-1, (-1, HEAD_SIZE)).transpose(0, 1).contiguous()


def _normalise(weights: dict[str, Tensor], name: str, state: Tensor) -> Tensor:
    scale, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return functional.layer_norm(state, state.shape[-1:], scale, shift, EPSILON)
