from collections.abc import Iterator
from functools import partial

from marksheet.prose.context.joints import find_joint
from marksheet.prose.fixes.clauses import split
from marksheet.prose.rule import Finding, rule
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document

_MARK_NAMES = {";": "the semicolon", ",": "the comma"}


@rule(6, "One idea per sentence", "MEDIUM", fault="compound sentences", restructures=True)
def compound_sentence(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a sentence that joins two clauses that could each stand alone.

    Give each idea its own sentence. A list of nouns, two verbs with one subject and a clause that
    only identifies a noun all pass. A sentence that is also too long counts under rule 1 only.

    Bad:
        «The agent collects the logs, and the server indexes them.»
        «The disk is full; the backup stopped at noon.»
        «The job rebuilds the index, which takes an hour.»

    Good:
        The agent collects logs and traces.
        The agent collects the logs and sends them to the server.
        Delete the files that the installer left.
        If the disk fills and the job stops, page the owner.
    """
    for sentence in document.sentences:
        if joint := find_joint(sentence):
            place = _MARK_NAMES.get(joint.text, f'"{joint.text}"')
            message = f"Split this into two sentences at {place}."
            yield Finding(
                sentence, sentence.span, message, fix=partial(split, document, sentence, joint)
            )
