// What the links page shows of one protein: a drawing of its partners, and the list of the known ones.
import { html } from "./dom.js";
import { Grid } from "./grid.js";
import { ring } from "./ring.js";
import { savableFigure, tsv } from "./save.js";
import { counted, isEmpty, percent, readable, rounded } from "./words.js";

const DRAWN_PARTNERS = 20; // of each kind

/** Returns the new partners in some rows of a protein's pairs, as nodes of a drawing. */
export function predictedPartners(pairs, protein, rows) {
  const fresh = rows.filter((row) => (pairs.ofKnown || !pairs.isKnown(row)) && pairs.other(row, protein) !== undefined);
  return fresh.map((row) => {
    const probability = pairs.result.value("probability", row);
    return { protein: pairs.other(row, protein), kind: "new", note: isEmpty(probability) ? "" : percent(probability) };
  });
}

export function partnersDrawing(proteins, protein, predicted, lookUp) {
  const right = predicted.slice(0, DRAWN_PARTNERS);
  const drawn = new Set(right.map((node) => node.protein));
  const support = (partner) => proteins.partners[partner].filter((other) => drawn.has(other)).length;
  const known = proteins.partners[protein]
    .filter((partner) => !drawn.has(partner))
    .map((partner) => ({ protein: partner, kind: "known", support: support(partner) }));
  const left = known.sort((a, b) => b.support - a.support).slice(0, DRAWN_PARTNERS);
  if (left.length + right.length === 0) return null;

  const label = `Partners of ${proteins.label(protein)}`;
  const key = [
    ["known", proteins.partnerKind],
    ["new", "predicted partner"],
  ];
  const caption = [
    left.length > 0 && right.length > 0 && "A grey line joins a predicted partner to one on the left that it binds. ",
    (left.length < known.length || !proteins.hasAllPartners(protein)) &&
      `Of the ${proteins.partnerKind}s, ${left.length} are drawn: those that bind most of the predicted ones. `,
    right.length < predicted.length && `Of the predicted ones, the best ${right.length} are. `,
  ];
  return savableFigure(label, ring(proteins, { label, left, right, centre: protein, key, lookUp }), caption);
}

export function knownPartners(proteins, protein, lookUp) {
  const partners = proteins.partners[protein];
  const weights = proteins.weights?.[protein];
  const degree = (i) => proteins.degrees[partners[i]];
  const columns = [
    {
      name: proteins.pulledDown ? "Bait or prey" : "Known partner",
      key: (i) => proteins.label(partners[i]),
      cell: (i) => proteins.link(partners[i], lookUp, { withID: true }),
    },
    weights && {
      name: "Weight",
      kind: "number",
      meaning: "The interaction's weight in the network.",
      key: (i) => weights[i],
      cell: (i) => readable(weights[i]),
    },
    {
      name: "Its partners",
      kind: "number",
      meaning: `How many ${proteins.partnerKind}s it has. One with hundreds says little about any of them.`,
      key: degree,
      cell: (i) => rounded(degree(i)),
    },
  ];
  const header = ["protein_a", "protein_b", ...(weights ? ["weight"] : []), "degree_b"];
  const line = (i) => [proteins.ids[protein], proteins.ids[partners[i]], ...(weights ? [weights[i]] : []), degree(i)];
  const grid = new Grid({
    columns: columns.filter(Boolean),
    title: () => `Known partners of ${proteins.label(protein)}`,
    saved: (rows) => tsv([header, ...rows.map(line)]),
    firstRows: 8,
  });
  const cut =
    !proteins.hasAllPartners(protein) && `, of which this page holds the strongest ${rounded(partners.length)}`;
  grid.show([...partners.keys()], counted(proteins.degrees[protein], proteins.partnerKind), cut);
  return html("div", { class: "known-partners" }, grid.element);
}
