"""Reads YAML into texts, lists and tables. No scalar is converted, so `no` stays a word."""

from collections.abc import Iterator
from typing import Any

import yaml

from marksheet.core.errors import MarksheetError

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_DEEPEST = 20
_NULLS = ("", "~", "null")


def events(text: str) -> Iterator[tuple[Any, int]]:
    """Each event of the first document, with the number of lists and tables around it."""
    depth = 0
    try:
        for event in yaml.parse(text, _PARSER):
            if isinstance(event, yaml.DocumentEndEvent):
                return
            depth -= isinstance(event, yaml.CollectionEndEvent)
            yield event, depth
            depth += isinstance(event, yaml.CollectionStartEvent)
            if depth > _DEEPEST:
                raise MarksheetError(f"is nested over {_DEEPEST} deep; flatten it")
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise MarksheetError(
            f"is not valid YAML ({cause}); mend the syntax, and put patterns in single quotes",
            line=mark.line + 1 if mark else None,
        ) from None


def load(text: str) -> Any:
    """An empty value is None. Of two equal keys, the later wins."""
    opened: list[tuple[list[Any], str | None]] = [([], None)]
    anchors: dict[str | None, Any] = {}
    for event, _ in events(text):
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
            anchors[event.anchor] = value
        elif isinstance(event, yaml.AliasEvent):
            value = anchors.get(event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append(([], event.anchor))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            value, anchor = opened.pop()
            if isinstance(event, yaml.MappingEndEvent):
                value = _table(value, event.start_mark.line if event.start_mark else 0)
            anchors[anchor] = value
        else:
            continue
        opened[-1][0].append(value)
    return next(iter(opened[0][0]), None)


def _table(items: list[Any], line: int) -> dict[str, Any]:
    if any(isinstance(key, list | dict) for key in items[::2]):
        raise MarksheetError("has a list or a table as a key; put the key in quotes", line=line)
    return {key or "null": value for key, value in zip(items[::2], items[1::2], strict=True)}
