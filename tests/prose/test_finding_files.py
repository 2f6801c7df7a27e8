"""Which files a folder stands for."""

import subprocess

import pytest

PAGE = "The team meets each Monday.\n"


@pytest.fixture
def git(project, environment):
    def run(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *arguments]
        subprocess.run(command, cwd=project, env=environment, check=True, capture_output=True)

    return run


@pytest.fixture
def scored(cli, write):
    def run(*names, folder=".", **where):
        for name in names:
            write(name, PAGE)
        done = cli("score", folder, "--min-words=0", "--format=json", **where)
        assert done.code == 0, done.err
        return [each["path"] for each in done.json["documents"] if each["status"] == "scored"]

    return run


@pytest.mark.parametrize("is_checkout", [True, False])
def test_a_malformed_ignore_pattern_spoils_no_other(scored, write, git, is_checkout):
    if is_checkout:
        git("init")
    write(".gitignore", "[z-A]*.tmp\nnotes\\\nold.md\n")
    assert scored("a.md", "old.md") == ["a.md"]


def test_the_users_own_ignore_file_counts(scored, write, git):
    git("init")
    git("config", "core.excludesFile", str(write("../ignore", "scratch*\n")))
    assert scored("a.md", "scratch.md", "docs/scratch/b.md", "docs/c.md") == ["a.md", "docs/c.md"]


def test_a_worktree_obeys_the_shared_exclude_file(scored, write, git, project):
    git("init")
    git("commit", "--allow-empty", "-m", "Start")
    git("worktree", "add", "../second")
    write(".git/info/exclude", "mine.md\n")
    assert scored("../second/a.md", "../second/mine.md", cwd=project.parent / "second") == ["a.md"]


def test_a_tracked_file_counts_though_a_pattern_matches_it(scored, write, git):
    git("init")
    write(".gitignore", "site/\n")
    git("add", "--force", write("site/kept.md", PAGE))
    assert scored("site/built.md") == ["site/kept.md"]


def test_naming_an_ignored_folder_asks_for_its_files(scored, write, git):
    git("init")
    write(".gitignore", "site/\n")
    assert scored("site/en/a.md", folder="site/en") == ["site/en/a.md"]


def test_a_repository_inside_another_has_its_own_ignores(scored, write, git):
    git("init")
    git("init", "inner")
    write("inner/.gitignore", "b.md\n")
    assert scored("inner/a.md", "inner/b.md") == ["inner/a.md"]


@pytest.mark.parametrize("name", ["~$minutes.docx", "._a.md", ".#a.md", ".~a.md"])
def test_a_lock_or_metadata_file_is_no_error(scored, write, name):
    write(name, b"\0\5\26\7" + bytes(60))
    assert scored("a.md") == ["a.md"]


@pytest.mark.parametrize(
    "glob", ["docs/*.{md,rst}", "{docs,blog}/*.{md, {rst,adoc}}", r"docs\*.*", r".\docs", " docs/"]
)
def test_a_glob_works_as_people_type_it(scored, write, glob):
    write("marksheet.toml", f"include = ['{glob}']")
    assert scored("a.md", "docs/b.md", "docs/c.rst") == ["docs/b.md", "docs/c.rst"]


@pytest.mark.parametrize("glob", ["Docs/**", "docs/*.(md|rst)", "docs/*.md, blog/*.md"])
def test_an_include_that_matches_nothing_is_named(cli, write, glob):
    write("marksheet.toml", f"include = ['a.md', '{glob}']")
    write("a.md", PAGE)
    write("docs/b.md", PAGE)
    assert f"{glob!r}, which matches no document" in cli("score", ".").err
    assert cli("score", "a.md").err == ""
