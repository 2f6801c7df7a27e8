"""Lists and creates issues through gh or glab."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from marksheet.core.errors import MarksheetError
from marksheet.core.git import git, plain_environment
from marksheet.repo.tree import shorten

_CLIENTS = {"github": ("gh", "GH_HOST"), "gitlab": ("glab", "GITLAB_HOST")}
_PAGE = 100
_EVERY_ISSUE = 100_000
_SECONDS = 120


class Issue(NamedTuple):
    id: str
    title: str
    body: str  # holds the marker
    marker: str


class OpenIssue(NamedTuple):
    title: str
    body: str
    url: str


class Tracker(NamedTuple):
    forge: str
    host: str
    project: str

    def open_issues(self) -> list[OpenIssue]:
        if self.forge == "github":
            options = ("--state", "open", "--limit", str(_EVERY_ISSUE))
            rows = self._rows(*options, "--json", "number,title,body,state,url")
            return [_open(row, "body", "url") for row in rows if row.get("state") != "CLOSED"]
        found: dict[OpenIssue, object] = {}
        for page in count(1):
            rows = self._rows("--output", "json", "--per-page", str(_PAGE), "--page", str(page))
            known = len(found)
            found |= {_open(row, "description", "web_url"): row.get("state") for row in rows}
            if len(rows) < _PAGE or len(found) == known:
                break
        return [issue for issue, state in found.items() if state != "closed"]

    def create(self, issue: Issue) -> str:
        """The new issue's address."""
        title = f"--title={issue.title}"
        if self.forge == "github":
            output = self._call("create", title, "--body-file", "-", text=issue.body)
        else:  # glab has no flag for a body file
            output = self._call("create", title, f"--description={issue.body}", "--yes")
        return next(reversed(re.findall(r"https?://\S+", output)), output.strip())

    def _rows(self, *arguments: str) -> list[dict[str, Any]]:
        output = self._call("list", *arguments)
        try:
            return [dict(row) for row in json.loads(output) or []]
        except (ValueError, TypeError):
            client = _CLIENTS[self.forge][0]
            raise MarksheetError(f"{client} gave no JSON list of issues; upgrade it") from None

    def _call(self, verb: str, *arguments: str, text: str = "") -> str:
        client, variable = _CLIENTS[self.forge]
        program = shutil.which(client)
        if program is None:
            raise MarksheetError(
                f"{client} is not installed; install it, then run {client} auth login"
            )
        # In an empty folder the client has no repository whose git config it could act on.
        with tempfile.TemporaryDirectory(prefix="marksheet-") as folder:
            try:
                done = subprocess.run(
                    [Path(program).absolute(), "issue", verb, "-R", self.project, *arguments],
                    input=text,
                    capture_output=True,
                    encoding="utf-8",
                    errors="replace",
                    cwd=folder,
                    env=plain_environment() | {variable: self.host, "NO_COLOR": "1"},
                    timeout=_SECONDS,
                )
            except subprocess.TimeoutExpired:
                raise MarksheetError(
                    f"{client} gave no answer in {_SECONDS} s; try again"
                ) from None
            except OSError as error:
                raise MarksheetError(f"{client} cannot start ({error.strerror})") from None
        if done.returncode:
            cause = shorten(done.stderr or done.stdout) or f"exit code {done.returncode}"
            raise MarksheetError(
                f"{client} issue {verb} failed ({cause}); check {client} auth status"
            )
        return done.stdout


def find_tracker(folder: Path, forge: str | None) -> Tracker:
    remotes = (git(folder, "remote") or "").split()
    name = "origin" if "origin" in remotes else next(iter(remotes), None)
    address = git(folder, "remote", "get-url", "--", name) if name else None
    if not address:
        raise MarksheetError("has no git remote to file issues on; add one", str(folder))
    host, project = _split(address)
    forge = forge or _guess_forge(host)
    # The client's own variable overrides the host, as it does for any `-R OWNER/NAME`.
    return Tracker(forge, os.environ.get(_CLIENTS[forge][1]) or host, project)


def folder_in_repository(folder: Path) -> str:
    return (git(folder, "rev-parse", "--show-prefix") or "").rstrip("/")


def already_open(issue: Issue, issues: list[OpenIssue]) -> str | None:
    """The marker survives an edited title, and the title survives a replaced body."""
    return next((i.url for i in issues if issue.marker in i.body or i.title == issue.title), None)


def _open(row: dict[str, Any], body: str, url: str) -> OpenIssue:
    return OpenIssue(*(str(row.get(key) or "") for key in ("title", body, url)))


def _split(address: str) -> tuple[str, str]:
    """The host and the project, without any password in the address."""
    try:
        parts = urlsplit(address if "://" in address else "ssh://" + address.replace(":", "/", 1))
        has_port = parts.scheme.startswith("http") and parts.port
        host = f"{parts.hostname or ''}{f':{parts.port}' if has_port else ''}"
        project = parts.path.strip("/").removesuffix(".git")
    except ValueError:
        host = project = ""
    if ":" not in address or not host or not re.fullmatch(r"\w[\w.-]*(/[\w.-]+)+", project):
        raise MarksheetError(
            "the git remote is no project on GitHub or GitLab; point origin at one"
        )
    return host, project


def _guess_forge(host: str) -> str:
    for forge in _CLIENTS:
        if forge in host:
            return forge
    name = host.partition(":")[0]
    for forge, (_, variable) in _CLIENTS.items():
        if re.sub(r"^\w+://|(:\d+)?/?$", "", os.environ.get(variable, "")) == name:
            return forge
    raise MarksheetError(f"cannot tell what {host} runs; pass --forge github or --forge gitlab")
