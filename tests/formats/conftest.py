import io
import zipfile

import pytest

import marksheet
from marksheet.text.blocks import OPAQUE, Kind
from marksheet.text.formats import load_source

WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


class Reading:
    """What a reader makes of a file. In `prose`, a bullet stands for each opaque word."""

    def __init__(self, content, name):
        loaded = load_source(content.encode() if isinstance(content, str) else content, name)
        self.source = loaded.text
        self.outline = loaded.format.read(loaded)
        blocks = [
            (block, " ".join(block.content.text.replace(OPAQUE, "•").split()))
            for block in self.outline.blocks
        ]
        self.kinds = {text: block.kind for block, text in blocks if block.kind is not Kind.HEADING}
        self.prose = [text for block, text in blocks if block.kind is not Kind.HEADING]
        self.headings = [
            (block.section.level, text) for block, text in blocks if block.kind is Kind.HEADING
        ]

    def slices(self, field):
        return [self.source[start:end].strip() for start, end in getattr(self.outline, field)]


@pytest.fixture
def read():
    return Reading


@pytest.fixture
def passives():
    """The text, line and column of each passive that scoring finds."""

    def find(document, name="<text>"):
        result = marksheet.score(document, name=name, min_words=0)
        return [(v.text, v.line, v.column) for v in result.violations if v.rule == 2]

    return find


@pytest.fixture
def word_file():
    """Builds a .docx from the XML inside its body, and inside any other parts."""

    def build(body, *, prolog="", **parts):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, xml in ({"document": f"<w:body>{body}</w:body>"} | parts).items():
                text = f"{prolog}<w:{name} {WORD_NAMESPACES}>{xml}</w:{name}>"
                archive.writestr(f"word/{name}.xml", text)
        return data.getvalue()

    return build
