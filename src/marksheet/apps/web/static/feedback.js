// Tells the user what an action did.

import { button, fill, h } from "./dom.js";

const TOAST_MILLISECONDS = 8000;
let timer;

/** A passing message, with `actions` by their labels. An error stays until it is dismissed. */
export function toast(message, { actions = {}, isError = false } = {}) {
  const offered = Object.entries(isError ? { Close: null } : actions).map(([label, run]) =>
    button(label, label, (event) => {
      dismissToast();
      run?.();
      // A key pressed this button, which has gone, so the focus returns to the work.
      if (!event.detail)
        document.querySelector(".view:not([hidden]) :is(.layers textarea, .results)")?.focus();
    }),
  );
  dismissToast();
  fill(document.getElementById("toast"), h(isError ? "div.failed" : "div", h("span", message), offered));
  const isInUse = () => document.querySelector("#toast :is(:hover, :focus)");
  if (!isError) timer = setInterval(() => isInUse() || dismissToast(), TOAST_MILLISECONDS);
}

export function dismissToast() {
  clearInterval(timer);
  document.getElementById("toast").replaceChildren();
}

export const toastError = (error) => toast(error.message, { isError: true });

/** Asks before something is lost. It gives true if the user goes ahead. */
export function confirmed(title, content, proceed) {
  const choice = (label, value, style) => button(label, value, () => dialog.close(value), style);
  const choices = h("div.actions", choice("Go back", "no", ".primary"), choice(proceed, "yes"));
  const dialog = h("dialog.card", { "aria-label": title }, h("h2", title), content, choices);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/** For screen readers. It speaks only when the words change. */
export function announce(message) {
  const region = document.getElementById("announcement");
  if (region.textContent !== message) region.textContent = message;
}

/** Copies `forms`, or a promise of them: text by media type. */
export async function copy(what, forms, types = ["text/plain", "text/html"]) {
  // Safari allows the write only during the click, so the item holds promises.
  const blob = async (type) => new Blob([(await forms)[type]], { type });
  try {
    const item = new ClipboardItem(Object.fromEntries(types.map((type) => [type, blob(type)])));
    await navigator.clipboard.write([item]);
    toast(`Copied the ${what}.`);
  } catch {
    toast(`The ${what} was not copied. Select it and copy it by hand.`, { isError: true });
  }
}

export function download(name, content) {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
