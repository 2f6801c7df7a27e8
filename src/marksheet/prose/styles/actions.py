"""A rule's `action`: from the matched text to what could stand in its place."""

import re

from marksheet.core.errors import MarksheetError
from marksheet.prose.styles.definitions import Action
from marksheet.prose.styles.patterns import Budget, pattern_of

_PARAMETERS = {"regex": 2, "split": 2, "trim": 1, "trim_left": 1, "trim_right": 1, "truncate": 1}


class Remedy:
    def __init__(self, action: Action) -> None:
        self.name = action.name
        self._params = action.params
        self._edit, *self._with = action.params if self.name == "edit" and action.params else [""]
        wanted = _PARAMETERS.get(self._edit, len(self._with))
        if len(self._with) != wanted:
            raise MarksheetError(f"needs {wanted} more params after {self._edit!r}; give that many")
        if self._edit == "split" and not re.fullmatch(r"[0-9]{1,4}", self._with[1]):
            raise MarksheetError("needs the number of a part after split's separator; give one")
        self._pattern = pattern_of(self._with[0], wraps=True) if self._edit == "regex" else None

    @property
    def takes_own_choices(self) -> bool:
        """Whether the replacements are those that the rule itself works out."""
        return self.name == "replace" and not self._params

    def choices(self, text: str, budget: Budget) -> tuple[str, ...]:
        if self.name == "replace":
            return self._params
        if self.name == "remove":
            return ("",)
        if self.name == "convert" and self._params[:1] == ("simple",):
            return (" ".join(re.findall(r"[A-Z]+(?![a-z])|[^\W_][^\W_A-Z]*", text)).lower(),)
        return (self._edited(text, budget).strip(),) if self._edit in _PARAMETERS else ()

    def _edited(self, text: str, budget: Budget) -> str:
        if self._pattern:
            return budget.replace(self._pattern, self._with[1], text)
        text, mark = text.replace("\n", " "), self._with[0]
        if self._edit in ("split", "truncate"):
            parts = text.split(mark) if mark else list(text)
            index = int(self._with[1]) if self._edit == "split" else 0
            return parts[index] if index < len(parts) else text
        text = text if self._edit == "trim_right" else text.lstrip(mark)
        return text if self._edit == "trim_left" else text.rstrip(mark)
