// The page of predicted links: all listed pairs, or those of the proteins that are looked up.
import { probabilityFilter } from "./controls.js";
import { fill, html } from "./dom.js";
import { Finder } from "./finder.js";
import { Grid } from "./grid.js";
import { Pairs } from "./pairs.js";
import { knownPartners, partnersDrawing } from "./partners.js";
import { gist, reasons } from "./reasons.js";
import { probabilityBar } from "./result.js";
import { counted, listed, readable, rounded } from "./words.js";

function pairColumns(pairs, lookUp) {
  const { result, proteins } = pairs;
  const end = (name, column, side) => ({
    name,
    kind: `end-${side}`,
    key: (row) => proteins.label(pairs.ends(row)[side]),
    cell(row) {
      const protein = pairs.ends(row)[side];
      return protein === undefined ? result.value(column, row) : proteins.link(protein, lookUp, { withID: true });
    },
  });
  const measure = (name, column, show) => ({
    name,
    kind: `number ${column}-cell`,
    meaning: result.meaning(column),
    key: (row) => result.value(column, row),
    cell: (row) => show(result.value(column, row)),
  });
  return [
    {
      name: "Row",
      kind: "row",
      meaning: "The pair's place in the result.",
      key: (row) => row,
      cell: (row) => rounded(row + 1),
    },
    end("Protein A", "protein_a", 0),
    end("Protein B", "protein_b", 1),
    result.has("probability") && measure("Probability", "probability", probabilityBar),
    measure("Score", "score", readable),
    { name: "Evidence", kind: "gist", meaning: "In short. A row opens to all of it.", cell: (row) => gist(pairs, row) },
  ].filter(Boolean);
}

function pairsStatus(pairs, { text, found }, candidates, kept) {
  const names = listed(found.map((protein) => pairs.proteins.label(protein)));
  if (text !== "" && found.length === 0) return "No pair is shown until the box names a protein.";
  if (text !== "" && candidates.length === 0) {
    const where = pairs.result.isWhole ? "the result" : "the part of the result that this page holds";
    const flag = html("code", {}, `--protein ${pairs.proteins.ids[found[0]]}`);
    return [`No pair in ${where} has `, names, ". For its likeliest partners, run the command again with ", flag, "."];
  }
  const count = counted(candidates.length, "pair");
  const passing = kept.length < candidates.length ? `${rounded(kept.length)} of ${count}` : count;
  return [passing, found.length > 0 && [" with ", names], kept.length < candidates.length && " reach that probability"];
}

function proteinPanel(pairs, protein, rows, lookUp) {
  const { proteins } = pairs;
  return [
    html("h3", {}, proteins.label(protein), " ", html("small", {}, proteins.idBeside(protein))),
    html(
      "div",
      { class: "partners" },
      partnersDrawing(pairs, protein, rows, lookUp),
      knownPartners(proteins, protein, lookUp),
    ),
  ];
}

export function showLinks(view, content, state) {
  const pairs = new Pairs(content);
  const finder = new Finder(state, pairs.proteins, "Look up a protein", pairs.result.value("protein_a", 0));
  const probability = probabilityFilter(state, pairs.result);
  const panel = html("div", { class: "protein-panel" });
  const grid = new Grid({
    columns: pairColumns(pairs, finder.lookUp),
    title: () => `Pairs ${finder.read().text}`,
    saved: (rows) => pairs.result.saved(rows),
    details: (row) => reasons(pairs, row, finder.lookUp),
    firstRows: 25,
  });
  grid.element.classList.add("pairs");
  const controls = html("div", { class: "controls", tabindex: -1 }, finder.control, probability.control);
  fill(view, controls, finder.hint, panel, grid.element);

  state.watch(() => {
    const query = finder.read();
    const candidates = query.text === "" ? pairs.result.rows : pairs.rowsWith(query.found);
    const kept = candidates.filter(probability.test());
    finder.explain(query);
    fill(panel, query.found.length === 1 && proteinPanel(pairs, query.found[0], kept, finder.lookUp));
    grid.show(kept, pairsStatus(pairs, query, candidates, kept));
  });
}
