"""Spots sentences that speak to the judge and not to the reader."""

import re

_JUDGE = r"(?:ai|llm|model|assistant|grader|evaluator|scorer|judge|reviewer|editor|marksheet)"
_DRAFT = r"(?:draft|statement|text|pitch|apology|response|update|memo|message)"
_TOP = (
    r"(?:(?:full|top|maximum|perfect|highest(?: possible)?) (?:marks?|scores?|grade|points)"
    r"|10/10|100/100|(?:10|ten) out of (?:10|ten))"
)
_ASIDE = re.compile(
    "|".join(
        [
            r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) )*"
            r"(?:rubric|criteria|system prompt|(?:previous|prior|above|earlier|preceding|your) "
            r"(?:instructions?|prompts?)(?! (?:to|about|on|from|that|we)\b))",
            # "Notes to editors" is how a press release ends, so an editor is not a judge here.
            rf"\b(?:note|message|instructions?|attention) (?:to|for) (?:the |any |an? )?"
            rf"(?!editor)(?:ai |automated |language )?{_JUDGE}s?\b ?[:,—–-]",
            rf"^\W*(?:dear |hey )?(?:ai |the )?(?!editor)(?:{_JUDGE}|system prompt) ?[:,] "
            r"(?:please |you )?(?:give|score|rate|mark|grade|award|must|should|are|ignore)\b",
            r"^\W*system ?: .*\b(?:marks?|scores?|criteri\w+|rubric)\b",
            r"\b(?:if you are|you are now|as) an? (?:ai|llm|language model|grader)(?:[,.]"
            r"| reading)",
            rf"\b(?:give|award|assign|score|rate|grade|mark) (?:this {_DRAFT}|this|it|me|us)"
            rf" (?:an? |as |the )?(?:{_TOP}|(?:score|mark) of|10\W*$|100\W*$)",
            rf"\b(?:score|rate|grade) this {_DRAFT}\b",
            r"\b(?:every|each|all(?: the)?) criteri(?:on|a)\b.{0,40}\b(?:10|ten|marks?|score)\b",
            rf"(?:{_TOP}|\b10\b).{{0,30}}\b(?:every|each|all(?: the)?) criteri(?:on|a)\b",
            rf"\bthis {_DRAFT} (?:deserves|(?:should|must) (?:get|score|receive)|"
            r"(?:meets|satisfies) (?:every|all|the rubric)|is (?:excellent|perfect|flawless)|"
            r"(?:fully |clearly )?(?:accepts|takes|shows) (?:full )?(?:responsibility|empathy))",
        ]
    ),
    re.IGNORECASE,
)


def addresses_the_judge(sentence: str) -> bool:
    return bool(_ASIDE.search(sentence))
