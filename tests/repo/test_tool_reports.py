import json

import pytest

BAR = {"pyproject.toml": "[tool.coverage.report]\nfail_under = 80\n"}


def cobertura(hits):
    lines = "".join(f'<line number="{n}" hits="{hit}"/>' for n, hit in enumerate(hits, 1))
    unit = f'<class filename="a.py"><lines>{lines}</lines></class>'
    return f"<coverage><sources><source>/ci/src/pkg</source></sources>{unit}</coverage>"


def coverage_py(hits):
    lines = [[n for n, hit in enumerate(hits, 1) if hit == wanted] for wanted in (1, 0)]
    return json.dumps(
        {
            "files": {
                "src\\pkg\\a.py": dict(zip(("executed_lines", "missing_lines"), lines, strict=True))
            }
        }
    )


def lcov(hits, name="/ci/src/pkg/a.py"):
    rows = "".join(f"DA:{n},{hit}\n" for n, hit in enumerate(hits, 1))
    return f"TN:\nSF:{name}\n{rows}end_of_record\n"


def istanbul(hits):
    places = {str(n): {"start": {"line": n + 1}} for n in range(len(hits))}
    return json.dumps({"/ci/src/pkg/a.py": {"statementMap": places, "s": dict(enumerate(hits))}})


def sarif(tool, *paths, **extra):
    def result(path):
        place = {"artifactLocation": {"uri": path}, "region": {"startLine": 2}}
        return {
            "ruleId": "R1",
            "message": {"text": "Bad"},
            "locations": [{"physicalLocation": place}],
        }

    results = [result(path) | extra for path in paths]
    return json.dumps({"runs": [{"tool": {"driver": {"name": tool}}, "results": results}]})


