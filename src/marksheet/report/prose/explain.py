"""The rules' manual, for `marksheet explain` and for `docs/rules.md`."""

from marksheet.prose.grading.rubric import PROFILES, SCALE, WEIGHTS, YIELDS_TO, adjusted_severity
from marksheet.prose.rule import Rule, all_rules, rule_for
from marksheet.report.explain import Topic


def topics() -> list[Topic]:
    return [
        Topic(
            group="Prose rules (marksheet score)",
            name=rule.name,
            aliases=(str(rule.number), f"rule-{rule.number}"),
            title=f"Rule {rule.number} — {rule.title}",
            text=rule.documentation,
            formula=_formula(rule),
        )
        for rule in all_rules().values()
    ]


def rules_page() -> str:
    weights = ", ".join(f"{weight:g} at `{name}`" for name, weight in WEIGHTS.items())
    lines = [
        "<!-- Generated from the rules and the grading table by `make docs`. -->",
        "# Rules",
        "",
        "`marksheet explain NAME` prints the same text for one rule. In an example,",
        "`«` and `»` mark the violation, and `¶` starts a new paragraph.",
        "",
        "## Grades",
        "",
        "| Grade | Density up to | Meaning |",
        "|---|--:|---|",
        *(
            f"| {g} | {limit} | {meaning} |".replace("inf", "any")
            for g, (limit, meaning) in SCALE.items()
        ),
        "",
        "## Severities",
        "",
        f"A violation weighs {weights}.",
        "",
        f"| Rule | Name | {' | '.join(profile.title() for profile in PROFILES)} | Needs |",
        "|--:|---|---|---|---|---|",
    ]
    for rule in all_rules().values():
        cells = [f"`{adjusted_severity(rule, profile)}`" for profile in PROFILES]
        flag = f"`{rule.flag}`" if rule.flag else ""
        lines.append(
            f"| {rule.number} | [`{rule.name}`](#{rule.name}) | {' | '.join(cells)} | {flag} |"
        )
    for rule in all_rules().values():
        prose, _, examples = rule.documentation.partition("\nBad:\n")
        lines += ["", f"## {rule.name}", "", prose]
        lines += ["```text", f"Bad:\n{examples}", "```"]
    return "\n".join(lines)


def _formula(rule: Rule) -> str:
    parts = [f"Severity {rule.severity}: each violation weighs {WEIGHTS[rule.severity]:g}."]
    for profile in PROFILES:
        severity = adjusted_severity(rule, profile)
        if severity != rule.severity:
            parts.append(f"For {profile} readers it weighs {WEIGHTS[severity]:g} ({severity}).")
    if winner := YIELDS_TO.get(rule.name):
        parts.append(f"Words that rule {rule_for(winner).number} also flags count there only.")
    if rule.flag:
        parts.append(f"The flag {rule.flag} switches it on.")
    return " ".join([*parts, "Density is the total weight per 100 words."])


if __name__ == "__main__":
    print(rules_page())
