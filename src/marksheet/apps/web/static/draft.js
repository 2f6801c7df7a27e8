// A draft and its history. A draft has the fields of BLANK, and is never changed in place.

import { carry, offsetsOf } from "./spans.js";

export const BLANK = { text: "", name: "", lineEnd: "\n", isWord: false, styled: [] };

const TYPING_PAUSE_MILLISECONDS = 1000;
const MOST_STEPS = 500;
const MOST_CHARACTERS = 50_000_000;

/** The draft for a file that the server has read. */
export function draftOfFile(name, { text, styling, is_word: isWord }) {
  const { inUnits } = offsetsOf(text);
  const styled = styling.map(([kind, start, end]) => inUnits({ kind, start, end }));
  // A text box holds only one kind of line end.
  const lineEnd = text.match(/\r\n?|\n/)?.[0] ?? "\n";
  return { text: text.replace(/\r\n?/g, "\n"), name, lineEnd, isWord, styled };
}

export const withText = (draft, text) => ({
  ...draft,
  text,
  styled: carry(draft.styled, draft.text, text),
});

/** What to score. A Word file's links, emphasis and code go beside its text. */
export function fieldsOf({ text, name, isWord, styled }) {
  const { toPoints } = offsetsOf(text);
  return {
    text,
    styling: styled.map(({ kind, start, end }) => [kind, toPoints(start), toPoints(end)]),
    name: isWord ? name.replace(/(\.docx)?$/i, ".docx") : name || "Your text",
  };
}

/** One history serves typing, fixes and files alike, which the browser's own cannot. */
export class History {
  past = [];
  future = [];
  #typedAt = -Infinity;

  constructor(draft) {
    this.current = draft;
  }

  record(draft, isTyping) {
    const now = performance.now();
    if (!isTyping || now - this.#typedAt > TYPING_PAUSE_MILLISECONDS) this.past.push(this.current);
    this.#typedAt = isTyping ? now : -Infinity;
    this.current = draft;
    this.future = [];
    let size = this.past.reduce((sum, each) => sum + each.text.length, 0);
    while (this.past.length > MOST_STEPS || size > MOST_CHARACTERS) {
      size -= this.past.shift().text.length;
    }
  }

  step(action) {
    const [from, to] = action === "undo" ? [this.past, this.future] : [this.future, this.past];
    if (!from.length) return;
    to.push(this.current);
    this.current = from.pop();
    this.#typedAt = -Infinity;
  }
}
