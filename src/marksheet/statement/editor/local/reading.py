"""What the local judge finds in a draft: how strongly its passages bear out each claim."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from marksheet.judge import Entail
from marksheet.statement.editor.local.passages import Passage
from marksheet.statement.personas.persona import Claim
from marksheet.statement.table import LATE_WORTH, STOCK_WORTH

_OPENING = 0.2  # of the draft's text, though never more than a few passages
_OPENING_PASSAGES = 2
_CLOSING_PASSAGES = 2
_LIKELY = 0.5


class Finding(NamedTuple):
    strength: float  # from 0 to 1
    passage: Passage


def strongest(findings: Iterable[Finding]) -> Finding:
    return max(findings, key=lambda finding: finding.strength)


def strength(claim: Claim, probability: float) -> float:
    """Probabilities crowd at 0 and 1. Their log-odds spread, and so do the marks."""
    log_odds = log(max(probability, 1e-9) / max(1 - probability, 1e-9))
    return min(1, max(0, (log_odds - claim.absent) / (claim.present - claim.absent)))


class Reading:
    """Puts every claim to the model in one call. Each comes with the part that it reads."""

    def __init__(
        self, passages: list[Passage], claims: Iterable[tuple[Claim, str]], entail: Entail
    ) -> None:
        self._passages = passages
        wanted = (
            (passage.text, text)
            for claim, reads in claims
            for text in filter(None, (claim.text, claim.unless))
            for passage in self._part(reads)
        )
        pairs = list(dict.fromkeys(wanted))
        self._support = dict(zip(pairs, entail(pairs), strict=True))

    def credit(self, claim: Claim, reads: str = "all") -> Finding:
        """`find`, for a claim that earns points."""
        return self.find(claim, reads, STOCK_WORTH)

    def find(self, claim: Claim, reads: str = "all", stock_worth: float = 1) -> Finding:
        """The passage that bears the claim out best."""

        def worth(passage: Passage) -> float:
            if claim.unless and self._support[passage.text, claim.unless] > _LIKELY:
                return 0
            lateness = passage.position if reads == "early" else 0
            return (1 - (1 - LATE_WORTH) * lateness) * (stock_worth if passage.is_stock else 1)

        passages = sorted(self._part(reads), key=lambda p: -self._support[p.text, claim.text])
        return strongest(
            Finding(strength(claim, self._support[p.text, claim.text]) * worth(p), p)
            for p in passages
        )

    def _part(self, reads: str) -> list[Passage]:
        if reads == "opening":
            return [p for p in self._passages[:_OPENING_PASSAGES] if p.position < _OPENING]
        return self._passages[-_CLOSING_PASSAGES:] if reads == "closing" else self._passages
