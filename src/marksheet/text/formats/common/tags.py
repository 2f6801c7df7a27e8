"""The kinds of HTML element, for the readers of HTML, Markdown and MDX."""

OPAQUE_TAGS = frozenset("code kbd samp tt var math".split())
VOID_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
EMPHASIS_TAGS = frozenset("b strong i em dfn abbr".split())
INLINE_TAGS = (
    EMPHASIS_TAGS
    | OPAQUE_TAGS
    | set("a acronym bdi bdo big cite data del font img ins label mark nobr q ruby s".split())
    | set("small span strike sub sup svg time u wbr".split())
)
