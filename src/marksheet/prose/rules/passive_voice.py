from collections.abc import Iterator
from functools import partial

from marksheet.prose.fixes.voice import activate
from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.inflection import inflect, verb_of
from marksheet.text.language.passives import Passive, find_passives


@rule(2, "Active voice", "HIGH", fault="passive voice", restructures=True)
def passive_voice(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags each passive that has its own form of "be" or "get".

    A passive hides who acts, and the reader needs to know whether that is them or the system.
    Make the actor the subject. A bare participle, an adjective and a plain state all pass.

    Bad:
        Each upload «is scanned» by the gateway.
        The lease «was not renewed», so the node «got evicted».
        Old snapshots must «be deleted» first.
        «Attached is» the report for May.

    Good:
        The gateway scans each upload.
        Open the file created by the installer.
        The worker has stopped and the port is open.
        The format is based on JSON.
        It's got two disks.
    """
    for sentence in document.sentences:
        for passive in find_passives(sentence):
            if not passive.participle.is_mention:
                fix = partial(activate, document, passive) if passive.agent else None
                yield Finding(sentence, passive.span, _advice(passive), fix=fix)


def _advice(passive: Passive) -> str:
    first, last = sorted((passive.auxiliary, passive.participle), key=lambda token: token.index)
    words = f"{first.lower}{' ' if first.index + 1 == last.index else ' … '}{last.lower}"
    if passive.agent:
        return f'Make "{words}" active: start with the actor after "by".'
    verb = verb_of(passive.participle.lower, "VBN")
    action = f"{inflect(verb, 'VBZ')} it" if verb else "does this"
    return f'Make "{words}" active: say who or what {action}.'
