"""Turns a passive with a plain "by" agent active."""

import re
from typing import NamedTuple

from marksheet.prose.context.grammar import is_balanced, is_question, phrase_of
from marksheet.prose.fixes.surface import Surface, applied
from marksheet.prose.results import Fix, Replacement
from marksheet.text.document import Document
from marksheet.text.language.inflection import inflect, lemmas, verb_of
from marksheet.text.language.passives import Passive
from marksheet.text.language.tokens import Token
from marksheet.text.language.word_files import word_sets

_AS_SUBJECT = {"me": "I", "us": "we", "him": "he", "her": "she", "them": "they"}
_AS_OBJECT = {subject.lower(): name for name, subject in _AS_SUBJECT.items()}
_WORDS = word_sets(__file__)
_NOUN_PHRASE_DEPS = frozenset(
    "det amod compound poss case nmod nummod appos pobj nsubjpass cc conj".split()
)
_COMPLEMENTS = ("conj", "dobj", "oprd", "xcomp", "ccomp", "dative")


class _Clause(NamedTuple):
    """The parts of "the key is not rotated by the vault", around the participle and "by"."""

    subject: list[Token]
    group: list[Token]  # the auxiliaries and adverbs
    actor: list[Token]
    is_actor_plural: bool
    head: Token  # of the actor


def activate(document: Document, passive: Passive) -> Fix | None:
    sentence, _, participle = passive
    verb, clause = verb_of(participle.lower, "VBN"), _clause_of(passive)
    if not (verb and clause) or verb in _WORDS["no actor"] or is_question(sentence):
        return None
    is_an_actor = _is_an_actor(verb, clause)
    if is_an_actor is None:
        return None
    words = _active_verb(clause.group, verb, clause.is_actor_plural)
    surface = Surface(document, sentence)
    swapped = _swapped(surface, clause, words) if words else None
    is_safe = is_an_actor and _keeps_meaning(passive, clause)
    return surface.fix([swapped], safe=is_safe) if swapped else None


def _is_an_actor(verb: str, clause: _Clause) -> bool | None:
    """True if surely, False if probably, and None if "by" may give a place, a time or a means."""
    head = clause.head
    nouns = set(lemmas(head.lower))
    if head.tag == "PRP" or nouns & _WORDS["people"]:
        return verb not in _WORDS["resting"] or None
    if nouns & _WORDS["places"] or re.fullmatch(r"[qhv]?\d[\d.]*|fy\d*|eo[dwmqy]", head.lower):
        return None
    is_program = head.is_opaque or bool(nouns & _WORDS["programs"])
    if verb in _WORDS["resting"] or (verb in _WORDS["placing"] and not is_program):
        return None
    is_name = head.tag.startswith("NNP") and verb not in _WORDS["due"]
    return is_program or is_name or any(noun.endswith(("er", "or")) for noun in nouns)


def _clause_of(passive: Passive) -> _Clause | None:
    sentence, auxiliary, participle = passive
    by = passive.agent
    if not by or by.index != participle.index + 1 or sentence.children(participle, *_COMPLEMENTS):
        return None
    heads = sentence.children(participle, "nsubjpass"), sentence.children(by, "pobj")
    subject, actor = (phrase_of(sentence, each[0]) if len(each) == 1 else None for each in heads)
    if not (
        subject and actor and _can_act(actor, heads[1][0]) and _is_plain(passive, subject, actor)
    ):
        return None
    if subject[-1].index >= auxiliary.index or actor[0].index != by.index + 1:
        return None
    group = sentence.tokens[subject[-1].index + 1 : participle.index]
    return _Clause(subject, group, actor, _is_plural(passive, heads[1][0]), heads[1][0])


def _swapped(surface: Surface, clause: _Clause, verb: str) -> Replacement | None:
    subject, actor = clause.subject, clause.actor
    first, second = surface.extent(subject[0], subject[-1]), surface.extent(actor[0], actor[-1])
    middle = surface.tokens[subject[-1].index + 1 : actor[0].index]
    if not (first and second and (gaps := _gaps_around(surface, middle, first.end, second.start))):
        return None
    opens = not any(token.is_word for token in surface.tokens[: subject[0].index]) or (
        surface.sentence.word_at(subject[0].index - 1) == ":" and subject[0].text.istitle()
    )
    new_subject = _moved(surface, actor, second, _AS_SUBJECT, upper=True if opens else None)
    new_object = _moved(surface, subject, first, _AS_OBJECT, upper=False if opens else None)
    if new_subject is None or new_object is None:
        return None
    text = f"{new_subject}{gaps[0]}{verb}{gaps[1]}{new_object}"
    return Replacement(start=first.start, end=second.end, text=text)


def _gaps_around(surface: Surface, middle: list[Token], start: int, end: int) -> list[str] | None:
    """The gaps on each side of the new verb, which keep the old words' line wraps."""
    outer = (start, surface.start(middle[0])), (surface.end(middle[-1]), end)
    if not (surface.can_rewrite(middle) and all(surface.is_gap(*each) for each in outer)):
        return None
    inner = [surface.gap_before(token.index) or " " for token in middle[1:]]
    gaps = surface.between(*outer[0]), *inner, surface.between(*outer[1])
    return [" ", " ", *(gap for gap in gaps if gap.strip(" "))][-2:]


