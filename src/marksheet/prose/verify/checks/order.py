"""Two events whose order turned round."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from marksheet.prose.verify.checks.common import (
    Difference,
    Place,
    is_reversed,
    place,
    place_of_all,
    quoted,
    says_no,
    scope_of,
    statements_for,
    touched,
    weight_of,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Statement, Term
from marksheet.prose.verify.reading.version import Version

_EARLIER_STEPS = 3
_MOST_EVENTS = 5  # on one side of a cue
_MOST_TERMS = 12  # of one event


class Order(NamedTuple):
    first: list[Term]
    second: list[Term]
    is_stated: bool  # by a word or a numbered list, and not only by which is told first
    cue: Cue | None = None


def changed_order(old: Version, new: Version) -> Iterator[Difference]:
    reported: set[Statement] = set()
    for order, rival in _conflicts(list(_orders_in(old)), list(_orders_in(new))):
        statements = {order.first[0].statement, order.second[0].statement}
        if reported.isdisjoint(statements):
            reported |= statements
            first, second = (quoted(old, place_of_all(*terms[:4]).mark) for terms in order[:2])
            message = f"{first} came before {second}, and the new version has it after."
            yield Difference("order", message, _place(order), _place(rival))
    for statement in touched(old):
        for cue in statement.cued("before", "after", "earlier"):
            if statement not in reported and (other := _turned(cue)):
                yield Difference("order", "{old} became {new}.", place(cue), place(other))


def _conflicts(orders: list[Order], rivals: list[Order]) -> Iterator[tuple[Order, Order]]:
    """Pairs that disagree, where nothing that either version states agrees with the other."""
    by_term = defaultdict(list)
    for number, rival in enumerate(rivals):
        for term in (*rival.first, *rival.second):
            by_term[term].append(number)
    confirmed: set[int] = set()
    found = []
    for order in orders:
        numbers = {number for t in order.first if t.partner for number in by_term[t.partner]}
        verdicts = {number: _agreement(order, rivals[number]) for number in sorted(numbers)}
        agreeing = [number for number, verdict in verdicts.items() if verdict > 0]
        confirmed.update(agreeing if order.is_stated else ())
        if not any(rivals[number].is_stated for number in agreeing):
            found += [(order, number) for number, verdict in verdicts.items() if verdict < 0]
    for order, number in found:
        rival = rivals[number]
        is_stated = order.is_stated or rival.is_stated
        if is_stated and number not in confirmed and not _have_same_cue(order, rival):
            yield order, rival


def _have_same_cue(order: Order, rival: Order) -> bool:
    """Whether both say "before B", and a word such as "stop" stands for the "not" of one."""
    if not (order.cue and rival.cue and order.cue.labels & rival.cue.labels & {"before", "after"}):
        return False
    theirs = scope_of(rival.cue)
    terms = [*order.cue.clause.statement.terms, *rival.cue.clause.statement.terms]
    is_same = any(term.partner in theirs for term in scope_of(order.cue) if term.is_paired)
    return is_same and (
        _is_negated(order.cue) == _is_negated(rival.cue) or any(map(says_no, terms))
    )


def _agreement(order: Order, rival: Order) -> int:
    """1 if the two put the same events in the same order, -1 if in the other, else 0."""
    in_both = {term.concept for term in order.first} & {term.concept for term in order.second}

    def shared(terms: list[Term], others: list[Term]) -> float:
        telling = [term for term in terms if term.is_paired and term.concept not in in_both]
        found = weight_of(term for term in telling if term.partner in others)
        return found if found >= weight_of(telling) / 2 else 0

    straight = shared(order.first, rival.first), shared(order.second, rival.second)
    crossed = shared(order.first, rival.second), shared(order.second, rival.first)
    if min(straight) > 0 and sum(straight) >= sum(crossed):
        return 1
    return -1 if min(crossed) >= 1 and sum(crossed) > 2 * sum(straight) else 0


def _orders_in(version: Version) -> Iterator[Order]:
    for previous, statement in pairwise([None, *version.statements]):
        if statement:
            for order in (*_stated(statement, previous), *_told(statement, previous)):
                for first, second in product(_events(order.first), _events(order.second)):
                    yield order._replace(first=first, second=second)


def _events(terms: Iterable[Term]) -> list[list[Term]]:
    """The terms by clause. A condition or a reason is no event of the sequence."""
    by_clause: dict[Clause, list[Term]] = defaultdict(list)
    for term in terms:
        by_clause[term.clause].append(term)
    main = [each for each in by_clause if each.head.dep not in ("advcl", "acl", "pcomp")]
    return [_core(by_clause[each]) for each in main or by_clause][:_MOST_EVENTS]


def _core(terms: list[Term]) -> list[Term]:
    """The verb and what it acts on. Who acts, and when, is often said once for several events."""
    verbs = [term for term in terms if term in term.clause.predicates]
    core = [term for term in terms if term in verbs or term.role == "object"]
    is_known = any(term.is_paired and term.weight == 1 and term not in verbs for term in core)
    return (core if verbs and is_known else terms)[:_MOST_TERMS]


def _stated(statement: Statement, previous: Statement | None) -> Iterator[Order]:
    step = statement.previous_step
    for _ in range(_EARLIER_STEPS):
        if step:
            yield Order(step.terms, statement.terms, True)
            step = step.previous_step
    for cue in statement.cued("before", "after"):
        yield from _by_before_or_after(cue)
    for clause in statement.clauses:
        if any(term.key == "1 ordinal" and term.token.tag == "RB" for term in clause.terms):
            yield _by_first(clause)
    for cue in statement.cued("then"):
        if not (statement.sentence.word_at(0) in ("if", "when") and cue.first.lower == "then"):
            yield _by_then(cue, previous)


def _by_before_or_after(cue: Cue) -> Iterator[Order]:
    statement, scope, main = cue.clause.statement, scope_of(cue), _main_clause(cue)
    clauses = [each for each in statement.clauses if _goes_with(each, main)]
    rest = [term for clause in clauses for term in clause.terms if term not in scope]
    rest += [term for item in statement.items[:_MOST_EVENTS] for term in item.terms]
    if _is_negated(cue):
        if "before" in cue.labels:
            yield Order(scope, rest, True, cue)  # "not until" is "only after"
    elif "after" in cue.labels:
        yield Order(scope, rest, True, cue)
    elif cue.is_firm:
        yield Order(rest, scope, True, cue)


def _by_first(clause: Clause) -> Order:
    later = [term for term in clause.statement.terms if term.first > clause.terms[-1].last]
    return Order(clause.terms, [term for term in later if term.clause.head.dep == "conj"], True)


def _by_then(cue: Cue, previous: Statement | None) -> Order:
    clause, terms = cue.clause, cue.clause.statement.terms
    # "The pipe is then cut" is one event, and "close it, then the pipe" is two.
    divides = cue.first.lower == "then" and any(
        t.first < cue.first.index for t in clause.predicates
    )
    later = [t for t in terms if t.first > cue.last.index or (t.clause is clause and not divides)]
    earlier = [term for term in terms if term not in later]
    if previous and not any(term in term.clause.predicates for term in earlier):
        earlier = previous.terms
    return Order(earlier, later, True, cue)


def _main_clause(cue: Cue) -> Clause:
    clause = cue.clause
    is_own = cue.last.index < clause.head.index and cue.last.dep in ("mark", "advmod")
    return clause.parent if is_own and clause.parent else clause


def _goes_with(clause: Clause, main: Clause) -> bool:
    is_complement = clause.parent is main and clause.head.dep == "ccomp" and not main.predicates
    return is_complement or main in clause.with_leaders() or clause in main.with_leaders()


def _is_negated(cue: Cue) -> bool:
    scope = scope_of(cue)
    inside = range(cue.last.index, scope[-1].last if scope else 0)
    return any(each.first.index not in inside for each in _main_clause(cue).cued("not"))


def _told(statement: Statement, previous: Statement | None) -> Iterator[Order]:
    """Instructions, and the verbs of a series, happen in the order in which they are told."""
    if statement.cued("earlier", "before", "after", "only"):
        return
    series = [each for each in statement.clauses if each.parent is None or each.head.dep == "conj"]

    for one, other in pairwise(series):
        yield Order(one.terms, other.terms, False)
    if previous and "first" not in statement.wording and "First" not in statement.wording:
        are_steps = all(any(c.is_instruction for c in s.clauses) for s in (previous, statement))
        if are_steps:
            yield Order(previous.terms, statement.terms, False)


def _turned(cue: Cue) -> Cue | None:
    """The cue that says "after" where this one says "before", or the reverse."""
    statement = cue.clause.statement
    homes = statements_for(scope_of(cue) or cue.clause.terms)
    if not cue.is_firm or not homes:
        return None
    home, is_after = homes[0], "after" in cue.labels
    if home.cued(*(["after", "then"] if is_after else ["before", "earlier"])):
        return None
    if len(statement.cued("not", "only", "unless")) != len(home.cued("not", "only", "unless")):
        return None
    if any(is_reversed(t) or (says_no(t) and not t.partner) for t in statement.terms + home.terms):
        return None
    rivals = home.cued("before" if is_after else "after")
    return next((each for each in rivals if each.is_firm and _time_the_same(cue, each)), None)


def _time_the_same(cue: Cue, rival: Cue) -> bool:
    if "earlier" in cue.labels:  # "a day in advance", against "a day after it"
        lead = [t.partner for t in cue.clause.statement.terms if t.last + 1 == cue.first.index]
        return any(term and term.last + 1 == rival.first.index for term in lead)
    scope, theirs = scope_of(cue), scope_of(rival)
    return weight_of(term for term in scope if term.partner in theirs) > weight_of(scope) / 2


def _place(order: Order) -> Place:
    whole = place_of_all(*order.first, *order.second, *filter(None, [order.cue]))
    return whole._replace(mark=order.cue.span) if order.cue else whole
