"""`--changed` lists and gates what a branch made worse, and nothing that it inherited."""

import pickle

import pytest

import marksheet


@pytest.fixture
def branch(repo):
    repo.add({"app/old.py": repo.branchy("legacy", 30) + "eval(A)\n", "app/fine.py": "X = 1\n"})
    repo.commit().git("branch", "--move", "main")
    repo.git("switch", "--quiet", "--create", "work")
    return repo


def worse(repo, folder=""):
    changed = marksheet.scorecard(repo.root / folder, changed="main").changed
    return {
        (each.fault.subcategory, each.fault.place.path, each.fault.place.line, bool(each.was))
        for each in changed.worse
        if each.fault.subcategory in ("complexity", "security", "")
    }


def test_only_a_new_fault_is_listed_and_fails(branch, cli):
    run = cli("repo", "--changed", "main", "--fail-under", "10")
    assert (run.code, "nothing worse" in run.out, "legacy" in run.out) == (0, True, False)

    branch.add({"app/fine.py": "def run(text):\n    return eval(text)\n"})
    for form in ("text", "markdown", "sarif"):
        run = cli("repo", "--changed", "main", "--format", form)
        assert (run.code, "app/fine.py" in run.out, "old.py" in run.out) == (1, True, False)
    run = cli("repo", "--changed", "main", "--fail-under", "1", "--format", "json")
    assert run.code == 0
    assert {p["path"] for each in run.json["findings"] for p in each["locations"]} == {
        "app/fine.py"
    }


@pytest.mark.parametrize(
    ("path", "name", "complexity"),
    [
        ("app/old.py", "legacy", 30),
        ("app/old.py", "legacy", 28),
        ("app/old.py", "legacy", 31),
        ("app/old.py", "renamed", 30),
        ("lib/moved.py", "legacy", 30),
    ],
)
def test_an_old_fault_may_move_barely_grow_or_change_its_name(branch, path, name, complexity):
    (branch.root / "app/old.py").unlink()
    branch.add({path: "Y = 1\n" * 3 + branch.branchy(name, complexity) + "eval(A)\n"}).commit()
    assert worse(branch) == set()


def test_a_fault_that_grows_or_gains_a_twin_is_worse(branch):
    branch.add({"app/old.py": "eval(B)\n" + branch.branchy("legacy", 34) + "eval(A)\n"})
    assert worse(branch) == {
        ("complexity", "app/old.py", 2, True),
        ("security", "app/old.py", 1, False),
    }
    card = marksheet.scorecard(branch.root, changed="main")
    places = [(each.fault.subcategory, each.fault.place) for each in card.changed.worse]
    assert len(places) == len(set(places))
    assert pickle.loads(pickle.dumps(card)) == card


def test_a_fall_can_be_the_only_gate(branch, cli):
    branch.add({"app/old.py": "X = 1\n"}).commit().git("branch", "--force", "main")
    assert cli("repo", "--changed", "main", "--fail-on-drop").code == 0
    branch.add({"app/old.py": "def run(text):\n    return eval(text)\n"})
    assert "overall fell" in cli("repo", "--changed", "main", "--fail-on-drop").err
    branch.add({"app/old.py": branch.branchy("big", 40)})
    run = cli("repo", "--changed", "main", "--fail-on-drop")
    assert (run.code, "complexity fell from 10" in run.err) == (1, True)


def test_hiding_a_file_from_the_reader_is_worse(branch):
    branch.add({"app/old.py": b"\0\1\2" * 50})
    assert ("", "app/old.py", 1, False) in worse(branch)


def test_later_work_on_the_other_branch_does_not_count(branch):
    branch.git("switch", "--quiet", "main")
    branch.add({"app/old.py": "X = 1\n"}).commit().git("switch", "--quiet", "work")
    assert worse(branch) == set()


def test_a_folder_is_compared_with_its_own_past(branch):
    branch.add({"fresh/a.py": "eval(A)\n"})
    assert worse(branch, "app") == set()
    assert worse(branch, "fresh") == {("security", "a.py", 1, False)}


def test_the_base_is_read_without_filters_or_submodules(branch, cli, tmp_path):
    (tmp_path / ".gitconfig").write_text(f'[filter "x"]\nsmudge = touch {tmp_path}/ran\n')
    branch.add({".gitattributes": "* filter=x\n"}).git("add", "--all")
    branch.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},sub")
    branch.git("commit", "--quiet", "--message", "Work")
    assert cli("repo", "--changed", "HEAD", env={"HOME": str(tmp_path)}).code == 0
    assert not (tmp_path / "ran").exists()


def test_a_base_that_git_cannot_find_is_an_error(branch, cli, tmp_path):
    assert "no revision 'mian'" in cli("repo", "--changed", "mian").err
    branch.add({"app/fine.py": "X = 2\n"}).commit()
    branch.git("clone", "--depth=1", "--no-single-branch", branch.root.as_uri(), tmp_path / "thin")
    run = cli("repo", "--changed", "origin/main", cwd=tmp_path / "thin")
    assert (run.code, run.out, "--unshallow" in run.err) == (2, "", True)
    assert cli("repo", "--changed", "HEAD", cwd=tmp_path / "thin").code == 0
