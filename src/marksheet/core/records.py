"""Checks what users write or store against a type, and words a fault so that they can mend it.

A field can give its own wording: `Annotated[int, Meta(ge=0, description="0 or more")]`.
"""

import re
from typing import Any, TypeVar

import msgspec

from marksheet.core.errors import MarksheetError, suggest

Kind = TypeVar("Kind")
Texts = str | tuple[str, ...]  # a lone text counts as a list of one

_FAULT = re.compile(r"(?s)(?:Object (contains unknown|missing required) field `(.*?)`|(.*?))")
_PLACE = re.compile(r"(?s)(.*) - at `\$([^`]*)`")
_WORDING = {
    "StrType": "text in quotes",
    "IntType": "a whole number",
    "FloatType": "a number",
    "BoolType": "true or false",
    "VarTupleType": "a list",
    "UnionType": 'a list of texts, such as ["a", "b"]',
}


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table that a person writes, in which a misspelt key is an error."""


class RecordError(MarksheetError):
    """`reason` starts with the dotted name of the key at fault."""


def validated(values: object, kind: type[Kind], name: str = "") -> Kind:
    """`name` is the dotted name of the table that holds the values."""
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        keys, problem = _explained(str(error), values, kind)
    except UnicodeEncodeError:  # JSON can spell half of a surrogate pair
        keys, problem = [], "holds a broken character"
    raise RecordError(f"{'.'.join(filter(None, [name, *keys]))} {problem}".strip())


def several(texts: Texts) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else texts


def _explained(message: str, value: Any, kind: type) -> tuple[list[str], str]:
    from msgspec.inspect import type_info

    cause, place = found.groups() if (found := _PLACE.fullmatch(message)) else (message, "")
    keys: list[str] = []
    expected: Any = type_info(kind)
    for key, index in re.findall(r"\.([\w-]+)|\[(\d+)\]", place.partition("[...]")[0]):
        bare = _bare(expected)
        if key:
            keys.append(key)
            value, expected = value[key], _fields(bare)[key]
        elif hasattr(bare, "item_type"):
            value, expected = value[int(index)], bare.item_type
    how, field, _ = found.groups() if (found := _FAULT.fullmatch(cause)) else ("", "", "")
    fields = _fields(_bare(expected))
    if how == "contains unknown":
        return [*keys, field], f"is not a known key; {suggest(field, fields)}"
    if how:
        return [*keys, field], f"is missing; add it as {_wording(fields[field])}"
    if choices := getattr(_bare(expected), "values", None):
        return keys, f"cannot be {value!r}; {suggest(str(value), map(str, choices))}"
    return keys, f"must be {_wording(expected)}"


def _bare(expected: Any) -> Any:
    """The type without its constraints and without None. Of a text or a table, the table."""
    expected = getattr(expected, "type", expected)
    options = [each for each in getattr(expected, "types", ()) if _name(each) != "NoneType"]
    tables = [each for each in options if hasattr(each, "fields")]
    return _bare((tables or options)[0]) if tables or len(options) == 1 else expected


def _fields(table: Any) -> dict[str, Any]:
    return {field.encode_name: field.type for field in getattr(table, "fields", ())}


def _wording(expected: Any) -> str:
    for each in (expected, *getattr(expected, "types", ())):
        if description := (getattr(each, "extra_json_schema", None) or {}).get("description"):
            return str(description)
    return _WORDING.get(_name(_bare(expected)), "a table")


def _name(expected: object) -> str:
    return type(expected).__name__
