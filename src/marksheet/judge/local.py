"""The judge that runs on this machine: a model that reads a text and cannot write one."""

import threading
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Protocol, cast

from marksheet.core.extras import require_extra
from marksheet.judge.protocol import Answer, JudgeError, Task

if TYPE_CHECKING:
    from marksheet.judge.deberta import Deberta

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"  # the weights that the adapter was fitted to
# These share the default's design, so they need no PyTorch either.
_FAMILY = tuple(f"cross-encoder/nli-deberta-v3-{size}" for size in ("small", "base", "large"))
_LONGEST_CAUSE = 120
_LONGEST_INPUT = 512  # tokens
_ONE_AT_A_TIME = threading.Lock()  # a model takes every core and most of the memory


class _Model(Protocol):
    def length(self, pair: tuple[str, str]) -> int:
        """How many tokens a passage and a claim make."""

    def entail(self, go_on: Callable[[], None], pairs: Sequence[tuple[str, str]]) -> list[float]:
        """How strongly each passage supports its claim. `go_on` may raise between batches."""


class LocalJudge:
    remote_host = None
    writes = False

    def __init__(self, model: str = "") -> None:
        self.model = model or DEFAULT_MODEL
        self.name = f"local:{self.model}"

    def ask(self, task: Task) -> Answer:
        if task.by_entailment is None:
            raise JudgeError(
                "the local judge reads and cannot write; "
                "use --judge anthropic:MODEL or openai:MODEL"
            )
        require_extra("local" if self.model in _FAMILY else "local-torch", JudgeError)

        def go_on() -> None:
            if task.stop and task.stop.is_set():
                raise JudgeError(f"{self.name} was stopped before it answered")

        entail = partial(self._entail, go_on)
        try:
            with _ONE_AT_A_TIME:
                go_on()
                if task.by_embedding and self.model == DEFAULT_MODEL:
                    model = cast("Deberta", _load_model(self.model))
                    return task.by_embedding(entail, partial(model.embed, go_on))
                return task.by_entailment(entail)
        except (ImportError, MemoryError, OSError, RuntimeError) as error:
            remedy = "check that it has enough memory and a whole install"
            raise JudgeError(f"{self.name} failed ({_cause_of(error)}); {remedy}") from None

    def _entail(self, go_on: Callable[[], None], pairs: Sequence[tuple[str, str]]) -> list[float]:
        model = _load_model(self.model)
        # A tokenizer cannot take a lone surrogate.
        pairs = [(text.encode(errors="replace").decode(), claim) for text, claim in pairs]
        if any(model.length(pair) > _LONGEST_INPUT for pair in pairs):
            raise JudgeError(f"{self.name} cannot hold a passage; shorten its sentences")
        return model.entail(go_on, pairs)


@lru_cache(maxsize=1)
def _load_model(name: str) -> _Model:
    # A model that is already on disk needs no network, not even to ask for a newer version.
    for offline in (True, False):
        try:
            return _load(name, offline)
        except (JudgeError, ImportError, MemoryError):
            raise
        except Exception as error:  # each library has its own errors for a missing or broken file
            cause = _cause_of(error)
    remedy = "check its name and, for the first run, the network"
    raise JudgeError(f"local:{name} cannot be loaded ({cause}); {remedy}")


def _cause_of(error: Exception) -> str:
    return " ".join(str(error).split())[:_LONGEST_CAUSE] or type(error).__name__


def _load(name: str, offline: bool) -> _Model:
    if name not in _FAMILY:
        from marksheet.judge.any_model import AnyModel

        return AnyModel(name, offline=offline)
    from huggingface_hub import hf_hub_download

    from marksheet.judge.deberta import Deberta

    revision = REVISION if name == DEFAULT_MODEL else None
    return Deberta(partial(hf_hub_download, name, revision=revision, local_files_only=offline))
