"""Splits a sentence at its joint, and moves a condition to the front."""

from marksheet.prose.context.grammar import SUBJECTS, is_balanced, is_question
from marksheet.prose.fixes.surface import Surface, applied
from marksheet.prose.results import Fix, Replacement
from marksheet.text.document import Document
from marksheet.text.language.sentences import Sentence
from marksheet.text.language.tagger import Role
from marksheet.text.language.tokens import Token
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)
_DASHES = ("—", "–", "--", "---", "-")
# What the second sentence starts with in the joint's place.
_OPENERS = {"and": "", ";": "", ",": "", "but": "But", "yet": "Yet", "so": "So"}


def split(document: Document, sentence: Sentence, joint: Token) -> Fix | None:
    """Make two sentences of two clauses that each have their own subject or imperative."""
    tokens, surface = sentence.tokens, Surface(document, sentence)
    has_comma = joint.is_word and sentence.word_at(joint.index - 1) in (",", ";")
    left, right = tokens[: joint.index - has_comma], tokens[joint.index + 1 :]
    if joint.lower not in _OPENERS or not _are_two_sentences(sentence, left, right):
        return None
    stop = _full_stop(surface, tokens[len(left) : joint.index + 1])
    capital = [] if _OPENERS[joint.lower] else surface.recased(right[0], upper=True)
    if stop is None or capital is None:
        return None
    is_safe = (has_comma or joint.text == ";") and _stand_apart(sentence, left, right, joint)
    return surface.fix([stop, *capital], safe=is_safe)


def _are_two_sentences(sentence: Sentence, left: list[Token], right: list[Token]) -> bool:
    if not left or not right or is_question(sentence):
        return False
    if not _can_end(left[-1]) or not _can_open(right[0]) or right[-1].text not in ".!:)":
        return False
    # Between two dashes, the joint is inside an aside.
    if any(t.text in _DASHES for t in right) and sum(t.text in _DASHES for t in left) % 2:
        return False
    return all(is_balanced(side) and _main_verbs(sentence, side) for side in (left, right))


def _can_end(token: Token) -> bool:
    """Whether a full stop can follow. None does a dash, an ellipsis or another stop."""
    return token.text[-1].isalnum() or token.is_opaque or token.text in (")", "]", "%", '"', "'")


def _can_open(token: Token) -> bool:
    return token.is_word or token.text in ('"', "(", "[")


def _full_stop(surface: Surface, doomed: list[Token]) -> Replacement | None:
    """What takes the place of a joint and any comma before it."""
    joint = doomed[-1]
    gap = surface.gap_before(joint.index if joint.is_word else joint.index + 1)
    lead = surface.gap_before(doomed[0].index)
    if not gap or not surface.can_rewrite(doomed) or (lead is None and doomed[0].is_word):
        return None
    start, end = surface.start(doomed[0]) - len(lead or ""), surface.end(joint)
    if joint.lower == "and" and gap.strip(" ") and surface.between(end, end + 1) == " ":
        return Replacement(start=start, end=end + 1, text="." + gap)  # it wrapped before "and"
    opener = _OPENERS[joint.lower]
    return Replacement(start=start, end=end, text="." + (opener and gap + opener))


def front_condition(document: Document, sentence: Sentence, word: Token, verb: Token) -> Fix | None:
    """Turn "Do this if that." into "If that, do this."."""
    tokens = sentence.tokens
    has_comma = sentence.word_at(word.index - 1) == ","
    label = max((t.index + 1 for t in tokens[: verb.index] if t.text == ":"), default=0)
    instruction, condition = tokens[label : word.index - has_comma], tokens[word.index : -1]
    if tokens[-1].text not in ".!" or not _can_change_places(instruction, condition):
        return None
    if any(token.tag in ("VBZ", "VBD") for token in tokens[label : verb.index]):
        return None  # another clause comes first, and the condition is not about that one
    surface = Surface(document, sentence)
    swapped = _swapped(surface, instruction, condition)
    is_safe = _is_one_instruction(instruction, verb) and _can_come_first(condition)
    return surface.fix([swapped], safe=is_safe) if swapped else None


def _can_change_places(instruction: list[Token], condition: list[Token]) -> bool:
    if not (instruction and _can_end(instruction[-1]) and _can_end(condition[-1])):
        return False
    if len(condition) < 2 or instruction[-1].lower in _WORDS["narrowing"]:
        return False
    return is_balanced(instruction) and is_balanced(condition)


