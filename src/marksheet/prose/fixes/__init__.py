"""Builds fixes. Each function gives None where it cannot be sure of a grammatical result.

A fix is safe when it also keeps the meaning. No fix touches quoted text, code or a link.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "activate",
    "as_a_verb",
    "break_up",
    "cut",
    "cut_adverb",
    "cut_sentence",
    "front_condition",
    "shorten",
    "split",
    "swap",
]

if TYPE_CHECKING:
    from marksheet.prose.fixes.adverbs import cut_adverb
    from marksheet.prose.fixes.conditions import front_condition
    from marksheet.prose.fixes.nominals import as_a_verb
    from marksheet.prose.fixes.paragraphs import break_up
    from marksheet.prose.fixes.splits import shorten, split
    from marksheet.prose.fixes.voice import activate
    from marksheet.prose.fixes.words import cut, cut_sentence, swap
else:
    # Most reports show no fix, so each builder's module loads when a rule first calls it.
    def _deferred(module: str, name: str) -> object:
        def build(*arguments: object, **options: object) -> object:
            return getattr(import_module(f"{__name__}.{module}"), name)(*arguments, **options)

        return build

    cut_adverb = _deferred("adverbs", "cut_adverb")
    front_condition = _deferred("conditions", "front_condition")
    as_a_verb = _deferred("nominals", "as_a_verb")
    break_up = _deferred("paragraphs", "break_up")
    shorten = _deferred("splits", "shorten")
    split = _deferred("splits", "split")
    activate = _deferred("voice", "activate")
    cut = _deferred("words", "cut")
    cut_sentence = _deferred("words", "cut_sentence")
    swap = _deferred("words", "swap")
