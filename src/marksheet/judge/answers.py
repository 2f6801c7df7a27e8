"""Turns a model's reply into an object that fits the schema."""

import json
import re
from contextlib import suppress
from typing import Any, NoReturn

from marksheet.judge.protocol import Answer, Schema

# Servers that do not enforce the schema let reasoning and code fences through.
_FENCED = re.compile(r"\A```(?:json)?|```\Z", re.IGNORECASE)
_END_OF_THOUGHT = "</think>"  # some chat templates put the opening tag in the prompt


def read_answer(reply: str, schema: Schema) -> Answer:
    """Raises ValueError with what is wrong, in words that quote none of the reply."""
    from jsonschema import Draft202012Validator

    answer: Answer = _with_enum_casing(_parse(reply), schema)
    for error in Draft202012Validator(schema).iter_errors(answer):
        place = ".".join(map(str, error.absolute_path)) or "the top level"
        raise ValueError(f"breaks the schema at {place} ({error.validator})")
    return answer


def _parse(reply: str) -> Any:
    # The whole reply comes first, since an answer may quote the tag from the user's text.
    for start in (0, *(tag.end() for tag in re.finditer(_END_OF_THOUGHT, reply))):
        with suppress(ValueError, RecursionError):
            return json.loads(_FENCED.sub("", reply[start:].strip()), parse_constant=_refuse)
    raise ValueError("is not valid JSON")


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)


def _with_enum_casing(value: Any, schema: Schema) -> Any:
    """Structured output can change the case of a string from an enum."""
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return {k: _with_enum_casing(each, properties.get(k, {})) for k, each in value.items()}
    if isinstance(value, list):
        return [_with_enum_casing(each, schema.get("items", {})) for each in value]
    if isinstance(value, str) and value not in (choices := schema.get("enum", ())):
        return next((each for each in choices if str(each).lower() == value.lower()), value)
    return value
