// A result's table, as the page carries it.
import { html } from "./dom.js";
import { tsv } from "./save.js";
import { isEmpty, percent, readable } from "./words.js";

export class Result {
  constructor({ columns, total }) {
    this.columns = new Map(columns.map((column) => [column.name, column]));
    this.rows = [...(columns[0]?.values ?? []).keys()];
    this.isWhole = total === this.rows.length;
  }

  has(name) {
    return this.columns.has(name);
  }

  /** Returns undefined for a column that the result lacks, and null for a gap. */
  value(name, row) {
    return this.columns.get(name)?.values[row];
  }

  /** Returns a cell that holds several values, or one, as a list. */
  list(name, row) {
    const value = this.value(name, row);
    return isEmpty(value) ? [] : [value].flat();
  }

  meaning(name) {
    return this.columns.get(name)?.meaning;
  }

  /** Returns the rows with all their columns, as in the result's file. */
  saved(rows) {
    const columns = [...this.columns.values()];
    const line = (row) => columns.map(({ values, joined }) => joined[row] ?? values[row]);
    return tsv([[...this.columns.keys()], ...rows.map(line)]);
  }

  /** Lists a row's values, each with what it means. */
  explained(row, except) {
    const shown = [...this.columns.values()].filter(
      ({ name, values }) => !except.includes(name) && !isEmpty(values[row]),
    );
    const entry = ({ name, meaning, values }) =>
      html(
        "div",
        {},
        html("dt", {}, name),
        html("dd", {}, readable(values[row])),
        html("dd", { class: "meaning" }, meaning),
      );
    return html("dl", { class: "values" }, shown.map(entry));
  }
}

export function probabilityBar(probability) {
  if (isEmpty(probability)) return "";
  const bar = html("span", { class: "bar" }, html("i", { style: `width: ${100 * probability}%` }));
  return html("span", { class: "probability" }, bar, percent(probability));
}
