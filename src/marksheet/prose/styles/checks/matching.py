"""Rules that flag each match: `existence` and `substitution`."""

import re
from collections.abc import Iterator

from marksheet.core.errors import MarksheetError
from marksheet.prose.styles.definitions import WithExceptions
from marksheet.prose.styles.page import Page
from marksheet.prose.styles.patterns import Budget, Match, alternatives, expand, pattern_of
from marksheet.prose.styles.rule import Hit, Shared, StyleRule, either, is_phrase, under_key


class ExistenceKeys(WithExceptions, frozen=True, kw_only=True):
    tokens: tuple[str, ...] = ()
    raw: tuple[str, ...] = ()
    append: bool = False
    ignorecase: bool = False
    nonword: bool = False


class Existence(StyleRule[ExistenceKeys]):
    keys_type = ExistenceKeys

    def prepare(self, shared: Shared) -> None:
        keys, raw = self.keys, "".join(self.keys.raw)
        tokens = [token for token in keys.tokens if token.strip()]
        with under_key("tokens" if tokens else "raw"):
            if tokens:
                template = shared.template(
                    nonword=keys.nonword, ignorecase=keys.ignorecase, raw="" if keys.append else raw
                )
                template += raw.replace("%s", "%(?:s)") * keys.append
                self._wanted = alternatives(tokens, template, wraps=self.wraps)
            else:
                flags = "(?i)" * keys.ignorecase + "(?m)" * keys.append
                self._wanted = (pattern_of(raw, f"{flags}%s", wraps=self.wraps),) if raw else ()

    def find(self, page: Page, budget: Budget) -> Iterator[Hit]:
        for passage, matches in page.scan(self.scope, self._wanted, budget):
            for _, match in matches:
                if not self.exceptions.excuse(match[0].strip(), budget):
                    yield self.hit(passage, *match.span(), budget)


class SubstitutionKeys(WithExceptions, frozen=True, kw_only=True):
    swap: dict[str, str] = {}
    ignorecase: bool = False
    nonword: bool = False
    capitalize: bool = False
    pos: str = ""


class Substitution(StyleRule[SubstitutionKeys]):
    keys_type = SubstitutionKeys

    def prepare(self, shared: Shared) -> None:
        keys = self.keys
        template = shared.template(nonword=keys.nonword, ignorecase=keys.ignorecase)
        terms = sorted(keys.swap, key=len, reverse=True)
        self._swaps = [keys.swap[term] for term in terms]
        with under_key("swap"):
            self._wanted = [pattern_of(term, template, wraps=self.wraps) for term in terms]

    def find(self, page: Page, budget: Budget) -> Iterator[Hit]:
        for passage, matches in page.scan(self.scope, self._wanted, budget):
            for index, match in matches:
                observed = match[0].strip().replace("\n", " ")
                choices = self._choices(self._swaps[index], match, observed)
                expected = "|".join(choices)
                if _fits(expected, observed, budget) or self.exceptions.excuse(observed, budget):
                    continue
                start = match.end() - len(match[0].lstrip())
                end, message = start + len(observed), self.keys.message
                if self.remedy.takes_own_choices:
                    # The choices come with quotes of their own.
                    expected = either(choices)
                    for quoted in ("'%s'", '"%s"'):
                        message = message.replace(quoted, "%s", message.count(quoted) == 2)
                else:
                    choices = self.remedy.choices(observed, budget) or choices
                yield Hit(passage, start, end, (expected, observed), choices, message)

    def _choices(self, swap: str, match: Match, observed: str) -> tuple[str, ...]:
        choices = (each.replace(r"\|", "|") for each in re.split(r"(?<!\\)\|", swap))
        filled = [expand(each, match).replace("\n", " ") for each in choices]
        if self.keys.capitalize and not observed[:1].islower():
            return tuple(each[:1].upper() + each[1:] for each in filled)
        return tuple(filled)


def _fits(expected: str, observed: str, budget: Budget) -> bool:
    """Whether the text is right already. The replacement may be a pattern."""
    if all(map(is_phrase, choices := expected.split("|"))):
        return observed in choices
    try:
        wanted = pattern_of(expected, "^(?:%s)$")
    except MarksheetError:
        return expected == observed
    is_found = wanted.may_match(observed.casefold()) and budget.search(wanted, observed)
    return expected == observed or bool(is_found)
