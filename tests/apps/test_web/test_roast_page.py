import pytest

from marksheet.judge import JudgeError
from marksheet.statement.api import roast
from marksheet.statement.personas.persona import PERSONAS
from marksheet.statement.table import STAGES


def test_the_checklist_and_the_deductions_show_the_mechanical_score(visit, expect, statement):
    tab = visit("roast")
    tab.write(f"🙂 {statement}")
    mechanical = roast(f"🙂 {statement}", judge="none").mechanical
    expect(tab.view.locator(".highlights [data-fill=HIGH]")).to_contain_text("thoughts and prayers")
    states = ["Present" if anchor.found else "Missing −4" for anchor in mechanical.anchors]
    assert (len(states), len(set(states))) == (5, 2)
    expect(tab.view.locator(".checklist .badge")).to_have_text(states)

    lost = [f"−{points}" if points else "0" for points in mechanical.deductions]
    figures = tab.view.locator(".waterfall td:last-child")
    expect(figures).to_have_text(["100", *lost, str(mechanical.score)])
    start, cliches = (
        each.bounding_box() for each in tab.view.locator(".waterfall .track > *").all()[:2]
    )
    assert cliches["width"] == pytest.approx(start["width"] * 0.1, abs=1)
    assert cliches["x"] == pytest.approx(start["x"] + start["width"] * 0.9, abs=1)
    expect(tab.results).to_contain_text("no editor score or final score")
    tab.button("Copy report").click()
    assert f"| Mechanical | {mechanical.score} |" in tab.clipboard()


def test_persona_stage_context_and_required_wording_apply(visit, expect, statement):
    tab = visit("roast")
    for label, choices in [("Persona", PERSONAS), ("Stage", STAGES)]:
        options = tab.view.get_by_label(label).locator("option")
        assert options.evaluate_all("all => all.map(each => each.value)") == list(choices)
    tab.write(statement)
    tab.view.get_by_label("Persona").select_option("pitch")
    tab.view.get_by_label("Stage").select_option("update")
    tab.view.get_by_label("Context").fill("A fire.")
    tab.view.get_by_label("Wording that must stay").fill("thoughts and prayers\n")
    tab.page.reload()
    expect(tab.view.locator(".checklist")).to_contain_text("Not needed")
    expect(tab.results).to_contain_text("an update has no limit")
    expect(tab.results).to_contain_text("You marked this wording as required")
    tab.button("Copy report").click()
    assert "What happened: A fire." in tab.clipboard()


def test_how_we_score_links_back_to_the_draft(visit, expect, statement):
    tab = visit("roast")
    tab.write(statement)
    tab.view.get_by_role("link", name="How we score").click()
    expect(tab.view.get_by_role("heading", level=1)).to_have_text("How we score")
    expect(tab.view.get_by_role("row", name="thoughts-and-prayers")).to_contain_text("10")
    tab.view.get_by_role("link", name="Back to the roast").first.click()
    expect(tab.box).to_have_value(statement)


def test_a_remote_judge_is_named_first_and_asked_only_on_a_click(
    visit, expect, judged_server, judge, statement
):
    judge.remote_host = "judge.example"
    tab = visit("roast", judged_server)
    tab.write(statement)
    expect(tab.view.locator(".caution")).to_contain_text("to judge.example")
    assert judge.drafts == []

    tab.button("Send to judge.example").click()
    result = roast(statement, judge="none").mechanical.score
    expect(tab.view.locator(".verdict")).to_have_text(f"Final score: {result * 0.4 + 24:g}")
    assert judge.drafts == [statement]
    expect(tab.view.locator(".share .figure")).to_have_text([str(result), "40"])
    left, right = (each.bounding_box() for each in tab.view.locator(".share").all())
    assert left["y"] == right["y"]
    expect(tab.view.locator(".opinion")).to_have_text("This <b>dodges</b> the question.")


def test_typing_goes_on_while_the_judge_reads_and_its_late_score_is_set_apart(
    visit, expect, judged_server, judge, statement
):
    judge.may_answer.clear()
    tab = visit("roast", judged_server)
    tab.write(statement)
    tab.button("Ask the editor").click()
    assert judge.is_asked.wait(30)
    shorter = statement.partition(". ")[2]
    tab.write(shorter)
    headline = f"Mechanical score: {roast(shorter, judge='none').mechanical.score}"
    expect(tab.view.locator(".verdict")).to_have_text(headline)
    expect(tab.results).to_contain_text("The editor is reading")

    judge.may_answer.set()
    expect(tab.results).to_contain_text("The editor gave 40 before your latest changes")
    expect(tab.view.locator(".verdict")).to_have_text(headline)
    tab.button("Undo").click()
    expect(tab.view.locator(".verdict")).to_contain_text("Final score")


def test_a_failed_judge_says_why_and_can_be_asked_again(visit, expect, judged_server, judge):
    judge.failure = JudgeError("it is out of credit")
    tab = visit("roast", judged_server)
    tab.button("Try a sample").click()
    tab.button("Ask the editor").click()
    expect(tab.view.get_by_role("alert")).to_contain_text("it is out of credit")
    expect(tab.view.locator(".waterfall")).to_be_visible()
    judge.failure = None
    tab.button("Ask the editor").click()
    expect(tab.view.locator(".verdict")).to_contain_text("Final score")
