"""SARIF 2.1 results. The tool's name decides which subcategory they count in."""

import re
from typing import Any
from urllib.parse import unquote

from marksheet.core.errors import MarksheetError
from marksheet.repo.evidence import Citation, Scan
from marksheet.repo.reports.paths import PathIndex
from marksheet.repo.tree import dig, shorten

_TOOLS = {
    "dependencies": r"deptry|audit|osv|grype|dependency|govulncheck|safety",
    "security": r"bandit|semgrep|codeql|trivy|gosec|zizmor|leaks|snyk|checkov|secur",
    "types": r"mypy|pyright|pyrefly|pyre|^ty$|^tsc$|typescript",
    "docs": r"interrogate|pydoc",
}


def read_sarif(document: dict[str, Any], paths: PathIndex, default: str = "lint") -> list[Scan]:
    if not isinstance(document.get("runs"), list) or not document["runs"]:
        raise MarksheetError("holds no SARIF run; name the file that the tool wrote")
    return [_scan(run, paths, default) for run in document["runs"]]


def _scan(run: dict[str, Any], paths: PathIndex, default: str) -> Scan:
    tool = shorten(run["tool"]["driver"]["name"])
    has_crashed = any(i.get("executionSuccessful") is False for i in run.get("invocations", []))
    if has_crashed or run.get("results") is None:
        raise MarksheetError(f"says that {tool} did not finish; run it again")
    subcategory = next(
        (s for s, names in _TOOLS.items() if re.search(names, tool.lower())), default
    )
    alerts = [_alert(result, run) for result in run["results"] if _counts(result)]
    matches = paths.resolve({alert.path for alert in alerts if alert.path})
    if alerts and all(each.path and matches[each.path].status == "unknown" for each in alerts):
        raise MarksheetError("names no file of this repository; check where it was made")
    placed = []
    for alert in alerts:
        status, path = matches.get(alert.path, ("found", ""))
        if status == "found":
            placed.append(Citation(path, alert.line, alert.text))
        elif status == "ambiguous":
            placed.append(Citation("", 1, shorten(f"{path}:{alert.line}: {alert.text}")))
    return Scan(tool, subcategory, tuple(sorted(placed)))


def _counts(result: dict[str, Any]) -> bool:
    suppressions = result.get("suppressions") or []
    is_suppressed = any(each.get("status", "accepted") == "accepted" for each in suppressions)
    is_fault = result.get("kind", "fail") == "fail" and result.get("level") != "none"
    return is_fault and not is_suppressed and result.get("baselineState") != "absent"


def _alert(result: dict[str, Any], run: dict[str, Any]) -> Citation:
    """The result, at the report's own name for its file."""
    place = dig((result.get("locations") or [{}])[0], "physicalLocation")
    artifact = dig(place, "artifactLocation") or {}
    if "uri" not in artifact and "index" in artifact:
        artifact = run["artifacts"][artifact["index"]]["location"]
    text = shorten(f"{result.get('ruleId', '')} {dig(result, 'message', 'text') or ''}")
    if "uri" not in artifact:
        return Citation("", 1, text)  # about the project as a whole
    uri, bases = artifact["uri"], dict(run.get("originalUriBaseIds") or {})
    while not re.match(r"/|\w+:", uri) and (artifact := bases.pop(artifact.get("uriBaseId"), {})):
        uri = f"{artifact.get('uri', '.').removesuffix('/')}/{uri}"
    name = uri if uri.startswith("file:") else unquote(uri)
    return Citation(name, max(1, int(dig(place, "region", "startLine") or 1)), text)
