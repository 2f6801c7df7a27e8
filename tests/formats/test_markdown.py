import subprocess
import sys

import pytest

from marksheet.text.blocks import Kind

PLAIN = {
    "front matter": ("---\ntitle: Keys\n---\nText.", ["Text."]),
    "toml front matter": ("+++\ntitle = 'Keys'\n+++\nText.", ["Text."]),
    "front matter after a blank line": ("---\n\ntitle: Keys\n---\nText.", ["Text."]),
    "two rules": ("One.\n\n---\nTwo.\n\n---\nThree.", ["One.", "Two.", "Three."]),
    "code and math": ("Run `ls` on $x$.\n\n    code\n\n$$y$$", ["Run • on •."]),
    "prices": ("Pay $5 or $20.", ["Pay $5 or $20."]),
    "links and images": ("A [map](a.md) ![alt](b.png) <https://example.com>", ["A map •"]),
    "link defined elsewhere": ("See [the map][site.map] and [this].", ["See the map and [this]."]),
    "table": ("a | b\n-|-\nc | d", ["a", "b", "c", "d"]),
    "html block": ("<p>Salt &amp; <code>x</code></p>", ["Salt & •"]),
    "text after a comment": ("<!-- off --> Run `ls` now.", ["Run • now."]),
    "colons and pluses": ("At 10:30:00 use a:b:c in C++ or C++.", None),
    "braces": ("The set {1, 2} is small.", None),
    "labels": ('Query up{job="a"} for {{ b }}.', ['Query up{job="a"} for •.']),
    "wrapped percentage": ("It takes 100\n% of the disk.", ["It takes 100 % of the disk."]),
    "escaped brackets": (r"Pick \(one\) or \[two\].", ["Pick (one) or [two]."]),
}
DIALECTS = {
    "admonition": ('!!! note "A title"\n\n    One.\n\n        code\n\nTwo.', ["One.", "Two."]),
    "tight admonition": ("Intro.\n??? tip\n    One.", ["Intro.", "One."]),
    "nested tabs": (
        '=== "A"\n\n    !!! tip\n\n        One.\n\n=== "B"\n    Two.',
        ["One.", "Two."],
    ),
    "admonition in a definition": ("<!-- x -->\n\n:   !!! note\n\n        One.", ["One."]),
    "fence in a fence": ('```\n=== "A"\n    ```\n```\n\n=== "B"\n\n    One.', ["One."]),
    "stray fence in a tab": ('=== "A"\n\n    ```\n\n=== "B"\n\n    One.', ["One."]),
    "attribute lists": ("A [b](c){ .d e=f } g.\n{: #h }", ["A b g."]),
    "snippets": ('--8<-- "a.md"\n\n--8<--\nb.md\n--8<--\nOne.', ["One."]),
    "icons and keys": ("__:material-star: Press__ ++ctrl+c++ ==now==.", ["Press • now."]),
    "icon after a marker": ("-   :star: One.\n\n    Two.", ["One.", "Two."]),
    "abbreviation": ("One.\n\n*[CPU]: Central Processing Unit", ["One."]),
    "markdown in html": ("<div markdown>\nRun `ls`.\n</div>\n[a]: b.md", ["Run •."]),
    "slash block": ("/// note | Title\nOne.\n///\nTwo.", ["One.", "Two."]),
    "object reference": ("::: shop.Cart\n\nOne.", ["One."]),
    "latex": ("So \\(a^2\\) holds.\n\n\\begin{align}\nb\n\\end{align}", ["So • holds."]),
    "myst directive": ("```{note}\n:class: x\n\nOne.\n```\nTwo.", ["One.", "Two."]),
    "myst yaml options": ("```{figure} a.png\n---\nname: x\n---\nOne.\n```", ["One."]),
    "myst argument": ("```{tip} One.\n```\n```{admonition} Title\nTwo.\n```", ["One.", "Two."]),
    "myst code": ("````{note}\n```{code-block} c\nx\n```\nOne.\n````", ["One."]),
    "myst colon code": (":::{math}\nx is low\n:::\nOne.", ["One."]),
    "myst roles": ("See {ref}`the map <m>` and {py:func}`run`.", ["See the map and •."]),
    "myst target and comment": ("(here)=\n\n% unseen\n% too\nOne.", ["One."]),
    "embedded rst": ("```{eval-rst}\n.. note:: Run ``ls``.\n```", ["Run •."]),
    "notebook cell": ("```{python}\nx is low\n```\nOne.", ["One."]),
    "docusaurus": (":::tip[Title]\nAn :abbr[API]{a=b}.\n:::\n\n::video[x]", ["An API."]),
    "imports in a md file": ("import A from './a';\n\n<A b={1}>\n    One.\n</A>", ["One."]),
    "hugo inline": ('See [it]({{< ref "a" >}}) in {{< param v >}}.', ["See it in •."]),
    "hugo pair": ("{{% note %}}\nOne.\n{{% /note %}}\nTwo.", ["One.", "Two."]),
    "hugo code": ("{{< highlight go >}}\nx\n\ny\n{{< /highlight >}}\nOne.", ["One."]),
    "hugo code tabs": ("{{< tabpane >}}\n{{< tab a >}}\nx\n{{< /tab >}}\n{{< /tabpane >}}", []),
    "hugo text tabs": (
        "{{< tabpane text=true >}}\n{{< tab a >}}\nOne.\n{{< /tab >}}\n{{< /tabpane >}}",
        ["One."],
    ),
    "shortcode in html": ("<div>\n{{< a >}}\n    <p>One.</p>\n</div>", ["One."]),
    "go statements": ("{{ with .A }}Use {{ . }}.{{ end }}", ["Use •."]),
    "statement in a sentence": ("It is\n{% if a %}\nred\n{% endif %}\nnow.", ["It is red now."]),
    "branches": ("Use {% if a %}red{% else %}blue{% endif %}.", ["Use red blue."]),
    "liquid code": ("{% highlight c %}\nx\n{% endhighlight %}\nOne.", ["One."]),
    "tags in code": (
        "Type `{{` here.\n\n```\n{% comment %}\n```\n\nOr `}}`.",
        ["Type • here.", "Or •."],
    ),
    "unclosed tag": ("A {{ b.\n\nC }} d.", ["A {{ b.", "C }} d."]),
    "alert with a title": ("> [!TIP] A title\n> One.", ["One."]),
    "alert with text": ("> [!TIP] One thing.\n> Two.", ["One thing. Two."]),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("case", PLAIN | DIALECTS)
def test_only_prose_is_read(read, case, line_end):
    source, expected = (PLAIN | DIALECTS)[case]
    prose = read(source.replace("\n", line_end), "doc.md").prose
    assert prose == ([source] if expected is None else expected)


@pytest.mark.parametrize(
    "source",
    [
        "> [!WARNING]\n> - Stop.",
        "> [!danger] Stop.",
        "!!! danger\n\n    - Stop.",
        ":::warning\nStop.\n:::",
        "::::{caution}\n:::{note}\nGo.\n:::\nStop.\n::::",
        "```{admonition} Title\n:class: warning\nStop.\n```",
        "{{% notice warning %}}\nStop.\n{{% /notice %}}",
        '{{< alert color="warning" >}}Stop.{{< /alert >}}',
        '{% hint style="danger" %}\nStop.\n{% endhint %}',
        '<div class="warning">Stop.</div>',
    ],
)
def test_a_warning_ends_where_its_markup_does(read, source):
    kinds = read(f"{source}\n\nAfter.", "doc.md").kinds
    assert (kinds["Stop."], kinds["After."]) == (Kind.WARNING, Kind.PARAGRAPH)


@pytest.mark.parametrize(
    "comment",
    ["<!-- a -->", "{# a #}", "{/* a */}", "{{/* a */}}", "{% comment %}a{% endcomment %}", "% a"],
)
def test_a_comment_counts_only_outside_code(read, comment):
    reading = read(f"{comment}\n\nOne.\n\n    {comment}\n\n```\n{comment}\n```\n", "doc.md")
    assert reading.slices("comments") == [comment]
    assert reading.prose == ["One."]


def test_structure_is_recorded(read):
    reading = read(
        "# A {#a}\n\n### B\n\n1. *C* [d](e)\n\n> F[^1]\n\n[^1]: G\n\n```\nh\n```", "a.md"
    )
    assert reading.headings == [(1, "A"), (3, "B")]
    assert reading.kinds == {"C d": Kind.STEP, "F": Kind.QUOTE, "G": Kind.FOOTNOTE}
    assert reading.slices("emphasis") == ["*C*"]
    assert reading.slices("links") == ["[d](e)"]
    assert reading.slices("code_blocks") == ["```\nh\n```"]


def test_positions_survive_rewriting(passives):
    source = "!!! note\n\n    🎉 {{ name }} says the key is stored by the server."
    assert passives(source, "doc.md") == [("is stored", 3, 31)]


def test_plain_markdown_loads_no_other_reader():
    script = (
        "import sys, marksheet\n"
        "marksheet.score('Run `{{ a }}` [now](a).\\n\\n```\\n{% b %}\\n```', min_words=0)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "formats.markdown" in loaded
    assert "formats.dialects" not in loaded
    assert "formats.html" not in loaded
