// Draws proteins on a ring. Each has a line of its own for its name, so names never overlap, however many there are.
import { canvas, FONT_SIZE, INK, mark, textWidth } from "./canvas.js";
import { svg } from "./dom.js";

const LINE_HEIGHT = 17;
const NAME_GAP = 10;
const BOLD_WIDTH = 1.1;
const EVEN_ANGLES_UP_TO = 6; // proteins on one side; more would crowd at the top and the bottom

function placeSide(nodes, side, radii, evenAngles) {
  return nodes.map((node, i) => {
    const share = (i + 0.5) / nodes.length;
    const height = evenAngles ? -Math.cos(Math.PI * share) : 2 * share - 1;
    return {
      ...node,
      side,
      x: Math.round(side * radii.x * Math.sqrt(1 - height ** 2)),
      y: Math.round(radii.y * height),
    };
  });
}

function lineBetween(a, b) {
  return `M${a.x} ${a.y}L${b.x} ${b.y}`;
}

/** Joins nodes to their partners. The more lines there are, the fainter each is. acrossOnly keeps to those between the two sides. */
function partnerLines(partners, nodes, { acrossOnly, dashes }) {
  const placed = new Map(nodes.map((node) => [node.protein, node]));
  const lines = nodes.flatMap((node) =>
    (partners[node.protein] ?? [])
      .filter((partner) => partner > node.protein && placed.has(partner))
      .filter((partner) => !acrossOnly || placed.get(partner).side !== node.side)
      .map((partner) => lineBetween(node, placed.get(partner))),
  );
  const opacity = Math.min(acrossOnly ? 0.5 : 1, Math.max(0.25, 6 / Math.sqrt(lines.length)));
  const stroke = { stroke: INK.line, "stroke-opacity": opacity.toFixed(2), "stroke-dasharray": dashes };
  return svg("path", { d: lines.join(""), fill: "none", ...stroke });
}

function hub(name, nodes) {
  const width = textWidth(name) * BOLD_WIDTH + 16;
  const spoke = (node) => {
    const dashes = node.kind === "new" && "4 3";
    return svg("path", { d: lineBetween({ x: 0, y: 0 }, node), stroke: INK[node.kind], "stroke-dasharray": dashes });
  };
  return [
    nodes.map(spoke),
    svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11, fill: INK.text }),
    svg("text", { y: 4, "text-anchor": "middle", "font-weight": "bold", fill: "#fff" }, name),
  ];
}

function namedNode(proteins, node, lookUp) {
  const name = svg(
    "tspan",
    { fill: node.kind === "missing" && INK.muted, "font-weight": node.bold === true && "bold" },
    proteins.label(node.protein),
  );
  const note = node.note && svg("tspan", { fill: INK.muted, "font-size": FONT_SIZE - 2 }, node.note);
  const place = { x: node.x + node.side * NAME_GAP, y: node.y + 4, "text-anchor": node.side < 0 && "end" };
  return svg(
    "g",
    { class: `node ${node.kind}`, click: () => lookUp(node.protein) },
    svg("title", {}, proteins.ids[node.protein]),
    mark(node.kind, node.x, node.y),
    svg("text", place, node.side < 0 ? [note, note && " ", name] : [name, note && " ", note]),
  );
}

/**
 * left and right are nodes, from the top: a protein, a kind, and perhaps a note and bold. The centre,
 * if there is one, is a protein that is joined to all. key names the kinds.
 */
export function ring(proteins, { label, left, right, centre, key, lookUp }) {
  const hasCentre = centre !== undefined;
  const lines = Math.max(left.length, right.length);
  const roomy = hasCentre && innerWidth > 600;
  const y = Math.max(roomy ? 140 : 62, (LINE_HEIGHT * lines) / 2);
  const x = Math.max(roomy ? 170 : Math.min(y + 8, 78), hasCentre ? textWidth(proteins.label(centre)) / 2 + 36 : 0);
  const nodes = [left, right].flatMap((side, i) => placeSide(side, 2 * i - 1, { x, y }, lines <= EVEN_ANGLES_UP_TO));
  const ends = nodes.map((node) => {
    const name = `${proteins.label(node.protein)} ${node.note ?? ""}`;
    return node.x + node.side * (NAME_GAP + textWidth(name) * (node.bold ? BOLD_WIDTH : 1) + 2);
  });
  const reach = Math.max(12, ...nodes.map((node) => Math.abs(node.y) + 12));
  return canvas(
    label,
    { left: Math.min(-x, ...ends), right: Math.max(x, ...ends), top: -reach, bottom: reach },
    key.filter(([kind]) => nodes.some((node) => node.kind === kind)),
    proteins.companions && partnerLines(proteins.companions, nodes, { dashes: "3 3" }),
    partnerLines(proteins.partners, nodes, { acrossOnly: hasCentre }),
    hasCentre && hub(proteins.label(centre), nodes),
    nodes.map((node) => namedNode(proteins, node, lookUp)),
  );
}
