// Paints marks under a text box. A mark is {start, end, tone, isWhole}, and marks may overlap.

import { h } from "./dom.js";

// Where marks overlap, the later tone shows.
const TONES = ["skip", "good", "style", "LOW", "MEDIUM", "HIGH"];

export function paint(layer, text, marks) {
  const edges = marks
    .filter((mark) => mark.end > mark.start)
    .flatMap((mark) => [
      [mark.start, mark],
      [mark.end, mark],
    ])
    .sort(([one], [other]) => one - other);
  const content = document.createDocumentFragment();
  const open = new Set();
  let reached = 0;
  for (const [offset, mark] of edges) {
    if (offset > reached) content.append(piece(text.slice(reached, offset), [...open], reached));
    reached = offset;
    if (!open.delete(mark)) open.add(mark);
  }
  // A text box shows a last empty line, and other elements do not.
  content.append(`${text.slice(reached)}\n`);
  layer.replaceChildren(content);
}

/** Words get a fill and whole sentences an underline, so that both show where they overlap. */
function piece(text, marks, start) {
  if (!marks.length) return text;
  const strongest = (isWhole) =>
    TONES.findLast((tone) => marks.some((each) => each.tone === tone && !!each.isWhole === isWhole));
  const tones = { "data-fill": strongest(false), "data-line": strongest(true) };
  return h("mark", { ...tones, "data-start": start }, text);
}

/** The first painted piece at or after an offset. */
export const pieceAt = (layer, offset) =>
  [...layer.children].find((each) => Number(each.dataset.start) >= offset);
