// A table that sorts, saves the rows that it has been given, and explains its columns.
import { button, fill, html } from "./dom.js";
import { Pager } from "./pager.js";
import { saveTableButton } from "./save.js";
import { isEmpty } from "./words.js";

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Sorts by a key that is a number or text. Gaps come last either way. */
export function sortedBy(rows, key, direction) {
  const keyed = rows.map((row) => [key(row), row]);
  const compare = ([a], [b]) => {
    if (isEmpty(a) || isEmpty(b)) return isEmpty(a) - isEmpty(b);
    return direction * (typeof a === "number" ? a - b : inOrder(a, b));
  };
  return keyed.sort(compare).map(([, row]) => row);
}

export class Grid {
  /**
   * A column has a name, a meaning, cell(row), and may have a kind (its class) and key(row) to sort by.
   * title() names the saved file, saved(rows) is its text, and details(row), if given, is what a row opens to.
   */
  constructor({ columns, title, saved, details, filter, firstRows = 50 }) {
    Object.assign(this, { columns, details, order: null });
    this.headings = columns.map((column) => this.heading(column));
    const body = html("tbody");
    const head = html("thead", {}, html("tr", {}, this.headings, details && html("td", { class: "open" })));
    this.table = html("table", {}, head, body);
    this.pager = new Pager(body, firstRows, (row) => this.line(row));
    this.status = html("span", { class: "status", role: "status" });
    this.save = saveTableButton(title, () => saved(this.pager.items));
    const explained = columns.filter((column) => column.meaning);
    this.key = html(
      "dl",
      { class: "key" },
      explained.map(({ name, meaning }) => html("div", {}, html("dt", {}, name), " ", html("dd", {}, meaning))),
    );
    const toolbar = html("div", { class: "toolbar" }, filter, this.status, this.save);
    const scroller = html("div", { class: "scroll" }, this.table);
    this.element = html("div", { class: "grid" }, toolbar, scroller, this.pager.element, this.key);
  }

  heading(column) {
    // A heading may wrap after an underscore, or within a very long word.
    const words = column.name.split(/(?<=_|[^\s_]{12})/u).flatMap((word) => [word, html("wbr")]);
    const name = column.key ? button(words, () => this.sort(column)) : words;
    return html("th", { scope: "col", class: column.kind, title: column.meaning }, name);
  }

  sort(column) {
    const first = column.kind?.includes("number") ? -1 : 1;
    this.order = { column, direction: this.order?.column === column ? -this.order.direction : first };
    this.headings.forEach((heading, i) => {
      if (this.columns[i] !== column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", this.order.direction > 0 ? "ascending" : "descending");
    });
    this.draw();
  }

  show(rows, ...status) {
    this.rows = rows;
    fill(this.status, status);
    for (const part of [this.table, this.save, this.key]) part.hidden = rows.length === 0;
    this.draw();
  }

  draw() {
    this.pager.show(this.order ? sortedBy(this.rows, this.order.column.key, this.order.direction) : this.rows);
  }

  line(row) {
    const cell = (column) => html("td", { class: column.kind, "data-column": column.name }, column.cell(row));
    const line = html("tr", {}, this.columns.map(cell));
    if (this.details) this.makeOpenable(line, row);
    return line;
  }

  makeOpenable(line, row) {
    const opener = html("button", { type: "button", class: "opener", "aria-expanded": "false" }, "Why?");
    line.append(html("td", { class: "open" }, opener));
    line.className = "openable";
    line.addEventListener("click", (event) => {
      if (event.target.closest(".protein")) return;
      const wasOpen = opener.getAttribute("aria-expanded") === "true";
      opener.setAttribute("aria-expanded", String(!wasOpen));
      if (wasOpen) line.nextElementSibling.remove();
      else line.after(html("tr", { class: "details" }, html("td", { colspan: line.cells.length }, this.details(row))));
    });
  }
}
