"""What holds for every format on any input."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import marksheet
from marksheet.core.errors import MarksheetError
from marksheet.text.document import read_document
from marksheet.text.formats import FORMATS

SENTENCE = "The key is stored by the server."
MARKUP = {
    "markdown": "`,```,```{note},```{eval-rst},!!! note,:::tip,:::,{{,}},{{<,>}},{%,%},{#,#},{a}`b`"
    ",> ,- ,1. ,[,](a),*,|,|-|,<div>,<!--,-->,&amp;,$,{ .a },:a:,\\(,> [!TIP] ,# ,---,: ,% ",
    "mdx": "<A>,</A>,<A b={,<b>,</b>,<br/>,<h2>,{,},{/*,*/},import a,```,> ,- ,',\",$$,<code>,|",
    "rst": "``,`,`_,:a:,:ref:`,*,**,|,::,.. ,.. note::,.. csv-table::,.. [1] ,- ,1. ,===,== ==,\\"
    ',+--+--+,| ,_,[1]_,",>>> ,-a  ,<a>',
    "asciidoc": "`,*,_,+,#,----,====,|===,|,a|,[,],[NOTE],link:a[,footnote:[,<<,>>,{a},// ,* ,. "
    ',a:: ,== ,((,)),"`,`",:a: ,\\',
    "html": '<p>,</p>,<li>,<b>,</b>,<code>,</code>,<pre>,<h1>,<a b=",",>,<,<!--,-->,&amp;,&#0;,&'
    ",<script>,<br>,{{,}},<![",
    "plain": "- ,1. ,===,# ,`,```",
    "docx": "# ,- ,| ,!! ,\f,code 36-40,link 0-999,emphasis 5-2",
    "python": ">>> ,Args:,Notes,---,::,.. a::,:param a:,:a:`,`,```,*args,__a,<a,{{,- ,a = 1,\\,',#",
    "notebook": '`,```,<!--,-->,<div>,# ,- ,> ,[,](a),$,{{,",\\,|,|-|,---',
}
FILLERS = [SENTENCE, " It is very fast. ", "\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "é", "🎉"]


def saved(text, format):
    """The file that holds this text. Most formats are the text itself."""
    if format == "python":
        return f'"""{text}\n"""\n'
    cell = {"cell_type": "markdown", "source": text.splitlines(keepends=True)}
    return json.dumps({"cells": [cell]}, ensure_ascii=False) if format == "notebook" else text


def sources(format):
    parts = st.sampled_from(MARKUP[format].split(",")) | st.sampled_from(FILLERS)
    return st.lists(parts, max_size=30).map("".join)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=30)
@given(data=st.data())
def test_every_quotation_is_a_slice_of_the_source(format, data):
    source = saved(f"{SENTENCE}\n\n{data.draw(sources(format))}", format)
    result = marksheet.score(source, name=f"doc{FORMATS[format].suffixes[0]}", min_words=0)
    for found in result.violations:
        assert found.text == source[found.start : found.end] != ""
    assert any(found.text == "is stored" for found in result.violations)


@pytest.mark.parametrize("format", FORMATS)
@given(data=st.data())
def test_every_letter_that_is_read_stands_where_the_reader_says(format, data):
    source = data.draw(sources(format) | st.text(st.characters(exclude_characters="&")))
    source = saved(source, format) if format == "notebook" or data.draw(st.booleans()) else source
    outline = read_document(source, format).outline
    for block in outline.blocks:
        for index, character in enumerate(block.content.text):
            start, end = block.content.span(index, index + 1)
            assert not character.isalpha() or source[start:end] == character
    for start, end in (*outline.code_blocks, *outline.comments, *outline.links, *outline.emphasis):
        assert 0 <= start <= end <= len(source)


@pytest.mark.parametrize("format", MARKUP)
@given(data=st.data())
def test_a_sentence_among_broken_markup_is_graded_or_accounted_for(format, data):
    before, after = data.draw(sources(format)), data.draw(sources(format))
    source = saved(f"{before}\n\nThe door is shut by the wind.\n\n{after}", format)
    document = read_document(source, format)
    places = [
        *(sentence.span for _, found in document.headings for sentence in found),
        *(sentence.span for sentence in document.sentences),
        *(region.span for region in (*document.left_out, *document.outline.skipped)),
        *document.outline.comments,
    ]
    assert any(start <= source.index("door") < end for start, end in places)


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("md", "> " * 300 + "a"),
        ("md", "".join(" " * 4 * depth + "!!! note\n" for depth in range(300))),
        ("md", ":::note\n" * 300 + "a\n" + ":::\n" * 300),
        ("md", "{{< a >}}" * 300 + "b" + "{{< /a >}}" * 300),
        ("mdx", "<A>" * 300),
        ("mdx", "{" * 300),
        ("rst", "- " * 300 + "a"),
        ("rst", "".join(" " * depth + "a\n\n" for depth in range(300))),
        ("adoc", "".join("=" * (4 + depth) + "\n" for depth in range(300))),
        ("adoc", "link:a[" * 300 + "b" + "]" * 300),
        ("html", "<div>" * 300),
    ],
    ids=lambda value: value[:12],
)
def test_deep_nesting_is_refused_by_name(suffix, source):
    with pytest.raises(MarksheetError, match="nested over 200 deep"):
        marksheet.score(source, name=f"doc.{suffix}")


@pytest.mark.parametrize(
    ("suffix", "opener"),
    [
        ("md", "{{ [ {% {# "),
        ("mdx", "a <b c {d} "),
        ("rst", "*a `b |c "),
        ("adoc", "*a link:b[ <<c "),
        ("html", "a &b < {{ "),
    ],
)
def test_thousands_of_unclosed_marks_hide_no_later_prose(read, suffix, opener):
    assert read(f"{opener * 5000}\n\n{SENTENCE}", f"doc.{suffix}").prose[-1].endswith(SENTENCE)


@pytest.mark.parametrize(
    ("suffix", "include"),
    [
        ("md", '--8<-- "other.txt"'),
        ("md", "```{include} other.txt\n```"),
        ("rst", ".. include:: other.txt"),
        ("adoc", "include::other.txt[]"),
    ],
)
def test_an_included_file_is_not_opened(write, suffix, include):
    write("other.txt", SENTENCE)
    result = marksheet.score(write(f"doc.{suffix}", f"Read this.\n\n{include}\n"), min_words=0)
    assert result.words == 2
