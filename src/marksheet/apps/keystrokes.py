"""Readies a server that scores a draft at each keystroke."""

import gc

from marksheet.prose.scoring import warm_up


def prepare_for_keystrokes() -> None:
    warm_up()
    # Or each keystroke pays to trace its own tokens, and some trace the word lists too.
    gc.freeze()
    gc.set_threshold(100_000)
