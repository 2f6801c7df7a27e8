"""Runs the examples in each rule's docstring."""

import re
from pathlib import Path

import pytest

import marksheet
from marksheet.prose.rule import all_rules
from marksheet.report.prose.explain import rules_page


def examples(rule, heading):
    listing = re.search(rf"^{heading}:\n((?: .*\n?)+)", rule.documentation, re.MULTILINE)[1]
    unwrapped = re.sub(r"\n {5,}", " ", listing)
    return [line.strip().replace(" ¶ ", "\n\n") for line in unwrapped.splitlines()]


def cases(heading):
    return [
        pytest.param(rule, example, id=f"{rule.name}-{index}")
        for rule in all_rules().values()
        for index, example in enumerate(examples(rule, heading))
    ]


def flagged(rule, text):
    packs = ["corporate"] if rule.flag == "--jargon" else []
    result = marksheet.score(text, jargon=packs, enable=all_rules(), min_words=0)
    assert result.status == "scored"
    return [violation for violation in result.violations if violation.rule == rule.number]


@pytest.mark.parametrize(("rule", "example"), cases("Bad"))
def test_a_bad_example_gives_exactly_its_marked_spans(rule, example):
    marked = re.findall("«(.*?)»", example, re.DOTALL)
    found = flagged(rule, re.sub("[«»]", "", example))
    assert marked
    assert [violation.text for violation in found] == marked
    assert all(violation.message.endswith(".") for violation in found)


@pytest.mark.parametrize(("rule", "example"), cases("Good"))
def test_a_good_example_gives_nothing(rule, example):
    assert flagged(rule, example) == []


def test_the_rules_page_is_current():
    page = Path(__file__).parents[2] / "docs/rules.md"
    assert page.read_text("utf-8") == rules_page() + "\n", "run make docs"


def test_the_rules_are_numbered_without_gaps():
    assert [rule.number for rule in all_rules().values()] == list(range(1, len(all_rules()) + 1))
