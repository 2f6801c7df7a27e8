"""The anchor model in PyTorch, cut down from a pretrained sentence encoder."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from marksheet.statement.anchors.network import HEADS, LAYERS, WORD_LEVELS
from marksheet.statement.anchors.passages import LONGEST_PASSAGE, STAND_INS, UNKNOWN
from marksheet.statement.table import ANCHORS

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SIZE = 384
INNER_SIZE = 512  # of the encoder's 1,536
DROPOUT = 0.1
WORD_DROPOUT = 0.02
WORD_STEP = 0.335  # in standard deviations: the best for 16 even levels of a normal variable


class Layer(nn.Module):
    def __init__(self, pretrained: dict[str, Tensor], number: int) -> None:
        super().__init__()

        def take(*names: str) -> tuple[Tensor, ...]:
            prefixes = [f"encoder.layer.{number}.{name}" for name in names]
            kinds = ("weight", "bias")
            return tuple(torch.cat([pretrained[f"{p}.{kind}"] for p in prefixes]) for kind in kinds)

        self.attend = linear(*take(*(f"attention.self.{n}" for n in ("query", "key", "value"))))
        self.mix = linear(*take("attention.output.dense"))
        self.mixed = norm(*take("attention.output.LayerNorm"))
        self.widen = linear(*take("intermediate.dense"))
        self.narrow = linear(*take("output.dense"))
        self.narrowed = norm(*take("output.LayerNorm"))

    def forward(self, states: Tensor, present: Tensor, *, prune: bool = False) -> Tensor:
        split = self.attend(states).unflatten(2, (3, HEADS, -1))
        queries, keys, values = split.permute(2, 0, 3, 1, 4)
        scores = queries @ keys.transpose(2, 3) / keys.shape[3] ** 0.5
        shares = scores.masked_fill(~present[:, None, None], -1e4).softmax(3)
        mixed = (shares @ values).transpose(1, 2).flatten(2)
        states = self.mixed(states + functional.dropout(self.mix(mixed), DROPOUT, self.training))
        if prune:
            self._prune(functional.gelu(self.widen(states[present])))
        change = self.narrow(functional.gelu(self.widen(states)))
        return self.narrowed(states + functional.dropout(change, DROPOUT, self.training))

    def _prune(self, inner: Tensor) -> None:
        """Keep the units that matter most, and fit them to what the whole layer gave."""
        kept = (inner.std(0) * self.narrow.weight.norm(dim=0)).topk(INNER_SIZE).indices
        wanted, inputs = self.narrow(inner), inner[:, kept]
        centred = inputs - inputs.mean(0)
        weight = self.narrow.weight[:, kept].T
        missing = wanted - wanted.mean(0) - centred @ weight
        damped = centred.T @ centred + 0.01 * len(inner) * torch.eye(INNER_SIZE)
        weight = weight + torch.linalg.solve(damped, centred.T @ missing)
        self.widen = linear(self.widen.weight[kept], self.widen.bias[kept])
        self.narrow = linear(weight.T, wanted.mean(0) - inputs.mean(0) @ weight)


class Model(nn.Module):
    def __init__(self, words: list[str], grammar: list[str]) -> None:
        super().__init__()
        pretrained = load_file(hf_hub_download(ENCODER, "model.safetensors"))
        pieces = pretrained["embeddings.word_embeddings.weight"]
        tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
        tokenizer.no_padding()
        texts = [STAND_INS.get(word, word) for word in words]
        encoded = tokenizer.encode_batch(texts, add_special_tokens=False)
        vectors = torch.stack([pieces[each.ids].sum(0) / len(each.ids) ** 0.5 for each in encoded])
        # The words' vectors are rounded first and never trained, so the rest learns to suit them.
        self.word_scales = vectors.std(1) * WORD_STEP
        levels = vectors / self.word_scales[:, None] + (WORD_LEVELS - 1) / 2
        self.word_levels = levels.round().clamp(0, WORD_LEVELS - 1)
        self.positions = pretrained["embeddings.position_embeddings.weight"][: LONGEST_PASSAGE + 1]
        self.positions += pretrained["embeddings.token_type_embeddings.weight"][0]
        self.positions[0] += pieces[tokenizer.token_to_id("[CLS]")]
        self.grammar = nn.Embedding(len(grammar), SIZE)
        nn.init.zeros_(self.grammar.weight)
        self.norm = norm(*(pretrained[f"embeddings.LayerNorm.{k}"] for k in ("weight", "bias")))
        self.layers = nn.ModuleList(Layer(pretrained, number) for number in range(LAYERS))
        self.marks = nn.Linear(SIZE, len(ANCHORS))
        nn.init.constant_(self.marks.bias, -3)

    def forward(self, rows: Tensor, present: Tensor, *, prune: bool = False) -> Tensor:
        words = rows[..., 0]
        if self.training:
            is_hidden = (torch.rand(words.shape) < WORD_DROPOUT) & (words >= len(STAND_INS))
            words = words.masked_fill(is_hidden, list(STAND_INS).index(UNKNOWN))
        states = (self.word_levels[words] - (WORD_LEVELS - 1) / 2) * self.word_scales[words, None]
        states = functional.pad(states + self.grammar(rows[..., 1:]).sum(2), (0, 0, 1, 0))
        states = self.norm(states + self.positions[: states.shape[1]])
        states = functional.dropout(states, DROPOUT, self.training)
        present = functional.pad(present, (1, 0), value=True)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            for layer in self.layers:
                states = layer(states, present, prune=prune)
        return self.marks(states[:, 1:].float())


def linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    module = nn.Linear(weight.shape[1], weight.shape[0])
    module.load_state_dict({"weight": weight, "bias": bias})
    return module


def norm(weight: Tensor, bias: Tensor) -> nn.LayerNorm:
    module = nn.LayerNorm(SIZE)
    module.load_state_dict({"weight": weight, "bias": bias})
    return module
