"""How the local judge names a crisis and the draft's strategy, and weighs their fit."""

from typing import NamedTuple

from marksheet.judge import Entail
from marksheet.statement.editor.local.passages import Passage, cut_text
from marksheet.statement.editor.local.reading import Finding, Reading, strength, strongest
from marksheet.statement.personas.persona import Claim

_CRISIS_CLAIMS = {
    Claim("The company or its staff did something wrong.", -5, 4): "error-or-misdeed",
    Claim("Someone failed to do something they should have done.", -6, 4): "error-or-misdeed",
    Claim("A rumor about the company is untrue.", -4, 5): "rumour",
    Claim("This text is about a natural disaster.", -4, 4): "outside-harm",
    Claim("An outsider committed a crime.", -4, 5): "outside-harm",
    Claim("Activists are criticizing the company.", -4, 5): "challenge",
}
_REPEATED = Claim("This has happened before.", -1, 5)

_ADMITS = Claim("We admit that we did something wrong.", -3, 2)
# The model hears a denial in "that was wrong", and blame in any account of a fault.
_DENIES = Claim("The claim is false.", -3, 1.5, unless=_ADMITS.text)
_BLAMES = Claim("It was someone else's fault.", -3.5, 0, unless=_ADMITS.text)
_MINIMISES = Claim("It is not a big deal.", -4, -1)
_EXCUSES = Claim("It was not our fault.", -5.5, -2)
_APOLOGISES = Claim("We apologize.", -3, 2)
_BOASTS = Claim("This is positive about the company.", -3.5, -0.5)
_INSTRUCTS = Claim("People should take precautions.", -4, 1.5)
_NAMES_HARM = Claim("Something bad happened to people.", -3, 2)
_STRATEGY_CLAIMS = {
    _INSTRUCTS: "inform",
    _NAMES_HARM: "inform",
    _DENIES: "deny",
    _BLAMES: "deny",
    _MINIMISES: "diminish",
    _EXCUSES: "diminish",
    _APOLOGISES: "rebuild",
    _ADMITS: "rebuild",
    _BOASTS: "bolster",
}

_OWNING_UP = 0.7
_PRESENT = 0.6  # the strength from which a strategy is named
_LIKELY = 0.5  # the same for a type of crisis


class Crisis(NamedTuple):
    type: str
    intensified: bool


def strategy_claims(context: str) -> list[Claim]:
    """What the draft must be read for. With no context, it alone tells of earlier crises."""
    return [*_STRATEGY_CLAIMS, *([] if context else [_REPEATED])]


def own_account(passages: list[Passage], reading: Reading) -> str:
    """What the draft says happened. Of a long one, only the key passages are read again."""
    whole = " ".join(passage.text for passage in passages)
    if len(cut_text(whole)) == 1:
        return whole
    cause = strongest(map(reading.find, (_ADMITS, _DENIES, _BLAMES, _EXCUSES)))
    key = {cause.passage, reading.find(_NAMES_HARM).passage}
    if (history := reading.find(_REPEATED)).strength >= _PRESENT:
        key.add(history.passage)
    return " ".join(passage.text for passage in passages if passage in key)


def name_crisis(account: str, entail: Entail) -> Crisis:
    parts = [account[start:end] for start, end in cut_text(account)]
    claims = [*_CRISIS_CLAIMS, _REPEATED]
    pairs = [(part, claim.text) for part in parts for claim in claims]
    support = dict(zip(pairs, entail(pairs), strict=True))
    found = {c: strength(c, max(support[part, c.text] for part in parts)) for c in claims}
    likeliest = max(_CRISIS_CLAIMS, key=found.__getitem__)
    # An account that points at no one describes an accident.
    kind = _CRISIS_CLAIMS[likeliest] if found[likeliest] >= _LIKELY else "accident"
    return Crisis(kind, found[_REPEATED] >= _PRESENT)


def name_strategies(crisis: Crisis, reading: Reading) -> list[str]:
    present = [
        claim
        for claim, name in _STRATEGY_CLAIMS.items()
        # A stock apology rebuilds nothing, but a stock excuse is still an excuse.
        if (reading.credit if name == "rebuild" else reading.find)(claim).strength >= _PRESENT
    ]
    if crisis.type == "rumour":
        # Here "it was not us" is part of the denial, and no excuse.
        present = [claim for claim in present if claim not in (_EXCUSES, _MINIMISES)]
    return sorted({_STRATEGY_CLAIMS[claim] for claim in present})


def weigh_fit(crisis: Crisis, reading: Reading) -> tuple[list[Finding], list[Finding]]:
    """What speaks for the draft's strategy in this crisis, and what speaks against it."""

    def find(*claims: Claim) -> list[Finding]:
        return [reading.find(claim) for claim in claims]

    def credit(*claims: Claim) -> list[Finding]:
        return [reading.credit(claim) for claim in claims]

    if crisis.type == "rumour":
        return credit(_DENIES), find(_APOLOGISES, _ADMITS)
    cares = strongest(credit(_INSTRUCTS, _NAMES_HARM, _APOLOGISES))
    if crisis.type == "outside-harm" and not crisis.intensified:
        return [cares], find(_DENIES, _MINIMISES, _BOASTS)
    if crisis.type == "challenge" and not crisis.intensified:
        return [strongest([cares, *credit(_DENIES, _EXCUSES)])], find(_BLAMES, _BOASTS)
    if crisis.type == "accident" and not crisis.intensified:
        return [cares], find(_DENIES, _BLAMES, _MINIMISES, _BOASTS)
    apology, admission, blame = *credit(_APOLOGISES, _ADMITS), reading.find(_BLAMES)
    # Naming an intruder shifts little blame in a draft that owns its part in another passage.
    blame = blame._replace(strength=blame.strength * (1 - _OWNING_UP * admission.strength))
    return [apology, admission], [blame, *find(_DENIES, _MINIMISES, _EXCUSES)]
