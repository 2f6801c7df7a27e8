"""Asks git for names only. A repository's config can name programs, and none of them runs."""

import os
import subprocess
from pathlib import Path

_NO_PROGRAMS = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}")
# A hook exports these, and they would point git at the caller's repository.
_REDIRECTS = frozenset(
    "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY GIT_PREFIX".split()
)


def plain_environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _REDIRECTS}


def git(folder: Path, *arguments: str) -> str | None:
    """What git prints, or None if it fails or is not installed."""
    options = [word for setting in _NO_PROGRAMS for word in ("-c", setting)]
    # A partial clone fetches what it lacks, through whatever program its remote names.
    limits = {"GIT_ALLOW_PROTOCOL": "file" if arguments[0] == "clone" else "none"}
    try:
        done = subprocess.run(
            ["git", "--no-pager", "-C", str(folder), *options, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=plain_environment() | limits | {"GIT_OPTIONAL_LOCKS": "0"},
            timeout=120,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(done.stdout).removesuffix("\n") if done.returncode == 0 else None


def top_folder(folder: Path) -> Path | None:
    return next((f for f in (folder, *folder.parents) if os.path.lexists(f / ".git")), None)


def tracked_files(folder: Path) -> list[str]:
    return list(filter(None, (git(folder, "ls-files", "-z", "--cached") or "").split("\0")))


def tags(folder: Path) -> list[str]:
    return (git(folder, "for-each-ref", "--format=%(refname:strip=2)", "refs/tags") or "").split()
