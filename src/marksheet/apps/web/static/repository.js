// The repository view: a saved scorecard, which the server checks before anything is shown.

import { button, capitalised, card, counted, emptyState, fill, h, markBar, sentence, titled } from "./dom.js";
import { announce, copy, dismissToast, toastError } from "./feedback.js";
import { Latest, upload } from "./server.js";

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
  unmanaged: "No template manages its files.",
};

export class RepositoryView {
  #opening = new Latest();

  constructor(root) {
    this.results = root.querySelector(".results");
    const picker = root.querySelector("input[type=file]");
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = "";
    });
    this.openButton = (label, style) => button(label, "open", () => picker.click(), style);
    fill(
      this.results,
      emptyState(
        "Drop a scorecard here",
        h("p", "A scorecard is a .json file. A developer saves one with this command:"),
        h("p", h("code", "marksheet repo --format json > scorecard.json")),
        this.openButton("Open a scorecard", ".primary"),
      ),
    );
  }

  open(file) {
    const request = (signal) => upload("/page/scorecard", file, signal);
    this.#opening.run(request, (reply) => this.#render(reply), toastError);
  }

  #render(reply) {
    const { subcategories } = reply;
    const about = (id) => (Object.hasOwn(subcategories, id) ? subcategories[id] : { title: titled(id) });
    dismissToast();
    fill(
      this.results,
      this.#summary(reply),
      h(
        "div.columns",
        h("div", marksCard(reply.card, about), findingsCard(reply.card, about)),
        h("div", unscoredCard(reply.card, about), gatesCard(reply.card), otherCards(reply)),
      ),
    );
    announce(`Overall: ${reply.overall}.`);
  }

  #summary({ card: scorecard, file, overall, copy: forms }) {
    const best = scorecard.findings.find((finding) => finding.id === scorecard.best_improvement);
    return h(
      "section.card.summary",
      h("p.overall", h("b.figure", scorecard.overall?.toFixed(1) ?? "–"), h("span.soft", "out of 10")),
      h(
        "div",
        h("h2.verdict", scorecard.name || file),
        h("p.soft", `Overall: ${overall}. ${MODES[scorecard.mode]}`),
        best && h("p", h("b", "Best next step: "), best.title),
      ),
      h("div.actions", button("Copy report", "copy", () => copy("report", forms)), this.openButton("Open another")),
    );
  }
}

function citations(places) {
  const list = (some) =>
    h("ul.citations", some.map(({ path, line, text }) => h("li", h("code", line ? `${path}:${line}` : path), " ", text)));
  const rest = places.slice(CITED_AT_ONCE);
  return [
    places.length && list(places.slice(0, CITED_AT_ONCE)),
    rest.length && h("details", h("summary", counted(rest.length, "more place")), list(rest)),
  ];
}

const listCard = (title, entries, content, intro) =>
  entries.length &&
  card(title, intro && h("p.soft", intro), h("ul.items", entries.map((entry) => h("li", content(entry)))));

const marksCard = ({ marks }, about) =>
  listCard(
    "Marks",
    marks,
    (mark) =>
      h(
        "details.mark",
        h("summary", h("h3", about(mark.id).title), markBar(mark.mark / 10), h("b", `${mark.mark} / 10`)),
        h("p.soft", about(mark.id).why),
        // A justification repeats the deductions, where there are any.
        !mark.deductions.length && h("p", capitalised(mark.justification)),
        mark.deductions.map((each) => h("p", h("span.badge.HIGH", `−${each.points}`), " ", each.summary)),
        citations(mark.evidence),
        mark.to_raise && h("p", h("b", "To raise it: "), mark.to_raise),
      ),
    "Open a mark to see its evidence.",
  );

const findingsCard = ({ findings }, about) =>
  listCard(
    "Findings",
    findings,
    (finding) => [
      h("h3", finding.title),
      h("p", h("span.badge.good", `${about(finding.subcategory).title}: ${finding.current} → ${finding.target}`)),
      h("p", sentence(finding.evidence.split("\n")[0]), " ", finding.remedy),
      citations(finding.locations),
      finding.threshold && h("p.soft", "Threshold: ", sentence(finding.threshold)),
      h("p", h("b", "Done when "), `${finding.done_when}.`),
    ],
    "The most valuable comes first.",
  );

const unscoredCard = ({ unscored }, about) =>
  listCard(
    "Not scored",
    unscored,
    (each) => [h("h3", about(each.id).title), h("p.soft", sentence(each.reason))],
    "These count neither way.",
  );

const gatesCard = ({ gates }) =>
  listCard("The repository’s own checks", gates, ({ name, status, via, reason }) => [
    h("div.row", h("h3", titled(name)), h(`span.badge.${GATES[status][0]}`, GATES[status][1])),
    (via || reason) && h("p.soft", via && h("code", via), " ", reason),
  ]);

function otherCards({ card: scorecard, not_owned: notOwned, exceptions }) {
  const outside = scorecard.out_of_scope;
  const named = [...scorecard.problems, ...(scorecard.code_read?.unread ?? [])];
  const unread = [...new Map(named.map((each) => [`${each.path} ${each.reason}`, each])).values()];
  const withReason = ({ path, reason }) => ({ path, text: reason });
  return [
    listCard("A judge’s remarks", scorecard.remarks, (each) => [
      citations([{ ...each, text: each.quote }]),
      h("p", `${each.remark} (${each.judge})`),
    ], "They move no mark."),
    listCard("Justified exceptions", exceptions, (text) => h("p", text)),
    outside.length && card("Out of scope", h("p.soft", notOwned), citations(outside.map(withReason))),
    listCard("Gaps to mend upstream", outside.filter((each) => each.gaps.length), (each) => citations(each.gaps)),
    unread.length && card("Not read", citations(unread.map(withReason))),
  ];
}
