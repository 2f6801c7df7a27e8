"""From a rule's `action` to a fix in the source."""

from marksheet.prose.results import Fix
from marksheet.prose.styles.rule import Hit
from marksheet.prose.styles.rule_files import Rule
from marksheet.text.document import Document
from marksheet.text.spans import Span


def fix_for(rule: Rule, hit: Hit, span: Span, document: Document) -> Fix | None:
    return None
