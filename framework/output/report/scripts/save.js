// Saves tables as TSV and figures as SVG.
import { button, html } from "./dom.js";

function download(title, ending, type, text) {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: `${name.slice(0, 100) || "ppilab"}${ending}` }).click();
}

/** Writes a cell as ppilab's own TSV does, where an apostrophe keeps a spreadsheet from running text as a formula. */
function tsvCell(value) {
  if (typeof value === "number") return String(value);
  const text = (Array.isArray(value) ? value.join("|") : String(value ?? "")).replace(/^'*[=+\-@\t\r\n]/, "'$&");
  return /^[\s#!]|["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The first of the rows is the header. */
export function tsv(rows) {
  return rows.map((row) => `${row.map(tsvCell).join("\t")}\n`).join("");
}

export function saveTableButton(title, text) {
  const save = () => download(title(), ".tsv", "text/tab-separated-values", text());
  return button("Save TSV", save, { class: "save" });
}

export function saveFigureButton(title, drawing) {
  const save = () => download(title, ".svg", "image/svg+xml", new XMLSerializer().serializeToString(drawing));
  return button("Save SVG", save, { class: "save" });
}

/** Sets a drawing above its caption and its button. */
export function savableFigure(title, drawing, caption) {
  return html(
    "figure",
    { class: "drawing" },
    drawing,
    html("figcaption", {}, caption, saveFigureButton(title, drawing)),
  );
}
