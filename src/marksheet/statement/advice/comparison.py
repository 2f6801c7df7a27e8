"""What changed between two drafts."""

from dataclasses import dataclass

from marksheet.statement.results import Roast


@dataclass(frozen=True)
class Comparison:
    """Each change is the new score less the old, or None where either draft lacks that score."""

    old: Roast
    new: Roast
    mechanical: int
    editor: float | None
    final: float | None
    fixed: tuple[str, ...]
    introduced: tuple[str, ...]
    remaining: tuple[str, ...]


def compare(old: Roast, new: Roast) -> Comparison:
    before, after = _faults(old), _faults(new)
    return Comparison(
        old=old,
        new=new,
        mechanical=new.mechanical.score - old.mechanical.score,
        editor=round(new.editor.score - old.editor.score, 1) if old.editor and new.editor else None,
        final=None if old.final is None or new.final is None else round(new.final - old.final, 1),
        fixed=tuple(name for name in before if name not in after),
        introduced=tuple(name for name in after if name not in before),
        remaining=tuple(name for name in after if name in before),
    )


def _faults(result: Roast) -> list[str]:
    """The name of each cliché family, anchor and other deduction that costs points."""
    mechanical = result.mechanical
    lost = mechanical.deductions._asdict()
    return [
        *(hit.family for hit in mechanical.cliches if hit.counted),
        *(anchor.name for anchor in mechanical.anchors if anchor.points),
        *(name for name in ("passive", "readability", "length") if lost[name]),
    ]
