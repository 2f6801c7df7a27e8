"""What the directives and roles of Sphinx, MyST and site generators hold, told by their names."""

import re
from enum import Enum

from marksheet.text.blocks import OPAQUE, Kind, admonition_kind
from marksheet.text.formats.common.rewriting import Rewriter

_NOTES = frozenset(
    "attention caution danger error hint important note seealso tip todo warning".split()
)
_CALLOUTS = _NOTES | set("admonition alert aside callout failure info notice pageinfo".split())
_VERSION_NOTES = frozenset(
    "deprecated versionadded versionchanged versionremoved version-added version-changed "
    "version-deprecated version-removed".split()
)
_CODE = frozenset(
    "code code-block code-cell codeblock code-toggle command-output console doctest doctest-block "
    "highlight ipython jupyter-execute literalinclude parsed-literal plot pre productionlist "
    "program-output prompt sourcecode syntaxhighlighter tabpane-code terminal testcleanup "
    "testcode testoutput testsetup code-tab codetab prism".split()
)
_DATA = frozenset(
    "autosummary bibliography blockdiag chart chem contents digraph filetree goat graph graphviz "
    "image include index inheritance-diagram katex math mermaid meta plantuml raw role script "
    "seqdiag style svg tabularcolumns toctree uml".split()
)
_WORD_ROLES = frozenset("abbr dfn emphasis strong sub subscript sup superscript term index".split())
_LINK_ROLES = frozenset("any doc download numref ref".split())
_WARNING_TYPE = re.compile(
    r"""(?:^|\b(?:type|color|style|variant|kind|severity|class|className|context)[=:])
        \s*["']?(?:alert[ -]+){0,2}(?:attention|caution|danger|error|warn(?:ing)?)\b""",
    re.VERBOSE | re.IGNORECASE,
)


class Body(Enum):
    PROSE = "prose"
    CODE = "code"
    DATA = "data"  # neither prose nor a code sample: a formula, a diagram, a list of pages


def body_of(name: str) -> Body:
    """An unknown directive holds prose, so that no text goes unread."""
    name = name.lower()
    return Body.CODE if name in _CODE else Body.DATA if name in _DATA else Body.PROSE


def container_kind(name: str, arguments: str = "") -> Kind | None:
    """The kind of admonition that a directive, shortcode or component makes, if any."""
    name = name.lower()
    if _WARNING_TYPE.search(arguments):
        return Kind.WARNING
    if name in _CALLOUTS or name in _VERSION_NOTES:
        return admonition_kind(name)
    return Kind.QUOTE if name in ("epigraph", "pull-quote", "blockquote", "quote") else None


def prose_offset(name: str, argument: str) -> int:
    """Where prose starts in the text after a directive's name. A title or a path holds none."""
    name = name.lower()
    if name in _VERSION_NOTES:
        return len(argument.partition(" ")[0])
    return 0 if name in _NOTES else len(argument)


def rewrite_role(page: Rewriter, name: str, whole: tuple[int, int], inner: tuple[int, int]) -> int:
    """Keep the words that a role shows as prose. Any other role is one opaque word."""
    name = name.lower().rpartition(":")[2]
    content = page.text[inner[0] : inner[1]]
    label = label_of(content)
    if name == "abbr":
        label = content.partition("(")[0].rstrip()
    elif name in _WORD_ROLES:
        label = label or content
    elif name not in _LINK_ROLES:
        label = ""
    if name in _LINK_ROLES or name == "term":
        page.builder.links.append(page.span(*whole))
    if not label:
        return page.replace(*whole, OPAQUE)
    if name in ("abbr", "dfn", "emphasis", "strong", "term"):
        page.builder.emphasis.append(page.span(*whole))
    page.replace(whole[0], inner[0])
    return page.replace(inner[0] + len(label), whole[1])


def label_of(content: str) -> str:
    """The words before the target in "the guide <setup>"."""
    return content.rpartition("<")[0].rstrip() if content.endswith(">") else ""
