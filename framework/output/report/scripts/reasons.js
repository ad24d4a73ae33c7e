// Says in sentences why a pair is listed. Each reason uses columns that a result may have, and is silent without them.
import { html } from "./dom.js";
import { counted, isEmpty, listed, percent, readable, rounded } from "./words.js";

const NAMED_PARTNERS = 6;
const EVIDENCE = "evidence_";

/** The built-in kernels in plain words. Any other goes by its name. */
const FEATURES = new Map([
  ["node-features", "how many partners the two have"],
  ["paths", "shared partners and short paths"],
  ["neighbors", "what similar proteins bind"],
  ["spectrum", "their places in the whole network"],
  ["confidence", "the weights of the paths between them"],
  ["sources", "which networks have those paths"],
  ["interologs", "their orthologues' interactions"],
  ["evidence", "your table of evidence"],
  ["association", "paths through proteins that the side data finds alike"],
  ["go", "their GO terms"],
  ["domains", "their domains"],
  ["blast", "sequence similarity"],
  ["expression", "their expression"],
  ["precomputed", "their given vectors"],
]);

function standing({ pairs, row }) {
  if (!pairs.isKnown(row)) return null;
  return pairs.proteins.pulledDown ? "One pulled down the other." : "This interaction is in the network already.";
}

function chance({ pairs, value }) {
  const probability = value("probability");
  return !isEmpty(probability) && [`Its chance to ${pairs.event} is `, html("b", {}, percent(probability)), "."];
}

function sharedPartners({ pairs, row, a, b, link, value, list }) {
  const shared = pairs.shared(row);
  const count = shared?.length ?? value("shared_partners");
  if (typeof count !== "number") return null;
  if (count === 0) return [link(a), " and ", link(b), ` share no ${pairs.proteins.partnerKind}.`];
  const named = (shared ?? pairs.proteins.of(list("via"))).slice(0, NAMED_PARTNERS);
  const names = named.length > 0 && [named.length < count ? ", among them " : ": ", listed(named.map(link))];
  return [link(a), " and ", link(b), ` share ${counted(count, pairs.proteins.partnerKind)}`, names, "."];
}

function similarBinder(column, end, otherEnd) {
  return (pair) => {
    const [similar] = pair.pairs.proteins.of(pair.list(column));
    if (similar === undefined) return null;
    return [
      pair.link(similar),
      " resembles ",
      pair.link(pair[end]),
      ", and is known to bind ",
      pair.link(pair[otherEnd]),
      ".",
    ];
  };
}

function paths({ value }) {
  const count = value("paths_of_3");
  return (
    count > 0 &&
    `${counted(count, "path")} of three interactions ${count === 1 ? "leads" : "lead"} from one to the other.`
  );
}

function listing(column, opening) {
  return ({ list }) => list(column).length > 0 && [opening, listed(list(column).map(String)), "."];
}

/** An interolog reads "A~B(source)". */
function interologs({ list }) {
  const carried = list("interologs").map((text) => text.replace(/^(.+?)~(.+)\((.+)\)$/, "$1 with $2 in $3"));
  return carried.length > 0 && ["Their orthologues interact: ", listed(carried), "."];
}

function givenEvidence({ pairs, value }) {
  const columns = [...pairs.result.columns.keys()].filter((name) => name.startsWith(EVIDENCE) && !isEmpty(value(name)));
  const values = columns.map((name) => `${name.slice(EVIDENCE.length)} ${readable(value(name))}`);
  return values.length > 0 && ["Your evidence gives it ", listed(values), "."];
}

function topFeatures({ list }) {
  const features = list("top_features").map((name) => FEATURES.get(name) ?? name);
  return features.length > 0 && ["What raised its score most: ", features.join(", then "), "."];
}

function degrees({ pairs, a, b, link }) {
  if (!pairs.proteins.haveNetwork) return null;
  const { degrees: known, partnerKind } = pairs.proteins;
  return [link(a), ` has ${counted(known[a], partnerKind)}, and `, link(b), ` has ${rounded(known[b])}.`];
}

const REASONS = [
  standing,
  chance,
  sharedPartners,
  similarBinder("like_a", "a", "b"),
  similarBinder("like_b", "b", "a"),
  paths,
  listing("sources", "The shortest paths between them come from "),
  interologs,
  givenEvidence,
  listing("shared_go", "Both are annotated with "),
  listing("shared_domains", "Both have the domains "),
  degrees,
  topFeatures,
];

export function reasons(pairs, row, lookUp) {
  const { result, proteins } = pairs;
  const [a, b] = pairs.ends(row);
  const pair = {
    ...{ pairs, row, a, b },
    link: (protein) => proteins.link(protein, lookUp),
    value: (column) => result.value(column, row),
    list: (column) => result.list(column, row),
  };
  const scored = a !== undefined && b !== undefined;
  const sentences = scored
    ? REASONS.map((reason) => reason(pair))
    : ["The network lacks a protein of this pair, so it has no score."];
  return html(
    "div",
    { class: "reasons" },
    html(
      "ul",
      {},
      sentences.map((sentence) => sentence && html("li", {}, sentence)),
    ),
    html(
      "details",
      {},
      html("summary", {}, "All columns of this row"),
      result.explained(row, ["protein_a", "protein_b", "gene_name_a", "gene_name_b"]),
    ),
  );
}

/** Returns the gist of the reasons, for the pair's row. */
export function gist(pairs, row) {
  const { result } = pairs;
  const shared = pairs.shared(row)?.length ?? result.value("shared_partners", row);
  const [similar] = pairs.proteins.of(["like_a", "like_b"].flatMap((column) => result.list(column, row)));
  const points = [
    !pairs.audit && pairs.isKnown(row) && (pairs.proteins.pulledDown ? "bait and prey" : "known"),
    shared > 0 && counted(shared, "shared partner"),
    result.list("interologs", row).length > 0 && "orthologues interact",
    similar !== undefined && `the similar ${pairs.proteins.label(similar)} binds`,
    result.list("shared_go", row).length > 0 && "shared GO terms",
  ];
  return points.filter(Boolean).join(" · ") || (shared === 0 ? "no shared partner" : "");
}
