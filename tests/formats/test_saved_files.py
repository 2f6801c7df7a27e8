import codecs
import unicodedata

import pytest

import marksheet
from marksheet.core.errors import MarksheetError
from marksheet.text.formats import MARKDOWN, load_source

TEXT = """\
The café's key is stored by the server. Don't say "very old" here.

- We leverage the naïve cache in order to ship.
- It is basically done.
"""
SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "curly quotes": lambda text: text.replace(' "', " “").replace('"', "”").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "spaces on blank lines": lambda text: text.replace("\n\n", "\n\xa0\n").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "colour codes": lambda text: text.replace("basically", "\x1b[1mbasically\x1b[0m").encode(),
}


def summary(path, **options):
    result = marksheet.score(path, min_words=0, **options)
    return result.words, [(each.rule, each.line) for each in result.violations]


@pytest.mark.parametrize("suffix", ["md", "mdx", "rst", "adoc", "txt"])
@pytest.mark.parametrize("way", SAVED)
def test_a_document_scores_the_same_however_it_is_saved(write, way, suffix):
    clean = summary(write(f"clean.{suffix}", TEXT))
    assert (2, 1) in clean[1]
    assert summary(write(f"My Notes.{suffix.upper()}", SAVED[way](TEXT))) == clean


@pytest.mark.parametrize("way", [way for way in SAVED if way != "colour codes"])
def test_a_jargon_list_works_however_it_is_saved(write, project, way):
    write(".iceberg/jargon.txt", SAVED[way]("# Ours\n\ndon't say => skip\nnaïve cache\n"))
    _, found = summary(write("doc.md", TEXT), project=project)
    assert [line for rule, line in found if rule == 18] == [1, 3]


@pytest.mark.parametrize("way", SAVED)
def test_a_text_is_written_back_as_it_was_saved(way):
    data = SAVED[way](TEXT)
    source = load_source(data, "doc.md")
    assert source.format.save(data, source.text, ()) == data


def test_a_change_that_the_encoding_cannot_hold_is_refused():
    with pytest.raises(MarksheetError, match="CP1252, which has no '→'"):
        MARKDOWN.save("café".encode("cp1252"), "a → b", ())


def test_an_accent_before_punctuation_is_not_taken_for_utf_8():
    assert load_source("“café”…".encode("cp1252"), "doc.md").text == "“café”…"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.md", "Stop.".encode("utf-16")[:-1], "save it as UTF-8"),
        ("a.md", b"A first line.\nA second\0 line.", "a.md: holds binary data"),
        ("a.md", bytes(range(32)) * 20, "binary data"),
        ("a.md", b"%PDF-1.7 text", "is a PDF"),
        ("a.docx", b"{\\rtf1 text}", "is an RTF document"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "Office document"),
        ("a.odt", b"PK\3\4" + bytes(26) + b"mimetypeapplication/vnd.oasis.open", "OpenDocument"),
        ("a.md", b"PK\3\4" + bytes(26), "zip archive"),
        ("a", b"\x89PNG\r\n", "PNG image"),
        ("a.webp", b"RIFF\0\0\0\0WEBP", ".webp is not a supported format"),
        ("a.rb", b"puts 'The key is stored.'", ".rb is not a supported format"),
    ],
)
def test_what_cannot_be_read_is_named(write, name, data, message):
    with pytest.raises(MarksheetError, match=message):
        marksheet.score(write(name, data), min_words=0)


def test_a_file_with_no_suffix_is_markdown(write, passives):
    path = write("README", "`It is stored`\n\nThe key is stored by the server.")
    assert passives(path) == [("is stored", 3, 9)]
