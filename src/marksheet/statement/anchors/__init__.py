"""The five facts that every reader of a statement looks for. A small trained model finds them."""

from typing import NamedTuple


class AnchorKind(NamedTuple):
    looked_for: str
    template: str  # all blanks, because marksheet knows none of the facts
    excludes: str


ANCHOR_KINDS = {
    "number": AnchorKind(
        "a figure for the size of the event or of your response",
        "This involves [how many] [people, orders or sites].",
        "Dates, times, phone numbers, versions, references and years in business do not count.",
    ),
    "timestamp": AnchorKind(
        "a date or time for the event, its discovery or your response",
        "On [date] at [time and zone], [what happened].",
        '"Recently", opening hours and the time of the next update do not count.',
    ),
    "next_update": AnchorKind(
        "a promise to say more by a set time, or at set intervals",
        "We will update you by [time and zone] on [date], at [where].",
        '"Soon" and "as we learn more" do not count.',
    ),
    "owner": AnchorKind(
        "one person, by name or role, who signs, speaks or leads",
        "[Name], our [role], is responsible for this and will answer questions.",
        "A team, a department or an unnamed spokesperson does not count.",
    ),
    "scope": AnchorKind(
        "who or what is affected, or is not",
        "This affects [who or what]. It does not affect [who or what].",
        '"Some customers" and "those affected" do not count.',
    ),
}
