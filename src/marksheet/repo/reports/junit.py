"""JUnit XML, as pytest, jest, go-junit-report and nextest write it."""

from collections import Counter, defaultdict
from functools import cache
from xml.etree.ElementTree import Element

from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import Citation, SuiteResult
from marksheet.repo.reports.paths import PathIndex
from marksheet.repo.tree import shorten


def read_junit(document: Element, source: str, paths: PathIndex) -> list[SuiteResult]:
    if document.tag not in ("testsuites", "testsuite"):
        raise MarksheetError("is not a JUnit report; name the file that the test runner wrote")

    @cache
    def locate(name: str) -> str:
        return (name and (paths.find(name) or paths.find_module(name))) or ""

    passed: Counter[str] = Counter()
    failures = defaultdict(list)
    for case in document.iter("testcase"):
        name = case.get("name", "")
        path = locate(case.get("file", "")) or locate(case.get("classname") or name)
        fault = next((child for child in case if child.tag in ("failure", "error")), None)
        if fault is not None:
            text = shorten(f"{name}: {fault.get('message') or fault.tag}")
            failures[path].append(Citation(path, paths.line_of(path, name) if path else 1, text))
        elif case.find("skipped") is None:
            passed[path] += 1
    results = [
        SuiteResult(path, source, passed[path], len(failures[path]), tuple(failures[path]))
        for path in sorted({*passed, *failures})
    ]
    if document.find(".//testcase") is None:
        results = [_totals(suite, source) for suite in document.iter("testsuite")]
    if not any(result.passed + result.failed for result in results):
        raise MarksheetError("holds no test that ran; check the runner's selection")
    return results


def _totals(suite: Element, source: str) -> SuiteResult:
    tests, failures, errors, skipped = (
        max(0, int(suite.get(key, 0))) for key in ("tests", "failures", "errors", "skipped")
    )
    return SuiteResult("", source, max(0, tests - failures - errors - skipped), failures + errors)