def _can_act(phrase: list[Token], head: Token) -> bool:
    if head.lower in _WORDS["not actors"] or head.lower.endswith(("self", "selves")):
        return False
    if any(token.lower in ("its", "their") for token in phrase) or phrase[0].tag in ("CD", "VBG"):
        return False
    # A bare singular, as in "by email", gives a means.
    has_determiner = phrase[0].tag in ("DT", "PRP$") or any(token.tag == "POS" for token in phrase)
    return head.tag in ("NNS", "NNP", "NNPS", "PRP") or (head.tag == "NN" and has_determiner)


def _is_plural(passive: Passive, head: Token) -> bool:
    joined = any(word.lower == "and" for word in passive.sentence.children(head, "cc"))
    return head.tag in ("NNS", "NNPS") or head.lower in _WORDS["plural pronouns"] or joined


def _active_verb(group: list[Token], verb: str, is_plural: bool) -> str | None:
    """The active twin of the auxiliaries and adverbs that stand before the participle."""
    words = [token.text for token in group]
    helpers = [token.lower for token in group if not token.tag.startswith("RB")]
    adverbs = [token.text for token in group if token.tag.startswith("RB")]
    if any(word.startswith("'") or word == "n't" for word in words):
        return None
    if len(helpers) == 2 and group[0].tag == "MD" and helpers[1] == "be":
        kept = " ".join(word for word in [*words, verb] if word.lower() != "be")
        return kept.replace("can not", "cannot") if group[0].end == group[1].start else kept
    return _tensed(helpers, adverbs, verb, is_plural)


def _tensed(helpers: list[str], adverbs: list[str], verb: str, is_plural: bool) -> str | None:
    if helpers in (["has", "been"], ["have", "been"], ["had", "been"]):
        have = "had" if helpers[0] == "had" else "have" if is_plural else "has"
        return " ".join([have, *adverbs, inflect(verb, "VBN")])
    if helpers not in (["is"], ["are"], ["was"], ["were"]):
        return None
    tag = "VBD" if helpers[0].startswith("w") else "VB" if is_plural else "VBZ"
    if "not" in adverbs:
        return " ".join([inflect("do", tag), *adverbs, verb])
    return " ".join([*adverbs, inflect(verb, tag)])


def _moved(
    surface: Surface,
    phrase: list[Token],
    span: tuple[int, int],
    pronouns: dict[str, str],
    upper: bool | None,
) -> str | None:
    """A phrase's source, with the case and the capital that its new place asks for."""
    text = surface.between(*span)
    if any(token.lower in pronouns and token.tag == "PRP" for token in phrase):
        if text.lower() not in pronouns:
            return None
        word = pronouns[text.lower()]
        return word.capitalize() if upper else word
    change = [] if upper is None else surface.recased(phrase[0], upper=upper)
    return None if change is None else applied(text, change, span[0])


def _is_plain(passive: Passive, subject: list[Token], actor: list[Token]) -> bool:
    """Whether the two phrases can swap places and leave a sentence."""
    rest = passive.sentence.tokens[actor[-1].index + 1 :]
    is_wordy = any(token.dep == "relcl" or token.text in ",;:" for token in actor)
    is_relative = any(token.tag.startswith("W") for token in subject[:1])
    has_second_agent = any(token.lower == "by" for token in rest[:4])
    is_whole = is_balanced(subject) and is_balanced(actor)
    return is_whole and not (is_wordy or is_relative or has_second_agent)


def _keeps_meaning(passive: Passive, clause: _Clause) -> bool:
    tokens = passive.sentence.tokens
    lead_in, rest = tokens[: clause.subject[0].index], tokens[clause.actor[-1].index + 1 :]
    # A later "it", or an opening "Once saved,", leans on the old subject.
    if any(token.lower in ("it", "they", "them") for token in rest):
        return False
    if any(token.tag in ("VBG", "VBN") for token in lead_in[:2]):
        return False
    is_own_clause = _is_own_clause(passive.participle, lead_in, rest)
    return is_own_clause and _has_simple_phrases(clause) and not _shifts_sense(clause)


def _is_own_clause(participle: Token, lead_in: list[Token], rest: list[Token]) -> bool:
    if lead_in and lead_in[-1].lower in ("than", "as"):
        return False  # a comparison leaves out words that the active would need
    opens = not lead_in or lead_in[-1].text in ",:(" or lead_in[-1].dep == "mark"
    ends = not rest or rest[0].text in ".;!:" or rest[0].lower in _WORDS["adverbials"]
    return opens and ends and participle.dep in ("ROOT", "advcl", "ccomp")


def _has_simple_phrases(clause: _Clause) -> bool:
    # A preposition inside the agent may really belong to the verb: "by the job at night".
    return all(
        token.dep in _NOUN_PHRASE_DEPS or token.lower == "of" for token in clause.actor
    ) and all(token.dep in _NOUN_PHRASE_DEPS or token.dep == "prep" for token in clause.subject)


def _shifts_sense(clause: _Clause) -> bool:
    subject, group, actor, *_ = clause
    # "May be read by anyone" is a possibility, and "anyone may read" a permission.
    if any(token.text in ("may", "might", "could", "best", "well") for token in group):
        return True
    # "Only", "no" and their kin mean something else once the two phrases swap places.
    quantifiers = [
        each.lower for each in (*subject, *group, *actor) if each.lower in _WORDS["quantifiers"]
    ]
    is_definite = actor[0].lower not in ("a", "an") and subject[0].lower not in ("a", "an")
    is_harmless = is_definite and quantifiers in (["not"], ["each"], ["every"], ["all"])
    return bool(quantifiers) and not is_harmless
