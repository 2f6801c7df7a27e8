// A view's state. It is plain data, and lasts across a reload in storage that ends with the tab.

const SAVE_PAUSE_MILLISECONDS = 500;

export class Store {
  #key;
  #forStorage;
  #timer;
  #isSaved = true;

  /** `forStorage(state)` may leave out what is too large to keep. */
  constructor(key, initial, forStorage) {
    this.#key = key;
    this.#forStorage = forStorage;
    this.state = { ...initial, ...recall(key) };
    addEventListener("pagehide", () => this.#save());
    addEventListener("beforeunload", (event) => {
      this.#save();
      if (!this.#isSaved) event.preventDefault();
    });
  }

  update(changes) {
    this.state = { ...this.state, ...changes };
    this.#isSaved = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), SAVE_PAUSE_MILLISECONDS);
  }

  #save() {
    if (this.#isSaved) return;
    try {
      sessionStorage.removeItem(this.#key);
      sessionStorage.setItem(this.#key, JSON.stringify(this.#forStorage(this.state)));
      this.#isSaved = true;
    } catch {
      // The storage is full or switched off, so the browser will ask before it leaves the page.
    }
  }
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}
