// The compare view: two versions side by side, and each fact that differs between them.

import {
  badge,
  button,
  card,
  counted,
  emptyState,
  h,
  leadIn,
  leadOut,
  quoteButton,
  shortened,
  titled,
} from "./dom.js";
import { BLANK, draftOf, fieldsOf } from "./draft.js";
import { Editor, listenForHistoryKeys } from "./editor.js";
import { announce } from "./feedback.js";
import { historyOf, recorded, trimmed } from "./history.js";
import { ORIGINAL, REWRITE } from "./samples.js";
import { save } from "./saving.js";
import { post } from "./server.js";
import { offsetsOf } from "./spans.js";
import { View } from "./view.js";

const SIDES = { old: "The original", new: "The rewrite" };

const bySide = (each) => Object.fromEntries(Object.keys(SIDES).map((side) => [side, each(side)]));

export class CompareView extends View {
  constructor(root) {
    super(
      root,
      bySide(() => historyOf(BLANK)),
    );
    const actions = (side) => ({ save: () => this.#save(this.editors[side].draft) });
    this.editors = bySide(
      (side) => new Editor(root.querySelector(`.editor.${side}`), this, side, actions(side)),
    );
    for (const editor of Object.values(this.editors)) listenForHistoryKeys(editor.root, editor);
  }

  /** Each box can undo this, and so get back what it held. */
  load(old, rewrite) {
    const drafts = { old, new: rewrite };
    this.update(bySide((side) => recorded(this.state[side], { ...drafts[side], origin: null, changes: [] })));
  }

  /** A file goes to the box that it was dropped on, or else to the first that is empty. */
  open(file, target) {
    const editors = Object.values(this.editors);
    const chosen =
      editors.find((each) => each.root.contains(target)) ?? editors.find((each) => !each.draft.text);
    (chosen ?? this.editors.new).open(file);
  }

  get question() {
    const fields = bySide((side) => fieldsOf(this.editors[side].draft, SIDES[side]));
    return fields.old.text.trim() && fields.new.text.trim() ? fields : null;
  }

  /** Gives each quotation in the units of its text box. */
  async ask(question, signal) {
    const { report, summary } = await post("/page/verify", question, signal);
    const offsets = bySide((side) => offsetsOf(question[side].text));
    const placed = (side, start, end, mark = { start, end }) => ({
      ...offsets[side].inUnits({ start, end }),
      mark: offsets[side].inUnits(mark),
      source: question[side].text,
    });
    const quoted = (side, quote) =>
      quote && placed(side, quote.start, quote.end, { start: quote.mark_start, end: quote.mark_end });
    return {
      summary,
      scores: { old: report.before, new: report.after },
      changes: report.changes.map((each) => ({ ...each, ...bySide((side) => quoted(side, each[side])) })),
      matches: report.matches.map((each) =>
        bySide((side) => placed(side, each[`${side}_start`], each[`${side}_end`])),
      ),
    };
  }

  forStorage(state) {
    return { ...state, ...bySide((side) => trimmed(state[side])) };
  }

  show() {
    for (const editor of Object.values(this.editors)) editor.show();
  }

  marked(reply) {
    for (const [side, editor] of Object.entries(this.editors)) {
      const marks = (reply?.changes ?? [])
        .filter((change) => change[side])
        .map((change) => ({
          ...change[side].mark,
          tone: "HIGH",
          describe: () => h("p", badge("HIGH", titled(change.kind)), " ", change.message),
        }));
      const grade = reply?.scores[side].adjusted?.grade;
      editor.showMarks(marks);
      editor.showStanding(
        side === "new" && reply && h("b", verdictOf(reply)),
        grade && h(`b.grade.${grade}`, grade),
      );
    }
    if (reply) announce(`${verdictOf(reply)}.`);
  }

  invitation() {
    return emptyState(
      "Changed facts appear here",
      h("p", "Fill both boxes. marksheet compares their figures, names, links, conditions and claims."),
      button(
        "Show me with a sample",
        "sample",
        () => this.load(draftOf(ORIGINAL), draftOf(REWRITE)),
        ".primary",
      ),
    );
  }

  cards(reply) {
    const { changes, matches, summary } = reply;
    const change = (each, place) =>
      h(
        "li",
        h("p", badge("HIGH", titled(each.kind)), " ", each.message),
        this.#pair(each, `change-${place}`),
      );
    const match = (each, place) => h("li", this.#pair(each, `match-${place}`));
    return card(
      verdictOf(reply),
      h("p", summary.at(-1)),
      changes.length > 0 && h("ul.items.facts", changes.map(change)),
      matches.length > 0 &&
        this.fold(
          "matches",
          counted(matches.length, "reworded sentence"),
          h("ul.items", matches.map(match)),
          { style: ".more" },
        ),
      summary.slice(0, -1).map((line) => h("p.soft", line)),
    );
  }

  #save(draft) {
    save(draft, () => post("/page/prose-report", { ...fieldsOf(draft), min_words: 0 }));
  }

  #pair(quotes, key) {
    const half = ([side, title]) => {
      const quote = quotes[side];
      const select = () => this.editors[side].select(quote.mark, quote.source);
      const words = quote
        ? quoteButton(marked(quote), `${key}-${side}`, select)
        : h("p.quote.soft", "(Nothing)");
      return h("div", h("p.soft", title), words);
    };
    return h("div.pair", Object.entries(SIDES).map(half));
  }
}

const verdictOf = ({ changes }) =>
  changes.length ? `${counted(changes.length, "fact")} changed` : "No changed fact found";

function marked({ source, start, end, mark }) {
  const words = shortened(source.slice(mark.start, mark.end), 400);
  if (mark.start === start && mark.end === end) return words;
  return [
    leadIn(source.slice(start, mark.start)),
    h("mark", { "data-fill": "HIGH" }, words),
    leadOut(source.slice(mark.end, end)),
  ];
}
