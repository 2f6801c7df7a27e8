"""The terminal report for one document."""

import shlex
from collections.abc import Iterator, Sequence

from marksheet.prose.grading.rubric import SCALE, TARGET_GRADE, WEIGHTS, severities
from marksheet.prose.results import LEVELS, Alert, DocumentScore, Grade, Intent, Route, Violation
from marksheet.prose.rule import JARGON_FLAG, Rule, all_rules, rule_for
from marksheet.prose.settings.resolved import Settings
from marksheet.report.terminal import Terminal, counted, printable

GRADE_COLOURS = {"A": "green", "B": "green", "C": "yellow", "D": "red", "F": "red"}
_SEVERITY_COLOURS = {"HIGH": "red", "MEDIUM": "yellow", "LOW": "cyan", "skip": "cyan"}
QUOTES_PER_RULE = 3
_CONTEXT = 120  # characters on each side of the offending words
_LONGEST_QUOTE = 400


def document_report(
    score: DocumentScore, settings: Settings | None, terminal: Terminal, *, quote_all: bool = False
) -> str:
    report = _graded_report(score, settings, terminal, quote_all=quote_all)
    if not (settings and settings.style and settings.style.rules):
        return report
    from marksheet.report.prose.alerts import alert_lines

    return "\n".join([report, "", *alert_lines(score, terminal, quote_all=quote_all)])


def alert_tally(alerts: Sequence[Alert]) -> str:
    levels = [alert.level for alert in alerts]
    return ", ".join(counted(levels.count(each), each) for each in LEVELS[::-1] if each in levels)


def _graded_report(
    score: DocumentScore, settings: Settings | None, terminal: Terminal, *, quote_all: bool = False
) -> str:
    lines = [terminal.paint(f"MARKSHEET SCORE — {printable(score.path)}", bold=True)]
    notes = [terminal.wrap(printable(f"Line {each.line}: {each.message}")) for each in score.notes]
    if not (settings and score.intent and score.objective and score.adjusted):
        label = "Not graded" if settings and settings.style else "Skipped"
        return "\n".join([*lines, f"{label}: {printable(score.reason or '')}.", *notes])
    lines += _intent_lines(score.intent, terminal)
    lines += ["", *_grade_lines(score, score.objective, score.adjusted, score.intent, terminal)]
    lines += [terminal.wrap(printable(remark)) for remark in remarks([score])]
    lines += notes
    if score.unlisted and not score.violations:
        return "\n".join([*lines, "", "No new violations."])
    lines += ["", *_violation_lines(score, score.intent, settings, terminal, quote_all)]
    lines.append(top_line(score.top, terminal))
    if score.to_reach and not score.unlisted:
        lines.append(terminal.wrap(route_line(score.to_reach)))
    if score.top:
        target = "-" if score.path.startswith("<") else shlex.quote(printable(score.path))
        lines.append(f"Run marksheet edit {target} to apply the safe fixes.")
    return "\n".join(lines)


def route_line(route: Route) -> str:
    lines = dict.fromkeys(str(each.line) for each in route.passages)
    count = counted(len(route.passages) + route.unlisted, "passage")
    where = f"on line{'s' * (len(lines) > 1)} {', '.join(lines)}"
    return (
        f"To reach {route.grade}, {route.weight:g} of the weight must go. Mending {count} gives "
        f"that{', the costliest' * bool(route.unlisted)}{',' * (not route.unlisted)} {where}."
    )


def _violation_lines(
    score: DocumentScore, intent: Intent, settings: Settings, terminal: Terminal, quote_all: bool
) -> list[str]:
    lines = [terminal.paint("VIOLATIONS", bold=True), ""]
    for rule in all_rules().values():
        found = [violation for violation in score.violations if violation.rule == rule.number]
        # The guard against clipped text is no part of the usual checklist.
        is_listed = found or not (score.unlisted or rule.name == "telegraphic")
        if rule in settings.rules and is_listed:
            if found and lines[-1]:
                lines.append("")
            lines.append(_rule_heading(rule, len(found), intent, settings, terminal))
            lines += _quote_lines(found, terminal, quote_all)
    return [*lines, ""] if lines[-1] else lines


def remarks(scores: Sequence[DocumentScore]) -> Iterator[str]:
    """What a reader must know to trust the grades and the list of violations."""
    if departures := dict.fromkeys(each for score in scores for each in score.customised):
        yield f"Not the default rubric: {', '.join(departures)}."
    if hidden := sum(score.suppressed for score in scores):
        yield f"Comments hid {counted(hidden, 'violation')} from the grades."
    if len(scores) > 1 and (partial := [score for score in scores if score.left_out]):
        words = counted(sum(each.words for score in partial for each in score.left_out), "word")
        places = ", ".join(f"{score.path}:{score.left_out[0].line}" for score in partial[:5])
        more = f" and {counted(len(partial) - 5, 'more file')}" * (len(partial) > 5)
        yield f"Not graded, though they may be prose: {words}, at {places}{more}."
    if unlisted := sum(score.unlisted for score in scores):
        yield f"The grades include {counted(unlisted, 'older violation')}, not listed here."
    if older := sum(score.unlisted_alerts for score in scores):
        yield f"Not listed here: {counted(older, 'older alert')}."


