import json
import warnings

import pytest

import marksheet

INI = "StylesPath = styles\n{core}\n[*]\nBasedOnStyles = {styles}\n{section}\n"


@pytest.fixture
def house(write):
    """Writes a .vale.ini and the rules of the style House. JSON is YAML too."""

    def set_up(core="", section="", styles="House", **rules):
        for name, rule in rules.items():
            text = rule if isinstance(rule, str) else json.dumps({"message": "%s"} | rule)
            write(f"styles/House/{name}.yml", text)
        write("styles/README", "")
        return write(".vale.ini", INI.format(core=core, section=section, styles=styles))

    return set_up


@pytest.fixture
def alerts(project):
    """The alerts for a text, each checked to be a slice of it."""

    def find(text, name="a.md", select=("House",), **options):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            result = marksheet.score(
                text,
                name=name,
                vale=project / ".vale.ini",
                project=project,
                select=select,
                **options,
            )
        assert all(each.text == text[each.start : each.end] for each in result.alerts)
        return result.alerts

    return find


@pytest.fixture
def flagged(alerts):
    return lambda *text, **options: [each.text for each in alerts(*text, **options)]


@pytest.fixture
def terms():
    return {
        "extends": "substitution",
        "message": "Use '%s' instead of '%s'.",
        "level": "error",
        "link": "https://example.com/terms",
        "ignorecase": True,
        "action": {"name": "replace"},
        "swap": {"whitelist": "allowlist", "master branch": "main branch", "kill": "stop|end"},
    }
