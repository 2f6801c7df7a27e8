import subprocess
import textwrap
from collections import defaultdict

import pytest

from marksheet.repo.api import scorecard
from marksheet.repo.gather.survey import gather
from marksheet.repo.scoring import located_faults


class Repository:
    """A real git repository in the project folder."""

    def __init__(self, root, environment):
        self.root = root
        self._environment = environment
        self.git("init", "--quiet")

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.run(
            ["git", *identity, "-c", "commit.gpgsign=false", *arguments],
            cwd=self.root,
            env=self._environment,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    def add(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        return self

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Work")
        return self

    def manage(self, *files, extra="ref: v1.5.0\n"):
        lock = extra + "files:\n" + "".join(f"- {name}\n" for name in files)
        return self.add({".rhiza/template.yml": "repository: a/b\n", ".rhiza/template.lock": lock})

    def card(self, **options):
        return Card(scorecard(self.root, **options))

    @staticmethod
    def branchy(name, complexity):
        branches = "".join(f"    if x == {n}:\n        return {n}\n" for n in range(complexity - 1))
        return f"def {name}(x):\n{branches}    return x\n"


class Card:
    """A scorecard, with its lists keyed for look-up."""

    def __init__(self, result):
        self.result = result
        self.marks = {mark.id: mark.mark for mark in result.marks}
        self.details = {mark.id: mark for mark in result.marks}
        self.unscored = {each.id: each.reason for each in result.unscored}
        self.gates = {gate.name: gate for gate in result.gates}
        self.problems = {problem.path: problem.reason for problem in result.problems}
        self.out_of_scope = {each.path: each for each in result.out_of_scope}
        self.findings = {finding.id: finding for finding in result.findings}
        self.faults = {each.check for mark in result.marks for each in mark.deductions}

    def cited(self, name):
        return [(place.path, place.line) for place in self.details[name].evidence]


@pytest.fixture
def repo(project, environment, monkeypatch):
    for name in ("COVERAGE_FAIL_UNDER", "RHIZA_COVERAGE_FAIL_UNDER"):
        monkeypatch.delenv(name, raising=False)
    return Repository(project, environment)


@pytest.fixture
def faults(repo):
    """Adds files, and gives the paths that fail each check."""

    def find(files):
        found = defaultdict(set)
        for each in located_faults(gather(repo.add(files).root)):
            found[each.check].add(each.place.path)
        return found

    return find
