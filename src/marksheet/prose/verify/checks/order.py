"""Two events whose order turned round."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from marksheet.prose.verify.checks.common import (
    Difference,
    Place,
    place_of_all,
    scope_of,
    weight_of,
)
from marksheet.prose.verify.reading.parts import Clause, Cue, Statement, Term
from marksheet.prose.verify.reading.version import Version

_EARLIER_STEPS = 3
_MOST_TERMS = 30  # of one event


class Order(NamedTuple):
    first: list[Term]
    second: list[Term]
    is_stated: bool  # by a word or a numbered list, and not only by which is told first
    cue: Cue | None = None


def changed_order(old: Version, new: Version) -> Iterator[Difference]:
    by_term = defaultdict(list)
    for order in orders_in(new):
        for term in (*order.first, *order.second):
            by_term[term].append(order)
    orders = list(orders_in(old))
    confirmed: set[int] = set()
    found = []
    for order in orders:
        partners = [term.partner for term in (*order.first, *order.second) if term.partner]
        rivals = {id(rival): rival for partner in partners for rival in by_term[partner]}.values()
        agreeing = [rival for rival in rivals if _agreement(order, rival) > 0]
        if order.is_stated:
            confirmed.update(map(id, agreeing))
        if not any(rival.is_stated for rival in agreeing):
            found += [
                (order, rival)
                for rival in rivals
                if (order.is_stated or rival.is_stated) and _agreement(order, rival) < 0
            ]
    reported: set[Statement] = set()
    for order, rival in found:
        statements = {order.first[0].statement, order.second[0].statement}
        if id(rival) not in confirmed and reported.isdisjoint(statements):
            reported |= statements
            first, second = (_summary(old, terms) for terms in order[:2])
            message = f"{first} came before {second}, and it comes after."
            yield Difference("order", message, _place(order), _place(rival))


def _agreement(order: Order, rival: Order) -> int:
    """1 if the two put the same events in the same order, -1 if in the other, else 0."""

    def shared(terms: list[Term], others: list[Term]) -> float:
        return weight_of(term for term in terms if term.is_paired and term.partner in others)

    straight = shared(order.first, rival.first), shared(order.second, rival.second)
    crossed = shared(order.first, rival.second), shared(order.second, rival.first)
    if min(straight) > 0 and sum(straight) >= sum(crossed):
        return 1
    return -1 if min(crossed) >= 1 and sum(crossed) > 2 * sum(straight) else 0


def orders_in(version: Version) -> Iterator[Order]:
    for previous, statement in pairwise([None, *version.statements]):
        if statement:
            for order in (*_stated(statement, previous), *_told(statement, previous)):
                if order.first and order.second:
                    yield order._replace(
                        first=order.first[:_MOST_TERMS], second=order.second[:_MOST_TERMS]
                    )


def _stated(statement: Statement, previous: Statement | None) -> Iterator[Order]:
    step = statement.previous_step
    for _ in range(_EARLIER_STEPS):
        if step:
            yield Order(step.terms, statement.terms, True)
            step = step.previous_step
    for cue in statement.cued("before", "after"):
        scope = scope_of(cue)
        main = _main_clause(cue, scope)
        clauses = [
            c for c in statement.clauses if main in c.with_leaders() or c in main.with_leaders()
        ]
        rest = [term for clause in clauses for term in clause.terms if term not in scope]
        rest += [term for item in statement.items for term in item.terms]
        is_denied = any(
            not scope or each.first.index < scope[0].first or each.first.index > scope[-1].last
            for each in main.cued("not")
        )
        if is_denied and "before" in cue.labels:
            yield Order(scope, rest, True, cue)  # "not until" is "only after"
        elif not is_denied and (cue.is_firm or "after" in cue.labels):
            yield Order(*((rest, scope) if "before" in cue.labels else (scope, rest)), True, cue)
    for cue in statement.cued("then"):
        if (
            statement.cued("if")
            and cue.first.lower == "then"
            and statement.sentence.word_at(0) == "if"
        ):
            continue
        later = [t for t in statement.terms if t.clause is cue.clause or t.first > cue.last.index]
        earlier = [term for term in statement.terms if term not in later]
        if not any(term in term.clause.predicates for term in earlier) and previous:
            earlier = previous.terms
        yield Order(earlier, later, True, cue)


def _main_clause(cue: Cue, scope: list[Term]) -> Clause:
    clause = cue.clause
    is_own = cue.last.index < clause.head.index and cue.last.dep in ("mark", "advmod")
    return clause.parent if is_own and clause.parent else clause


def _told(statement: Statement, previous: Statement | None) -> Iterator[Order]:
    """Instructions, and the verbs of a series, happen in the order in which they are told."""
    series = [each for each in statement.clauses if each.parent is None or each.head.dep == "conj"]
    for one, other in pairwise(series):
        yield Order(one.terms, other.terms, False)
    if previous and not statement.cued("earlier", "before") and "first" not in statement.wording:
        are_steps = all(any(c.is_instruction for c in s.clauses) for s in (previous, statement))
        if are_steps:
            yield Order(previous.terms, statement.terms, False)


def _place(order: Order) -> Place:
    whole = place_of_all(*order.first, *order.second, *filter(None, [order.cue]))
    return whole._replace(mark=order.cue.span) if order.cue else whole


def _summary(version: Version, terms: list[Term]) -> str:
    own = [term for term in terms if term.clause is terms[0].clause][:4]
    start, end = place_of_all(*own).mark
    text = " ".join(version.source[start:end].split())
    return '"' + text.replace("{", "{{").replace("}", "}}") + '"'
