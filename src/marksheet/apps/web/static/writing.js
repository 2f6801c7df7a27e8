// What the prose and roast views share: one draft, and settings that are part of the state.

import { button } from "./dom.js";
import { BLANK, draftOf, fieldsOf } from "./draft.js";
import { Editor, listenForHistoryKeys } from "./editor.js";
import { copy } from "./feedback.js";
import { historyOf, trimmed } from "./history.js";
import { save } from "./saving.js";
import { offsetsOf } from "./spans.js";
import { recall } from "./store.js";
import { View } from "./view.js";

const SETTINGS_PAUSE_MILLISECONDS = 100;

const valueOf = (control) => (control.type === "checkbox" ? "checked" : "value");

/** A subclass also supplies `options`, `loadSample` and `review`, which asks for the report. */
export class WritingView extends View {
  /** `initial.settings` has the first value of each control, by its name. */
  constructor(root, initial) {
    // A tab from the first release holds its text under a key of its own.
    const text = recall(`${root.id}-draft`)?.text;
    super(root, { history: historyOf(text ? draftOf(text) : BLANK), ...initial });
    this.settings = root.querySelector(".settings");
    this.editor = new Editor(root.querySelector(".editor"), this, "history", {
      sample: () => this.loadSample(),
      save: () => save(this.editor.draft, () => this.review({ forFile: true })),
    });
    listenForHistoryKeys(root, this.editor);
    this.settings.addEventListener("input", ({ target }) => {
      this.update(this.withSetting(target.name, target[valueOf(target)]), SETTINGS_PAUSE_MILLISECONDS);
    });
  }

  /** The settings as the controls show them. */
  get chosen() {
    return this.state.settings;
  }

  withSetting(name, value) {
    return { settings: { ...this.state.settings, [name]: value } };
  }

  get question() {
    const { draft } = this.editor;
    return draft.text.trim() ? { ...fieldsOf(draft), ...this.options } : null;
  }

  forStorage(state) {
    return { ...state, history: trimmed(state.history) };
  }

  show() {
    this.editor.show();
    const { chosen } = this;
    for (const control of this.settings.querySelectorAll("[name]:enabled")) {
      const value = chosen[control.name] ?? "";
      // To set a field's value, even to the same, would move its caret.
      if (control[valueOf(control)] !== value) control[valueOf(control)] = value;
    }
  }

  open(file) {
    this.editor.open(file);
  }

  replaceText(draft, what) {
    this.editor.load(draft, this.editor.draft.text && `The ${what} replaced your text.`);
  }

  /** Selects a span of the last answer, which counts in code points. */
  select(span) {
    const { text } = this.answer.question;
    this.editor.select(offsetsOf(text).inUnits(span), text);
  }

  copyButton() {
    return button("Copy report", "copy", () =>
      copy(
        "report",
        this.review().then((report) => report.copy),
      ),
    );
  }
}
