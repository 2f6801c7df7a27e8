"""A `.vale.ini` with the rules that it names, and the choice of rules for each file."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from marksheet.core.errors import MarksheetError, suggest
from marksheet.core.git import top_folder
from marksheet.prose.results import LEVELS
from marksheet.prose.styles.folder import StylesFolder
from marksheet.prose.styles.ignoring import Ignores
from marksheet.prose.styles.ini import TABLES, Entry, glob_matches, read_entries, unknown_key
from marksheet.prose.styles.patterns import WHOLE_WORDS, Alternative, pattern_of
from marksheet.prose.styles.rule import CannotRunError, Shared, whole_word
from marksheet.prose.styles.rule_files import Rule, build_rule, built_in, read_rule

_NOT_APPLIED = {
    "NLPEndpoint": "is not used, since marksheet sends text nowhere",
    "Transform": "is not used, since marksheet reads no XML",
    "View": "is not used, since marksheet reads no data files",
    "Blueprint": "is not used, since marksheet reads no data files",
}
_MEANT_OFF = ("no", "off", "false")
_IGNORES = ("TokenIgnores", "BlockIgnores", "IgnorePatterns")


class HouseStyle(NamedTuple):
    """What one file is checked against."""

    rules: tuple[Rule, ...]
    ignores: Ignores
    delimiters: tuple[str, ...]
    by_sentence: bool
    missing: tuple[str, ...]  # the styles that it asks for and that are not there
    digest: str

    def __repr__(self) -> str:
        """The cache's key."""
        return repr(([rule.name for rule in self.rules], *self[1:]))


