"""Reads a hook event, and says what in it there is to score.

Most events hold nothing, so this module loads none of the scorer.
"""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from marksheet.core.config import find_config
from marksheet.core.errors import MarksheetError
from marksheet.core.git import top_folder
from marksheet.text.formats import format_by_suffix

FEWEST_WORDS = 50

_WRITING_TOOLS = ("Write", "Edit", "MultiEdit")
_AGENT_NOTES = ".claude/projects/*/memory/*"


class Subject(NamedTuple):
    """For a file, `content` is its path and `written` holds the passages that an edit put in."""

    kind: Literal["plan", "file", "reply"]
    content: str
    written: tuple[str, ...] = ()


class Event(NamedTuple):
    name: str
    folder: Path
    turn: str  # names the session and the user's latest prompt
    is_continued: bool  # a Stop hook has already sent the agent back to work
    subject: Subject


def read_event(data: bytes) -> Event | None:
    """None for an event that holds no prose."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not (name := _text(fields, "hook_event_name")):
        raise MarksheetError("standard input is not a hook event; see marksheet hook --help")
    working = Path(_text(fields, "cwd")).absolute()
    subject = _subject(name, fields, working)
    if subject is None:
        return None
    turn = f"{_text(fields, 'session_id')} {_text(fields, 'prompt_id')}"
    is_continued = bool(fields.get("stop_hook_active"))
    return Event(name, _project_folder(working), turn, is_continued, subject)


def _subject(name: str, fields: Mapping[str, Any], working: Path) -> Subject | None:
    tool, given = _text(fields, "tool_name"), fields.get("tool_input")
    if name == "Stop":
        return _if_long_enough(Subject("reply", _text(fields, "last_assistant_message")))
    if name in ("PreToolUse", "PermissionRequest") and tool == "ExitPlanMode":
        return _if_long_enough(Subject("plan", _text(given, "plan")))
    if name == "PostToolUse" and tool in _WRITING_TOOLS and isinstance(given, dict):
        path = working / _text(given, "file_path")
        if _may_hold_prose(path) and not path.match(_AGENT_NOTES):
            edits = given["edits"] if isinstance(given.get("edits"), list) else [given]
            written = filter(None, (_text(edit, "new_string") for edit in edits))
            return Subject("file", str(path), tuple(written))
    return None


def _may_hold_prose(path: Path) -> bool:
    """An agent writes programs all day, and only a config's `include` makes one a document."""
    format = format_by_suffix(path.name)
    if format is None or not format.is_program:
        return format is not None
    config = find_config(path.parent)
    return config is not None and "include" in config.values


def _if_long_enough(subject: Subject) -> Subject | None:
    # This rough count takes in code too. The scorer makes the exact one.
    return subject if len(re.findall(r"\w+", subject.content)) >= FEWEST_WORDS else None


def _project_folder(working: Path) -> Path:
    """The session's root, since `cwd` follows each `cd`. A worktree is a root of its own."""
    root = os.environ.get("CLAUDE_PROJECT_DIR")
    if not root or not working.is_relative_to(root):
        return working
    top = top_folder(working)
    return top if top and top.is_relative_to(root) else Path(root)


def _text(fields: object, key: str) -> str:
    value = fields.get(key) if isinstance(fields, dict) else None
    return value if isinstance(value, str) else ""
