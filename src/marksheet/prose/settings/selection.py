"""Which rules run, from the config's choices and what the caller asked for."""

from marksheet.prose.results import Severity
from marksheet.prose.rule import Rule, all_rules, rule_for
from marksheet.prose.settings.resolved import RuleChoice


class Selection:
    """The caller wins over the config. With `select`, only those rules run."""

    def __init__(
        self,
        choices: dict[str, RuleChoice],
        enable: list[str],
        select: list[str] | None,
        ignore: list[str] | None,
    ) -> None:
        self._choices = choices
        self._enabled, self._selected, self._ignored = map(_rule_names, (enable, select, ignore))
        self._is_narrowed = select is not None
        self.is_partial = self._is_narrowed or bool(self._ignored)

    def allows(self, name: str) -> bool:
        return name in self._selected or self._choices.get(name) != "off"

    def enable(self, name: str) -> None:
        self._enabled.append(name)

    def rules(self) -> tuple[Rule, ...]:
        return tuple(filter(self._runs, all_rules().values()))

    def severities(self) -> dict[str, Severity]:
        return {
            name: each for name, each in self._choices.items() if each != "on" and each != "off"
        }

    def departures(self) -> list[str]:
        found = [f"{name} {each}" for name, each in self._choices.items() if self._has_effect(name)]
        if self._selected:
            found.append(f"only {', '.join(self._selected)}")
        return found + [f"{name} ignored" for name in self._ignored]

    def _runs(self, rule: Rule) -> bool:
        if rule.name in self._ignored:
            return False
        if self._is_narrowed:
            return rule.name in self._selected
        usual = "off" if rule.flag else "on"
        return rule.name in self._enabled or self._choices.get(rule.name, usual) != "off"

    def _has_effect(self, name: str) -> bool:
        if self._choices[name] == "on":
            return rule_for(name).flag is not None
        return self._choices[name] != "off" or name not in self._enabled + self._selected


def _rule_names(aliases: list[str] | None) -> list[str]:
    return [rule_for(alias.strip()).name for alias in aliases or () if alias.strip()]
