"""Every report of one run, whether a flag named it or a gate wrote it."""

import json
import re
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import FileCoverage, Scan, SuiteResult
from marksheet.repo.gates.outcome import suites_in_output
from marksheet.repo.reports import coverage
from marksheet.repo.reports.junit import read_junit
from marksheet.repo.reports.paths import PathIndex
from marksheet.repo.reports.sarif import read_sarif
from marksheet.repo.saved import REPORT_LIMIT
from marksheet.repo.tree import Tree, shorten

Kind = Literal["junit", "coverage", "sarif"]

_SUFFIXES = (".xml", ".json", ".sarif", ".info", ".lcov")
_SIGNS: dict[Kind, bytes] = {
    "junit": rb"<testsuites?\b",
    "coverage": rb'<coverage\b|^(TN|SF):|"executed_lines"|"statementMap"|"lines":\s*\{\s*"total"',
    "sarif": rb'"runs"\s*:|sarif-(schema-)?2',
}


class Reports:
    def __init__(self, tree: Tree) -> None:
        self.paths = PathIndex(tree)
        self.suites: list[SuiteResult] = []
        self.scans: list[Scan] = []
        self._tree = tree
        self._measured: dict[str, coverage.Measured] = {}
        self._read: set[tuple[Kind, Path]] = set()

    @property
    def covered_files(self) -> list[FileCoverage]:
        return [self._measured[path].summary(path) for path in sorted(self._measured)]

    def read(self, kind: Kind, file: Path, shown: str, subcategory: str = "lint") -> None:
        """Take in all of a report, or none of it and note why."""
        if (kind, file.absolute()) in self._read:
            return
        self._read.add((kind, file.absolute()))
        try:
            data = read_file(file, REPORT_LIMIT)
            if kind == "junit":
                self.suites += read_junit(_xml(data), file.name, self.paths)
            elif kind == "sarif":
                self.scans += read_sarif(_json(data), self.paths, subcategory)
            elif not self._add_coverage(self._parse_coverage(data)):
                raise MarksheetError("covers no file of this repository; check where it was made")
        except MarksheetError as error:
            self._tree.note(shown, error.reason)
        except (ElementTree.ParseError, ValueError, RecursionError, OverflowError) as error:
            self._tree.note(shown, f"does not parse ({shorten(str(error))}); write it again")
        except (LookupError, TypeError, AttributeError):
            self._tree.note(shown, f"lacks the fields of a {kind} report; write it again")

    def read_written(
        self, folder: Path, written: list[str], subcategory: str, via: str, output: str
    ) -> None:
        """Take in what a gate wrote. Only the test gate's results and coverage count."""
        known_suites = len(self.suites)
        for path in written:
            kind = _sniff(folder / path) if path.endswith(_SUFFIXES) else None
            if kind == "sarif":
                self.read(kind, folder / path, path, subcategory.replace("tests", "lint"))
            elif kind and subcategory == "tests":
                self.read(kind, folder / path, path)
        if subcategory == "tests" and len(self.suites) == known_suites:
            self.suites += suites_in_output(output, via, self.paths)
        if subcategory == "tests" and not self._measured:
            self._add_coverage(coverage.from_table(output, self.paths))

    def _parse_coverage(self, data: bytes) -> coverage.Files:
        text = decode(data).text.lstrip()
        if text.startswith("<"):
            return coverage.from_xml(_xml(data), self.paths)
        if text.startswith("{"):
            return coverage.from_json(_json(data), self.paths)
        return coverage.from_lcov(text, self.paths)

    def _add_coverage(self, files: coverage.Files) -> bool:
        found = [(path, measured) for path, measured in files if path]
        for path, measured in found:
            self._measured.setdefault(path, coverage.Measured()).merge(measured)
        return bool(found)


def _sniff(file: Path) -> Kind | None:
    with file.open("rb") as stream:
        head = stream.read(4096)
    return next((kind for kind, sign in _SIGNS.items() if re.search(sign, head)), None)


def _xml(data: bytes) -> ElementTree.Element:
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise MarksheetError("declares XML entities, which no report needs; write it again")
    return ElementTree.fromstring(data.lstrip())


def _json(data: bytes) -> Any:
    return json.loads(decode(data).text)
