"""An SVG badge with the grade of all the documents together."""

from collections.abc import Sequence

from marksheet.prose.grading.rubric import combined_grade
from marksheet.prose.results import DocumentScore

# Each is dark enough for white text.
_FILLS = {"A": "#1a7f37", "B": "#4d7c0f", "C": "#9a6700", "D": "#bc4c00", "F": "#cf222e"}
_NO_GRADE_FILL = "#6e7781"
_LABEL_WIDTH = 44


def badge(scores: Sequence[DocumentScore]) -> str:
    grade = combined_grade(scores)
    value, fill = (grade.grade, _FILLS[grade.grade]) if grade else ("unscored", _NO_GRADE_FILL)
    width = 16 + 7 * len(value)
    total = _LABEL_WIDTH + width
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{total}" height="20" role="img" \
aria-label="prose: {value}">
<title>marksheet prose grade: {value}</title>
<clipPath id="corners"><rect width="{total}" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)">
<rect width="{_LABEL_WIDTH}" height="20" fill="#555"/>
<rect x="{_LABEL_WIDTH}" width="{width}" height="20" fill="{fill}"/>
</g>
<g fill="#fff" text-anchor="middle" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
<text x="{_LABEL_WIDTH / 2:g}" y="14">prose</text>
<text x="{_LABEL_WIDTH + width / 2:g}" y="14">{value}</text>
</g>
</svg>"""
