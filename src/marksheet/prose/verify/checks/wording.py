"""A word that gave way to one that means something else: another actor, unit or season."""

from collections.abc import Iterator

from marksheet.prose.verify.checks.common import Difference, place, place_of_all, spare, touched
from marksheet.prose.verify.reading.parts import Sort, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.results import Kind
from marksheet.prose.verify.vocabulary import closeness, is_actor, is_in, listed, shares_start

_CHANGED = "{old} became {new}."
_CLOSE = 0.6


def changed_actors(old: Version, new: Version) -> Iterator[Difference]:
    for term in (term for statement in touched(new) for term in statement.terms):
        phrase = _phrase(term) if term.token.tag.startswith("NN") else []
        novel = [each for each in phrase if _is_novel(each, old)]
        if not novel or term is not phrase[-1]:
            continue
        is_person = is_actor(term.key) or is_in("body", term.key)
        if is_person and (replaced := _replaced(term, novel)):
            if term in novel or not _are_close(novel, replaced):
                yield Difference("name", _CHANGED, place(replaced[0]), place_of_all(*phrase))
        elif (is_person or len(novel) > 1) and (verb := _agentless(term)):
            message = "The old version does not say that {new} does this."
            yield Difference("invented", message, place(verb), place_of_all(*phrase))


def _replaced(noun: Term, novel: list[Term]) -> list[Term]:
    """The words by which the old version named this actor."""
    if noun in novel and noun.stand_in and noun.stand_in.token.tag.startswith("NN"):
        theirs = [noun.stand_in] * is_actor(noun.stand_in.key)
    else:
        theirs = spare(_phrase(noun.partner)) if noun.partner else []
    return [term for term in theirs if not is_in("anyone", term.key)]


def _are_close(ones: list[Term], others: list[Term]) -> bool:
    return any(closeness(one.key, other.key) >= _CLOSE for one in ones for other in others)


def _phrase(noun: Term) -> list[Term]:
    """The noun, after the words that say which one."""
    return [
        term
        for term in noun.clause.terms
        if term is noun
        or (
            0 < noun.first - term.first < 4
            and term.token.dep in ("compound", "amod")
            and (term.role, term.governor) == (noun.role, noun.governor)
        )
    ]


def _is_novel(term: Term, old: Version) -> bool:
    """Whether nothing in the old version suggests the word, as "installation" does "installer"."""
    if term.sort is not Sort.WORD or term.weight < 1 or term.partner or term.key in old.keys:
        return False
    nearby = (each.key for other in term.statement.near for each in other.terms)
    return not is_in("anyone", term.key) and not any(shares_start(term.key, key) for key in nearby)


def _agentless(subject: Term) -> Term | None:
    """The old version's verb, if it was a passive that named no one."""
    verb = subject.governor
    theirs = verb and (verb.partner or verb.stand_in)
    if subject.role != "subject" or not theirs:
        return None
    clause = theirs.clause
    if any(term.role == "subject" for term in clause.terms):
        return None
    sentence = clause.statement.sentence
    is_passive = any(sentence.children(each.token, "auxpass") for each in clause.predicates)
    return (
        theirs
        if is_passive or theirs.token.tag == "VBN" or theirs.token.tag.startswith("NN")
        else None
    )


def changed_alternatives(old: Version, new: Version) -> Iterator[Difference]:
    """Of a closed set, such as the units or the seasons, no member can stand for another."""
    sets: dict[Kind, dict[str, str]] = {
        "number": listed("units")[""],
        "name": listed("words")["season"],
    }
    for statement in touched(old):
        for term in statement.terms:
            other = term.stand_in or term.partner
            if other and term.sort is other.sort is Sort.WORD and len(term.key) > 2:
                for kind, members in sets.items():
                    one, two = members.get(term.key), members.get(other.key)
                    if one and two and one != two:
                        yield Difference(kind, _CHANGED, place(term), place(other))
