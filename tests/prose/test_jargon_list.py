import pytest

import marksheet
from marksheet.prose.terms.jargon_list import available_packs, load_jargon


@pytest.fixture
def banned(project, write):
    def find(text, entries=None, **options):
        if entries is not None:
            write(".iceberg/jargon.txt", entries)
        result = marksheet.score(text, min_words=0, project=project, **options)
        return [(v.text, v.suggestion) for v in result.violations if v.rule == 18]

    return find


def test_the_rule_is_off_without_a_list(banned):
    assert banned("We want more synergy.") == []


def test_an_entry_replaces_and_a_bare_term_deletes(banned):
    entries = "# house style\nsocialize => share  # not a party\nfrankly\n"
    assert banned("Frankly, we socialize it.", entries) == [("Frankly", ""), ("socialize", "share")]


def test_inflections_match_and_the_replacement_follows(banned):
    text = "She spun up a node. He is spinning up two. It spins up three. Deep dives help."
    assert banned(text, "spin up => start\ndeep dive => close look") == [
        ("spun up", "started"),
        ("spinning up", "starting"),
        ("spins up", "starts"),
        ("Deep dives", "Close looks"),
    ]


def test_only_whole_words_match(banned):
    assert banned("The task has a basket and a rating.", "ask\nrat") == []


def test_a_phrase_matches_over_a_wrap_a_hyphen_and_emphasis(banned):
    found = banned(
        "Let us touch\nbase on the *pain* point and the pain-point.", "touch base\npain point"
    )
    assert [text for text, _ in found] == ["touch\nbase", "pain* point", "pain-point"]


def test_code_urls_names_and_quotations_pass(banned):
    text = (
        "Run `pivot` from https://example.com/pivot with Acme Pivot. "
        "He said “we will all pivot to the new plan next week”.\n\n    pivot\n"
    )
    assert banned(text, "pivot") == []


def test_a_term_that_the_list_capitalises_is_banned_as_a_name(banned):
    assert banned("We moved to Falcon in May.", "Falcon => Heron") == [("Falcon", "Heron")]


def test_a_later_entry_wins_over_a_pack_and_an_earlier_line(banned):
    entries = "synergy => first\nSynergy => teamwork\n@pack corporate\n"
    assert banned("We want synergy.", entries) == [("synergy", "teamwork")]


def test_a_removal_beats_every_source(banned):
    entries = "!synergy\n@pack corporate\n!headwind\n"
    text = "Synergy is a headwind and a tailwind."
    assert banned(text, entries, jargon="finance") == [("tailwind", "advantage")]


def test_a_hash_inside_a_language_name_is_no_comment(banned):
    assert banned("We write C# and C daily.", "C# => Java#old") == [("C#", "Java")]


def test_a_project_can_have_its_own_pack(banned, write):
    write(".iceberg/packs/house.txt", "widget => part\n")
    assert banned("Order a widget.", jargon="house") == [("widget", "part")]


def test_no_intent_changes_the_severity(project):
    for intent in ("technical", "conversational", "executive"):
        result = marksheet.score("We want synergy.", jargon="corporate", intent=intent, min_words=0)
        assert [v.adjusted_severity for v in result.violations if v.rule == 18] == ["MEDIUM"]


def test_a_missing_pack_is_one_line_and_the_rest_still_apply(cli, write):
    write(".iceberg/jargon.txt", "@pack nautical\nsynergy\n")
    run = cli("score", "--min-words", 0, "--format", "json", stdin="We want synergy.")
    assert run.code == 0
    assert run.err.count("\n") == 1
    assert ".iceberg/jargon.txt:1: no jargon pack 'nautical'" in run.err
    assert 18 in [v["rule"] for v in run.json["documents"][0]["violations"]]


@pytest.mark.parametrize(
    "line",
    [
        "=> use",
        "a => b => c",
        "term =>",
        "!term => x",
        "!",
        "@pack",
        "@pack ../x",
        "@peck a",
        "a -> b",
        "@version 2",
    ],
)
def test_a_malformed_line_is_refused_with_its_place(cli, write, line):
    write(".iceberg/jargon.txt", f"# fine\nsynergy\n{line}\n")
    run = cli("score", stdin="We want synergy.")
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert run.err.startswith("marksheet: .iceberg/jargon.txt:3: ")


def test_five_packs_ship_and_each_entry_finds_itself():
    packs = available_packs(None)
    assert list(packs) == ["corporate", "finance", "legal", "marketing", "technology"]
    for name in packs:
        terms = [entry.term for entry in load_jargon(None, [name]).terms]
        text = "\n\n".join(f"They say {term} often." for term in terms)
        found = marksheet.score(text, jargon=name).violations
        assert len(terms) >= 40
        assert [v.text for v in found if v.rule == 18] == terms


@pytest.mark.parametrize("entries", ["runway\ttime\n", "runway\t\ttime\tsee the glossary\r\n"])
def test_two_columns_from_a_spreadsheet_are_a_term_and_its_replacement(banned, entries):
    assert banned("We need more runway.", entries) == [("runway", "time")]


@pytest.mark.parametrize(
    "entry",
    [
        "runway,time",
        "runway; time",
        "| runway | time |",
        "runway: time",
        "- runway",
        '"runway"',
        "run(way|ways)",
        r"\brunway\b",
        "runways?",
        "/runway/i",
        "runw.*",
        "[Rr]unway => time",
    ],
)
def test_an_entry_that_cannot_match_is_named(write, project, entry):
    write(".iceberg/jargon.txt", f"C++\nR&D\nand/or => or\n{entry}\n")
    (warning,) = load_jargon(project).warnings
    assert warning.startswith(".iceberg/jargon.txt:4: ")


@pytest.mark.parametrize(
    ("entry", "text", "found"),
    [
        ("github => GitHub", "Push to GitHub, not to Github or github.", ["GitHub", "GitHub"]),
        (
            "Internet => internet",
            "Internet access needs the internet or the Internet.",
            ["internet"],
        ),
        ("ios => iOS", "iOS is not IOS.", ["iOS"]),
        ("api => API", "Two APIs and two apis exist.", ["APIs"]),
        ("open-source => open source", "Open source code is not open-source.", ["open source"]),
    ],
)
def test_a_respelling_passes_the_right_spelling(banned, entry, text, found):
    assert [suggestion for _, suggestion in banned(text, entry)] == found


@pytest.mark.parametrize(
    "advice",
    ["time / money", "time/money", "time or money", "time, money", "time (if you can)", "?"],
)
def test_a_choice_of_replacements_is_shown_and_never_pasted(banned, project, advice):
    text = "We need more runway."
    assert banned(text, f"runway => {advice}") == [("runway", advice)]
    assert marksheet.edit(text, project=project, unsafe=True).text == text
