from collections.abc import Iterator

from marksheet.prose.context.grammar import is_part_of_name
from marksheet.prose.rule import Finding, rule, word_list
from marksheet.prose.settings.resolved import Settings
from marksheet.text.document import Document
from marksheet.text.language.inflection import lemmas
from marksheet.text.language.lexicon import Match
from marksheet.text.language.word_files import word_sets

_WORDS = word_sets(__file__)


@rule(5, "Concrete nouns", "MEDIUM", fault="abstract nouns")
def abstract_noun(document: Document, settings: Settings) -> Iterator[Finding]:
    """Flags a noun that names a category where the reader needs the thing itself.

    The same word passes as a verb, in a name, as a label on another noun, and where it has an
    exact technical sense.

    Bad:
        Our «solution» gives teams «visibility» into the «ecosystem».
        The dashboard delivers «value» to each team.

    Good:
        The dashboard shows each team its failed builds.
        Check the return value before you read the buffer.
        Users experience a delay when the disk fills.
        Django is a web framework.
        The agent supports most languages and frameworks.
        She has ten years of experience with compilers.
    """
    for match in word_list("abstract-nouns", inflected=True).find(document):
        if _is_abstract(match):
            yield Finding.at(match, f'Replace "{match.text}": {match.entry.advice}.')


def _is_abstract(match: Match) -> bool:
    sentence, noun, lemma = match.sentence, match.last, match.entry.phrase
    if not noun.tag.startswith("NN") or noun.dep in ("compound", "nmod", "amod"):
        return False
    if is_part_of_name(sentence, noun) or match.before() in _WORDS.get(f"before {lemma}", ()):
        return False
    if lemma == "value":
        return _is_worth(match)
    is_named = match.first.index > 1 and (
        sentence.tag_at(noun.index - 1) == "NNP" or sentence.tokens[noun.index - 1].is_opaque
    )
    if lemma == "experience":
        is_skill = match.after() in ("with", "in") or match.before() in ("of", "from", "my", "our")
        return not is_skill and bool(sentence.children(noun, "det", "poss", "compound", "amod"))
    # Frameworks in the plural are software that people pick from.
    return noun.lower != "frameworks" and not (is_named and lemma in ("framework", "visibility"))


def _is_worth(match: Match) -> bool:
    sentence, noun = match.sentence, match.last
    if noun.lower != "value" or sentence.children(noun, "det", "poss", "nummod"):
        return False
    verb = sentence.head(noun)
    is_given = noun.dep == "dobj" and not _WORDS["gives value"].isdisjoint(lemmas(verb.lower))
    return match.before() in _WORDS["kinds of value"] or (
        is_given and not sentence.children(noun, "compound")
    )
