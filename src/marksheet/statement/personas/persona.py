"""Personas: who judges a draft, and by which criteria. Each is a TOML file."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from marksheet.core.decoding import decode, read_file
from marksheet.core.errors import MarksheetError, suggest
from marksheet.statement.table import ANCHORS, CLAIM_ABSENT, CLAIM_PRESENT, SIZE_LIMIT

_FOLDER = Path(__file__).parent
# The default comes first.
PERSONAS = tuple(sorted((f.stem for f in _FOLDER.glob("*.toml")), key=lambda n: (n != "crisis", n)))
STRATEGY_CRITERION = "strategy-fit"

_VERSION = 1
_READS = ("all", "early", "opening", "closing")
_MOST_CRITERIA = 12
_HEAVIEST = 100
_WIDEST = 20
_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
_KINDS: dict[type, str] = {str: "text", bool: "true or false", list: "a list"}

_Value = TypeVar("_Value", str, bool, list[Any])


class Claim(NamedTuple):
    """A sentence that the local judge tests against each passage.

    The model leans towards some claims and away from others, so each has its own scale: the
    log-odds at which it counts as absent, and as fully present. It does not count in a passage
    that also bears out `unless`.
    """

    text: str
    absent: float = CLAIM_ABSENT
    present: float = CLAIM_PRESENT
    unless: str = ""


@dataclass(frozen=True)
class Criterion:
    name: str
    weight: float
    standard: str  # what is true of a draft that earns the top mark
    # The rest serves the local judge, which can neither follow the standard nor write.
    fault: str
    fix: str
    supports: tuple[Claim, ...]
    undermines: tuple[Claim, ...]
    reads: str


@dataclass(frozen=True)
class Persona:
    name: str
    title: str
    role: str
    anchors: tuple[str, ...]
    names_strategy: bool
    expects_action: bool
    criteria: tuple[Criterion, ...]


def load_persona(persona: str | os.PathLike[str] | Persona) -> Persona:
    """A `str` names a built-in persona and never a file, so it is safe to take from a request."""
    if isinstance(persona, Persona):
        return persona
    if not isinstance(persona, str):
        return _read(Path(persona))
    if persona.lower() not in PERSONAS:
        raise MarksheetError(f"{persona!r} is not a persona; {suggest(persona, PERSONAS)}")
    return _built_in(persona.lower())


@cache
def _built_in(name: str) -> Persona:
    return _read(_FOLDER / f"{name}.toml")


def _read(path: Path) -> Persona:
    try:
        return _persona(tomllib.loads(decode(read_file(path, SIZE_LIMIT)).text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MarksheetError(f"is not valid TOML; fix this: {error}", str(path)) from None
    except MarksheetError as error:
        raise error.at(path) from None


def _persona(table: Mapping[str, Any]) -> Persona:
    if table.get("version") != _VERSION:
        raise MarksheetError(f"needs the line version = {_VERSION}, the one that marksheet reads")
    _refuse_unknown_keys(table, ["version", *(field.name for field in fields(Persona))])
    rows = _get(table, "criteria", list, [])
    if not 0 < len(rows) <= _MOST_CRITERIA or not all(isinstance(row, dict) for row in rows):
        raise MarksheetError(f"needs from 1 to {_MOST_CRITERIA} [[criteria]] tables")
    criteria = tuple(map(_criterion, rows))
    if len({criterion.name for criterion in criteria}) < len(criteria):
        raise MarksheetError("has two criteria with one name; rename one")
    anchors = _texts(table, "anchors") if "anchors" in table else ANCHORS
    for anchor in anchors:
        _choice(anchor, ANCHORS, "an anchor")
    return Persona(
        name=_name(table),
        title=_get(table, "title", str, _name(table)),
        role=_get(table, "role", str),
        anchors=anchors,
        names_strategy=_get(table, "names_strategy", bool, False),
        expects_action=_get(table, "expects_action", bool, False),
        criteria=criteria,
    )


def _criterion(table: Mapping[str, Any]) -> Criterion:
    _refuse_unknown_keys(table, [field.name for field in fields(Criterion)])
    name, standard, weight = _name(table), _get(table, "standard", str), table.get("weight", 1)
    if type(weight) not in (int, float) or not 0 < weight <= _HEAVIEST:
        raise MarksheetError(f"the weight of {name} must be a number over 0, up to {_HEAVIEST}")
    supports, undermines = _claims(table, "supports"), _claims(table, "undermines")
    return Criterion(
        name=name,
        weight=float(weight),
        standard=standard,
        fault=_get(table, "fault", str, f"It misses this standard: {standard}"),
        fix=_get(table, "fix", str, f"Revise until this is true: {standard}"),
        supports=supports if supports or undermines else (Claim(standard),),
        undermines=undermines,
        reads=_choice(_get(table, "reads", str, "all"), _READS, "a value for reads"),
    )


def _claims(table: Mapping[str, Any], key: str) -> tuple[Claim, ...]:
    claims = []
    for row in _get(table, key, list, []):
        row = row if isinstance(row, dict) else {"claim": row}
        _refuse_unknown_keys(row, ["claim", "absent", "present", "unless"])
        low, high = row.get("absent", CLAIM_ABSENT), row.get("present", CLAIM_PRESENT)
        if not ({type(low), type(high)} <= {int, float} and -_WIDEST <= low < high <= _WIDEST):
            raise MarksheetError(f"needs absent below present, both within ±{_WIDEST}, in {key}")
        unless = _get(row, "unless", str) if "unless" in row else ""
        claims.append(Claim(_get(row, "claim", str), low, high, unless))
    return tuple(claims)


def _name(table: Mapping[str, Any]) -> str:
    name = _get(table, "name", str)
    if not _NAME.fullmatch(name):
        raise MarksheetError(f"{name!r} cannot be a name; use up to 40 of a-z, 0-9 and hyphens")
    return name


def _get(
    table: Mapping[str, Any], key: str, kind: type[_Value], default: _Value | None = None
) -> _Value:
    value = table.get(key, default)
    if not isinstance(value, kind) or value == "":
        raise MarksheetError(f"needs {key}, as {_KINDS[kind]}")
    return value


def _texts(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    values = _get(table, key, list, [])
    if not all(isinstance(value, str) and value.strip() for value in values):
        raise MarksheetError(f"needs {key}, as a list of texts")
    return tuple(values)


def _choice(value: str, choices: tuple[str, ...], noun: str) -> str:
    if value not in choices:
        raise MarksheetError(f"{value!r} is not {noun}; {suggest(value, choices)}")
    return value


def _refuse_unknown_keys(table: Mapping[str, Any], known: list[str]) -> None:
    for key in table:
        _choice(key, tuple(known), "a key")
