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

const byStart = (one, other) => one.start - other.start;

/** A link that was pasted over is still a link, if its words came back in just one place. */
function found(span, text, replacements) {
  const around = replacements.find((each) => each.start <= span.start && span.end <= each.end);
  const pieces = span.end > span.start && around?.text.split(text.slice(span.start, span.end));
  if (pieces?.length !== 2) return null;
  const start = inverse(text, replacements)[replacements.indexOf(around)].start + pieces[0].length;
  return { ...span, start, end: start + span.end - span.start };
}

/** The one way to change a draft's words, so that every span moves with them. */
export function edited(draft, replacements) {
  const text = replaced(draft.text, replacements);
  const move = (span) => shifted(span, replacements);
  const sample = draft.sample && move(draft.sample);
  const intact = draft.changes.filter(({ parts }) => !parts.some((part) => isTouched(part, replacements)));
  return {
    ...draft,
    text,
    styled: draft.styled.map((span) => found(span, draft.text, replacements) ?? move(span)).sort(byStart),
    changes: intact.map((change) => ({ ...change, parts: change.parts.map(move) })),
    sample: sample && text.slice(sample.start, sample.end).trim() ? sample : null,
  };
}

/** The draft after changes that each have `rules` and `replacements`, listed for review. */
export function withChanges(draft, changes) {
  const all = changes.flatMap((each) => each.replacements).sort(byStart);
  const undoing = inverse(draft.text, all);
  const partFor = new Map(all.map((each, place) => [each, undoing[place]]));
  const made = changes.map(({ rules, replacements }) => ({
    rules,
    parts: replacements.map((each) => partFor.get(each)),
  }));
  const next = edited(draft, all);
  const inOrder = [...next.changes, ...made].sort((one, other) => byStart(one.parts[0], other.parts[0]));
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
