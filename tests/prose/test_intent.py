import pytest

import marksheet

TUTORIAL = """# Your first chart

Welcome! You'll learn to draw a chart, and you won't need any maths. Let's go!

1. Open your notebook.
2. Paste your numbers. Don't they look nice?
"""
MEMO = """# Executive summary

Revenue rose 12% to $4 million this quarter. The board must approve a budget of $300,000. The
investment doubles our margin in the fiscal year.
"""
REFERENCE = """# Configuration

The `port` key takes a number. The `host` key takes a name.

```toml
port = 80
```
"""


@pytest.mark.parametrize(
    ("text", "profile", "signal"),
    [
        (TUTORIAL, "conversational", "tutorial headings"),
        (MEMO, "executive", "business vocabulary"),
        (REFERENCE, "technical", "code blocks"),
        ("The office opens at nine.", "technical", "no sign of another audience"),
    ],
)
def test_intent_is_inferred_with_its_signals(text, profile, signal):
    intent = marksheet.score(text, min_words=0).intent
    assert (intent.profile, intent.inferred) == (profile, True)
    assert signal in intent.signals


@pytest.mark.parametrize(
    ("description", "profile"),
    [
        ("Executive", "executive"),
        ("formal engineering spec", "technical"),
        ("a friendly note for beginners", "conversational"),
        ("one page for our investors", "executive"),
        ("for non-technical readers", "conversational"),
        ("a technical guide", "technical"),
    ],
)
def test_free_text_maps_to_the_nearest_profile(description, profile):
    intent = marksheet.score(TUTORIAL, intent=description, min_words=0).intent
    assert (intent.profile, intent.inferred) == (profile, False)


def test_a_description_that_fits_nothing_says_so():
    intent = marksheet.score(MEMO, intent="purple", min_words=0).intent
    assert intent.profile == "technical"
    assert "fits no profile" in intent.signals[0]


@pytest.mark.parametrize(
    "text",
    [
        "Open your file. You can close your file later.",
        "# Recommendations\n\nMove the queue to the second host.",
    ],
)
def test_one_sign_of_another_audience_is_not_enough(text):
    assert marksheet.score(text, min_words=0).intent.profile == "technical"


LESSON = """The `draw` call takes a list. In this tutorial you plot one.

## Configuration

```python
draw([1, 2])
```
"""
PRICED = """# Billing specification

The plan costs $10 a month, and the annual plan saves 15%. The revenue report MUST show the margin
for each fiscal quarter. The budget alert MUST fire at $500.

## Budget

The forecast uses the spend of the last quarter.
"""


@pytest.mark.parametrize(
    ("text", "name", "profile"),
    [
        (LESSON, "plot.md", "conversational"),
        ("---\ntitle: First steps\n---\n" + REFERENCE + "Set your port.", "a.md", "conversational"),
        (REFERENCE + "Set your port.", "tutorials/ports.md", "conversational"),
        (REFERENCE + "You can also read [this tutorial](a.md).", "ports.md", "technical"),
        (PRICED, "billing.md", "technical"),
        ("# Plans\n\nThe margin is 5% on $10. Revenue and profit follow.", "a.md", "technical"),
    ],
)
def test_code_does_not_hide_a_tutorial_and_prices_do_not_make_a_memo(text, name, profile):
    assert marksheet.score(text, name=name, min_words=0).intent.profile == profile
