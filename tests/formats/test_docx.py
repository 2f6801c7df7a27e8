import io
import zipfile

import pytest

import marksheet
from marksheet.core.errors import MarksheetError
from marksheet.text.blocks import Kind
from marksheet.text.formats import load_source


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def styled(text, style):
    return paragraph(text, f'<w:pStyle w:val="{style}"/>')


def item(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="7"/></w:numPr>')


def test_structure_comes_from_styles_and_numbering(read, word_file):
    data = word_file(
        styled("A", "Titel2")
        + styled("B", "Own")
        + styled("A 1", "TOC1")
        + item("C", 0)
        + item("D", 1)
        + f"<w:tbl><w:tr><w:tc>{paragraph('E')}</w:tc></w:tr></w:tbl>"
        + styled("f()", "SourceCode")
        + styled("G", "Warning")
        + paragraph("# of seats")
        + paragraph(run("H") + '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        styles='<w:style w:styleId="Titel2"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="Titel2"/></w:style>',
        numbering='<w:abstractNum w:abstractNumId="1">'
        '<w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>'
        '<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="7"><w:abstractNumId w:val="1"/></w:num>',
        footnotes=f'<w:footnote w:id="1">{paragraph("Uncited")}</w:footnote>'
        f'<w:footnote w:id="2">{paragraph("I")}</w:footnote>',
    )
    reading = read(data, "doc.docx")
    assert reading.headings == [(2, "A"), (2, "B")]
    assert reading.slices("code_blocks") == ["f()"]
    assert reading.kinds == {
        "C": Kind.STEP,
        "D": Kind.LIST_ITEM,
        "E": Kind.TABLE_CELL,
        "G": Kind.WARNING,
        "# of seats": Kind.PARAGRAPH,
        "H": Kind.PARAGRAPH,
        "I": Kind.FOOTNOTE,
    }


def test_tracked_changes_read_as_accepted(read, word_file):
    changed = f"<w:del>{run('old ')}</w:del><w:ins>{run('new ')}</w:ins>"
    moved = f"<w:moveFrom>{run('gone ')}</w:moveFrom>{run('hidden ', '<w:vanish/>')}"
    data = word_file(
        paragraph(run("A ") + changed + moved, "<w:rPr><w:del/></w:rPr>")
        + paragraph("key.")
        + f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Row')}</w:tc></w:tr></w:tbl>"
    )
    assert read(data, "doc.docx").prose == ["A new key."]


def test_runs_give_code_links_and_emphasis(read, word_file):
    typewriter = '<w:rFonts w:ascii="Courier New"/>'
    link = f"<w:hyperlink>{run('the map')}</w:hyperlink>"
    data = word_file(
        paragraph(run("Run ", "<w:b/>") + run("ls -l", typewriter) + run(" on ") + link)
        + paragraph(run("This whole sentence is prose.", typewriter))
    )
    reading = read(data, "doc.docx")
    assert reading.prose == ["Run • on the map", "This whole sentence is prose."]
    assert reading.slices("emphasis") == ["Run"]
    assert reading.slices("links") == ["the map"]


def test_a_text_box_is_read_once(read, word_file):
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    data = word_file(paragraph(f"{run('One.')}<w:r>{both}</w:r>"))
    assert read(data, "doc.docx").prose == ["One.", "Boxed."]


def test_quotations_are_slices_of_the_extracted_text(cli, write, word_file):
    data = word_file(
        paragraph(run("The key is sto") + run("red", "<w:b/>") + run(" by the server."))
    )
    write("My Plan.DOCX", data)
    text = load_source(data, "plan.docx").text
    for arguments in (["My Plan.DOCX"], ["-"]):
        report = cli("score", *arguments, "--format=json", "--min-words=0", stdin=data).json
        (found,) = report["documents"][0]["violations"]
        assert found["text"] == text[found["start"] : found["end"]] == "is stored"


def spreadsheet():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


def understated(data):
    """The archive, with a directory that claims its last part holds 10 bytes."""
    size = data.rindex(b"PK\x01\x02") + 24
    return data[:size] + (10).to_bytes(4, "little") + data[size + 4 :]


REFUSED = {
    "50 MB": lambda build: build(" " * 50_000_001),
    "2,000,000 XML tags": lambda build: build("<w:p/>" * 2_000_001),
    "XML entities": lambda build: build("&a;", prolog='<!DOCTYPE d [<!ENTITY a "b">]>'),
    "nested over 200": lambda build: build("<w:sdt>" * 300 + "</w:sdt>" * 300),
    "not a readable Word": lambda build: build(paragraph("A"))[:60],
    "save it again": lambda build: build("<w:p>"),
    "open it in Word": lambda build: understated(build(" " * 100_000)),
    "no Word document": lambda _: spreadsheet(),
    "password-protected": lambda _: b"\xd0\xcf\x11\xe0" + bytes(100),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_by_name(write, word_file, cause):
    with pytest.raises(MarksheetError, match=cause):
        marksheet.score(write("doc.docx", REFUSED[cause](word_file)))


def test_styled_ranges_stay_out_of_a_roast(write, word_file, cli):
    bold = "<w:r><w:rPr><w:b/></w:rPr><w:t>the depot flooded</w:t></w:r>"
    write("a.docx", word_file(f"<w:p><w:r><w:t>We are sorry that </w:t></w:r>{bold}</w:p>"))
    report = cli("roast", "a.docx", "--judge", "none", "--format", "json")
    assert report.json["mechanical"]["words"] == 7
    assert "emphasis" not in report.out + cli("roast", "a.docx", "--judge", "none").out
