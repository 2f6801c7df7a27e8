"""From files as people save them to text."""

import codecs
import re
import stat
from pathlib import Path
from typing import BinaryIO, NamedTuple

from marksheet.core.errors import MarksheetError

DOCUMENT_LIMIT = 10_000_000
ZIP_SIGNATURE = b"PK\x03\x04"

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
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
_CONTROL_BYTES = bytes([*range(1, 9), *range(14, 27), *range(28, 32)])
# Bytes that Windows-1252 text hardly holds: UTF-8 for accents, punctuation, emoji or two wide
# letters in a row. One wide letter is not enough, because "é”…" looks like one.
_UTF8_SEQUENCE = rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x9f][\x80-\xbf]|\xf0\x9f|" + (
    rb"(?:[\xe0-\xef][\x80-\xbf]{2}){2}"
)
# The apostrophe of Mac Roman, which Windows-1252 would read as a capital in mid-word.
_MAC_APOSTROPHE = rb"[a-z]\xd5[a-z]"


class Decoded(NamedTuple):
    """Text, and what it takes to write it back as it was saved."""

    text: str
    encoding: str
    byte_order_mark: bytes


def read_file(path: Path, limit: int = DOCUMENT_LIMIT) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise MarksheetError("is a folder; name a file")
        refuse_oversized(status.st_size, limit)
        with path.open("rb") as file:
            return read_stream(file, limit)
    except FileNotFoundError:
        raise MarksheetError("no such file; check the path") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise MarksheetError(f"cannot be read ({cause}); check the path and permissions") from None


def read_stream(stream: BinaryIO, limit: int = DOCUMENT_LIMIT) -> bytes:
    data = stream.read(limit + 1)
    refuse_oversized(len(data), limit)
    return data


def refuse_oversized(size: int, limit: int = DOCUMENT_LIMIT) -> None:
    if size > limit:
        shown = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise MarksheetError(f"is over the size limit of {shown}; split it into smaller parts")


def refuse_other_formats(data: bytes) -> None:
    """Name a file that its first bytes give away, whatever its suffix says."""
    for signature, name in _SIGNATURES.items():
        if data.startswith(signature):
            raise _not_text(name)
    if data.startswith(ZIP_SIGNATURE) and b"mimetypeapplication/vnd.oasis.open" in data[:100]:
        raise _not_text("an OpenDocument file")


def _not_text(name: str) -> MarksheetError:
    return MarksheetError(f"is {name}, not text; export its text and score that")


def decode(data: bytes) -> Decoded:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252. Line ends stay as they are."""
    refuse_other_formats(data)
    if data.startswith(ZIP_SIGNATURE):
        raise _not_text("a zip archive or Office document")
    mark = next((mark for mark in _BYTE_ORDER_MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    encoding = _BYTE_ORDER_MARKS.get(mark) or _unmarked_encoding(body)
    try:
        return Decoded(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        line = _last_line(body[: error.start].decode(encoding, "replace"))
        # Valid UTF-8 elsewhere in the file means that two encodings are mixed.
        if encoding == "utf-8" and not mark and not re.search(_UTF8_SEQUENCE, body):
            if re.search(_MAC_APOSTROPHE, body):
                reason = "seems to be in the Mac Roman encoding; save the file as UTF-8"
                raise MarksheetError(reason, line=line) from None
            try:
                return Decoded(body.decode("cp1252"), "cp1252", b"")
            except UnicodeDecodeError:
                pass
        raise MarksheetError(
            f"has bytes that are not valid {encoding.upper()}; save the file as UTF-8", line=line
        ) from None


def _unmarked_encoding(data: bytes) -> str:
    sample = data[:8192]
    if b"\0" in data:
        # English in UTF-16 has a zero in every other byte, and hardly any elsewhere.
        even, odd = sample[0::2].count(0), sample[1::2].count(0)
        if max(even, odd) > 0.35 * len(sample) and min(even, odd) < 0.02 * len(sample):
            return "utf-16-be" if even > odd else "utf-16-le"
    elif _looks_like_text(sample):
        return "utf-8"
    line = _last_line(data[: max(0, data.find(b"\0"))].decode("latin-1"))
    if 0 < data.count(b"\0") <= 8 and _looks_like_text(sample):
        reason = "holds a NUL byte, which is binary data, not text; remove it"
        raise MarksheetError(reason, line=line)
    raise MarksheetError("holds binary data, not text; name a text file", line=line)


def _looks_like_text(sample: bytes) -> bool:
    return len(sample) - len(sample.translate(None, _CONTROL_BYTES)) <= 8 + len(sample) // 20


def _last_line(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1
