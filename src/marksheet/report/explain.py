"""The topics that `marksheet explain` covers. Each scorer supplies its own."""

import re
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from marksheet.core.errors import MarksheetError, suggest
from marksheet.report.terminal import Terminal


class Topic(NamedTuple):
    group: str
    name: str
    aliases: tuple[str, ...]
    title: str
    text: str  # what and why in paragraphs, then any indented examples
    formula: str


def all_topics() -> list[Topic]:
    """What `explain.topics()` gives in each package beside this module."""
    scorers = sorted(path.parent.name for path in Path(__file__).parent.glob("*/explain.py"))
    modules = (import_module(f"marksheet.report.{scorer}.explain") for scorer in scorers)
    return [topic for module in modules for topic in module.topics()]


def find_topics(query: str, vale: Path | None = None) -> list[Topic]:
    """The topics of that name. Two scorers can share one."""
    wanted = re.sub(r"[\s_]+", "-", query.strip().lower())
    topics = all_topics()
    if found := [topic for topic in topics if wanted == topic.name or wanted in topic.aliases]:
        return found
    from marksheet.report.style_topics import style_topics

    if found := style_topics(query.strip(), vale):
        return found
    remedy = suggest(wanted, (topic.name for topic in topics), "run marksheet explain for the list")
    raise MarksheetError(f"nothing is named {query!r}; {remedy}")


def topic_report(topic: Topic, terminal: Terminal) -> str:
    parts = [terminal.paint(f"{topic.title}  ({topic.name})", bold=True)]
    for paragraph in (*topic.text.split("\n\n"), topic.formula):
        is_listing = "\n " in paragraph
        parts.append(paragraph if is_listing else terminal.wrap(" ".join(paragraph.split())))
    return re.sub("«[^»]*»", lambda m: terminal.paint(m[0], "red"), "\n\n".join(parts))


def index_report(terminal: Terminal) -> str:
    topics = all_topics()
    width = max(len(topic.name) for topic in topics)
    lines = []
    for group, members in groupby(topics, lambda topic: topic.group):
        lines.append(terminal.paint(group, bold=True))
        lines += [*(f"  {topic.name:<{width}}  {topic.title}" for topic in members), ""]
    return "\n".join([*lines, "Run marksheet explain NAME for one of them."])
