"""From the bytes and the name of a file to its text and format."""

from pathlib import PurePath
from typing import NamedTuple

from marksheet.core.decoding import ZIP_SIGNATURE, decode, refuse_other_formats, refuse_oversized
from marksheet.core.errors import MarksheetError
from marksheet.text.formats import format_of


class Source(NamedTuple):
    """A document's text. For a Word file it is the extracted text, and `encoding` is None."""

    text: str
    format: str
    encoding: str | None
    byte_order_mark: bytes

    def encode(self, text: str) -> bytes:
        """The bytes that save a changed text the way that this one was saved."""
        if self.encoding is None:
            raise MarksheetError("is a Word document, which marksheet only reads; edit it in Word")
        try:
            return self.byte_order_mark + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise MarksheetError(
                f"is saved as {self.encoding.upper()}, which has no {text[error.start]!r}; "
                "save the file as UTF-8"
            ) from None


def load_source(data: bytes, name: str) -> Source:
    """Decode a document. The suffix of `name` picks the format, and with none it is Markdown."""
    refuse_oversized(len(data))
    # The content names a format best, and then the suffix. Either says more than "binary data".
    refuse_other_formats(data)
    format = format_of(name)
    # Standard input has no suffix, so there the content tells a Word file.
    if format == "docx" or (data.startswith(ZIP_SIGNATURE) and not PurePath(name).suffix):
        from marksheet.text.formats.docx.extraction import extract_text

        return Source(extract_text(data) if data else "", "docx", None, b"")
    text, encoding, mark = decode(data)
    return Source(text, format, encoding, mark)
