"""Works out whom a document is for, from its own signals or from the user's words."""

import re
from collections.abc import Iterator

from marksheet.prose.results import Intent, Profile
from marksheet.text.blocks import OPAQUE, Kind
from marksheet.text.document import Document
from marksheet.text.language.inflection import lemmas
from marksheet.text.language.word_files import word_sets

# Words that point a free-text intent at a profile.
_DESCRIPTIONS: dict[Profile, str] = {
    "technical": "technical tech engineer engineering developer spec specification reference api "
    "rfc design architecture runbook readme formal protocol implementation plan manual sre",
    "conversational": "conversational casual friendly informal chatty tutorial onboarding blog "
    "beginner newcomer novice walkthrough welcome newsletter chat student lesson hire guide "
    "non-technical nontechnical customer",
    "executive": "executive exec leadership leader board ceo cto cfo vp c-suite investor director "
    "management manager stakeholder business strategy strategic budget brief briefing memo "
    "summary pitch decision",
}
_WORDS = word_sets(__file__)
_EXECUTIVE_HEADING = re.compile(
    r"executive summary|business (?:case|impact)|recommendations?$|decisions? (?:needed|request)"
    r"|the ask|financial|return on investment|budget|bottom line|board (?:update|memo)"
)
_TUTORIAL_HEADING = re.compile(
    r"tutorial|your first|getting started|walkthrough|welcome|first steps|what you.ll|^step \d"
)
_TECHNICAL_HEADING = re.compile(
    r"\bapi\b|architecture|configuration|implementation|install|specification|reference|design"
)
_PROMISE = re.compile(r"\b(?:you|we)(?:['’]ll| will) (?:learn|build|walk|have)|\blet['’]s\b", re.I)
# A profile other than the default needs this many points, and more than the default has.
_POINTS_TO_SWITCH = 3


def choose_intent(document: Document, description: str | None) -> Intent:
    return _described(description) if description and description.strip() else _inferred(document)


def is_intent_argument(argument: str) -> bool:
    return argument.lower().startswith("intent:") or argument.lower() in _DESCRIPTIONS


def _described(description: str) -> Intent:
    words = re.findall(r"[a-z]+(?:-[a-z]+)*", description.lower())
    hits = {
        profile: [word for word in words if not set(keywords.split()).isdisjoint(lemmas(word))]
        for profile, keywords in _DESCRIPTIONS.items()
    }
    # A profile's own name outweighs hints. In a tie, the default is the least telling.
    profile = max(hits, key=lambda p: (p in hits[p], len(hits[p]), p != "technical"))
    if not hits[profile]:
        signal = "your description fits no profile, so the default applies"
        return Intent(profile="technical", inferred=False, signals=(signal,))
    signals = tuple(f'"{word}"' for word in dict.fromkeys(hits[profile]))
    return Intent(profile=profile, inferred=False, signals=signals)


def _inferred(document: Document) -> Intent:
    titles = [heading.block.section.title.lower() for heading in document.headings]
    signals: dict[Profile, dict[str, int]] = {
        "technical": dict(_technical_signals(document, titles)),
        "conversational": dict(_conversational_signals(document, titles)),
        "executive": dict(_executive_signals(document, titles)),
    }
    points = {profile: sum(found.values()) for profile, found in signals.items()}
    profile = max(points, key=lambda each: points[each])
    if points[profile] < _POINTS_TO_SWITCH:
        profile = "technical"
    shown = tuple(signals[profile]) or ("no sign of another audience",)
    return Intent(profile=profile, inferred=True, signals=shown)


def _count(document: Document, *words: str) -> int:
    return sum(len(document.places.get(word, ())) for word in words)


def _is_frequent(document: Document, count: int, per_100_words: float) -> bool:
    return count >= 2 and count * 100 >= per_100_words * document.word_count


def _technical_signals(document: Document, titles: list[str]) -> Iterator[tuple[str, int]]:
    if document.outline.code_blocks:
        yield "code blocks", 1
    if _is_frequent(document, _count(document, OPAQUE), 1):
        yield "inline code", 1
    if any(map(_TECHNICAL_HEADING.search, titles)):
        yield "reference headings", 1


def _conversational_signals(document: Document, titles: list[str]) -> Iterator[tuple[str, int]]:
    if _is_frequent(document, _count(document, "you", "your"), 2.5):
        yield 'frequent "you"', 1
    if _is_frequent(document, _count(document, "n't", "'ll", "'re", "'ve", "'m", "'d"), 1):
        yield "contractions", 1
    if _is_frequent(document, _count(document, "!", "?", *_WORDS["casual words"]), 0.5):
        yield "casual tone", 1
    if _PROMISE.search(document.source):
        yield '"let\'s" or "you\'ll learn" phrasing', 1
    if any(map(_TUTORIAL_HEADING.search, titles)):
        yield "tutorial headings", 1
        if any(paragraph.block.kind is Kind.STEP for paragraph in document.paragraphs):
            yield "tutorial-style steps", 1


def _executive_signals(document: Document, titles: list[str]) -> Iterator[tuple[str, int]]:
    if document.outline.code_blocks:
        return
    if _is_frequent(document, _count(document, "$", "€", "£", "%"), 0.4):
        yield "money and percentages", 1
    terms = sum(word in document.places for word in _WORDS["business words"])
    if terms >= 3 and _is_frequent(document, _count(document, *_WORDS["business words"]), 0.8):
        yield "business vocabulary", 2
    if any(map(_EXECUTIVE_HEADING.search, titles)):
        yield "decision headings", 2
