// What every view shares. All that a user has done is in `state`; the screen only shows it.

import { button, fill, h, notice } from "./dom.js";
import { Latest } from "./server.js";
import { Store } from "./store.js";

/**
 * A subclass supplies `question` (what to ask the server in this state, or null), `ask`,
 * `invitation` (the cards for no question), `cards` and `open`. It may add `show`, `marked`
 * and `forStorage`.
 */
export class View {
  /** The newest `{question, reply}` or `{question, error}`, which a reload asks for again. */
  answer = null;
  #store;
  #asked;
  #asking = new Latest();
  #isCurrent = false;

  constructor(root, initial) {
    this.root = root;
    this.results = root.querySelector(".results");
    this.#store = new Store(root.id, { unfolded: {}, ...initial }, (state) => this.forStorage(state));
  }

  get state() {
    return this.#store.state;
  }

  /** The one way to change anything. `pause` is how long to wait for the next keystroke. */
  update(changes = {}, pause = 0) {
    this.#store.update(changes);
    this.show();
    const { question } = this;
    const key = JSON.stringify(question);
    if (key !== this.#asked) this.#ask(question, pause);
    this.#asked = key;
    if (!pause || this.#isCurrent) this.#render();
  }

  show() {}

  /** Follows each answer to the present question, and each change that keeps that question. */
  marked() {}

  forStorage(state) {
    return state;
  }

  /** A `details` element that stays as the user left it. */
  fold(key, summary, content, { style = "", isOpen = false } = {}) {
    const open = this.state.unfolded[key] ?? isOpen;
    const remember = ({ currentTarget }) =>
      this.#store.update({ unfolded: { ...this.state.unfolded, [key]: !currentTarget.parentElement.open } });
    return h(
      `details${style}`,
      { open },
      h("summary", { "data-key": key, onclick: remember }, summary),
      content,
    );
  }

  failure(error) {
    const retry = () => this.#ask(this.question, 0);
    return h("div.card.empty", notice(error.message), button("Try again", "retry", retry));
  }

  #ask(question, pause) {
    const settle = (answer) => {
      this.answer = answer;
      this.#setCurrent(true);
      this.#render();
    };
    this.#asking.cancel();
    if (!question) return settle(null);
    this.#setCurrent(false);
    this.#asking.run(
      (signal) => this.ask(question, signal),
      (reply) => settle({ question, reply }),
      (error) => settle({ question, error }),
      pause,
    );
  }

  #setCurrent(isCurrent) {
    this.#isCurrent = isCurrent;
    this.results.setAttribute("aria-busy", String(!isCurrent));
  }

  #render() {
    const { reply, error } = this.answer ?? {};
    if (this.#isCurrent) this.marked(reply);
    fill(this.results, reply ? this.cards(reply) : error ? this.failure(error) : this.invitation());
  }
}
