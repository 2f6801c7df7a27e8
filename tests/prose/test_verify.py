"""What `verify` stops, and what it lets pass."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import marksheet


def kinds(old, new, **options):
    return [change.kind for change in marksheet.verify(old, new, **options).changes]


# Each row is a text, a faithful rewrite, the kind of slip, and what makes the slip of the rewrite.
REWRITES = [
    ("Logs are kept for 30 days.", "We keep logs for thirty days.", "number", "thirty", "forty"),
    (
        "The job is stopped after 120 s.",
        "The job stops after two minutes.",
        "number",
        "minutes",
        "hours",
    ),
    ("It costs $1,500,000 annually.", "It costs $1.5M a year.", "number", "a year", "a month"),
    ("Half of the disks are replaced.", "We replace 50% of the disks.", "number", "50", "15"),
    ("Doors are locked at 17:30.", "We lock the doors at 5:30 pm.", "number", "pm", "am"),
    ("Version 3.10 is needed.", "You need version 3.10.", "number", "3.10", "3.1"),
    (
        "The delay is given in seconds.",
        "Give the delay in seconds.",
        "number",
        "seconds",
        "minutes",
    ),
    ("It is started by `make up`.", "`make up` starts it.", "code", "make up", "make run"),
    ("It is read from conf/app.yaml.", "It comes from `conf/app.yaml`.", "code", "yaml", "toml"),
    ("Run this:\n\n```\nrm -r a\n```", "- Run:\n\n  ```sh\n  rm -r a\n  ```", "code", "-r", "-rf"),
    ("See [it][g].\n\n[g]: a.md", "Read [the guide](a.md).", "link", "a.md", "b.md"),
    ("It is shown: ![map](a.png)", "See the map: ![map](a.png)", "link", "a.png", "b.png"),
    ("The queue is hosted on Heroku.", "Heroku hosts the queue.", "name", "Heroku", "Azure"),
    (
        "Refunds are approved by the billing team.",
        "The billing team approves refunds.",
        "name",
        "billing",
        "legal",
    ),
    (
        "Reads are limited to 10 and writes are limited to 5.",
        "- Reads: at most 10\n- Writes: at most 5",
        "swap",
        "10\n- Writes: at most 5",
        "5\n- Writes: at most 10",
    ),
    (
        "The proxy is called by the gateway.",
        "The gateway calls the proxy.",
        "swap",
        "gateway calls the proxy",
        "proxy calls the gateway",
    ),
    (
        "The key is not logged. The name is logged.",
        "We don't log the key. We log the name.",
        "negation",
        "don't log the key. We log",
        "log the key. We don't log",
    ),
    (
        "It is sorted by date rather than by size.",
        "It sorts by date, not size.",
        "swap",
        "date, not size",
        "size, not date",
    ),
    ("Symlinks are unsupported.", "We do not support symlinks.", "opposite", "do not ", ""),
    ("The timeout was increased.", "We raised the timeout.", "opposite", "raised", "lowered"),
    ("Keys must be rotated.", "You have to rotate keys.", "strength", "have to", "may"),
    ("The disk should be checked.", "Check the disk.", "strength", "Check", "You must check"),
    ("A restart is not required to be done.", "You need not restart.", "strength", "need", "must"),
    ("Jobs may be delayed.", "We might delay jobs.", "strength", "might", "will"),
    (
        "All requests are signed.",
        "We sign every request.",
        "quantifier",
        "every request",
        "some requests",
    ),
    (
        "Posts can only be deleted by owners.",
        "Only owners can delete posts.",
        "quantifier",
        "Only o",
        "O",
    ),
    ("A minimum of 3 nodes is run.", "Run 3 or more nodes.", "quantifier", "more", "fewer"),
    (
        "In the event that the disk is full, the upload is refused.",
        "If the disk is full, we refuse the upload.",
        "condition",
        "If the disk is full, w",
        "W",
    ),
    (
        "It is retried unless the token has expired.",
        "We retry it if the token has not expired.",
        "condition",
        " not",
        "",
    ),
    (
        "A job that is idle or is failing is stopped.",
        "We stop a job that is idle or is failing.",
        "condition",
        " or ",
        " and ",
    ),
    (
        "The cache is flushed prior to the reboot.",
        "Flush the cache. Then reboot.",
        "order",
        "Flush the cache. Then reboot",
        "Reboot. Then flush the cache",
    ),
    (
        "The tap is closed, and then the pipe is cut.",
        "1. Close the tap.\n2. Cut the pipe.",
        "order",
        "Close the tap.\n2. Cut the pipe",
        "Cut the pipe.\n2. Close the tap",
    ),
    (
        "Badges must be worn, and doors must be locked.",
        "Wear your badge. Lock the doors.",
        "dropped",
        " Lock the doors.",
        "",
    ),
    (
        "The index is rebuilt by the cron job.",
        "The cron job rebuilds the index.",
        "invented",
        "index",
        "index in 5 minutes",
    ),
    (
        "The contract is reviewed yearly.",
        "We review the contract yearly.",
        "invented",
        "We review",
        "A lawyer reviews",
    ),
]


@pytest.mark.parametrize(("old", "new", "kind", "right", "wrong"), REWRITES)
def test_a_faithful_rewrite_passes_and_its_slip_is_named(old, new, kind, right, wrong):
    assert kinds(old, new) == []
    assert kind in kinds(old, new.replace(right, wrong))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("It does not start unless a key is set.", "It starts only if you set a key."),
        ("Files over 1 GB are rejected.", "Files must be under 1 GB."),
        ("It must not be in excess of 5 GB.", "It must be 5 GB or smaller."),
        ("Unsigned requests are refused.", "We refuse a request that has no signature."),
        (
            "The next node is not drained until this one is back.",
            "Wait until this one is back. Then drain the next node.",
        ),
        (
            "It is checked, packed and sent.",
            "It has three steps:\n\n1. Check it.\n2. Pack it.\n3. Send it.",
        ),
        ("The TTL is low.", "The time to live (TTL), or how long a record stays cached, is low."),
        (
            "As requested, I've updated the plan. The disk is very small. Hope this helps!",
            "The disk is small.",
        ),
        ("Users should be aware that the disk is wiped.", "We wipe the disk."),
        ("Should the disk fail, the spare is used.", "If the disk fails, we use the spare."),
        ("The draft is saved every minute.", "The editor saves the draft every minute."),
        ("Redis is fast. Redis is also small.", "Redis is fast and small."),
        ("Uploads are held to a maximum of 9 MB.", "The cap on uploads is 9 MB."),
        ("One third-party tool is used.", "We use a single third-party tool."),
        ("It is not possible for a job to be paused.", "You can't pause a job."),
        (
            "The old key must not be revoked until the new key is live.",
            "Make the new key live before you revoke the old key.",
        ),
        (
            "If the mail cannot be delivered, it is not charged.",
            "We do not charge for undeliverable mail.",
        ),
        (
            "There are old and new disks. Data is copied between the two.",
            "There are old and new disks. We copy data between them.",
        ),
        (
            "A lost shard does not result in the failure of the query.",
            "The query succeeds despite a lost shard.",
        ),
        ("The oven is set to 200 °C, and it is left on.", "Set the oven to 200 °C. Leave it on."),
        (
            "Only if the counts match is the record updated.",
            "If the counts match, update the record.",
        ),
        ("A justification must be supplied.", "You must give a reason."),
    ],
)
def test_other_words_for_the_same_fact_pass(old, new):
    assert kinds(old, new) == []


def test_cells_are_read_with_their_row_and_items_with_their_lead_in():
    table = "| Plan | Seats |\n|--|--|\n| Free | {} |\n| Team | {} |\n"
    assert kinds(table.format(3, 50), table.format(50, 3)) == ["swap"]
    assert kinds(table.format(3, 50), "Free has 3 seats. Team has 50 seats.") == []
    duties = "You {}:\n\n- wear a helmet\n- carry a lamp\n"
    assert set(kinds(duties.format("must"), duties.format("may"))) == {"strength"}


def test_a_sentence_that_moves_under_another_heading_takes_its_value_along():
    page = "# Staging\n\nIt has {} nodes.\n\n# Production\n\nIt has {} nodes.\n"
    assert kinds(page.format(2, 40), page.format(40, 2)) == ["swap"]


def test_one_slip_is_found_in_a_long_document_whose_paragraphs_moved():
    rows = [row for row in REWRITES if "\n" not in row[0] + row[1]]
    old = "\n\n".join(row[0] for row in rows)
    new = "\n\n".join(row[1] for row in [*rows[12:], *rows[:12]])
    assert kinds(old, new) == []
    (change,) = marksheet.verify(old, new.replace("have to rotate", "may rotate")).changes
    assert (change.old.text, change.new.text) == ("Keys must be rotated.", "You may rotate keys.")


def test_a_dropped_sentence_is_one_change_with_nothing_on_the_new_side():
    result = marksheet.verify("Fans are loud. Pagers must ring within 5 minutes.", "Fans are loud.")
    assert [(change.kind, change.new) for change in result.changes] == [("dropped", None)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.rst", "Read `the guide <{}.html>`_ and run ``make``."),
        ("a.adoc", "Read https://example.org/{}[the guide] and run `make`."),
        ("a.html", '<p>Read <a href="{}.html">the guide</a> and run <code>make</code>.</p>'),
        ("a.txt", "Read https://example.org/{} and run it."),
    ],
)
def test_a_link_target_is_compared_in_each_format(name, text):
    assert kinds(text.format("one"), text.format("two"), name=name) == ["link"]
    assert kinds(text.format("one"), text.format("one").replace("Read", "See"), name=name) == []


def test_a_result_pairs_the_reworded_sentences_and_can_be_pickled():
    old, new = (
        "Hi all. The log is read and the disk is wiped.",
        "We read the log. We wipe the disk.",
    )
    result = marksheet.verify(old, new)
    pairs = [(old[m.old_start : m.old_end], new[m.new_start : m.new_end]) for m in result.matches]
    assert pairs == [(old[8:], "We read the log."), (old[8:], "We wipe the disk.")]
    assert pickle.loads(pickle.dumps(result)) == result


WORDS = (
    "the job must not never only if unless then before after all some two 5 ms % {x} a half and or "
    "`k` [a](b) Redis runs stops , . : \n\n \n- \n1. \n# | ( ) at least is by"
).split(" ")
texts = st.lists(st.sampled_from(WORDS), max_size=30).map(lambda words: "Go " + " ".join(words))


@settings(max_examples=60)
@given(texts, texts)
def test_any_text_keeps_its_own_facts_and_every_quote_is_a_slice(old, new):
    assert marksheet.verify(old, old).kept
    for change in marksheet.verify(old, new).changes:
        assert change.old or change.new
        for quote, source in ((change.old, old), (change.new, new)):
            if quote:
                assert quote.text == source[quote.start : quote.end]
                assert quote.start <= quote.mark_start < quote.mark_end <= quote.end
