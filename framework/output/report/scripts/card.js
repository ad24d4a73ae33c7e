// One family of complexes, as a card that shows one of them at a time.
import { button, fill, html } from "./dom.js";
import { elutionFigure } from "./elution.js";
import { Grid } from "./grid.js";
import { probabilityBar } from "./result.js";
import { ring } from "./ring.js";
import { savableFigure, tsv } from "./save.js";
import { counted, isEmpty, listed, readable, rounded } from "./words.js";

const DRAWN_MEMBERS = 60;
const DRAWN_MISSING = 8;
const NUMBERED = /^complex_(\d+).*/;
const ASPECTS = { P: "process", F: "function", C: "component" };

function memberScore({ score }) {
  return Number.isFinite(score) ? score.toFixed(2) : "";
}

function complexDrawing(predicted, row, members, { lookUp, sought }) {
  const missing = predicted.status(row) === "variant" ? predicted.proteinsIn("missing", row) : [];
  const nodes = [
    ...members
      .slice(0, DRAWN_MEMBERS)
      .map((member) => ({ ...member, note: memberScore(member), bold: sought.includes(member.protein) })),
    ...(missing.length <= DRAWN_MISSING ? missing : []).map((protein) => ({ protein, kind: "missing" })),
  ];
  const key = [
    ["known", "known member"],
    ["new", "new member"],
    ["missing", "not predicted"],
  ];
  const half = Math.ceil(nodes.length / 2);
  const label = predicted.result.value("complex", row);
  const drawing = ring(predicted.proteins, {
    ...{ label, lookUp, left: nodes.slice(0, half), right: nodes.slice(half) },
    key: predicted.status(row) ? key : [],
  });
  return savableFigure(label, drawing, members.length > DRAWN_MEMBERS && `${DRAWN_MEMBERS} of the members are drawn. `);
}

function comparedWithKnown(predicted, row) {
  if (!predicted.hasRelative(row)) return predicted.status(row) && "It shares no member with a known complex.";
  const { result } = predicted;
  const nearest = html("b", {}, result.value("nearest_known", row));
  if (predicted.status(row) === "known") return ["The same members as the known complex ", nearest, "."];
  const [size, added, missing] = ["members", "added", "missing"].map((column) => result.list(column, row).length);
  if (predicted.status(row) === "new")
    return [
      `Only ${size - added} of its members ${size - added === 1 ? "is" : "are"} in the nearest known complex, `,
      nearest,
      ".",
    ];
  const changes = [
    added > 0 && `${counted(added, "member")} added`,
    missing > 0 && `${added > 0 ? rounded(missing) : counted(missing, "member")} missing`,
  ];
  return ["The known complex ", nearest, ", with ", listed(changes.filter(Boolean)), "."];
}

function memberTable(predicted, row, members, lookUp) {
  const { proteins, result } = predicted;
  const name = result.value("complex", row);
  const inside = new Set(members.map(({ protein }) => protein));
  const bound = ({ protein }) => proteins.partners[protein].filter((partner) => inside.has(partner)).length;
  const tag = ({ kind }) => kind === "new" && [" ", html("span", { class: "tag new" }, "new")];
  const columns = [
    {
      name: "Member",
      key: ({ protein }) => proteins.label(protein),
      cell: (member) => [proteins.link(member.protein, lookUp, { withID: true }), tag(member)],
    },
    result.has("member_scores") && {
      ...{ name: "Score", kind: "number", meaning: result.meaning("member_scores") },
      ...{ key: ({ score }) => score, cell: memberScore },
    },
    proteins.haveNetwork && {
      name: "Binds",
      kind: "number",
      meaning: `How many of the other members are its ${proteins.partnerKind}s.`,
      key: bound,
      cell: bound,
    },
  ];
  const header = ["complex", "protein", "gene_name", "member_score", "new_member", "interactions"];
  const line = (member) => {
    const isNew = predicted.status(row) && member.kind === "new";
    return [
      name,
      proteins.ids[member.protein],
      proteins.geneNames?.[member.protein],
      member.score,
      isNew,
      bound(member),
    ];
  };
  const grid = new Grid({
    columns: columns.filter(Boolean),
    title: () => `${name} members`,
    saved: (rows) => tsv([header, ...rows.map(line)]),
  });
  grid.show(members, counted(members.length, "member"));
  return grid.element;
}

function enrichedTerms(predicted, row) {
  const terms = predicted.terms?.[row] ?? [];
  const item = ({ id, name, aspect, members, p }) => {
    const facts = [id, ASPECTS[aspect], counted(members, "member"), `p ${p.toExponential(0).replace("-", "−")}`];
    return html("li", {}, name, html("small", {}, facts.filter(Boolean).join(" · ")));
  };
  return (
    terms.length > 0 && [
      html("h4", {}, "Enriched GO terms, with corrected p"),
      html("ul", { class: "terms" }, terms.map(item)),
    ]
  );
}

/** What it holds is made when it is first opened. */
function evidence(predicted, row, members, lookUp) {
  const details = html("details", {}, html("summary", {}, "Members and evidence"));
  const make = () => {
    const values = predicted.result.explained(row, ["complex", "members", "gene_names", "member_scores"]);
    const parts = [
      memberTable(predicted, row, members, lookUp),
      enrichedTerms(predicted, row),
      html("h4", {}, "In the result"),
      values,
    ];
    details.append(html("div", {}, parts));
  };
  details.addEventListener("toggle", make, { once: true });
  return details;
}

function cardHeading(predicted, row) {
  const value = (column) => predicted.result.value(column, row);
  const status = predicted.status(row);
  return html(
    "header",
    {},
    html("h3", {}, predicted.name(row)),
    status && html("span", { class: `tag ${status}` }, status),
    html(
      "p",
      {},
      html("span", { class: "complex-id" }, value("complex")),
      html("span", {}, counted(value("members").length, "member")),
      isEmpty(value("probability"))
        ? html("span", {}, `score ${readable(value("score"))}`)
        : probabilityBar(value("probability")),
    ),
  );
}

/** rows are the family's complexes that the filters let through. The sought proteins are bold in its drawing. */
export function card(predicted, rows, lookUp, sought) {
  const element = html("article", { class: "card" });
  const variant = (row, shown) => {
    const choose = () => {
      show(row);
      element.querySelector("[aria-pressed=true]").focus();
    };
    const name = predicted.result.value("complex", row);
    return button(name.replace(NUMBERED, "$1"), choose, { title: name, "aria-pressed": String(row === shown) });
  };
  const show = (row) => {
    const members = predicted.members(row);
    const comparison = comparedWithKnown(predicted, row);
    fill(
      element,
      cardHeading(predicted, row),
      comparison && html("p", { class: "comparison" }, comparison),
      complexDrawing(predicted, row, members, { lookUp, sought }),
      elutionFigure(predicted, members, predicted.result.value("complex", row)),
      rows.length > 1 &&
        html(
          "p",
          { class: "variants" },
          "In this family: ",
          rows.map((other) => variant(other, row)),
        ),
      evidence(predicted, row, members, lookUp),
    );
  };
  show(rows[0]);
  return element;
}
