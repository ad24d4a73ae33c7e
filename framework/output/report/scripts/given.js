// Gives the tables and plots that came ready in the page their sorting, filtering and saving.
import { textBox } from "./controls.js";
import { html } from "./dom.js";
import { Grid } from "./grid.js";
import { saveFigureButton } from "./save.js";
import { State } from "./state.js";
import { counted, rounded } from "./words.js";

const FILTERED_FROM = 8; // rows
const WIDE_FROM = 5; // columns; a wide table is laid out as cards on a phone
const VERY_WIDE_FROM = 11; // and on paper

function titleOf(element, title) {
  return `${element.closest("section").querySelector("h2").textContent} ${title}`;
}

function givenColumn(heading, i) {
  const numeric = heading.className === "number";
  const text = (row) => row.cells[i].textContent;
  return {
    name: heading.textContent,
    meaning: heading.title,
    kind: heading.className,
    cell: (row) => [...row.cells[i].cloneNode(true).childNodes],
    key: (row) => (numeric && text(row) !== "" ? Number.parseFloat(text(row)) : text(row)),
  };
}

export function enlivenTable(table, number) {
  const state = new State(`table${number}`);
  const rows = [...table.tBodies[0].rows];
  const columns = [...table.tHead.rows[0].cells].map(givenColumn);
  const title = titleOf(table, table.dataset.title);
  const filter = { type: "search", placeholder: "Filter by name", "aria-label": `Filter ${table.dataset.title}` };
  const grid = new Grid({
    columns,
    title: () => title,
    saved: (shown) => [table, ...shown].map((element) => element.dataset.saved).join(""),
    filter: rows.length >= FILTERED_FROM && textBox(state, "filter", filter),
    firstRows: 100,
  });
  grid.element.classList.toggle("narrow", columns.length < WIDE_FROM);
  grid.element.classList.toggle("wide", columns.length >= WIDE_FROM);
  grid.element.classList.toggle("very-wide", columns.length >= VERY_WIDE_FROM);
  const sideways =
    columns.length >= VERY_WIDE_FROM &&
    html("span", { class: "sideways" }, `, in ${columns.length} columns that may scroll sideways`);
  table.replaceWith(grid.element);

  // A row is found by the columns that name it, which are those before its first number.
  const firstNumber = [...columns, { kind: "number" }].findIndex((column) => column.kind === "number");
  const names = (row) => [...row.cells].slice(0, firstNumber).map((cell) => cell.textContent);
  const texts = new Map(rows.map((row) => [row, names(row).join(" ").toLowerCase()]));
  state.watch(() => {
    const typed = state.get("filter").trim();
    const words = typed.toLowerCase().split(/\s+/);
    const kept = rows.filter((row) => words.every((word) => texts.get(row).includes(word)));
    const count = typed ? `${rounded(kept.length)} of ${counted(rows.length, "row")}` : counted(rows.length, "row");
    grid.show(kept, typed && kept.length === 0 ? `No row has a name with “${typed}”.` : [count, sideways]);
  });
}

export function enlivenPlot(figure) {
  const heading = figure.querySelector("h3");
  const plot = figure.querySelector("svg");
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", heading.textContent);
  figure.querySelector("figcaption").append(saveFigureButton(titleOf(figure, heading.textContent), plot));
}
