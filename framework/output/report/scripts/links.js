// The page of predicted links: all listed pairs, or those of the proteins that are looked up.
import { probabilityFilter } from "./controls.js";
import { fill, html } from "./dom.js";
import { Finder } from "./finder.js";
import { Grid } from "./grid.js";
import { Pairs } from "./pairs.js";
import { knownPartners, partnersDrawing, predictedPartners } from "./partners.js";
import { Proteins } from "./proteins.js";
import { gist, reasons } from "./reasons.js";
import { probabilityBar } from "./result.js";
import { counted, listed, readable, rounded } from "./words.js";

function placeColumn(name, meaning, place) {
  return { name, kind: "row", meaning, key: place, cell: (row) => rounded(place(row)) };
}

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
    end("Protein A", "protein_a", 0),
    end("Protein B", "protein_b", 1),
    result.has("probability") && measure("Probability", "probability", probabilityBar),
    measure("Score", "score", readable),
    { name: "Evidence", kind: "gist", meaning: "In short. A row opens to all of it.", cell: (row) => gist(pairs, row) },
  ].filter(Boolean);
}

function pairsGrid(pairs, finder, name, place) {
  const grid = new Grid({
    columns: [place, ...pairColumns(pairs, finder.lookUp)],
    title: () => `${name} ${finder.read().text}`,
    saved: (rows) => pairs.result.saved(rows),
    details: (row) => reasons(pairs, row, finder.lookUp),
    firstRows: 25,
  });
  grid.element.classList.add("pairs");
  return grid;
}

function pairsStatus(pairs, { text, found }, candidates, kept, hasFurther) {
  const names = listed(found.map((protein) => pairs.proteins.label(protein)));
  if (text !== "" && found.length === 0) return "No pair is shown until the box names a protein.";
  if (text !== "" && candidates.length === 0) {
    const where = pairs.result.isWhole ? "the result" : "the part of the result that this page holds";
    const flag = html("code", {}, `--protein ${pairs.proteins.ids[found[0]]}`);
    const remedy = !hasFurther && [" For its likeliest partners, run ppilab links with ", flag, "."];
    return [`No pair in ${where} has `, names, ".", remedy];
  }
  const count = counted(candidates.length, "pair");
  const filtered = kept.length < candidates.length;
  return [
    filtered ? `${rounded(kept.length)} of ${count}` : count,
    found.length > 0 && [" with ", names, " in the result"],
    filtered && " reach that probability",
  ];
}

/** Returns the rows of a protein's own best partners that the result does not list. */
function furtherRows(further, pairs, protein) {
  const inResult = new Set(pairs.rowsOf[protein].map((row) => pairs.other(row, protein)));
  return further.rowsOf[protein].filter(
    (row) => further.ends(row)[0] === protein && !inResult.has(further.ends(row)[1]),
  );
}

function proteinPanel(proteins, protein, predicted, lookUp) {
  const parts = [
    partnersDrawing(proteins, protein, predicted, lookUp),
    proteins.haveNetwork && knownPartners(proteins, protein, lookUp),
  ];
  return [
    html("h3", {}, proteins.label(protein), " ", html("small", {}, proteins.idBeside(protein))),
    html("div", { class: "partners" }, parts),
  ];
}

export function showLinks(view, content, state) {
  const proteins = new Proteins(content.proteins);
  const [pairs, further] = [content.table, content.partners].map((table) => new Pairs(proteins, table, content));
  const finder = new Finder(state, proteins, "Look up a protein", pairs.result.value("protein_a", 0));
  const probability = probabilityFilter(state, pairs.result);
  const inResult = placeColumn("Row", "The pair's place in the result.", (row) => row + 1);
  const amongOwn = placeColumn("Rank", further.result.meaning("rank"), (row) => further.result.value("rank", row));
  const grid = pairsGrid(pairs, finder, "Pairs", inResult);
  const furtherGrid = pairsGrid(further, finder, "Further partners", amongOwn);
  const panel = html("div", { class: "protein-panel" });
  const beyond = html("div", { class: "further" }, furtherGrid.element);
  const controls = html("div", { class: "controls", tabindex: -1 }, finder.control, probability.control);
  fill(view, controls, finder.hint, panel, html("div", { class: "listed" }, grid.element), beyond);

  state.watch(() => {
    const query = finder.read();
    const candidates = query.text === "" ? pairs.result.rows : pairs.rowsWith(query.found);
    const kept = candidates.filter(probability.test(pairs.result));
    const [protein] = query.found;
    const alone = query.found.length === 1;
    const more = alone ? furtherRows(further, pairs, protein).filter(probability.test(further.result)) : [];
    const predicted = alone && [
      ...predictedPartners(pairs, protein, kept),
      ...predictedPartners(further, protein, more),
    ];
    finder.explain(query);
    fill(panel, alone && proteinPanel(proteins, protein, predicted, finder.lookUp));
    grid.show(kept, pairsStatus(pairs, query, candidates, kept, further.result.rows.length > 0));
    furtherGrid.show(more, `Its next ${counted(more.length, "likeliest partner")}, beyond the result`);
    beyond.hidden = more.length === 0;
  });
}
