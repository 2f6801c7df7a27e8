"""A scorecard for the terminal."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from marksheet.repo.assessment import Row
from marksheet.repo.comparison import Comparison
from marksheet.repo.evidence import Citation
from marksheet.repo.results import Changed, Mark, RepoFinding, Scorecard
from marksheet.report.repo import phrases
from marksheet.report.repo.table import table
from marksheet.report.terminal import Terminal, printable

_SHOWN = 3
_EXPLAINED_PROBLEMS = 10
_NAMED_UNREAD = 20
_LEAST_ROOM = 30
_GATE_COLOURS = {"pass": "green", "fail": "red", "unavailable": "yellow"}


def scorecard_report(
    card: Scorecard,
    terminal: Terminal,
    comparison: Comparison | None = None,
    *,
    show_all: bool = False,
) -> str:
    page = _Page(terminal, None if show_all else _SHOWN)
    sections = {
        "MARKS": [line for mark in card.marks for line in page.mark(mark)]
        + ([page.line(phrases.formula(card))] if card.overall_formula else []),
        "UNSCORED": list(page.unscored(card)),
        "GATES": list(page.gates(card)),
        "OUT OF SCOPE": list(page.out_of_scope(card)),
        "JUSTIFIED EXCEPTIONS": [
            line
            for each in card.exceptions
            for line in (page.line(phrases.exception(each)), *page.citations(each.excused))
        ],
        "JUDGE'S REMARKS (they move no mark)": list(page.remarks(card)),
        "NOT READ": list(page.unread(card)),
        "PROBLEMS": list(page.problems(card)),
        "FINDINGS (most valuable first)": list(page.findings(card)),
        "COMPARISON": [page.line(line) for line in phrases.comparison(comparison)]
        if comparison
        else [],
    }
    if card.changed:
        sections = {title: sections[title] for title in ("NOT READ", "PROBLEMS")}
        sections["MADE WORSE"] = list(page.worse(card.changed))
    blocks = [terminal.paint(f"MARKSHEET REPO — {printable(card.name)} ({card.mode})", bold=True)]
    blocks += [
        "\n".join([terminal.paint(title, bold=True), *lines])
        for title, lines in sections.items()
        if lines
    ]
    # Last, so that it is still on the screen after a long report.
    closing = [terminal.paint(terminal.wrap(f"Overall: {phrases.overall(card)}"), bold=True)]
    if card.changed:
        closing += [terminal.wrap(printable(line)) for line in phrases.branch(card)]
    elif best := phrases.best_improvement(card):
        closing.append("Best improvement: " + terminal.wrap(printable(best), 18))
    return "\n\n".join([*blocks, "\n".join(closing)])


def table_report(rows: Sequence[Row], terminal: Terminal, notes: Sequence[str] = ()) -> str:
    summary, page = table(rows), _Page(terminal, _SHOWN)
    lines = [terminal.paint(f"MARKSHEET REPO — {summary.title}", bold=True), ""]
    lines += _grid(summary.header, [list(map(printable, row)) for row in summary.cells], terminal)
    for row in summary.marked:
        if row.card.changed and row.card.changed.worse:
            title = f"MADE WORSE in {printable(row.folder.as_posix())}"
            lines += ["", terminal.paint(title, bold=True), *page.worse(row.card.changed)]
    closing = [*summary.failures, *notes, "Run marksheet repo FOLDER for one folder's evidence."]
    return "\n".join([*lines, "", *(page.line(line, 0) for line in closing)])


def _grid(header: list[str], rows: list[list[str]], terminal: Terminal) -> Iterator[str]:
    """A narrow screen gets short headings, and then the last column on a line of its own."""

    def measure() -> tuple[list[int], int]:
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)][:-1]
        return widths, sum(widths) + 2 * len(widths)

    screen = terminal.width or math.inf
    if measure()[1] + _LEAST_ROOM > screen:
        header = [*header[:2], *(f"{name[:4]}." for name in header[2:-2]), *header[-2:]]
    widths, start = measure()
    for row in [header, *rows]:
        name, *figures, work = row
        cells = (_cell(*pair, terminal) for pair in zip(figures, widths[1:], strict=True))
        line = "  ".join([name.ljust(widths[0]), *cells])
        if start + _LEAST_ROOM <= screen:
            yield f"{line}  {terminal.wrap(work, start)}".rstrip()
        else:
            yield line if row is header else f"{line}\n    {terminal.wrap(work, 4)}".rstrip()


def _cell(figure: str, width: int, terminal: Terminal) -> str:
    is_mark = figure.replace(".", "").isdigit()
    return terminal.paint(figure.rjust(width), phrases.band(float(figure)) if is_mark else None)


class _Page:
    def __init__(self, terminal: Terminal, most: int | None) -> None:
        self.terminal = terminal
        self.most = most

    def line(self, text: str, indent: int = 2) -> str:
        return " " * indent + self.terminal.wrap(printable(text), indent)

    def citations(self, places: Sequence[Citation], indent: int = 6) -> Iterator[str]:
        for place in places[: self.most]:
            where = printable(phrases.place(place))
            text = self.terminal.wrap(f"{where}  {printable(place.text)}", indent + 2)
            yield " " * indent + text.replace(where, self.terminal.paint(where, "cyan"), 1)
        if self.most and len(places) > self.most:
            yield " " * indent + self.terminal.paint("more with --all", dim=True)

    def mark(self, mark: Mark) -> Iterator[str]:
        number = self.terminal.paint(f"{mark.mark:>2}", phrases.band(mark.mark), bold=True)
        yield f"  {number}  {self.terminal.paint(printable(mark.id), bold=True)}"
        # The citations follow, so the pointer to the first would only repeat it.
        yield self.line(mark.justification.rpartition(" See ")[0] or mark.justification, 6)
        is_brief = self.most and mark.to_raise is None
        yield from self.citations(mark.evidence[:1] if is_brief else mark.evidence)

    def unscored(self, card: Scorecard) -> Iterator[str]:
        for each in card.unscored:
            yield f"  {printable(each.id):<15} " + self.terminal.wrap(printable(each.reason), 18)

    def gates(self, card: Scorecard) -> Iterator[str]:
        # Until a gate runs, the reasons for the unscored marks say all that there is to say.
        if any(gate.via and gate.status != "not-run" for gate in card.gates):
            for gate in card.gates:
                status = self.terminal.paint(f"{gate.status:<12}", _GATE_COLOURS.get(gate.status))
                detail = printable(": ".join(filter(None, (gate.via, gate.reason))))
                yield f"  {printable(gate.name):<15} {status}{self.terminal.wrap(detail, 30)}"

    def out_of_scope(self, card: Scorecard) -> Iterator[str]:
        if card.out_of_scope:
            yield self.line(phrases.not_owned(card))
        if gaps := [gap for each in card.out_of_scope for gap in each.gaps]:
            yield self.line("Gaps to mend upstream:")
            yield from self.citations(gaps)
        if self.most is None:
            yield from (self.line(f"{each.path}: {each.reason}") for each in card.out_of_scope)

    def remarks(self, card: Scorecard) -> Iterator[str]:
        by_judge = defaultdict(list)
        for each in card.remarks:
            by_judge[each.judge].append(each)
        for judge, remarks in by_judge.items():
            yield self.line(f"From {judge}:")
            for each in remarks:
                yield self.line(f"{each.subcategory}: {each.remark}")
                yield from self.citations([Citation(each.path, each.line, each.quote)])

    def unread(self, card: Scorecard) -> Iterator[str]:
        for reason, paths in phrases.unread(card):
            shown = paths[: self.most and _NAMED_UNREAD]
            more = f", and {len(paths) - len(shown):,} more with --all" * (shown != paths)
            yield self.line(f"{', '.join(shown)}{more}: {reason}")

    def problems(self, card: Scorecard) -> Iterator[str]:
        # Every file is named, but a long list gives its reasons only on request.
        problems = phrases.other_problems(card)
        shown = problems[: self.most and _EXPLAINED_PROBLEMS]
        yield from (self.line(f"{each.path}: {each.reason}") for each in shown)
        if rest := [each.path for each in problems[len(shown) :]]:
            yield self.line(f"Also, with reasons under --all: {', '.join(rest)}")

    def findings(self, card: Scorecard) -> Iterator[str]:
        for number, each in enumerate(card.findings, 1):
            label = f"{printable(each.id)} {each.current} → {each.target}"
            yield f"  {number:>2}. {self.terminal.paint(label, bold=True)}"
            yield self.line(f"{each.title}. {each.remedy}", 6)
            places = list(dict.fromkeys(map(phrases.place, each.locations)))
            more = ", …" if self.most and len(places) > self.most else ""
            yield self.line(f"At {', '.join(places[: self.most])}{more}", 6)
            if self.most is None or number <= self.most:
                yield from self._grounds(each)
            yield self.line(f"Done when {each.done_when}.", 6)

    def _grounds(self, finding: RepoFinding) -> Iterator[str]:
        width = self.terminal.width
        for code in phrases.excerpt(finding):
            cut = code if width is None or len(code) + 8 <= width else code[: width - 9] + "…"
            yield " " * 8 + self.terminal.paint(cut, dim=True)
        if link := phrases.permalink(finding):
            yield " " * 6 + link  # unwrapped, so that it can be clicked
        if finding.threshold:
            yield self.line(phrases.threshold(finding.threshold), 6)

    def worse(self, changed: Changed) -> Iterator[str]:
        for first, places in phrases.worse_by_check(changed):
            yield "  " + self.terminal.paint(printable(f"{first.title} ({first.check})"), bold=True)
            yield from _Page(self.terminal, None).citations(places)
            yield self.line(f"{first.remedy} {phrases.threshold(first.threshold)}", 6)
