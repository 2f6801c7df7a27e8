"""Every quotation is a slice of the source, whatever the source."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

import marksheet

FRAGMENTS = [
    *"very|is stored|utilize|fast|etcd|in order|to|The key|Don't|—|café|cafe\u0301|🎉|中文".split(
        "|"
    ),
    *" | | |\n|\n\n|\r\n|\r|\t|. |, |\xa0|\u2028|\x1b[31m|\x00|\ud800|\ufeff|\ufffc".split("|"),
    *"*|**|_|`|```|[|](u)|![|<b>|</b>|<div>|<!--|-->|&amp;|&#10;|\\|$|$$|[^1]|[^1]: ".split("|"),
    *'# |> |- |1. |    |---|"|“|”|(|)'.split("|"),
    "| a | b |\n|---|---|\n| ",
]
SOURCES = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=60).map("".join))


@settings(max_examples=600)
@given(SOURCES, st.sampled_from(["doc.md", "doc.txt"]))
@example("🎉 *The* key &amp; `x`\r\n> is **very**\r\n> fast", "doc.md")
def test_every_quote_is_its_slice_of_the_source(tail, name):
    source = f"It is very odd and the team has to read all of it.\n\n{tail}"
    result = marksheet.score(source, name=name, min_words=0, no_em_dash=True, jargon="corporate")
    assert result.violations or result.status == "skipped"
    for violation in result.violations:
        assert violation.text
        assert source[violation.start : violation.end] == violation.text
        assert source.startswith(violation.sentence, violation.sentence_start)
        lines_before = re.split(r"\r\n?|\n", source[: violation.start])
        assert (violation.line, violation.column) == (len(lines_before), len(lines_before[-1]) + 1)


@given(
    st.lists(
        st.sampled_from(["🎉", "é", "&amp;", "`x`", "*a*", "\\*", "[a](b)", "\n"]), max_size=12
    )
)
def test_a_finding_lands_on_its_own_words_after_any_markup(before):
    source = f"Now {' '.join(before)} the fan is very loud."
    found = [v for v in marksheet.score(source, min_words=0).violations if v.rule == 4]
    assert [(v.start, v.text) for v in found] == [(source.index("very"), "very")]


def test_offsets_leave_out_a_byte_order_mark_and_keep_line_ends(write):
    path = write("doc.md", "\ufeffOne.\r\n\r\nIt is very odd.")
    (violation,) = marksheet.score(path, min_words=0).violations
    assert (violation.start, violation.line, violation.column) == (14, 3, 7)


def test_a_quoted_sentence_takes_in_its_own_markup_and_no_neighbours():
    source = "- **Note:** It is very odd, see [this](a.md)\n\n*It is new. It is quite odd.*"
    found = marksheet.score(source, min_words=0).violations
    assert [v.sentence for v in found if v.rule == 4] == [
        "**Note:** It is very odd, see [this](a.md)",
        "It is quite odd.",
    ]


def test_a_sentence_that_is_all_one_link_is_quoted_with_both_its_ends():
    link = "[Why is the queue very odd?](#the-queue)"
    found = marksheet.score(f"- {link}", min_words=0).violations
    assert [v.sentence for v in found if v.rule == 4] == [link]


def test_a_passive_question_ends_at_its_verb_and_not_at_the_name_of_a_tool():
    found = marksheet.score("Where is netgrep hosted?", min_words=0).violations
    assert [v.text for v in found if v.rule == 2] == ["is netgrep hosted"]


def test_a_word_that_is_a_whole_list_item_is_flagged_without_its_link():
    found = marksheet.score("Pick one of these.\n\n- [utilize](a.md)", min_words=0).violations
    assert [v.text for v in found if v.rule == 10] == ["utilize"]
