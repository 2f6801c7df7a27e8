"""Each subcategory's manual and formula, written out from the rubric."""

from itertools import groupby

from marksheet.repo import rubric
from marksheet.repo.checks import CHECKS, SUBCATEGORIES
from marksheet.repo.checks.check import Subcategory
from marksheet.report.explain import Topic

_GROUP = "Repository subcategories (marksheet repo)"
_FORMULA = (
    f"The mark is {rubric.TOP_MARK} less the points of its checks, "
    f"and at least {rubric.LOWEST_MARK}."
)
_OVERALL = (
    f"The overall mark is code × √(safeguards / {rubric.TOP_MARK}), and at least "
    f"{rubric.LOWEST_MARK}. Missing safeguards discount the code, and good ones cannot redeem it. "
    "Each half is a weighted mean. A term takes the lowest of its marks, and drops out if it has "
    "none. With no code read, there is no overall mark. Faults inside documents stay out, so "
    "deleting a page never pays."
)
_INTRODUCTION = f"""# Repository formulas

`make docs` writes this page from the scoring table. `marksheet explain NAME` adds each reason and
remedy.

{_FORMULA} Part of a step costs a whole point.

A check with no fault needs signal: a count of at least {{minimum}}. With a fault, it divides by at
least that count, or by {rubric.LEAST_LINES} for a rate in 1,000 lines.

## Overall

{_OVERALL}

| Half | Term | Weight | Why |
|---|---|---|---|"""


def topics() -> list[Topic]:
    weights = (
        f"{half}: {' or '.join(p.subcategories)}, {p.weight}. {p.reason}" for half, p in _terms()
    )
    overall = Topic(
        group=_GROUP,
        name="overall",
        aliases=(),
        title="Overall mark",
        text="\n\n".join([*weights, _order()]),
        formula=_OVERALL,
    )
    return [*map(_topic, SUBCATEGORIES.values()), overall]


def _topic(subcategory: Subcategory) -> Topic:
    checks = (f"{c.name}: {c.finds}. Cost: {c.price}. {c.remedy}" for c in subcategory.checks)
    return Topic(
        group=_GROUP,
        name=subcategory.name,
        aliases=tuple(check.name for check in subcategory.checks),
        title=subcategory.title,
        text="\n\n".join([subcategory.why, *checks]),
        formula=f"{_FORMULA} Unscored when: {subcategory.when_unscored}.",
    )


def formulas_page() -> str:
    usual = max(rubric.MINIMUM.values())
    fewer = "".join(f", or {n} for {kind}" for kind, n in rubric.MINIMUM.items() if n != usual)
    lines = [_INTRODUCTION.format(minimum=f"{usual}{fewer}")]
    lines += [
        f"| {half} | {_listed(p.subcategories)} | {p.weight} | {p.reason} |" for half, p in _terms()
    ]
    lines += ["", _order()]
    shared = [
        name for name in CHECKS if name.endswith(("-gate", "-alerts")) and name != "uncalled-gate"
    ]
    for name, subcategory in SUBCATEGORIES.items():
        if rows := [
            _row(f"`{c.name}`", c.name) for c in subcategory.checks if c.name not in shared
        ]:
            lines += ["", f"## `{name}`", "", "| Check | Finds | Points |", "|---|---|---|", *rows]
    tools = _listed(tuple(name.removesuffix("-gate") for name in shared if name.endswith("-gate")))
    lines += ["", "## Verdicts of tools", "", f"NAME is one of {tools}.", ""]
    lines += ["| Check | Finds | Points |", "|---|---|---|"]
    lines += [_row(f"`NAME-{kind}`", f"lint-{kind}") for kind in ("gate", "alerts")]
    return "\n".join(lines)


def _row(label: str, name: str) -> str:
    return f"| {label} | {CHECKS[name].finds.replace('the share of ', '')} | {CHECKS[name].price} |"


def _terms() -> list[tuple[str, rubric.Part]]:
    halves = {"code": rubric.CODE, "safeguards": rubric.SAFEGUARDS}
    return [(half, part) for half, parts in halves.items() for part in parts]


def _order() -> str:
    groups = groupby(rubric.URGENCY, rubric.URGENCY.get)
    figures = " ".join(f"It is {figure} for {_listed(tuple(names))}." for figure, names in groups)
    return f"Findings come in order of the mark's gap times a figure. {figures} The rest come last."


def _listed(names: tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    print(formulas_page())
