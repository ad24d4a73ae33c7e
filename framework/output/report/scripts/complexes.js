// The page of predicted complexes: a card for each family, with searching, filtering and sorting.
import { card } from "./card.js";
import { menu, numberBox, probabilityFilter } from "./controls.js";
import { fill, html } from "./dom.js";
import { Finder } from "./finder.js";
import { sortedBy } from "./grid.js";
import { Pager } from "./pager.js";
import { Predicted } from "./predicted.js";
import { saveTableButton } from "./save.js";
import { counted, listed, rounded } from "./words.js";

const FIRST_CARDS = 12;

/** Each order has its value in the address, its text, the column that it needs, and a direction. */
const ORDERS = [
  ["", "Best first", "score", -1],
  ["probability", "Most probable first", "probability", -1],
  ["novelty", "Least like a known one first", "known_affinity", 1],
  ["largest", "Largest first", "size", -1],
  ["smallest", "Smallest first", "size", 1],
];

const NOVELTIES = [
  ["", "All"],
  ["new", "New complexes"],
  ["variant", "Variants of known ones"],
  ["known", "Known ones"],
];

/** A name finds the complexes that have that protein as a member. Other text is looked for in their functions. */
function searched(predicted, { text, found, unknown }) {
  const { result, proteins } = predicted;
  if (text === "") return { rows: result.rows };
  const words = text.toLowerCase().split(/\s+/);
  const described = () => result.rows.filter((row) => words.every((word) => predicted.description(row).includes(word)));
  const byWords = unknown.length > 0 ? described() : [];
  if (byWords.length > 0 || found.length === 0)
    return { rows: byWords, byWords: true, with: ` with “${text}” in a name or function` };
  const ids = new Set(found.map((protein) => proteins.ids[protein]));
  const rows = result.rows.filter((row) => result.value("members", row).some((id) => ids.has(id)));
  return { rows, with: [" with ", listed(found.map((protein) => proteins.label(protein))), " as a member"] };
}

function filtered(predicted, rows, state) {
  const [status, least, most] = ["novelty", "least", "most"].map((key) => state.get(key));
  return rows.filter((row) => {
    const size = predicted.result.value("size", row);
    return (!status || predicted.status(row) === status) && size >= Number(least) && (!most || size <= Number(most));
  });
}

function families(predicted, rows) {
  const byFamily = new Map();
  for (const row of rows) {
    if (!byFamily.has(predicted.families[row])) byFamily.set(predicted.families[row], []);
    byFamily.get(predicted.families[row]).push(row);
  }
  return [...byFamily.values()];
}

function complexesStatus(search, kept, cards) {
  const all = counted(search.rows.length, "complex", "complexes");
  if (search.rows.length === 0) return ["There is no predicted complex", search.with, "."];
  const count =
    kept.length < search.rows.length
      ? [`${rounded(kept.length)} of ${all}`, search.with, " pass the filters"]
      : [all, search.with];
  return [count, cards.length < kept.length && `, in ${counted(cards.length, "family", "families")}`];
}

function cardsKey(predicted) {
  const { proteins, result } = predicted;
  const named = "The GO term that its members share most significantly, leaving out terms that name complexes.";
  const circular =
    predicted.circular &&
    " These complexes were predicted with GO, so such a term is circular: it is no evidence for them.";
  const entries = [
    ["A card's name", predicted.terms && [named, circular]],
    ["Lines", proteins.haveNetwork && (proteins.pulledDown ? "A bait and its prey." : "Known interactions.")],
    ["Dashed lines", proteins.companions && "Other pairs that likelier share a complex than not."],
    ["Percentage", result.meaning("probability")],
    ["Numbers beside members", result.meaning("member_scores")],
    ["Known, variant, new", result.meaning("status")],
    ["New members", result.meaning("added")],
  ];
  const entry = ([name, meaning]) => meaning && html("div", {}, html("dt", {}, name), " ", html("dd", {}, meaning));
  return html(
    "details",
    { class: "how" },
    html("summary", {}, "How to read a card"),
    html("dl", { class: "key" }, entries.map(entry)),
  );
}

export function showComplexes(view, content, state) {
  const predicted = new Predicted(content);
  const { result } = predicted;
  const label = predicted.terms ? "Look up a protein or function" : "Look up a protein";
  const finder = new Finder(state, predicted.proteins, label, result.list("members", 0)[0]);
  const probability = probabilityFilter(state, result);
  const orders = ORDERS.filter(([, , column]) => result.has(column));
  const controls = html(
    "div",
    { class: "controls", tabindex: -1 },
    finder.control,
    result.has("status") && menu(state, "novelty", "Novelty", NOVELTIES),
    html(
      "div",
      { class: "range" },
      numberBox(state, "least", "Size from", "any"),
      numberBox(state, "most", "up to", "any"),
    ),
    probability.control,
    menu(state, "order", "Order", orders),
  );
  let kept = [];
  const status = html("span", { class: "status", role: "status" });
  const save = saveTableButton(
    () => `Complexes ${finder.read().text}`,
    () => result.saved(kept),
  );
  const pager = new Pager(html("div", { class: "cards" }), FIRST_CARDS, (rows) =>
    card(predicted, rows, finder.lookUp, finder.read().found),
  );
  fill(
    view,
    controls,
    finder.hint,
    html("div", { class: "toolbar" }, status, save),
    cardsKey(predicted),
    pager.list,
    pager.element,
  );

  state.watch(() => {
    const query = finder.read();
    const search = searched(predicted, query);
    const [, , column, direction] = orders.find(([value]) => value === state.get("order")) ?? orders[0];
    const passing = filtered(predicted, search.rows, state).filter(probability.test());
    kept = sortedBy(passing, (row) => result.value(column, row), direction);
    const cards = families(predicted, kept);
    finder.explain(search.byWords && search.rows.length > 0 ? { text: "", found: [], unknown: [] } : query);
    fill(status, complexesStatus(search, kept, cards));
    save.hidden = kept.length === 0;
    pager.show(cards);
  });
}