def top_line(top: tuple[int, ...], terminal: Terminal) -> str:
    label = "TOP 3 TO FIX (intent-adjusted):"
    named = ", ".join(f"{rule_for(number).fault} (Rule {number})" for number in top)
    text = terminal.wrap(f"{label} {named or 'nothing'}")
    return text.replace(label, terminal.paint(label, bold=True))


def faults(top: tuple[int, ...]) -> str:
    return ", ".join(rule_for(number).fault for number in top)


def status_line(score: DocumentScore) -> str | None:
    """The one line of `.iceberg/last-score.txt`."""
    if not (score.intent and score.objective and score.adjusted):
        return None
    grades = (f"{g.grade} ({g.density:.1f}/100w)" for g in (score.objective, score.adjusted))
    top = faults(score.top) or "none"
    return "{} | Obj: {} | Adj: {} | Top: {}".format(score.intent.profile, *grades, top)


def _intent_lines(intent: Intent, terminal: Terminal) -> list[str]:
    signals = terminal.wrap(f"(signals: {', '.join(intent.signals)})", 2)
    label = "Assumed intent" if intent.inferred else "Intent"
    return [f"{label}: {intent.profile}", "  " + terminal.paint(signals, dim=True)]


def _grade_lines(
    score: DocumentScore, objective: Grade, adjusted: Grade, intent: Intent, terminal: Terminal
) -> Iterator[str]:
    def row(label: str, left: str, right: str, note: str = "") -> str:
        return f"{label:<12}{left}{right}{terminal.paint(f'   ({note})', dim=True) if note else ''}"

    def columns(left: object, right: object) -> tuple[str, str]:
        return f"{left:>12}", f"{right:>18}"

    letters = zip(columns(objective.grade, adjusted.grade), (objective, adjusted), strict=True)
    left, right = (terminal.paint(text, GRADE_COLOURS[g.grade], bold=True) for text, g in letters)
    dropped = objective.violations - adjusted.violations
    yield row("", *columns("Objective", "Intent-adjusted"))
    yield row("Grade:", left, right, SCALE[adjusted.grade][1].lower())
    densities = columns(f"{objective.density:.1f}/100w", f"{adjusted.density:.1f}/100w")
    yield row("Density:", *densities, f"target: ≤{SCALE[TARGET_GRADE][0]}")
    note = f"{dropped} deprioritized for {intent.profile}" if dropped else ""
    yield row("Violations:", *columns(objective.violations, adjusted.violations), note)
    yield row("Word count:", f"{score.words}w".rjust(12), "")


def _rule_heading(
    rule: Rule, count: int, intent: Intent, settings: Settings, terminal: Terminal
) -> str:
    objective, adjusted = severities(rule, intent.profile, settings)
    title = f"Rule {rule.number} — {rule.title}"
    label = f"[{objective} / {adjusted}]"
    note = ""
    if rule.flag == JARGON_FLAG:
        terms = counted(len(settings.jargon.terms), "term")
        note = f"  (list: {printable(', '.join(settings.jargon.sources))}, {terms})"
    elif rule.flag:
        label = f"[flag: {rule.flag}]"
    elif count and WEIGHTS[adjusted] > WEIGHTS[objective]:
        note = f"  ← stricter for {intent.profile} readers"
    elif count and WEIGHTS[adjusted] < WEIGHTS[objective]:
        note = f"  ← deprioritized for {intent.profile}"
    total = counted(count, "violation")
    if not count:
        return terminal.paint(f"{title}  {label}  {total}{note}", dim=True)
    label = terminal.paint(label, _SEVERITY_COLOURS[adjusted])
    return f"{terminal.paint(title, bold=True)}  {label}  {total}{note}"


def _quote_lines(found: list[Violation], terminal: Terminal, quote_all: bool) -> Iterator[str]:
    shown = found if quote_all else found[:QUOTES_PER_RULE]
    places = [f"{violation.line}:{violation.column}" for violation in shown]
    width = max(map(len, places), default=0)
    indent = width + 6
    for violation, place in zip(shown, places, strict=True):
        colour = _SEVERITY_COLOURS[violation.adjusted_severity]
        quote = terminal.excerpt(*quote_parts(violation), indent, colour)
        yield f"  · {terminal.paint(place.ljust(width), dim=True)}  {quote}"
        yield " " * indent + terminal.wrap(f"→ {printable(violation.message)}", indent)
    if len(found) > len(shown):
        yield terminal.paint(f"  · … {len(found) - len(shown)} more (--all lists them)", dim=True)
    if found:
        yield ""


def quote_parts(violation: Violation | Alert) -> tuple[str, str, str]:
    """The sentence before, in and after the violation. A whole sentence needs no highlight."""
    start = violation.start - violation.sentence_start
    before, after = violation.sentence[:start], violation.sentence[start + len(violation.text) :]
    text = violation.text
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
    if not before and not after:
        return text, "", ""
    if len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + "…"
    return before, text, after
