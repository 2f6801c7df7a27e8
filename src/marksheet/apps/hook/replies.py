"""Scores an event's subject, and words the reply in the form that the event takes."""

import os
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from marksheet.apps.hook.events import FEWEST_WORDS, Event, Subject
from marksheet.apps.hook.refusals import claim_refusal, forget_refusals
from marksheet.apps.last_score import save_last_score
from marksheet.prose import inputs
from marksheet.prose.check import check_one
from marksheet.prose.grading.rubric import fails_gate, rule_costs
from marksheet.prose.inputs import Job
from marksheet.prose.results import DocumentScore
from marksheet.prose.settings.project import Options, Project
from marksheet.report.prose.brief import agent_brief, user_brief
from marksheet.report.terminal import printable
from marksheet.text.document import read_document
from marksheet.text.spans import Span

Reply = dict[str, object]

# A shorter reply with no heading is conversation.
_FEWEST_WORDS_WITH_NO_HEADING = 150
_MOST_PLACES = 100  # an edit that writes one letter matches all through the file


class _Verdict(NamedTuple):
    for_user: str
    for_agent: str  # empty when there is nothing to fix
    failed_gate: str | None


def answer(event: Event, fail_under: str | None) -> Reply | None:
    """None means silence."""
    os.chdir(event.folder)  # paths then read as they would for `marksheet score` in that folder
    subject = event.subject
    is_chat = subject.kind == "reply" and not read_document(subject.content).headings
    fewest = _FEWEST_WORDS_WITH_NO_HEADING if is_chat else FEWEST_WORDS
    project = Project(Path(), Options(fail_under=fail_under, fewest_words=fewest, with_fixes=False))
    document = _document(subject, project)
    if document is None:
        return None
    score, job = check_one(document, project, hide_accepted=subject.kind == "file")
    if subject.kind == "reply":  # a house style is for documents
        score = replace(score, alerts=())
    if job is None or not (score.status == "scored" or score.alerts):
        return None
    save_last_score([score], Path())
    verdict = _verdict(subject, job, score, project, job.settings.fail_under)
    replies = {"plan": _plan_reply, "file": _file_reply, "reply": _stop_reply}
    return replies[subject.kind](event, verdict)


def _document(subject: Subject, project: Project) -> Path | inputs.Text | None:
    if subject.kind != "file":
        return inputs.Text(f"<{subject.kind}>", subject.content)
    named = Path(subject.content)
    real = named.parent.resolve() / named.name
    path = real.relative_to(Path.cwd()) if real.is_relative_to(Path.cwd()) else real
    return path if path.is_file() and inputs.is_document(path, project) else None


def _verdict(
    subject: Subject, job: Job, score: DocumentScore, project: Project, gate: str | None
) -> _Verdict:
    label = score.path if subject.kind == "file" else f"the {subject.kind}"
    written = [
        Span(*match.span())
        for passage in subject.written
        for match in islice(re.finditer(re.escape(passage), job.text), _MOST_PLACES)
    ]
    has_findings = bool(rule_costs(score.violations))
    return _Verdict(
        for_user="\n".join([user_brief(label, score), *map(printable, project.warnings)]),
        for_agent=agent_brief(label, score, written) if has_findings or score.alerts else "",
        failed_gate=gate if has_findings and fails_gate(score, gate) else None,
    )


def _plan_reply(event: Event, verdict: _Verdict) -> Reply:
    if not verdict.failed_gate:
        forget_refusals(event.turn)
        return _inform(event, verdict.for_user, verdict.for_agent)
    if not claim_refusal(event.turn):
        remark = f"Still under your gate of {verdict.failed_gate}. The decision is yours."
        return _inform(event, f"{verdict.for_user}\n{remark}", verdict.for_agent)
    shown, reason = _send_back(verdict, "plan")
    decision: Reply = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    if event.name == "PermissionRequest":
        decision = {"decision": {"behavior": "deny", "message": reason}}
    return {"systemMessage": shown, "hookSpecificOutput": {"hookEventName": event.name, **decision}}


def _file_reply(event: Event, verdict: _Verdict) -> Reply:
    # The file is already written, so a block would undo nothing and could only nag.
    remark = f"\nThat is under the gate of {verdict.failed_gate}." if verdict.failed_gate else ""
    return _inform(event, verdict.for_user + remark, verdict.for_agent + remark)


def _stop_reply(event: Event, verdict: _Verdict) -> Reply:
    # Anything for the agent starts another turn, which only a gate may ask for, and only once.
    if not verdict.failed_gate or event.is_continued:
        return {"systemMessage": verdict.for_user}
    shown, reason = _send_back(verdict, "reply")
    return {"systemMessage": shown, "decision": "block", "reason": reason}


def _send_back(verdict: _Verdict, noun: str) -> tuple[str, str]:
    return (
        f"{verdict.for_user}\nUnder your gate of {verdict.failed_gate}, so it goes back once more.",
        f"The user's gate needs grade {verdict.failed_gate} or better. Reword the {noun}, keep "
        f"every fact and invent none, and present it again.\n{verdict.for_agent}",
    )


def _inform(event: Event, for_user: str, for_agent: str) -> Reply:
    """A reply with no decision in it. PermissionRequest has no way to only inform the agent."""
    reply: Reply = {"systemMessage": for_user}
    if for_agent and event.name != "PermissionRequest":
        reply["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": for_agent}
    return reply
