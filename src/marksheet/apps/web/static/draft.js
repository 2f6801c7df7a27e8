// A draft: its text, and all that belongs to that text. It is never changed in place.

import { inverse, isTouched, offsetsOf, replaced, shifted } from "./spans.js";

export const BLANK = {
  text: "",
  /** `{name, isWord, ticket}`, where the ticket gets the file's bytes from the vault. */
  file: null,
  /** A Word file's links, emphasis and code, as spans with a `kind`. */
  styled: [],
  /** `{text, styled}` as they were opened or pasted. */
  origin: null,
  /** What "Make all safe fixes" did: `{rules, parts}`, where the parts would take it back. */
  changes: [],
  /** `{start, end, context}`: where the sample's words lie, and what happened in its story. */
  sample: null,
};

export const draftOf = (text, styled = []) => ({ ...BLANK, text, styled, origin: { text, styled } });

/** The draft for a file that the server has read. */
export function draftOfFile(name, ticket, { text, styling, is_word: isWord }) {
  const { inUnits } = offsetsOf(text);
  const styled = styling.map(([kind, start, end]) => inUnits({ kind, start, end }));
  return { ...draftOf(text, styled), file: { name, isWord, ticket } };
}

/** The one way to change a draft's words, so that every span moves with them. */
export function edited(draft, replacements) {
  const text = replaced(draft.text, replacements);
  const move = (span) => shifted(span, replacements);
  const moveAll = (all, each) => (all.length ? all.map(each) : all);
  const sample = draft.sample && move(draft.sample);
  const intact = draft.changes.filter(({ parts }) => !parts.some((part) => isTouched(part, replacements)));
  return {
    ...draft,
    text,
    styled: moveAll(draft.styled, move),
    changes: moveAll(intact, (change) => ({ ...change, parts: change.parts.map(move) })),
    sample: sample && text.slice(sample.start, sample.end).trim() ? sample : null,
  };
}

/** The draft after changes that each have `rules` and `replacements`, listed for review. */
export function withChanges(draft, changes) {
  const all = changes.flatMap((each) => each.replacements).sort((one, other) => one.start - other.start);
  const undoing = inverse(draft.text, all);
  const partFor = new Map(all.map((each, place) => [each, undoing[place]]));
  const made = changes.map(({ rules, replacements }) => ({
    rules,
    parts: replacements.map((each) => partFor.get(each)),
  }));
  const next = edited(draft, all);
  const inOrder = [...next.changes, ...made].sort((one, other) => one.parts[0].start - other.parts[0].start);
  return { ...next, changes: inOrder };
}

export function takenBack(draft, change) {
  return edited({ ...draft, changes: draft.changes.filter((each) => each !== change) }, change.parts);
}

/** What to score. A Word file's links, emphasis and code go beside its text. */
export function fieldsOf({ text, file, styled }, untitled = "Your text") {
  const { toPoints } = offsetsOf(text);
  return {
    text,
    styling: styled.map(({ kind, start, end }) => [kind, toPoints(start), toPoints(end)]),
    name: file?.isWord ? file.name.replace(/(\.docx)?$/i, ".docx") : (file?.name ?? untitled),
  };
}
