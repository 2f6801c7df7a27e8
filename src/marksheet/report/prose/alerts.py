"""A house style's alerts in the terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from marksheet.prose.inputs import Job
from marksheet.prose.results import LEVELS, STYLE_ALONE, Alert, DocumentScore
from marksheet.report.prose.text import QUOTES_PER_RULE, alert_tally, quote_parts
from marksheet.report.terminal import Terminal, counted, printable

_COLOURS = {"error": "red", "warning": "yellow", "suggestion": "cyan"}
_COMMONEST = 5


def alert_lines(score: DocumentScore, terminal: Terminal, *, quote_all: bool) -> Iterator[str]:
    """One document's alerts by rule, the gravest first. Every error is quoted."""
    title = terminal.paint("HOUSE STYLE", bold=True)
    nothing = "no new alerts" if score.unlisted_alerts else "no alerts"
    yield f"{title}  {alert_tally(score.alerts) or nothing}"
    by_rule: dict[str, list[Alert]] = {}
    for alert in sorted(score.alerts, key=lambda each: (-each.rank, each.check)):
        by_rule.setdefault(alert.check, []).append(alert)
    for check, found in by_rule.items():
        level, colour = found[0].level, _COLOURS[found[0].level]
        name, label = (
            terminal.paint(printable(check), bold=True),
            terminal.paint(f"[{level}]", colour),
        )
        yield from ("", f"{name}  {label}  {counted(len(found), 'alert')}")
        shown = found if quote_all or level == "error" else found[:QUOTES_PER_RULE]
        places = [f"{alert.line}:{alert.column}" for alert in shown]
        width = max(map(len, places))
        for alert, place in zip(shown, places, strict=True):
            parts = quote_parts(alert)
            quote = terminal.excerpt(*parts, width + 6, colour) if any(parts) else "the whole page"
            yield f"  · {terminal.paint(place.ljust(width), dim=True)}  {quote}"
            yield " " * (width + 6) + terminal.wrap(f"→ {printable(alert.message)}", width + 6)
        if len(found) > len(shown):
            yield terminal.paint(
                f"  · … {len(found) - len(shown)} more (--all lists them)", dim=True
            )


def alert_rows(scores: Sequence[DocumentScore], jobs: Mapping[str, Job], terminal: Terminal) -> str:
    """For many documents: a line for each alert that is an error or fails the gate."""
    lines = []
    for score in scores:
        gate = jobs[score.path].settings.fail_on if score.alerts else None
        lowest = 0 if score.reason == STYLE_ALONE else LEVELS.index(gate or "error")
        lines += [
            f"{printable(score.path)}:{alert.line}:{alert.column}  "
            f"{terminal.paint(alert.level, _COLOURS[alert.level])}  {printable(alert.message)}  "
            f"{terminal.paint(printable(alert.check), dim=True)}"
            for alert in score.alerts
            if alert.rank >= lowest
        ]
    checks = Counter(alert.check for score in scores for alert in score.alerts)
    if checks.total() > len(lines):
        common = ", ".join(f"{name} ({count:,})" for name, count in checks.most_common(_COMMONEST))
        lines.append(terminal.wrap(printable(f"Commonest alerts: {common}. --all lists them.")))
    return "\n".join([terminal.paint("HOUSE STYLE", bold=True), "", *lines]) if lines else ""
