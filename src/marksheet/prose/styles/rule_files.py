"""From a rule's file to the rule, and the four rules of the built-in `Vale` style."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any

from marksheet.core.errors import MarksheetError, suggest
from marksheet.prose.styles import yaml_values
from marksheet.prose.styles.checks import TYPES
from marksheet.prose.styles.definitions import check_scopes, read_keys
from marksheet.prose.styles.rule import CannotRunError, Shared, StyleRule

Rule = StyleRule[Any]


def read_rule(name: str, path: Path, shared: Shared, level: str | None) -> Rule:
    """`level` is the config's, which wins. An error names the file, the line and the key."""
    text = shared.folder.text(path)
    try:
        values = yaml_values.load(text)
        if not isinstance(values, dict):
            raise MarksheetError("holds no rule; start it with a line such as extends: existence")
        return build_rule(name, str(path), values, shared, level)
    except MarksheetError as error:
        if error.path or isinstance(error, CannotRunError):
            raise
        key = re.escape(error.reason.split(" ")[0].split(".")[0])
        place = re.search(rf"(?mi)^{key}\s*:", text)
        raise error.at(path, place and text.count("\n", 0, place.start()) + 1) from None


def build_rule(
    name: str, path: str, values: dict[str, Any], shared: Shared, level: str | None
) -> Rule:
    extends = values.get("extends")
    if extends == "script":
        raise CannotRunError("is a script, and marksheet runs no code from a style")
    if not isinstance(extends, str) or extends not in TYPES:
        fault = "is missing" if extends is None else "cannot be that"
        shown = extends if isinstance(extends, str) else ""
        fault = f"cannot be {shown!r}" if shown else fault
        raise MarksheetError(f"extends {fault}; {suggest(shown, TYPES)}")
    module, _, kind_name = TYPES[extends].partition(".")
    kind: type[Rule] = getattr(import_module(f"{__package__}.checks.{module}"), kind_name)
    if extends in ("consistency", "spelling"):  # Vale takes any further key in these
        values = {k: v for k, v in values.items() if k.lower() in kind.keys_type.__struct_fields__}
    keys = read_keys(values | ({"level": level} if level else {}), kind.keys_type)
    check_scopes(keys.scope)
    return kind(name, path, keys, shared)


def built_in(accepted: list[str], rejected: list[str]) -> dict[str, dict[str, Any]]:
    rules: dict[str, dict[str, Any]] = {
        "Avoid": {"extends": "existence", "message": "Avoid using '%s'.", "tokens": rejected},
        "Repetition": {
            "extends": "repetition",
            "message": "'%s' is repeated!",
            "tokens": [r"[^\s.,!?]+|[.,!?]"],
            "alpha": True,
            "ignorecase": True,
            "action": {"name": "edit", "params": ["truncate", " "]},
        },
        "Spelling": {
            "extends": "spelling",
            "message": "Did you really mean '%s'?",
            "action": {"name": "suggest", "params": ["spellings"]},
        },
        "Terms": {
            "extends": "substitution",
            "message": "Use '%s' instead of '%s'.",
            "swap": {term: term for term in accepted},
            "ignorecase": True,
            "vocab": False,
            "exceptions": [f"^(?:{term})$" for term in accepted],  # both cases may be accepted
            "action": {"name": "replace"},
        },
    }
    return {f"Vale.{name}": {"level": "error", **values} for name, values in rules.items()}
