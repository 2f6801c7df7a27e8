// The prose view: its settings, its filter and its fixes.

import { button, counted, emptyState, fill, h, notice, sentence, titled } from "./dom.js";
import { withText } from "./draft.js";
import { announce, copy, toast, toastError } from "./feedback.js";
import { findingNote, findingsCard, gradesCard, legend, topCard } from "./prose-cards.js";
import { PROSE } from "./samples.js";
import { Latest, post, setup } from "./server.js";
import { offsetsOf, replaced } from "./spans.js";
import { WritingView } from "./writing.js";

const FINDINGS_AT_ONCE = 50;

export class ProseView extends WritingView {
  findings = [];
  /** The number of the only rule to show, or null. */
  filter = null;
  listed = FINDINGS_AT_ONCE;
  #scoresShortText = false;
  #fixing = new Latest();

  constructor(root) {
    super(root);
    const menu = this.settings.querySelector(".menu");
    fill(menu.querySelector(".extras"), extraChecks());
    addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
    menu.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      menu.open = false;
      menu.querySelector("summary").focus();
    });
    this.start();
  }

  get options() {
    const ticked = (group) => [...this.settings.querySelectorAll(`.${group} :checked:enabled`)];
    return {
      intent: this.control("intent").value || null,
      jargon: ticked("packs").map((box) => box.value),
      min_words: this.#scoresShortText ? 0 : null,
      enable: ticked("rules").map((box) => box.value),
    };
  }

  loadSample() {
    this.loadText(PROSE);
  }

  invitation() {
    return emptyState(
      "Your grade appears here",
      h("p", "Highlights follow your typing, and many come with a one-click fix."),
      legend(),
      button("Show me with a sample", "sample", () => this.loadSample(), ".primary"),
    );
  }

  request(signal) {
    return post("/api/score", this.fields, signal);
  }

  accept(reply) {
    const { inUnits } = offsetsOf(this.editor.draft.text);
    this.reply = reply;
    this.findings = reply.documents[0].violations.map((violation) => ({
      ...inUnits(violation),
      tone: violation.adjusted_severity,
      isWhole: violation.text.startsWith(violation.sentence),
      context: inUnits({ start: violation.sentence_start, end: violation.start }),
      replacements: violation.fix?.replacements.map(inUnits) ?? [],
      source: this.editor.draft.text,
    }));
    if (!this.findings.some((finding) => finding.rule === this.filter)) this.filter = null;
  }

  get shown() {
    return this.findings.filter((finding) => (this.filter ?? finding.rule) === finding.rule);
  }

  render() {
    const [score] = this.reply.documents;
    const warnings = this.reply.warnings.map((warning) => notice(sentence(warning)));
    if (this.isCurrent) {
      const marks = this.shown.map((each) => ({ ...each, describe: () => findingNote(this, each) }));
      this.editor.showMarks(marks);
    }
    const grade = score.adjusted?.grade;
    this.editor.showStanding(counted(score.words, "word"), grade && h(`b.grade.${grade}`, grade));
    if (!grade) {
      fill(this.results, warnings, this.#skipped(score));
      return;
    }
    const cards = [gradesCard(this, score), topCard(this, score), findingsCard(this)];
    fill(this.results, warnings, cards);
    announce(`Grade ${grade}, with ${counted(this.findings.length, "finding")}.`);
  }

  #skipped(score) {
    const scoreAnyway = () => {
      this.#scoresShortText = true;
      this.refresh();
    };
    const isShort = score.reason.includes("under the minimum");
    return emptyState(
      "No grade yet",
      h("p", sentence(score.reason), isShort && " In a short text, one slip can swing the grade."),
      isShort && button("Check it anyway", "anyway", scoreAnyway),
    );
  }

  setFilter(rule) {
    this.filter = rule === this.filter ? null : rule;
    this.listed = FINDINGS_AT_ONCE;
    this.render();
  }

  listMore() {
    this.listed += FINDINGS_AT_ONCE;
    this.render();
  }

  copyReport() {
    copy("report", post("/page/prose-copy", this.fields));
  }

  select(finding) {
    if (this.#stillHolds(finding.source)) this.editor.select(finding);
  }

  fix(finding) {
    if (!this.#stillHolds(finding.source)) return;
    const message = finding.fix.safe ? "Fixed." : "Changed. Check that it keeps your meaning.";
    this.#rewrite(replaced(finding.source, finding.replacements), message);
  }

  /** Fixes would move a Word file's code ranges, and without those they might change its code. */
  get canFixAll() {
    const hasCode = this.editor.draft.styled.some((range) => range.kind === "code");
    return !hasCode && this.findings.some((finding) => finding.fix?.safe);
  }

  fixAll() {
    const { text } = this.editor.draft;
    const onReply = ({ text: fixed, changes }) => {
      if (!this.#stillHolds(text)) return;
      if (changes) this.#rewrite(fixed, `Made ${counted(changes, "fix", "fixes")}.`);
      else toast("No safe fix would improve this text.");
    };
    const fields = { ...this.fields, text };
    this.#fixing.run((signal) => post("/page/fix", fields, signal), onReply, toastError);
  }

  #rewrite(text, message) {
    this.editor.load(withText(this.editor.draft, text), message);
  }

  #stillHolds(text) {
    const holds = text === this.editor.draft.text;
    if (!holds) toast("Your text has changed since then. Try again in a moment.");
    return holds;
  }
}

function extraChecks() {
  const box = (label, attributes) => h("label", h("input", { type: "checkbox", ...attributes }), label);
  const rules = Object.values(setup.rules)
    .filter((rule) => rule.flag && rule.flag !== "--jargon")
    .map(({ name: value, flag, title, active }) => {
      const name = flag.slice(2).replaceAll("-", "_");
      return box(active ? `${title} (always on here)` : title, { name, value, checked: active, disabled: active });
    });
  const packs = setup.packs.map((pack) => box(titled(pack), { name: `pack-${pack}`, value: pack }));
  const terms = setup.banned_terms;
  return [
    h("fieldset.rules", h("legend", "Rules"), rules),
    h("fieldset.packs", h("legend", "Jargon to flag"), packs),
    terms && h("p.soft", `Your team’s list of ${counted(terms, "term")} always applies.`),
  ];
}
