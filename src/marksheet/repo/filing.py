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

from marksheet.core.errors import MarksheetError
from marksheet.core.git import git, plain_environment
from marksheet.repo.remote import Remote, find_remote
from marksheet.repo.tree import shorten

_CLIENTS = {"github": "gh", "gitlab": "glab"}
# The variables that send each client to a host, strongest first.
_HOST_VARIABLES = {"github": ("GH_HOST",), "gitlab": ("GITLAB_HOST", "GITLAB_URI", "GL_HOST")}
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
            client = _CLIENTS[self.forge]
            raise MarksheetError(f"{client} gave no JSON list of issues; upgrade it") from None

    def _call(self, verb: str, *arguments: str, text: str = "") -> str:
        client, variable = _CLIENTS[self.forge], _HOST_VARIABLES[self.forge][0]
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
    """The remote's own tracker. Where the environment points elsewhere, nothing is filed."""
    written = find_remote(folder)
    remote = written.resolved()
    forge = forge or _guess_forge(remote, written)
    host, project = remote.host, remote.project
    variable, setting = _host_setting(forge)
    if variable and (_is_at(remote, setting) or _is_at(written, setting)):
        host = os.environ[variable] if forge == "gitlab" else setting.partition("/")[0]
        # GitLab can live in a folder of its host, and an HTTP remote then starts with that folder.
        project = project.removeprefix("" if remote.is_ssh else setting.partition("/")[2] + "/")
    elif remote.is_alias:
        raise MarksheetError(
            f"cannot tell which host the remote's {written.host} means, so nothing was filed; "
            "give it a HostName in your SSH config"
        )
    elif variable:
        raise MarksheetError(
            f"{variable} is {setting}, but the remote is on {host}, so nothing was filed; "
            f"unset {variable}, or point origin at that host"
        )
    if forge == "github" and project.count("/") > 1:  # gh would take the first part for a host
        raise MarksheetError(f"{project} is no OWNER/NAME on GitHub; point origin at one")
    return Tracker(forge, host, project)


def folder_in_repository(folder: Path) -> str:
    return (git(folder, "rev-parse", "--show-prefix") or "").rstrip("/")


def already_open(issue: Issue, issues: list[OpenIssue]) -> str | None:
    """The marker survives an edited title, and the title survives a replaced body."""
    return next((i.url for i in issues if issue.marker in i.body or i.title == issue.title), None)


def _open(row: dict[str, Any], body: str, url: str) -> OpenIssue:
    return OpenIssue(*(str(row.get(key) or "") for key in ("title", body, url)))


def _host_setting(forge: str) -> tuple[str | None, str]:
    """The variable that is set, if any, and its host with any port and folder."""
    variable = next(filter(os.environ.get, _HOST_VARIABLES[forge]), None)
    value = os.environ[variable] if variable else ""
    return variable, re.sub(r"^\w+://|.*@|:443(?=/|$)", "", value).strip("/ ")


def _is_at(remote: Remote, setting: str) -> bool:
    host = setting.partition("/")[0].lower()
    # An SSH address says nothing of the web's port.
    return remote.host.lower() == (host.partition(":")[0] if remote.is_ssh else host)


def _guess_forge(*remotes: Remote) -> str:
    """By the client that is set to the host, or else by the host's name."""
    for remote in remotes:
        chosen = [forge for forge in _CLIENTS if _is_at(remote, _host_setting(forge)[1])]
        named = [forge for forge in _CLIENTS if forge in remote.host.lower()]
        if found := chosen if len(chosen) == 1 else named or chosen:
            return found[0]
    raise MarksheetError(
        f"cannot tell what {remotes[0].host} runs; pass --forge github or --forge gitlab"
    )