class Setup:
    def __init__(self, ini: Path, project: Path | None = None) -> None:
        """It reads only within the checkout, or else `project`, or else the ini's folder."""
        self.warnings: list[str] = []
        self.rules: dict[str, Rule] = {}
        self.unable: dict[str, str] = {}  # the rules that cannot run, with the reason
        self._missing: list[str] = []
        self._home = Path(os.path.realpath(ini.parent))
        is_within = project is not None and self._home.is_relative_to(project)
        limit = top_folder(self._home) or (project if project and is_within else self._home)
        self._folder = StylesFolder(self._home, limit)
        self._entries = self._read(self._home / ini.name)
        if styles_path := self._last("StylesPath"):
            self._enter(styles_path)
        for entry in self._entries:
            is_unused = entry.key in _NOT_APPLIED and entry.value
            warning = str(entry.error(_NOT_APPLIED[entry.key])) if is_unused else unknown_key(entry)
            self.warnings += [warning] if warning else []
        self._sections = list(dict.fromkeys(e.section for e in self._entries if e.section))
        self._sections.sort(key=lambda name: name != "*")
        self._sections = [name for name in self._sections if name not in TABLES]
        self._ignores = {e: self._patterns(e) for e in self._entries if e.key in _IGNORES}
        self._load_rules()

    def names(self) -> list[str]:
        """Each style and each rule."""
        rules = [*self.rules, *self.unable]
        return [*dict.fromkeys(name.partition(".")[0] for name in rules), *self._missing, *rules]

    def sections_for(self, path: Path | None) -> tuple[str, ...]:
        """A text with no place counts as a Markdown file beside the config."""
        real = Path(os.path.realpath(path.parent), path.name) if path else self._home / "stdin.md"
        # Vale matches the path as typed, which is mostly from the config's folder or the top.
        homes = [each for each in (self._home, self._folder.project) if real.is_relative_to(each)]
        names = {real.relative_to(home).as_posix() for home in homes} or {real.as_posix()}
        return tuple(
            section
            for section in self._sections
            if (all if section.startswith("!") else any)(glob_matches(section, n) for n in names)
        )

    def with_known_suffix(self, name: str) -> str:
        formats = {entry.key: entry.value for entry in self._entries if entry.section == "formats"}
        known = formats.get(Path(name).suffix.lstrip("."))
        return f"{name}.{known}" if known else name

    def passed_over(
        self, files: Iterable[Path], is_excluded: Callable[[Path], bool] | None
    ) -> list[str]:
        """A warning, if a section names the suffix of files that a folder does not include."""
        named = {
            word for section in self._sections for word in re.findall(r"(?<=[.{,])\w+", section)
        }
        suffixes = {
            path.suffix
            for path in files
            if path.suffix[1:] in named and not (is_excluded and is_excluded(path))
            if any(path.suffix[1:] in section for section in self.sections_for(path))
        }
        message = (
            f"the house style also covers {', '.join(sorted(suffixes))} files, which a folder "
            "leaves out; name them, or set include in the config"
        )
        return [message] if suffixes else []

    def style_for(
        self,
        sections: tuple[str, ...],
        select: Collection[str] | None = None,
        ignore: Collection[str] | None = None,
    ) -> HouseStyle:
        """`select` and `ignore` name styles or rules, and narrow what the sections switch on."""

        def is_wanted(name: str) -> bool:
            names = {name, name.partition(".")[0]}
            return (select is None or not names.isdisjoint(select)) and names.isdisjoint(
                ignore or ()
            )

        styles: list[str] = []
        switched: dict[str, bool] = {}
        delimiters: list[str] = []
        for section in sections:
            entries = [entry for entry in self._entries if entry.section == section]
            if lists := [entry.items for entry in entries if entry.key == "BasedOnStyles"]:
                styles = [name for items in lists for name in items]
            switched |= {entry.key: entry.value in ("YES", *LEVELS) for entry in entries}
            delimiters = next(
                (e.items for e in entries if e.key == "CommentDelimiters"), delimiters
            )
        lowest = LEVELS.index(self._lowest)
        asked = [*styles, *(name.partition(".")[0] for name, is_on in switched.items() if is_on)]
        return HouseStyle(
            rules=tuple(
                rule
                for name, rule in self.rules.items()
                if switched.get(name, name.partition(".")[0] in styles)
                and LEVELS.index(rule.keys.level) >= lowest
                and is_wanted(name)
            ),
            ignores=Ignores(
                tuple(
                    p for e, some in self._ignores.items() if e.section in sections for p in some
                ),
                (*self._items("SkippedScopes"), *self._items("IgnoredScopes")),
                tuple(self._items("IgnoredClasses")),
            ),
            delimiters=tuple(delimiters),
            by_sentence=any("sentence" in s for rule in self.rules.values() for s in rule.scope),
            missing=tuple(name for name in self._missing if name in asked and is_wanted(name)),
            digest=self._folder.digest,
        )

    def _read(self, path: Path) -> list[Entry]:
        return read_entries(self._folder.text(path), _shown(path))

    def _enter(self, entry: Entry) -> None:
        """Go to the styles folder, and take in the configs that packages left there."""
        folder = self._folder
        try:
            path = os.path.expanduser(entry.value.replace("\\", "/").replace("\0", ""))  # noqa: PTH111
            folder.path = Path(_shown(folder.inside(self._home / path)))
        except MarksheetError as error:
            raise entry.error(error.reason) from None
        if not os.path.isdir(folder.path) and not self._items("Packages"):  # noqa: PTH112
            raise entry.error(f"names {entry.value!r}, which is no folder; check the path")
        added = [
            e
            for path in folder.files(folder.path / ".vale-config", ".ini")
            for e in self._read(path)
        ]
        self._entries = [
            e for e in added if e.key not in ("StylesPath", "Packages")
        ] + self._entries

    def _last(self, key: str) -> Entry | None:
        return next((e for e in reversed(self._entries) if e.key == key and not e.section), None)

    def _all(self, key: str) -> Iterator[tuple[Entry, str]]:
        return ((e, item) for e in self._entries if e.key == key for item in e.items)

    def _items(self, key: str) -> list[str]:
        return list(dict.fromkeys(item for _, item in self._all(key)))

    def _patterns(self, entry: Entry) -> list[Alternative]:
        try:
            return [pattern_of(item) for item in entry.items]
        except MarksheetError as error:
            raise entry.error(f"{error.reason}, and write a comma in it as \\,") from None

    def _vocabulary(self, file: str) -> dict[str, Alternative]:
        folder, terms = self._folder, {}
        for entry, name in self._all("Vocab"):
            try:
                home = folder.find(name, folder.path / "config/vocabularies", folder.path / "Vocab")
            except MarksheetError as error:
                raise entry.error(error.reason) from None
            if not home:
                problem = f"names {name!r}, which is not in {folder.path / 'config/vocabularies'}"
                if not self._items("Packages"):
                    raise entry.error(f"{problem}; check the name")
                self.warnings.append(str(entry.error(f"{problem}; run vale sync to fetch it")))
            elif os.path.lexists(home / file):
                for term in folder.lines(home / file):
                    try:
                        terms[term] = whole_word(term)
                    except MarksheetError as error:
                        raise error.at(home / file) from None
        return terms

    def _shared(self) -> Shared:
        self._lowest = LEVELS[0]
        if entry := self._last("MinAlertLevel"):
            if entry.value not in LEVELS:
                raise entry.error(f"cannot be {entry.value!r}; {suggest(entry.value, LEVELS)}")
            self._lowest = LEVELS[LEVELS.index(entry.value)]
        template = WHOLE_WORDS
        if (entry := self._last("WordTemplate")) and entry.value:
            template = entry.value
            try:
                if "%s" not in template:
                    raise MarksheetError(r"has no place for the words; write it as \b(?:%s)\b")
                pattern_of(template.replace("%s", "word"))
            except MarksheetError as error:
                raise entry.error(error.reason) from None
        return Shared(self._folder, self._vocabulary("accept.txt"), template)

    def _load_rules(self) -> None:
        shared = self._shared()
        switches = [e for e in self._entries if e.section in self._sections and "." in e.key]
        levels = {entry.key: entry.value for entry in switches if entry.value in LEVELS}
        switched_on = {entry.key: entry for entry in switches if entry.value in ("YES", *LEVELS)}
        whole = {name: entry for entry, name in self._all("BasedOnStyles")}
        asking = {name.partition(".")[0]: entry for name, entry in switched_on.items()} | whole
        for style, entry in asking.items():
            sources = self._sources(style, entry, shared)
            for name, source in sources.items():
                if style not in whole and name not in switched_on:
                    continue
                try:
                    self.rules[name] = (
                        read_rule(name, source, shared, levels.get(name))
                        if isinstance(source, Path)
                        else build_rule(name, "built in", source, shared, levels.get(name))
                    )
                except CannotRunError as error:
                    self.unable[name] = error.reason
                    if name in switched_on or all(e.key != name for e in switches):
                        self.warnings.append(f"{name} does not run: {source} {error.reason}")
            self._check_switches([e for e in switches if e.key.partition(".")[0] == style], sources)

    def _sources(
        self, style: str, entry: Entry, shared: Shared
    ) -> dict[str, Path | dict[str, object]]:
        if style == "Vale":
            return {**built_in([*shared.accepted], [*self._vocabulary("reject.txt")])}
        folder = self._folder
        try:
            home = folder.find(style, folder.path)
        except MarksheetError as error:
            raise entry.error(error.reason) from None
        files = folder.files(home, ".yml") if home else []
        for path in folder.files(home, ".yaml") if home else ():
            self.warnings.append(f"{path} does not run: a rule's file must end in .yml")
        if not files:
            self._missing.append(style)
            remedy = "run vale sync to fetch it" if self._items("Packages") else "check the name"
            problem = f"names the style {style!r}, which has no rules in {folder.path}; {remedy}"
            self.warnings.append(str(entry.error(problem)))
        return {f"{style}.{path.name.partition('.')[0]}": path for path in files}

    def _check_switches(self, switches: Sequence[Entry], known: Collection[str]) -> None:
        for entry in switches:
            if known and entry.key not in known and entry.value.lower() not in _MEANT_OFF:
                remedy = suggest(entry.key, known, "check the name")
                self.warnings.append(str(entry.error(f"is not a rule; {remedy}")))
            elif entry.value not in ("YES", *LEVELS) and entry.value.lower() not in _MEANT_OFF:
                problem = f"is off, since {entry.value!r} is not YES, NO or a level in lower case"
                self.warnings.append(str(entry.error(problem)))


def _shown(path: Path) -> str:
    """The path from the working folder, if it lies below that."""
    real, here = Path(os.path.realpath(path)), Path(os.path.realpath("."))
    return str(real.relative_to(here) if real.is_relative_to(here) else real)
