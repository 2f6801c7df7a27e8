// The prose view: its settings, its filter and its fixes.

import { changeMarks, changesCard } from "./changes-card.js";
import { badge, button, counted, emptyState, h, keyed, notice, sentence, titled } from "./dom.js";
import { draftOf, edited, takenBack, withChanges } from "./draft.js";
import { announce, toast, toastError } from "./feedback.js";
import { findingsOf, within } from "./findings.js";
import * as cards from "./prose-cards.js";
import { PROSE } from "./samples.js";
import { Latest, post, setup } from "./server.js";
import { offsetsOf } from "./spans.js";
import { WritingView } from "./writing.js";

const FINDINGS_AT_ONCE = 50;

export class ProseView extends WritingView {
  #fixing = new Latest();

  /** `compare(old, new)` shows two drafts side by side. */
  constructor(root, compare) {
    super(root, { settings: {}, filter: null, listed: FINDINGS_AT_ONCE, scoresShortText: false });
    this.compare = () => compare({ ...this.editor.draft, ...this.editor.draft.origin }, this.editor.draft);
    const menu = this.fold("extras", "Extra checks", extraChecks(), { style: ".menu" });
    menu.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !menu.open) return;
      menu.firstChild.focus();
      menu.firstChild.click();
    });
    this.settings.append(menu);
  }

  get options() {
    const ticked = (group) =>
      Object.keys(this.chosen)
        .filter((name) => this.chosen[name] && name.startsWith(group))
        .map((name) => name.slice(group.length));
    return {
      intent: this.chosen.intent || null,
      jargon: ticked("pack:"),
      enable: ticked("rule:"),
      min_words: this.state.scoresShortText ? 0 : null,
    };
  }

  loadSample() {
    this.replaceText(draftOf(PROSE), "sample");
  }

  invitation() {
    return emptyState(
      "Your grade appears here",
      h("p", "Highlights follow your typing, and many come with a one-click fix."),
      cards.legend(),
      button("Show me with a sample", "sample", () => this.loadSample(), ".primary"),
    );
  }

  async ask(question, signal) {
    const {
      documents: [score],
      warnings,
    } = await post("/api/score", question, signal);
    return { score, warnings, findings: findingsOf(score, question.text) };
  }

  /** A file gets its comments however short it is, as from `marksheet edit`. */
  review({ forFile = false } = {}) {
    return post("/page/prose-report", { ...this.question, ...(forFile && { min_words: 0 }) });
  }

  /** The chosen group of findings, unless the text has none of them left. */
  get filter() {
    const { filter } = this.state;
    return within(this.answer.reply.findings, filter).length ? filter : null;
  }

  setFilter(group) {
    this.update({ filter: group === this.filter ? null : group, listed: FINDINGS_AT_ONCE });
  }

  listMore() {
    this.update({ listed: this.state.listed + FINDINGS_AT_ONCE });
  }

  marked(reply) {
    if (!reply) {
      this.editor.showMarks([]);
      this.editor.showStanding();
      return;
    }
    const { score, findings } = reply;
    const { inUnits } = offsetsOf(this.editor.draft.text);
    const unread = score.left_out.map((each) => ({
      ...inUnits(each),
      tone: "skip",
      isWhole: true,
      describe: () => h("p", badge("skip", "Not graded"), ` This reads as ${each.reason}.`),
    }));
    const found = within(findings, this.filter).map((each) => ({
      ...each,
      describe: () => cards.findingNote(this, each),
    }));
    this.editor.showMarks([...found, ...unread, ...changeMarks(this, this.editor.draft)]);
    const grade = score.adjusted?.grade;
    this.editor.showStanding(counted(score.words, "word"), grade && h(`b.grade.${grade}`, grade));
    if (grade) announce(`Grade ${grade}, with ${counted(findings.length, "finding")}.`);
  }

  cards({ score, warnings, findings }) {
    return [
      warnings.map((warning) => notice(sentence(warning))),
      score.adjusted ? cards.gradesCard(this, score, findings) : this.#skipped(score),
      changesCard(this, this.editor.draft),
      cards.notesCard(this, score),
      cards.topCard(this, score, findings),
      (score.adjusted || findings.length > 0) && cards.findingsCard(this, findings),
    ];
  }

  #skipped(score) {
    const isShort = score.reason.includes("under the minimum");
    return emptyState(
      "No grade yet",
      h("p", sentence(score.reason), isShort && " In a short text, one slip can swing the grade."),
      isShort &&
        button("Check it anyway", "anyway", () => this.update({ scoresShortText: true }), ".primary"),
    );
  }

  fix({ source, replacements, fix }) {
    if (!this.editor.holds(source)) return;
    const message = fix.safe ? "Fixed." : "Changed. Check that it keeps your meaning.";
    this.editor.load(edited(this.editor.draft, replacements), message);
  }

  fixAll() {
    const { question } = this;
    const onReply = ({ changes }) => {
      if (!this.editor.holds(question.text)) return;
      if (!changes.length) return toast("No safe fix would improve this text.");
      const { inUnits } = offsetsOf(question.text);
      const placed = changes.map((each) => ({ ...each, replacements: each.replacements.map(inUnits) }));
      const isWaiting = this.results.contains(document.activeElement);
      this.editor.load(withChanges(this.editor.draft, placed), `Made ${counted(changes.length, "change")}.`);
      if (isWaiting) keyed(this.results, "changes")?.focus();
    };
    this.#fixing.run((signal) => post("/page/fix", question, signal), onReply, toastError);
  }

  takeBack(change) {
    // The card may be older than the last keystroke.
    const { draft } = this.editor;
    if (draft.changes.includes(change)) this.editor.load(takenBack(draft, change), "Took the change back.");
    else this.update();
  }

  keepChanges() {
    this.editor.load({ ...this.editor.draft, changes: [] });
  }
}

function extraChecks() {
  const box = (label, attributes) => h("label", h("input", { type: "checkbox", ...attributes }), label);
  const rules = Object.values(setup.rules)
    .filter((rule) => rule.flag && rule.flag !== "--jargon")
    .map(({ name, title, active }) =>
      box(active ? `${title} (always on here)` : title, {
        name: `rule:${name}`,
        checked: active,
        disabled: active,
      }),
    );
  const packs = setup.packs.map((pack) => box(titled(pack), { name: `pack:${pack}` }));
  const terms = setup.banned_terms;
  return h(
    "div.extras",
    h("fieldset", h("legend", "Rules"), rules),
    h("fieldset", h("legend", "Jargon to flag"), packs),
    terms && h("p.soft", `Your team’s list of ${counted(terms, "term")} always applies.`),
  );
}
