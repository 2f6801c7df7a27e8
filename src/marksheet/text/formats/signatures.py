"""Names the files that people take for documents, and that marksheet cannot read."""

from marksheet.core.errors import MarksheetError

ZIP_SIGNATURE = b"PK\x03\x04"

_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF89a": "a GIF image",
    b"GIF87a": "a GIF image",
    b"II*\0": "a TIFF image",
    b"MM\0*": "a TIFF image",
    b"%!PS-Adobe": "a PostScript file",
    b"\x7fELF": "a program",
    b"\x1f\x8b": "a gzip archive",
}


def refuse_other_formats(data: bytes) -> None:
    """Name a file that its first bytes give away, whatever its suffix says."""
    name = _SIGNATURES.get(next(filter(data.startswith, _SIGNATURES), b""))
    if data.startswith(ZIP_SIGNATURE) and b"mimetypeapplication/vnd.oasis.open" in data[:100]:
        name = "an OpenDocument file"
    if name:
        raise MarksheetError(f"is {name}, not text; export its text and score that")
