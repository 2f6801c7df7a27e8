// The cards of a repository's scorecard.

import { badge, capitalised, card, counted, h, link, listCard, markBar, sentence, titled } from "./dom.js";

const CITED_AT_ONCE = 5;
const GATES = {
  pass: ["good", "Passed"],
  fail: ["HIGH", "Failed"],
  unavailable: ["skip", "Unavailable"],
  "not-run": ["skip", "Not run"],
};
const MODES = {
  managed: "A template manages some of its files, and those move no mark.",
  unsynced: "It names a template, and has not synced with it.",
  unmanaged: "",
};

export function scorecardCards(view, reply, fileName, actions) {
  const { subcategories } = reply;
  const tools = {
    fold: view.fold.bind(view),
    about: (id) => (Object.hasOwn(subcategories, id) ? subcategories[id] : { title: titled(id) }),
    cite: (key, places) => citations(view, key, places),
  };
  return [
    summaryCard(reply, fileName, actions),
    h(
      "div.columns",
      h("div", worseCard(reply, tools), findingsCard(reply, tools)),
      h("div", marksCard(reply, tools), unreadCard(reply, tools), otherCards(reply, tools)),
    ),
  ];
}

function summaryCard({ card: scorecard, overall, branch }, fileName, actions) {
  const best = scorecard.findings.find((finding) => finding.id === scorecard.best_improvement);
  return h(
    "section.card.summary",
    h("p.overall", h("b.figure", scorecard.overall?.toFixed(1) ?? "–"), h("span.soft", "out of 10")),
    h(
      "div",
      h("h2.verdict", scorecard.name || fileName),
      h("p.soft", [`Overall: ${overall}.`, MODES[scorecard.mode], ...branch].join(" ")),
      best && h("p", h("b", "Best next step: "), best.title),
    ),
    h("div.actions", actions),
  );
}

function citations(view, key, places) {
  const list = (some) =>
    h(
      "ul.citations",
      some.map(({ path, line, text }) => h("li", h("code", line ? `${path}:${line}` : path), " ", text)),
    );
  const rest = places.slice(CITED_AT_ONCE);
  return [
    places.length && list(places.slice(0, CITED_AT_ONCE)),
    rest.length &&
      view.fold(`more-${key}`, counted(rest.length, "more place"), list(rest), { style: ".more" }),
  ];
}

const threshold = (text) => text && h("p.soft", "Threshold: ", sentence(text));

function marksCard({ card: { marks }, formula }, { fold, about, cite }) {
  const item = ({ id, mark, deductions, justification, evidence, to_raise: toRaise }) => {
    const content = [
      h("p.soft", about(id).why),
      // A justification repeats the deductions, where there are any.
      !deductions.length && h("p", capitalised(justification)),
      deductions.map((each) => h("p", badge("HIGH", `−${each.points}`), " ", each.summary)),
      cite(`mark-${id}`, evidence),
      toRaise && h("p", h("b", "To raise it: "), toRaise),
    ];
    const summary = [h("h3", about(id).title), markBar(mark / 10), h("b", `${mark} / 10`)];
    return h("li", fold(`mark-${id}`, summary, content, { style: ".opens.mark" }));
  };
  return (
    marks.length && card("Marks", h("ul.items", marks.map(item)), formula && h("p.soft.formula", formula))
  );
}

function findingsCard({ card: scorecard, findings: wording }, { fold, about, cite }) {
  const item = (finding, place) => {
    const { measured, excerpt, permalink } = wording[place];
    const gain = badge("good", `${about(finding.subcategory).title}: ${finding.current} → ${finding.target}`);
    const content = [
      h("p", capitalised(measured), " ", finding.remedy),
      excerpt && h("pre", { tabindex: 0 }, excerpt),
      permalink && h("p", link("See it at this commit", permalink)),
      cite(`finding-${place}`, finding.locations),
      threshold(finding.threshold),
      h("p", h("b", "Done when "), `${finding.done_when}.`),
    ];
    const summary = h("div.row", h("h3", finding.title), gain);
    return fold(`finding-${place}`, summary, content, { style: ".opens.finding", isOpen: !place });
  };
  if (scorecard.changed) return null;
  if (!scorecard.findings.length) return card("Findings", h("p.soft", "There are none."));
  return listCard("Findings", scorecard.findings, item, "The most valuable comes first.");
}

function worseCard({ card: { changed }, worse }, { cite }) {
  const item = ([fault, places], place) => [
    h("h3", fault.title),
    cite(`worse-${place}`, places),
    h("p", fault.remedy),
    threshold(fault.threshold),
  ];
  const title = "Made worse on this branch";
  return changed && (listCard(title, worse, item) || card(title, h("p.soft", "Nothing.")));
}

const withReason = ({ path, reason }) => ({ path, text: reason });

function unreadCard({ unread, problems }, { cite }) {
  const item = ([reason, paths], place) => [
    h("p", sentence(reason)),
    cite(
      `unread-${place}`,
      paths.map((path) => ({ path })),
    ),
  ];
  return [
    listCard("Not read", unread, item, "The marks say nothing of this code."),
    problems.length && card("Problems", cite("problems", problems.map(withReason))),
  ];
}

function otherCards({ card: scorecard, not_owned: notOwned, exceptions }, { fold, about, cite }) {
  const { unscored, gates, remarks, out_of_scope: outside } = scorecard;
  const folded = (key, title, entries, content) =>
    entries.length &&
    h(
      "section.card",
      fold(
        key,
        h("h2", title),
        h(
          "ul.items",
          entries.map((each) => h("li", content(each))),
        ),
        { style: ".opens" },
      ),
    );
  const gate = ({ name, status, via, reason }) => [
    h("div.row", h("h3", titled(name)), badge(...GATES[status])),
    (via || reason) && h("p.soft", via && h("code", via), " ", reason),
  ];
  const failed = gates.filter((each) => each.status === "fail").length;
  const remark = (each) => [
    cite("remark", [{ ...each, text: each.quote }]),
    h("p", `${each.remark} (${each.judge})`),
  ];
  const gaps = outside.flatMap((each) => each.gaps);
  return [
    folded("gates", `The repository’s own checks${failed ? `: ${failed} failed` : ""}`, gates, gate),
    folded("unscored", `Not scored, so counted neither way: ${unscored.length}`, unscored, (each) => [
      h("h3", about(each.id).title),
      h("p.soft", sentence(each.reason)),
    ]),
    listCard("A judge’s remarks", remarks, remark, "They move no mark."),
    listCard("Justified exceptions", exceptions, (text) => h("p", text)),
    outside.length && card("Out of scope", h("p.soft", notOwned), cite("outside", outside.map(withReason))),
    gaps.length && card("Gaps to mend upstream", cite("gaps", gaps)),
  ];
}