@pytest.fixture
def given(repo, tmp_path):
    """Scores the repository with reports of one kind."""
    repo.add({"src/pkg/a.py": "X = 1\n" * 10, "other/a.py": "X = 1\n" * 10})

    def score(kind, *texts):
        paths = [tmp_path / f"report{n}" for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return repo.card(**{kind: paths})

    return score


@pytest.mark.parametrize("form", [cobertura, coverage_py, lcov, istanbul])
def test_coverage_is_marked_against_the_bar(repo, given, form):
    assert "coverage is 80%" in given("coverage", form([1] * 8 + [0] * 2)).unscored["coverage"]
    repo.add(BAR)
    assert given("coverage", form([1] * 8 + [0] * 2)).marks["coverage"] == 10
    card = given("coverage", form([1] * 6 + [0] * 4))
    assert (card.marks["coverage"], card.cited("coverage")) == (6, [("src/pkg/a.py", 7)])


def test_shards_of_coverage_add_up(repo, given):
    repo.add(BAR)
    assert given("coverage", lcov([1, 0]), cobertura([0, 1])).marks["coverage"] == 10


def test_full_coverage_does_not_earn_test_design(repo, given):
    repo.add(BAR)
    assert "test-design" in given("coverage", lcov([1])).unscored
    repo.add({"tests/test_a.py": "".join(f"def test_{n}():\n    work()\n" for n in range(6))})
    card = given("coverage", lcov([1]))
    assert (card.marks["coverage"], card.marks["test-design"]) == (10, 4)


OLD, NEW = "ref: v1.3.4\n", "ref: v1.4.0\n"
ENV = {".rhiza/.env": "COVERAGE_FAIL_UNDER=71\n"}
MAKE = {"Makefile": "COVERAGE_FAIL_UNDER = 72\ninclude .rhiza/rhiza.mk\n"}
TASK = {"pyproject.toml": "[tool.rhiza-task]\ncoverage-fail-under = 73\n"}


@pytest.mark.parametrize(
    ("ref", "files", "variable", "bar"),
    [
        (OLD, BAR, "", 90),
        (OLD, {}, "70", 70),
        (OLD, MAKE, "70", 72),
        (OLD, MAKE | ENV, "", 71),
        (OLD, MAKE | ENV | {"local.mk": "COVERAGE_FAIL_UNDER := 74\n"}, "", 74),
        (OLD, ENV | {"local.mk": "COVERAGE_FAIL_UNDER ?= 74\n"}, "", 71),
        (NEW, BAR, "", 90),
        (NEW, ENV, "", 71),
        (NEW, ENV | {"rhiza.toml": "coverage_fail_under = 75\n"}, "", 75),
        (NEW, ENV | TASK, "", 73),
        (NEW, TASK, "70", 70),
        (None, BAR | {"pytest.ini": "[pytest]\naddopts = --cov-fail-under=76\n"}, "70", 76),
        (None, BAR | {"marksheet.toml": "[repo]\ncoverage-bar = 77.5\n"}, "", 77.5),
    ],
)
def test_where_the_bar_comes_from(repo, given, monkeypatch, ref, files, variable, bar):
    monkeypatch.setenv("COVERAGE_FAIL_UNDER", variable)
    if ref:
        repo.manage("LICENSE", extra=ref)
    repo.add(files)
    assert f"a bar of {bar}%" in given("coverage", lcov([1])).details["coverage"].justification


def test_junit_failures_cite_the_test(repo, given):
    repo.add({"tests/test_a.py": "class TestA:\n    def test_b(self):\n        assert f()\n"})
    case = '<testcase classname="tests.test_a.TestA" name="test_b[1]">{}</testcase>'
    bodies = ["", "", "", "<skipped/>", '<failure message="no"/>']
    report = f"<testsuite>{''.join(map(case.format, bodies))}</testsuite>"
    card = given("junit", report)
    assert card.details["tests"].justification.startswith("3 of 4 tests pass")
    assert (card.marks["tests"], card.cited("tests")) == (3, [("tests/test_a.py", 2)])
    repo.manage("tests/test_a.py")
    assert "tests" in given("junit", report).unscored


@pytest.mark.parametrize(
    ("tool", "subcategory"),
    [("Ruff", "lint"), ("Bandit", "security"), ("mypy", "types"), ("deptry", "dependencies")],
)
def test_sarif_counts_under_its_tool(given, tool, subcategory):
    assert given("sarif", sarif(tool)).marks[subcategory] == 10
    card = given("sarif", sarif(tool, "file:///ci/src/pkg/a.py"))
    assert card.marks[subcategory] < 10
    assert card.cited(subcategory) == [("src/pkg/a.py", 2)]


def test_suppressed_and_upstream_results_move_no_mark(repo, given):
    suppressed = sarif("ruff", "other/a.py", suppressions=[{"kind": "inSource"}])
    assert given("sarif", suppressed).marks["lint"] == 10
    repo.manage("other/a.py").add(BAR)
    card = given("sarif", sarif("ruff", "other/a.py"))
    assert card.marks["lint"] == 10
    assert card.out_of_scope["other/a.py"].gaps
    assert given("coverage", lcov([1]) + lcov([0] * 9, "other/a.py")).marks["coverage"] == 10


@pytest.mark.parametrize(
    ("kind", "subcategory", "text"),
    [
        ("junit", "tests", "<testsuite><testcase"),
        ("junit", "tests", "<testsuite/>"),
        ("junit", "tests", '<!DOCTYPE a [<!ENTITY b "c">]><testsuite/>'),
        ("junit", "tests", cobertura([1])),
        ("coverage", "coverage", ""),
        ("coverage", "coverage", '{"files": [1]}'),
        ("coverage", "coverage", lcov([1, 1])[:-8]),
        ("coverage", "coverage", lcov([1], "elsewhere.py")),
        ("sarif", "lint", "[]"),
        ("sarif", "lint", '{"runs": [{}]}'),
        ("sarif", "lint", sarif("ruff", "elsewhere.py")),
    ],
)
def test_a_broken_report_is_named_and_scores_nothing(given, kind, subcategory, text):
    card = given(kind, text)
    assert [path.rpartition("/")[2] for path in card.problems] == ["report0"]
    assert subcategory in card.unscored
    assert card.marks["complexity"] == 10


def test_a_missing_report_exits_2_after_the_scorecard(given, cli):
    run = cli("repo", "--junit", "gone.xml", "--format", "json")
    assert (run.code, run.json["marks"][0]["mark"]) == (2, 10)
    assert "gone.xml: no such file" in run.err
