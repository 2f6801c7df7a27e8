"""The types of rule. A module is imported when a style first uses one of its types."""

TYPES = {
    "existence": "matching.Existence",
    "substitution": "matching.Substitution",
    "occurrence": "counting.Occurrence",
    "repetition": "counting.Repetition",
    "consistency": "pairing.Consistency",
    "conditional": "pairing.Conditional",
    "capitalization": "capitalization.Capitalization",
    "readability": "measures.Readability",
    "metric": "measures.Metric",
    "sequence": "sequence.WordSequence",
    "spelling": "spelling.Spelling",
}
