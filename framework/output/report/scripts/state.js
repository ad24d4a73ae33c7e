// Keeps what the reader has typed and chosen in the page's address, so that Back,
// reloading and bookmarks bring back both the controls and what they show.

let lastTyped = null;

/** The state of one part of the page. Its keys stand in the address as scope.key. */
export class State {
  constructor(scope) {
    this.scope = scope;
    this.watchers = [];
    addEventListener("popstate", () => {
      lastTyped = null;
      this.tell();
    });
  }

  get(key) {
    return new URLSearchParams(location.hash.slice(1)).get(`${this.scope}.${key}`) ?? "";
  }

  /** Makes a step that Back undoes. The letters of one spell of typing are one step. */
  set(key, value, { typed = false } = {}) {
    const name = `${this.scope}.${key}`;
    const values = new URLSearchParams(location.hash.slice(1));
    if (value !== this.get(key)) {
      if (value === "") values.delete(name);
      else values.set(name, value);
      // The address is given whole, since in a notebook's frame a relative one would be the notebook's.
      const address = `${location.href.split("#")[0]}#${values}`;
      history[typed && lastTyped === name ? "replaceState" : "pushState"](null, "", address);
      this.tell();
    }
    lastTyped = typed ? name : null;
  }

  /** Calls show now, and after each change. */
  watch(show) {
    this.watchers.push(show);
    show();
  }

  tell() {
    for (const show of this.watchers) show();
  }
}
