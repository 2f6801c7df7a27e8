// A text box with files, history, highlights and the note at the caret.

import { fill } from "./dom.js";
import { BLANK, draftOf, draftOfFile, edited } from "./draft.js";
import { copy, dismissToast, toast, toastError } from "./feedback.js";
import { paint, pieceAt } from "./highlights.js";
import { recorded, stepped } from "./history.js";
import { Latest, bytesOf, setup, upload } from "./server.js";
import { difference, shifted } from "./spans.js";
import { deposit } from "./vault.js";

const HISTORY_INPUTS = { historyUndo: "undo", historyRedo: "redo" };
const TYPING_INPUTS = /^(insert(Text|LineBreak|Composition)|deleteContent)/;
const TYPING_PAUSE_MILLISECONDS = 1000;

export class Editor {
  #view;
  #slot;
  #marks = [];
  #painted = null;
  #typedAt = -Infinity;
  #opening = new Latest();

  /** Its history is `view.state[slot]`. A toolbar button with no action here is left out. */
  constructor(root, view, slot, actions = {}) {
    root.append(document.getElementById("editor-parts").content.cloneNode(true));
    this.root = root;
    this.#view = view;
    this.#slot = slot;
    this.box = this.part("textarea");
    this.box.placeholder = root.dataset.hint;
    this.box.setAttribute("aria-label", root.dataset.label);
    this.#listenToTyping();
    this.#listenToToolbar(actions);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get #history() {
    return this.#view.state[this.#slot];
  }

  get draft() {
    return this.#history.draft;
  }

  /** Puts another draft in the box, as one step that the message offers to undo. */
  load(draft, message) {
    this.#commit(recorded(this.#history, draft));
    if (message) toast(message, { actions: { Undo: () => this.step("undo") } });
  }

  step(action) {
    this.#commit(stepped(this.#history, action));
  }

  open(file) {
    const read = async (signal) => {
      const bytes = await bytesOf(file);
      const reply = await upload("/page/open", file.name, bytes, signal);
      return draftOfFile(file.name, await deposit(bytes), reply);
    };
    const show = (draft) => {
      this.load(draft, `Opened a copy of ${file.name}.`);
      this.box.setSelectionRange(0, 0);
      this.part(".sheet").scrollTop = 0;
    };
    this.#opening.run(read, show, toastError);
  }

