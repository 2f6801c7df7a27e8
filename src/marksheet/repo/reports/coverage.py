"""Coverage as Cobertura XML, coverage.py or Istanbul JSON, LCOV, or coverage.py's table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import FileCoverage
from marksheet.repo.reports.paths import PathIndex

_TABLE_ROW = re.compile(r"^(\S+) +(\d+) +(\d+)(?: +(\d+) +\d+)? +([\d.]+)%(?: +(\d+))?", re.M)


@dataclass
class Measured:
    """One file. `extra` is the covered and total count of what has no line of its own."""

    lines: dict[int, bool] = field(default_factory=dict)
    extra: tuple[int, int] = (0, 0)

    def merge(self, other: "Measured") -> None:
        if bool(self.lines) != bool(other.lines):  # a bare summary adds nothing to real lines
            if other.lines or not self.extra[1]:
                self.lines, self.extra = dict(other.lines), other.extra
            return
        for line, is_hit in other.lines.items():
            self.lines[line] = is_hit or self.lines.get(line, False)
        self.extra = max(self.extra, other.extra)

    def summary(self, path: str) -> FileCoverage:
        covered, total = sum(self.lines.values()) + self.extra[0], len(self.lines) + self.extra[1]
        first_missed = min((line for line, is_hit in self.lines.items() if not is_hit), default=1)
        return FileCoverage(path, max(0, min(covered, total)), max(0, total), max(1, first_missed))


Files = Iterator[tuple[str | None, Measured]]


def from_xml(document: Element, paths: PathIndex) -> Files:
    if document.tag != "coverage":
        raise MarksheetError("is not Cobertura XML; write it with coverage xml")
    bases = tuple((source.text or "").strip() for source in document.iter("source"))
    for unit in document.iter("class"):
        rows = unit.findall("lines/line")
        lines = {int(row.attrib["number"]): float(row.attrib["hits"]) > 0 for row in rows}
        conditions = " ".join(row.get("condition-coverage", "") for row in rows)
        pairs = re.findall(r"\((\d+)/(\d+)\)", conditions)
        branches = sum(int(pair[0]) for pair in pairs), sum(int(pair[1]) for pair in pairs)
        yield paths.find(unit.attrib["filename"], bases), Measured(lines, branches)


def from_json(document: dict[str, Any], paths: PathIndex) -> Files:
    if "files" in document:
        for name, entry in document["files"].items():
            yield paths.find(name), _coverage_py(entry)
        return
    for name, entry in document.items():
        if name != "total":
            yield paths.find(name), _istanbul(entry)


def from_lcov(text: str, paths: PathIndex) -> Files:
    if not text.rstrip().endswith("end_of_record"):
        raise MarksheetError("is not a whole coverage report; name an XML, JSON or LCOV file")
    for record in text.split("end_of_record"):
        if name := re.search(r"(?m)^SF:(.*\S)", record):
            lines = {
                int(n): int(hits) > 0 for n, hits in re.findall(r"(?m)^DA:(\d+),(\d+)", record)
            }
            taken = re.findall(r"(?m)^BRDA:.*,(-|\d+)\s*$", record)
            branches = sum(count not in ("-", "0") for count in taken), len(taken)
            yield paths.find(name[1]), Measured(lines, branches)


def from_table(output: str, paths: PathIndex) -> Files:
    rows = _TABLE_ROW.findall(output)
    files = [row for row in rows if row[0] != "TOTAL"]
    totals = [int(row[1]) for row in rows if row[0] == "TOTAL"]
    # A table that hides fully covered files would give too low a figure.
    if totals == [sum(int(row[1]) for row in files)]:
        for name, statements, missed, branches, percent, _ in files:
            total = int(statements) + int(branches or 0)
            covered = round(total * float(percent) / 100) if branches else total - int(missed)
            yield paths.find(name), Measured(extra=(covered, total))


def _coverage_py(entry: dict[str, Any]) -> Measured:
    summary = entry.get("summary", {})
    covered, total = int(summary.get("covered_branches", 0)), int(summary.get("num_branches", 0))
    lines = {int(line): True for line in entry.get("executed_lines", [])}
    lines |= {int(line): False for line in entry.get("missing_lines", [])}
    if len(lines) == summary.get("num_statements", len(lines)):
        return Measured(lines, (covered, total))
    # Some versions list docstrings as executed, and the summary is the authority.
    missed = {line: False for line, is_hit in lines.items() if not is_hit}
    hit = [line for line, is_hit in lines.items() if is_hit][: int(summary["covered_lines"])]
    covered += int(summary["covered_lines"]) - len(hit)
    total += int(summary["num_statements"]) - len(hit) - len(missed)
    return Measured(dict.fromkeys(hit, True) | missed, (covered, total))


def _istanbul(entry: dict[str, Any]) -> Measured:
    if "statementMap" not in entry:
        return Measured(extra=(int(entry["lines"]["covered"]), int(entry["lines"]["total"])))
    lines: dict[int, bool] = {}
    for key, hits in entry["s"].items():
        line = int(entry["statementMap"][key]["start"]["line"])
        lines[line] = hits > 0 or lines.get(line, False)
    return Measured(lines)
