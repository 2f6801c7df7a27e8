"""Opens the XML parts of a Word file, within limits. Nothing is written to disk or fetched."""

import posixpath
from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from marksheet.core.errors import MarksheetError
from marksheet.text.blocks import refuse_deep_nesting

UNPACKED_LIMIT = 50_000_000
TAG_LIMIT = 2_000_000

_DAMAGED = "is not a readable Word document; open it in Word and save it again as .docx"


class Package:
    def __init__(self, data: bytes) -> None:
        self._bytes_left = UNPACKED_LIMIT
        self._tags_left = TAG_LIMIT
        try:
            self._archive = ZipFile(BytesIO(data))
        except Exception:  # A damaged archive raises one of a dozen types.
            raise MarksheetError(_DAMAGED) from None
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}

    def main_part(self) -> tuple[Element, dict[str, str]]:
        """The document's body, and the names of its other parts by their type."""
        name = self._related("").get("officeDocument", "word/document.xml")
        document = self.part(name)
        if document is None or document.tag != "document":
            raise MarksheetError(
                "is a zip archive with no Word document in it; export its text and score that"
            )
        usual = {
            kind: f"word/{kind}.xml" for kind in ("styles", "numbering", "footnotes", "endnotes")
        }
        return document, usual | self._related(name)

    def part(self, name: str) -> Element | None:
        """A part as a tree, with the namespaces left off its names."""
        if name.lower() not in self._parts:
            return None
        data = self._unpack(name.lower())
        self._tags_left -= data.count(b"<")
        if self._tags_left < 0:
            raise MarksheetError(
                f"has over {TAG_LIMIT:,} XML tags, the limit; split it into smaller parts"
            )
        return _parse(data)

    def _related(self, name: str) -> dict[str, str]:
        folder, file = posixpath.split(name)
        relationships = self.part(posixpath.join(folder, "_rels", f"{file}.rels"))
        return {
            posixpath.basename(each.get("Type", "")): posixpath.normpath(
                posixpath.join("/", folder, each.get("Target", ""))
            ).lstrip("/")
            for each in (() if relationships is None else relationships)
        }

    def _unpack(self, name: str) -> bytes:
        part = self._parts[name]
        self._bytes_left -= part.file_size
        if self._bytes_left < 0:
            raise MarksheetError(
                f"unpacks to over {UNPACKED_LIMIT // 10**6} MB of XML, the limit; "
                "split it into smaller parts"
            )
        # Word uses no other method, and the others cannot be stopped at a size.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise MarksheetError(_DAMAGED)
        try:
            with self._archive.open(part) as file:
                # A part can understate its size, so never ask for all of it.
                return file.read(part.file_size)
        except Exception:
            raise MarksheetError(_DAMAGED) from None


def _parse(data: bytes) -> Element:
    tree = TreeBuilder()
    depth = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        refuse_deep_nesting(depth)
        tree.start(_local(name), {_local(key): value for key, value in attributes.items()})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(_local(name))

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_entities
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = tree.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise MarksheetError(_DAMAGED) from None
    return tree.close()


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entities(*_: object) -> None:
    raise MarksheetError(
        "declares a DTD, and the limit on XML entities is none; save it again from Word"
    )