def _swapped(
    surface: Surface, instruction: list[Token], condition: list[Token]
) -> Replacement | None:
    word = condition[0]
    first = surface.extent(instruction[0], instruction[-1])
    second = surface.extent(word, condition[-1])
    lowered = surface.recased(instruction[0], upper=False)
    if not (first and second and surface.can_rewrite([word])) or lowered is None:
        return None
    start = surface.start(word)
    gap = surface.gap_before(word.index) or surface.between(start - 1, start)
    is_last = second.end == surface.start(surface.tokens[-1])
    if not is_last or surface.between(first.end, second.start).removeprefix(",") != gap:
        return None
    clause = surface.between(*second)
    if not instruction[0].text[0].islower():
        clause = clause[0].upper() + clause[1:]
    text = f"{clause},{gap}{applied(surface.between(*first), lowered, first.start)}"
    return Replacement(start=first.start, end=second.end, text=text)


def _can_come_first(condition: list[Token]) -> bool:
    return not any(
        token.lower in _WORDS["pointing back"]
        or token.text in (",", ";", ":", "—", "(")
        or (token.dep == "conj" and token.tag == "VB")
        for token in condition
    )


def _is_one_instruction(instruction: list[Token], verb: Token) -> bool:
    """With a second verb or a negation, the condition may belong to only a part."""
    opens_with_verb = instruction[0] is verb or instruction[0].lower in ("please", "you")
    if not opens_with_verb or verb.lower in _WORDS["about a fault"]:
        return False
    return not any(
        token.dep == "neg"
        or token.lower in ("only", "avoid", "and", "or", ",", ";")
        or (token is not verb and token.tag.startswith("VB") and token.dep not in ("amod", "aux"))
        for token in instruction
    )


def _main_verbs(sentence: Sentence, side: list[Token]) -> list[Token]:
    """The verbs on one side of a joint that head a clause of their own."""
    first, last = side[0].index, side[-1].index
    return [
        token
        for token in side
        if token.tag.startswith("VB")
        and token.dep in ("ROOT", "conj", "ccomp", "advcl", "parataxis")
        and (token.dep == "ROOT" or not first <= token.head <= last)
        and all(mark.lower == "so" for mark in sentence.children(token, "mark"))
        and (token.roles & Role.IMPERATIVE or _has_subject_and_tense(sentence, token, first))
    ]


def _has_subject_and_tense(sentence: Sentence, verb: Token, first: int) -> bool:
    group = [verb, *sentence.children(verb, "aux", "auxpass")]
    subjects = [
        each for each in sentence.children(verb, *SUBJECTS) if first <= each.index < verb.index
    ]
    return bool(subjects) and any(each.tag in _WORDS["finite"] for each in group)


def _stand_apart(sentence: Sentence, left: list[Token], right: list[Token], joint: Token) -> bool:
    """Whether nothing in the first clause also governs the second."""
    if right[0].tag in ("CC", "WDT", "VBG") or right[0].text == "(":
        return False
    if any(token.text == ":" for token in left):
        return False
    if joint.text == ";":
        is_list = sum(token.text == ";" for token in sentence.tokens) > 1
        return not is_list and left[0].lower not in _WORDS["scoping"]
    verb = _main_verbs(sentence, left)[0]
    if _has_lead_in(sentence, left, verb) or _embeds_a_clause(sentence, left, verb):
        return False
    return not _is_one_thought(sentence, left, right, verb, joint)


def _has_lead_in(sentence: Sentence, clause: list[Token], verb: Token) -> bool:
    subjects = sentence.children(verb, *SUBJECTS)
    opening = clause[: subjects[0].index if subjects else verb.index]
    if len(opening) > 1 and opening[0].lower in _WORDS["asides"]:
        opening = opening[2:]
    has_comma = any(token.text == "," for token in opening)
    return has_comma or any(token.tag in ("IN", "TO", "WRB", "VBG") for token in opening[:1])


def _embeds_a_clause(sentence: Sentence, clause: list[Token], verb: Token) -> bool:
    return any(
        token.lower in _WORDS["scoping"]
        or token.lower in _WORDS["correlatives"]
        or token.dep in ("ccomp", "mark")
        or token.tag == "WRB"
        or (token.lower == "only" and sentence.word_at(token.index - 1) == "not")
        for token in clause
        if token is not verb
    )


def _is_one_thought(
    sentence: Sentence, left: list[Token], right: list[Token], verb: Token, joint: Token
) -> bool:
    if joint.lower != "and":
        # "It is not limited to A, but also does B".
        is_negated = bool(sentence.children(verb, "neg"))
        return is_negated and any(token.lower == "also" for token in right)
    # "Open it, and you will see" is a condition in disguise, and "A, B, and C" is a list.
    # In "They are new, and take less room", the second verb only looks like an order.
    return (
        not sentence.children(verb, *SUBJECTS)
        or right[0].tag.startswith("VB")
        or sum(token.dep in SUBJECTS for token in left) > 1
        or any(token.roles & Role.JOINT for token in left)
        or any(token.text == "," for token in left[verb.index :])
    )
