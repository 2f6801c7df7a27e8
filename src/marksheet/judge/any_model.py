"""Runs an entailment model of the user's choice through transformers."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
import transformers

from marksheet.judge.protocol import JudgeError

_TOKENS_PER_BATCH = 1600


class AnyModel:
    def __init__(self, name: str, *, offline: bool) -> None:
        logging: Any = transformers.logging
        logging.set_verbosity_error()
        # Only a download is slow enough to need a bar.
        (logging.disable_progress_bar if offline else logging.enable_progress_bar)()
        options: dict[str, Any] = {"local_files_only": offline, "trust_remote_code": False}
        self._network = transformers.AutoModelForSequenceClassification.from_pretrained(
            name, use_safetensors=True, **options
        ).eval()
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, **options)
        names = self._network.config.id2label
        labels = {str(label).lower(): index for index, label in names.items()}
        if "entailment" not in labels:
            raise JudgeError(f"local:{name} has no entailment label; name a model trained on MNLI")
        self._entailment = labels["entailment"]

    def length(self, pair: tuple[str, str]) -> int:
        return len(self._encode(pair)["input_ids"])

    def entail(self, go_on: Callable[[], None], pairs: Sequence[tuple[str, str]]) -> list[float]:
        rows = [self._encode(pair) for pair in pairs]
        support = [0.0] * len(pairs)
        for batch in _batches([len(row["input_ids"]) for row in rows]):
            go_on()
            inputs = self._tokenizer.pad([rows[index] for index in batch], return_tensors="pt")
            with torch.inference_mode():
                shares = self._network(**inputs).logits.float().softmax(-1)[:, self._entailment]
            for index, share in zip(batch, shares.tolist(), strict=True):
                support[index] = share
        return support

    def _encode(self, pair: tuple[str, str]) -> Any:
        # A draft that spells out a control token, such as </s>, must stay plain text.
        return self._tokenizer(*pair, split_special_tokens=True)


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Indexes grouped by length, which wastes least on padding and bounds the memory."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or lengths[index] * (len(batches[-1]) + 1) > _TOKENS_PER_BATCH:
            batches.append([])
        batches[-1].append(index)
    return batches
