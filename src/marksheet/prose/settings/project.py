"""Works out each file's settings from the caller's options, the config and the jargon list."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from marksheet.core.config import find_config
from marksheet.core.errors import MarksheetError
from marksheet.prose.rule import rules_by_alias
from marksheet.prose.settings.resolved import MIN_WORDS, Settings
from marksheet.prose.terms.jargon_list import LIST_PATH, JargonList, load_jargon

if TYPE_CHECKING:
    from marksheet.prose.settings.configuration import Layer, ProseConfig

_Choice = TypeVar("_Choice")


class Options(NamedTuple):
    """What the caller asked for. Each choice wins over the config, and lists add to it."""

    intent: str | None = None
    flags: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()  # each may hold several names, with commas between
    known_terms: tuple[str, ...] = ()
    min_words: int | None = None


def opt_in_flags(
    no_em_dash: bool, no_weakeners: bool, strip_ai_commentary: bool
) -> tuple[str, ...]:
    switches = {
        "--no-em-dash": no_em_dash,
        "--no-weakeners": no_weakeners,
        "--strip-ai-commentary": strip_ai_commentary,
    }
    return tuple(flag for flag, is_on in switches.items() if is_on)


class Project:
    """The settings as seen from a working folder. With no folder, only the options count.

    It reads each file once, so make a new one to see changes.
    """

    def __init__(self, folder: Path | None, options: Options) -> None:
        if options.min_words is not None and options.min_words < 0:
            raise MarksheetError(
                f"a minimum of {options.min_words} words is negative; use 0 or more"
            )
        self.folder = folder
        self._options = options
        self._by_folder: dict[Path, ProseConfig | None] = {}
        self._by_file: dict[Path, ProseConfig] = {}
        self._settings: dict[tuple[ProseConfig | None, tuple[int, ...]], Settings] = {}
        self.config = None if folder is None else self._config_above(folder)

    @property
    def warnings(self) -> list[str]:
        """What was wrong, short of an error, in the settings handed out so far."""
        return list(
            dict.fromkeys(w for each in self._settings.values() for w in each.jargon.warnings)
        )

    def config_for(self, path: Path | None) -> "ProseConfig | None":
        """The config nearest to a file, or else the working folder's."""
        if path is None or self.folder is None:
            return self.config
        return self._config_above(path.parent) or self.config

    def settings_for(self, path: Path | None) -> Settings:
        config = self.config_for(path)
        numbers = config.layers_for(path) if config else ()
        if (config, numbers) not in self._settings:
            layers = [config.layer(number) for number in numbers] if config else []
            self._settings[config, numbers] = self._combine(layers, self.jargon_home(config))
        return self._settings[config, numbers]

    def jargon_home(self, config: "ProseConfig | None") -> Path | None:
        """The working folder if it has a jargon list, and otherwise the config's folder."""
        has_list = self.folder is not None and os.path.lexists(self.folder / LIST_PATH)
        return config.root if config and not has_list else self.folder

    def _config_above(self, folder: Path) -> "ProseConfig | None":
        if folder not in self._by_folder:
            found = find_config(folder)
            if found and found.path not in self._by_file:
                from marksheet.prose.settings.configuration import ProseConfig

                self._by_file[found.path] = ProseConfig(found)
            self._by_folder[folder] = self._by_file[found.path] if found else None
        return self._by_folder[folder]

    def _combine(self, layers: "list[Layer]", home: Path | None) -> Settings:
        options = self._options
        sources: list[Layer | Options] = [*layers, options]
        choices = {name: choice for layer in layers for name, choice in layer.rules.items()}
        jargon = JargonList()
        if options.packs or choices.get("banned-jargon") != "off":
            jargon = load_jargon(home, _packs(sources))
        flags = (*options.flags, *(["--jargon"] if jargon.sources else []))
        min_words = _last(each.min_words for each in sources)
        return Settings(
            intent=options.intent or _last(layer.intent for layer in layers),
            flags=flags,
            rules={
                name: choice for name, choice in choices.items() if _has_effect(name, choice, flags)
            },
            jargon=jargon,
            known_terms=tuple(term for each in sources for term in each.known_terms),
            min_words=MIN_WORDS if min_words is None else min_words,
            fail_under=_last(layer.fail_under for layer in layers),
        )


def _last(choices: Iterable[_Choice | None]) -> _Choice | None:
    """The last choice that was made."""
    return next((each for each in reversed([*choices]) if each is not None), None)


def _packs(sources: "list[Layer | Options]") -> list[str]:
    return [name for each in sources for names in each.packs for name in names.split(",")]


def _has_effect(name: str, choice: str, flags: tuple[str, ...]) -> bool:
    flag = rules_by_alias()[name].flag
    if choice == "on":
        return flag is not None
    return choice != "off" or flag not in flags
