"""How many a claim covers: all, some or only these, and at least or at most so much."""

from collections.abc import Iterator

from marksheet.prose.verify.checks.common import (
    Difference,
    Side,
    counterpart,
    is_reversed,
    place,
    says_no,
    sides,
    spare,
    statements_for,
    touched,
    weight_of,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Sort, Statement, Term
from marksheet.prose.verify.reading.version import Version
from marksheet.prose.verify.vocabulary import SAME_ROOT, is_in

# Each share, and those that can stand for it.
SHARES = {
    "all": {"all", "both", "either"},
    "both": {"all", "both"},
    "either": {"either", "all"},
    "most": {"most", "many"},
    "many": {"many", "most", "some"},
    "some": {"some", "many"},
    "few": {"few"},
}
_PARTIAL = frozenset({"some", "sometimes", "occasionally", "most", "majority", "few", "rarely"})
_RESTRICTING = ("only", "unless", "not", "under", "lacking", "exactly", "then", "before", "must")
_BOUNDS = ("over", "under", "exactly")
_GONE = "{old} is gone, so the claim covers more.", "{new} is new, so the claim covers less."


def changed_quantifiers(old: Version, new: Version) -> Iterator[Difference]:
    for side in sides(old, new):
        for statement in touched(side.own):
            for cue in statement.cued(*SHARES):
                yield from _changed_share(cue, side)
            for cue in statement.cued("only"):
                if cue.is_firm and (other := _unrestricted(cue, side)):
                    yield side.difference("quantifier", _GONE, place(cue), place(other))


def _share(cue: Cue) -> str:
    share = next(each for each in SHARES if each in cue.labels)
    before = cue.clause.statement.sentence.word_at(cue.first.index - 1)
    return "some" if share == "all" and before in ("not", "n't") else share


def _target(cue: Cue) -> Term | None:
    """The noun that the cue counts, or the verb that it qualifies."""
    terms = [term for term in cue.clause.terms if term.weight == 1]
    heads = [term for term in terms if term.token.index == cue.last.head]
    following = [term for term in terms if 0 < term.first - cue.last.index < 5]
    return next(
        iter(heads if cue.last.dep in ("det", "amod", "advmod", "neg") else []), None
    ) or next(iter(following), None)


def _homes(cue: Cue) -> list[Clause]:
    target = _target(cue)
    found = [
        target.partner.clause if target and target.partner and target.is_paired else None,
        counterpart(cue.clause),
    ]
    return [each for clause in found if clause for each in clause.with_leaders()]


def _is_answered(cue: Cue) -> bool:
    rivals = [each for home in _homes(cue) for each in home.cued(*SHARES)]
    return any(_share(rival) in SHARES[_share(cue)] for rival in rivals)


def _changed_share(cue: Cue, side: Side) -> Iterator[Difference]:
    if _is_answered(cue):
        return
    rivals = [each for home in _homes(cue) for each in home.cued(*SHARES) if not _is_answered(each)]
    if rival := next((each for each in rivals if _stands_for(each, cue)), None):
        if side.is_old:
            yield Difference("quantifier", "{old} became {new}.", place(cue), place(rival))
    elif not rivals and _homes(cue) and (other := _unlimited(cue, side)):
        yield side.difference("quantifier", _GONE, place(cue), place(other))


def _stands_for(rival: Cue, cue: Cue) -> bool:
    labels = cue.labels | rival.labels
    if not (cue.is_firm or rival.is_firm) or ("not" in labels and "few" not in labels):
        return False
    target, theirs = _target(cue), _target(rival)
    if not (target and theirs and target.is_paired and theirs.is_paired):
        return True
    are_nouns = all(each.last.dep in ("det", "amod") for each in (cue, rival))
    return not are_nouns or target.partner is theirs


def _unlimited(cue: Cue, side: Side) -> Term | None:
    """The other version's word, if nothing there narrows it as "some" or "most" does here."""
    target = _target(cue)
    if not (cue.is_firm and cue.first.lower in _PARTIAL and target and target.partner):
        return None
    if cue.last.dep == "det" and target.token.tag in ("NN", "NNP") and not side.is_old:
        return None  # "some bucket" is "a bucket"
    other = target.partner
    if any(term.amount and 0 < other.first - term.last < 4 for term in other.clause.terms):
        return None
    hedges = other.statement.cued(_share(cue), "may", "unsure", "if")
    return other if len(hedges) <= len(cue.clause.statement.cued("may", "unsure", "if")) else None


def _unrestricted(cue: Cue, side: Side) -> Statement | None:
    """The statement that makes the claim without its "only"."""
    terms = [*cue.clause.terms, *(cue.clause.parent.terms if cue.clause.parent else ())]
    homes = statements_for(terms)
    if not homes or weight_of(term for term in terms if term.partner) < weight_of(terms) / 2:
        return None
    if _only_stresses(cue, homes) or _is_restricted_otherwise(cue.clause.statement, homes, side):
        return None
    return homes[0]


def _only_stresses(cue: Cue, homes: list[Statement]) -> bool:
    """As in "only 5 ms", "works only once" and "update it only if they match"."""
    statement, timing = cue.clause.statement, ("if", "after", "then")
    is_timed = any(0 <= c.first.index - cue.first.index <= 1 for c in statement.cued(*timing))
    return (
        any(term.amount and term.first == cue.last.index + 1 for term in statement.terms)
        or any(term.key == "1" and term.is_paired for term in cue.clause.terms)
        or (is_timed and any(home.cued(*timing) for home in homes))
    )


def _is_restricted_otherwise(statement: Statement, homes: list[Statement], side: Side) -> bool:
    linked = statements_for(term for term in statement.terms if term.is_paired)
    if any("only" in each.sentence.text.lower() for each in linked):
        return True
    for label in (*_RESTRICTING, *(() if side.is_old else ("if", "after"))):
        # A cue that this sentence has as well is accounted for.
        own = len(statement.cued(label)) if label != "only" else 0
        if sum(len(home.cued(label)) for home in homes) > own:
            return True
    return any(says_no(term) or is_reversed(term) for term in homes[0].terms)


def changed_bounds(old: Version, new: Version) -> Iterator[Difference]:
    for statement in touched(old):
        for term in statement.terms:
            other = term.partner
            if not (other and term.is_paired and term.sort is Sort.NUMBER):
                continue
            one, two = _bound(term), _bound(other)
            if _is_turned(term.clause) or _is_turned(other.clause):
                continue
            if _denials(term) != _denials(other):
                continue
            # "No later than an hour before" is "at least an hour before".
            is_time = any(
                cue
                and {"later", "earlier"}
                & {*cue.clause.statement.wording[cue.first.index : cue.last.index]}
                for cue in (one, two)
            )
            if one and two and one.labels != two.labels and not is_time:
                yield Difference("quantifier", "{old} became {new}.", place(one), place(two))
            elif one and not two and _is_bare(other) and one.first.lower not in ("within", "over"):
                message = "The limit {old} is gone, and the figure reads as exact."
                yield Difference("quantifier", message, place(one), place(other))


def _bound(term: Term) -> Cue | None:
    for cue in term.statement.cued(*_BOUNDS):
        trails = cue.first.lower in ("or", "and")
        start, end = (term.last, cue.first.index) if trails else (cue.last.index, term.first)
        between = [each for each in term.statement.terms if start < each.first < end]
        if 0 < end - start < 4 and len(between) < 2 and not any(t.amount for t in between):
            return cue
    return None


def _is_turned(clause: Clause) -> bool:
    """Whether a word turns the bound: "rejects files over 1 MB" is "accepts files under 1 MB"."""
    return any(
        term.clause in (clause, clause.parent)
        and (is_reversed(term) or (says_no(term) and not term.partner))
        and term.key not in ("rise", "fall", "drop")
        for term in clause.statement.terms
    )


def _denials(term: Term) -> int:
    clauses = [*term.clause.with_leaders(), *filter(None, [term.clause.parent])]
    before = [cue for cue in term.statement.cued("not") if 0 < term.first - cue.last.index < 6]
    cues = {*before, *(cue for each in clauses for cue in each.cued("not", "unless"))}
    is_rule = any(each.cued("only") for each in clauses) and not cues
    return len(cues) % 2 + 2 * is_rule


def _is_bare(term: Term) -> bool:
    """Whether no other word around the figure can make it a limit."""
    statement = term.statement
    if statement.frames or statement.cued(*_BOUNDS, "only", "before", "after", "must", "may", "if"):
        return False
    verbs = term.clause.predicates
    is_same_verb = bool(verbs) and all(each.likeness >= SAME_ROOT for each in verbs)
    is_limited = any(is_in("limit", each.key) for each in statement.terms)
    return is_same_verb and not (is_limited or spare(term.clause.terms) or term.role == "by")
