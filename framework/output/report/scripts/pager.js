// Shows the start of a long list, and more on request, so that no change has to draw thousands of rows.
import { button, fill, html } from "./dom.js";
import { rounded } from "./words.js";

const NOT_WORTH_A_CLICK = 3; // items

export class Pager {
  /** draw returns the elements of an item, which go into list. */
  constructor(list, first, draw) {
    Object.assign(this, { list, first, draw });
    this.note = html("span");
    this.more = button("Show more", () => this.extend());
    this.element = html("p", { class: "pager" }, this.note, this.more);
  }

  show(items) {
    Object.assign(this, { items, shown: 0 });
    fill(this.list);
    this.extend();
  }

  extend() {
    const end = Math.max(this.first, 3 * this.shown);
    const next = this.items.slice(this.shown, this.items.length - end <= NOT_WORTH_A_CLICK ? undefined : end);
    for (const element of next.flatMap(this.draw)) this.list.append(element);
    this.shown += next.length;
    this.note.textContent = `Showing ${rounded(this.shown)} of ${rounded(this.items.length)}.`;
    this.element.hidden = this.shown === this.items.length;
  }
}
