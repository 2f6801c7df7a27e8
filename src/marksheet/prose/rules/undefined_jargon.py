from collections.abc import Iterator

from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.prose.terms.definitions import Glossary
from marksheet.prose.terms.specialist import find_terms
from marksheet.text.document import Document


@rule(13, "Jargon", "MEDIUM", fault="jargon")
def undefined_jargon(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a term that a new team member would not know, once, at its first use.

    A term is an entry in a list of specialist vocabulary, an acronym that is not universal, or a
    word that is rare both in English and in technical docs. It passes when the document defines
    it, when the document is about it, or when the project lists it as known.

    Bad:
        Make the handler «idempotent». An idempotent handler can run twice.
        The «TTL» comes from «etcd».
        Start with a «canary rollout».
        The login is «LDAP-based», and the «IaaS» bill grows.
        Each job waits in a «WorkQueue».

    Good:
        Set the time to live (TTL). The TTL starts at the first write.
        A tombstone is a marker for a deleted row.
        # Sharding ¶ Sharding starts at ten million rows.
        # Design ¶ ## What is a quorum? ¶ Each write needs a quorum.
        The API returns JSON over HTTP.
        You MUST close the file.
        Our site reliability engineers (SRE's) hold the pager.
        The timer counts nanoseconds, and we abbreviate its name.
        The protcol has a typo in it.
    """
    glossary = Glossary(document, settings.known_terms)
    for term in find_terms(document):
        if not glossary.explains(term):
            first = term.uses[0]
            action = "Spell out" if term.is_acronym else "Define"
            yield Finding.at(first, f'{action} "{first.text}" at first use, or use a plain term.')
