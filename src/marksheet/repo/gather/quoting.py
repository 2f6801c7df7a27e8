"""Adds the excerpts and links that findings show, and takes every secret out of the evidence."""

import re
from dataclasses import replace

from marksheet.repo import secrets
from marksheet.repo.checks.hygiene import CLUTTER
from marksheet.repo.evidence import Citation, Evidence, Excerpt
from marksheet.repo.gather.history import head_commit, permalinks
from marksheet.repo.results import RepoFinding
from marksheet.repo.scoring import score_evidence
from marksheet.repo.tree import Tree

_LINES = 8
_WIDTH = 160
_LARGEST_FILE = 50_000_000


def with_quotations(evidence: Evidence, tree: Tree) -> Evidence:
    hidden = secrets.lines_with_secrets(evidence.observations)
    evidence = _without_secrets(evidence, hidden)
    findings = score_evidence(evidence).findings
    places = sorted({each.locations[0] for each in findings if _is_worth_quoting(each)})
    excerpts = {excerpt for place in places if (excerpt := _excerpt(tree, place, hidden))}
    commit = head_commit(tree.root)
    paths = sorted({each.locations[0].path for each in findings})
    return replace(
        evidence,
        commit=commit,
        excerpts=tuple(sorted(excerpts)),
        permalinks=tuple(permalinks(tree.root, commit, paths)) if commit else (),
    )


def _is_worth_quoting(finding: RepoFinding) -> bool:
    """Nothing shows an absence, and a stray log or backup may hold anything."""
    return finding.check != CLUTTER.name and not finding.locations[0].text.startswith("looked for")


def _without_secrets(evidence: Evidence, hidden: set[tuple[str, int]]) -> Evidence:
    def clean(place: Citation) -> Citation:
        if secrets.is_report_of_secret(place):
            return place
        holds_secret = (place.path, place.line) in hidden and bool(re.search("[\"'`=]", place.text))
        return replace(place, text=secrets.masked(place.text, holds_secret=holds_secret))

    def each(places: tuple[Citation, ...]) -> tuple[Citation, ...]:
        return tuple(map(clean, places))

    return replace(
        evidence,
        observations=tuple(replace(o, place=clean(o.place)) for o in evidence.observations),
        tallies=tuple(replace(t, example=clean(t.example)) for t in evidence.tallies),
        gates=tuple(replace(g, diagnostics=each(g.diagnostics)) for g in evidence.gates),
        scans=tuple(replace(s, alerts=each(s.alerts)) for s in evidence.scans),
        suites=tuple(replace(s, failures=each(s.failures)) for s in evidence.suites),
    )


def _excerpt(tree: Tree, place: Citation, hidden: set[tuple[str, int]]) -> Excerpt | None:
    # A file of settings that holds one secret may hold others, in forms that no pattern knows.
    count = 1 if (place.path, place.line) in hidden else _LINES
    lines = tree.small_text(place.path, _LARGEST_FILE).split("\n")[max(0, place.line - 1) :][:count]
    shown = (
        secrets.masked(line[:1000], holds_secret=(place.path, number) in hidden)[:_WIDTH].rstrip()
        for number, line in enumerate(lines, place.line)
    )
    text = "\n".join(shown).rstrip()
    return Excerpt(place.path, place.line, text) if text else None
