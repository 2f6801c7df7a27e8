"""`marksheet verify`, as a user runs it."""

import pytest

import marksheet

OLD = "# Keys\n\nKeys must be rotated by the operator every 90 days.\n"
GOOD = "# Keys\n\nThe operator must rotate keys every ninety days.\n"
BAD = GOOD.replace("must", "may")


def test_a_changed_fact_exits_1_with_both_quotes_and_both_grades(cli, project):
    (project / "old.md").write_text(OLD)
    (project / "new.md").write_text(BAD)
    run = cli("verify", "old.md", "new.md")
    assert run.code == 1
    assert 'strength: "must" became "may".' in run.out
    assert 'old 3:1  "Keys must be rotated' in run.out
    assert 'new 3:1  "The operator may rotate' in run.out

    report = cli("verify", "old.md", "new.md", "--format", "json").json
    (change,) = report["changes"]
    assert (report["schema"], report["kept"], change["kind"]) == (1, False, "strength")
    assert BAD[change["new"]["mark_start"] : change["new"]["mark_end"]] == "may"
    assert [report[side]["adjusted"]["grade"] for side in ("before", "after")] == ["F", "A"]


def test_a_pass_says_what_was_checked_and_claims_no_proof(cli, project):
    (project / "new.md").write_bytes((GOOD + "\n<!-- draft -->\n").encode("utf-16"))
    run = cli("verify", "-", "new.md", stdin=OLD.replace("\n", "\r\n"))
    assert (run.code, run.err) == (0, "")
    assert "Checked: 2 sentences (1 reworded), with 1 number, 1 obligation" in run.out
    assert "Not checked: comments." in run.out
    assert "no proof" in run.out


def test_a_backup_takes_its_format_from_the_other_file(project):
    (project / "a.html.orig").write_text('<p>See <a href="one">it</a>.</p>')
    (project / "a.html").write_text('<p>See <a href="two">it</a>.</p>')
    (change,) = marksheet.verify(project / "a.html.orig", project / "a.html").changes
    assert change.message == "The link to one leads to two instead."


def test_control_characters_reach_no_terminal(cli, project):
    (project / "old.md").write_text("Run `a\x07b` now.")
    out = cli("verify", "old.md", "-", stdin="Run `c` now.").out
    assert "\\x07" in out
    assert "\x07" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["gone.md", "-"], "gone.md: no such file"), (["-", "-"], "Only one"), ([".", "-"], "folder")],
)
def test_bad_input_is_one_line_and_exit_2(cli, arguments, cause):
    run = cli("verify", *arguments, stdin=OLD)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("Go on now. " * 100_000, "40,000 words"), ("go " * 600, "sentence of over")],
    ids=["empty", "long", "unbroken"],
)
def test_a_text_past_a_limit_is_refused_by_name(text, cause):
    with pytest.raises(marksheet.MarksheetError, match=cause):
        marksheet.verify(OLD, text)
