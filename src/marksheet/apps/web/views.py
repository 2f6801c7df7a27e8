"""The data that only the page reads. Its tables and wording come from the scorers and reports."""

import re
from dataclasses import asdict
from html import escape
from pathlib import Path

import pyromark

from marksheet.apps.web.messages import BODY_LIMIT
from marksheet.core.decoding import decode
from marksheet.judge import Judge
from marksheet.prose.grading.rubric import SCALE, TARGET_GRADE
from marksheet.prose.results import DocumentScore
from marksheet.prose.rule import all_rules
from marksheet.prose.settings.project import Options, Project
from marksheet.prose.terms.jargon_list import available_packs
from marksheet.report.prose.markdown import markdown_report as prose_markdown
from marksheet.report.statement import wording
from marksheet.report.statement.data import roast_as_data
from marksheet.report.statement.markdown import markdown_report as roast_markdown
from marksheet.report.statement.method import how_we_score
from marksheet.statement.personas.persona import PERSONAS, load_persona
from marksheet.statement.results import Roast
from marksheet.statement.table import TOP_MARK
from marksheet.text.formats import SUFFIXES, WORD, load_source


def index_page() -> str:
    template = Path(__file__).with_name("index.html").read_text(encoding="utf-8")
    options = (
        f'<option value="{each.name}">{escape(each.title)}</option>'
        for each in map(load_persona, PERSONAS)
    )
    page = template.replace("<!-- personas -->", "".join(options))
    return page.replace("<!-- how we score -->", _as_html(how_we_score()))


def setup(folder: Path, judge: Judge | None) -> dict[str, object]:
    project = Project(folder, Options())
    settings = project.settings_for(None)
    rules = {
        rule.number: {
            "name": rule.name,
            "title": rule.title,
            "fault": rule.fault,
            "manual": rule.documentation,
            "flag": rule.flag,
            "active": rule in settings.rules,
        }
        for rule in all_rules().values()
    }
    return {
        "rules": rules,
        "grades": {letter: meaning for letter, (_, meaning) in SCALE.items()},
        "target": {"grade": TARGET_GRADE, "density": SCALE[TARGET_GRADE][0]},
        "packs": sorted(available_packs(project.jargon_home(project.config))),
        "banned_terms": len(settings.jargon.terms),
        "suffixes": list(SUFFIXES),
        "body_limit": BODY_LIMIT,
        "top_mark": TOP_MARK,
        "judge": {"name": judge.name, "remote_host": judge.remote_host} if judge else None,
    }


def opened_file(data: bytes, name: str) -> dict[str, object]:
    source = load_source(data, name)
    return {"text": source.text, "styling": source.styling, "is_word": source.format is WORD}


def prose_copy(score: DocumentScore) -> dict[str, str]:
    return _for_clipboard(prose_markdown([score], quote_all=True))


def roast_view(result: Roast) -> dict[str, object]:
    editor = result.editor
    return {
        "report": roast_as_data(result),
        "ledger": [
            {"title": entry.title, "points": entry.points, "summary": entry.summary}
            for entry in wording.ledger(result)
        ],
        "worth": [wording.fix_worth(fix) for fix in result.fixes],
        "strategy": wording.strategy_rows(editor.strategy) if editor and editor.strategy else [],
        "copy": _for_clipboard(roast_markdown(result)),
    }


def scorecard_view(data: bytes, name: str) -> dict[str, object]:
    # The repository scorer is slow to import, and most visits never need it.
    from marksheet.repo.checks import SUBCATEGORIES
    from marksheet.repo.saved import parse_scorecard
    from marksheet.report.repo import phrases
    from marksheet.report.repo.markdown import scorecard_markdown

    card = parse_scorecard(decode(data).text)
    return {
        "card": asdict(card),
        "file": name,
        "overall": phrases.overall(card),
        "not_owned": phrases.not_owned(card),
        "exceptions": [phrases.exception(each) for each in card.exceptions],
        "subcategories": {
            key: {"title": each.title, "why": each.why, "when_unscored": each.when_unscored}
            for key, each in SUBCATEGORIES.items()
        },
        "copy": _for_clipboard(scorecard_markdown(card)),
    }


def _for_clipboard(markdown: str) -> dict[str, str]:
    """A mail program pastes the HTML, and a plain editor the Markdown."""
    return {"text/plain": markdown, "text/html": _as_html(markdown)}


def _as_html(markdown: str) -> str:
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    # The page's security policy refuses inline styles, even on their way to the clipboard.
    return re.sub(r'(<t[hd]) style="[^"]*"', r"\1", html)
