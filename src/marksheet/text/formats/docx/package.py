"""Opens the XML parts of a Word file, within limits. Nothing is written to disk or fetched."""

import posixpath
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lxml import etree

from marksheet.core.errors import MarksheetError
from marksheet.text.blocks import MAX_NESTING, refuse_deep_nesting

Element = etree._Element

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
        self.trees: dict[str, Element] = {}  # the parts read so far, by name
        self._parts = {part.filename.lower(): part for part in self._archive.infolist()}

    def main_part(self) -> tuple[Element, dict[str, str]]:
        """The document's body, and the names of its other parts by their type."""
        name = self._related("").get("officeDocument", "word/document.xml")
        document = self.part(name)
        if document is None or name_of(document) != "document":
            raise MarksheetError(
                "is a zip archive with no Word document in it; export its text and score that"
            )
        usual = {
            kind: f"word/{kind}.xml" for kind in ("styles", "numbering", "footnotes", "endnotes")
        }
        return document, usual | self._related(name)

    def part(self, name: str) -> Element | None:
        if name.lower() not in self._parts:
            return None
        data = self._unpack(name.lower())
        self._tags_left -= data.count(b"<")
        if self._tags_left < 0:
            raise MarksheetError(
                f"has over {TAG_LIMIT:,} XML tags, the limit; split it into smaller parts"
            )
        return self.trees.setdefault(self._parts[name.lower()].filename, _parse(data))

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


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between Word's strict and usual forms."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str) -> str | None:
    return element.get(element.tag[: element.tag.find("}") + 1] + name)


def child(element: Element, path: str) -> Element | None:
    for name in path.split("/"):
        found = next(element.iterchildren("{*}" + name), None)
        if found is None:
            return None
        element = found
    return element


def _parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        refuse_deep_nesting(MAX_NESTING + ("depth" in str(error)))
        raise MarksheetError(_DAMAGED) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise MarksheetError(
            "declares a DTD, and the limit on XML entities is none; save it again from Word"
        )
    refuse_deep_nesting(MAX_NESTING + bool(root.xpath("boolean(" + "/*" * (MAX_NESTING + 1) + ")")))
    return root
