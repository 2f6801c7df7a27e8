// What "Make all safe fixes" did, with a way to take back each change.

import { button, counted, h, landing, leadIn, leadOut, oneUseButton, quoteButton } from "./dom.js";
import { faultOf } from "./findings.js";

export function changesCard(view, { text, changes }) {
  if (!changes.length) return null;
  const item = (change, place) => {
    const span = { start: change.parts[0].start, end: change.parts.at(-1).end };
    return h(
      "li",
      landing(`change-${place}`),
      h(
        "div.row",
        h("h3", change.rules.map(faultOf).join(", ") || "Wording"),
        oneUseButton("Take back", () => view.takeBack(change)),
      ),
      quoteButton(tracked(text, change.parts), `show-change-${place}`, () => view.editor.select(span, text)),
    );
  };
  const hidden = changes.length - view.state.listed;
  return h(
    "section.card.changes",
    landing("changes"),
    h(
      "div.row",
      h("h2", `Review ${counted(changes.length, "change")}`),
      button(changes.length > 1 ? "Keep them" : "Keep it", "keep", () => view.keepChanges(), ".primary"),
    ),
    h("ul.items", changes.slice(0, view.state.listed).map(item)),
    hidden > 0 && button(`Show more (${hidden.toLocaleString("en")} left)`, "more-changes", () => view.listMore()),
  );
}

/** The line around a change, with the old words struck out and the new ones underlined. */
function tracked(text, parts) {
  const before = text.slice(0, parts[0].start);
  const [after] = text.slice(parts.at(-1).end).split("\n", 1);
  const middle = parts.map(({ start, end, text: was }, place) => [
    place > 0 && text.slice(parts[place - 1].end, start),
    was && h("del", was),
    end > start && h("ins", text.slice(start, end)),
  ]);
  return [leadIn(before.slice(before.lastIndexOf("\n") + 1)), middle, leadOut(after)];
}
