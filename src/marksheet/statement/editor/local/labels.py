"""What the trained judge predicts, in the order of its outputs. A change needs new weights."""

PERSONAS = ("crisis", "reputation", "board", "pitch")
CRITERIA_EACH = 5
NO_FLAW = "none"
FLAWS = (
    NO_FLAW,
    *"""other-event denies-context contradicts-itself wrong-figures nonsense blames-victim
    shifts-blame minimises non-apology self-centred promotional legalistic vague jargon cold
    flippant overpromises speculates buries-news no-action no-guidance over-apologises threatens
    leaks-private""".split(),
)