  /** Brings the box into line with the state. */
  show() {
    const { past, draft, future } = this.#history;
    const { text } = draft;
    if (this.box.value !== text) {
      const change = difference(this.box.value, text);
      const caret = this.box.value ? change.start + change.text.length : 0;
      this.box.value = text;
      this.box.setSelectionRange(caret, caret);
    }
    if (this.#painted !== text) {
      const change = difference(this.#painted ?? "", text);
      this.showMarks(this.#marks.map((mark) => shifted(mark, [change])));
    }
    this.part(".file-name").textContent = draft.file?.name ?? "";
    const usable = { undo: past.length, redo: future.length, copy: text, save: text, clear: text };
    // A truly disabled button would drop the keyboard's focus.
    for (const [action, isUsable] of Object.entries(usable)) {
      this.part(`[data-action=${action}]`)?.setAttribute("aria-disabled", String(!isUsable));
    }
  }

  /** Each mark's `describe()` gives what to show while the caret is in it. */
  showMarks(marks) {
    this.#marks = marks.filter((mark) => mark.end > mark.start);
    this.#painted = this.draft.text;
    paint(this.part(".highlights"), this.#painted, this.#marks);
    this.#inspect();
  }

  showStanding(...content) {
    fill(this.part(".standing"), content);
  }

  /** Whether a result that was made for `text` still applies. If not, it says so. */
  holds(text) {
    if (text !== this.draft.text) toast("Your text has changed since then. Try again in a moment.");
    return text === this.draft.text;
  }

  select({ start, end }, text = this.draft.text) {
    if (!this.holds(text)) return;
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, end);
    this.#inspect();
    const [sheet, piece] = [this.part(".sheet"), pieceAt(this.part(".highlights"), start)];
    if (piece) sheet.scrollTop = piece.offsetTop - sheet.clientHeight / 3;
    sheet.scrollIntoView({ block: "nearest" });
  }

  #commit(history, pause = 0) {
    // An Undo on an older message would take back the wrong step.
    dismissToast();
    this.#typedAt = pause ? performance.now() : -Infinity;
    this.#view.update({ [this.#slot]: history }, pause);
  }

  #listenToTyping() {
    let selected = "";
    this.box.addEventListener("beforeinput", (event) => {
      selected = this.box.value.slice(this.box.selectionStart, this.box.selectionEnd);
      if (!HISTORY_INPUTS[event.inputType]) return;
      event.preventDefault();
      this.step(HISTORY_INPUTS[event.inputType]);
    });
    this.box.addEventListener("input", (event) => {
      this.#takeInput(TYPING_INPUTS.test(event.inputType), selected);
      selected = "";
    });
    for (const type of ["click", "keyup"]) this.box.addEventListener(type, () => this.#inspect());
  }

  #takeInput(isTyping, selected) {
    const { draft } = this;
    const text = this.box.value;
    const revised = edited(draft, [difference(draft.text, text, this.box.selectionEnd)]);
    // Text in the place of all the old is new: it has no file, no format and no sample's context.
    const isNew = !text.trim() || selected.trim() === draft.text.trim();
    // A first word is no original to compare with.
    const next = !isNew ? revised : /\S\s+\S/.test(text) ? draftOf(text) : { ...BLANK, text };
    // Typing over a selection is a step of its own, so that one undo brings the words back.
    const joins = isTyping && !selected && performance.now() - this.#typedAt < TYPING_PAUSE_MILLISECONDS;
    this.#commit(recorded(this.#history, next, joins), isTyping ? pauseFor(text) : 0);
    if (isNew && draft.file && text.trim()) {
      const actions = { "Keep it in the file": () => this.load(revised) };
      toast(`This is read as new text, and not as part of ${draft.file.name}.`, { actions });
    }
  }

  #listenToToolbar(ownActions) {
    const picker = this.part("input[type=file]");
    picker.accept = setup.suffixes.join(",");
    picker.addEventListener("change", () => {
      if (picker.files.length) this.open(picker.files[0]);
      picker.value = "";
    });
    const actions = {
      open: () => picker.click(),
      undo: () => this.step("undo"),
      redo: () => this.step("redo"),
      copy: () => copy("text", { "text/plain": this.draft.text }, ["text/plain"]),
      clear: () => this.load(BLANK, "Cleared the text."),
      ...ownActions,
    };
    for (const control of this.root.querySelectorAll("[data-action]")) {
      const action = actions[control.dataset.action];
      if (action) control.onclick = () => control.getAttribute("aria-disabled") === "true" || action();
      else control.remove();
    }
  }

  #inspect() {
    const { selectionStart: start, selectionEnd: end } = this.box;
    const [narrowest] = this.#marks
      .filter((mark) => mark.start <= start && end <= mark.end)
      .sort((one, other) => one.end - one.start - (other.end - other.start));
    const hint = this.#marks.length > 0 && "Put the cursor in a highlight to see why it is there.";
    const inspector = this.part(".inspector");
    const hadFocus = inspector.contains(document.activeElement);
    fill(inspector, narrowest?.describe() ?? hint);
    if (hadFocus && !inspector.contains(document.activeElement)) this.box.focus();
  }
}

/** Undo and redo by key, anywhere in `scope` but in another field. */
export function listenForHistoryKeys(scope, editor) {
  scope.addEventListener("keydown", (event) => {
    const isElsewhere = event.target !== editor.box && event.target.matches("textarea");
    if (isElsewhere || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    editor.step(action);
  });
}

/** A long draft takes longer to score, so it waits for a longer gap in the typing. */
const pauseFor = (text) => Math.min(60 + text.length / 300, 2000);
