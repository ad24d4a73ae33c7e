// What all drawings share. Their looks are attributes and not styles, so that a saved one stands alone.
import { svg } from "./dom.js";

const FONT = "Helvetica, Arial, sans-serif";
export const FONT_SIZE = 12;
export const INK = { text: "#1c2530", muted: "#5d6975", line: "#9aa7b4", known: "#0072b2", new: "#d55e00" };

let ruler;

export function textWidth(text, size = FONT_SIZE) {
  ruler ??= document.createElement("canvas").getContext("2d");
  ruler.font = `${size}px ${FONT}`;
  return ruler.measureText(text).width;
}

/** The kinds known, new and missing differ in shape too, for grey print and colour-blind readers. */
export function mark(kind, x, y) {
  if (kind === "new")
    return svg("path", { d: `M${x} ${y - 6.5}l6.5 6.5-6.5 6.5-6.5-6.5z`, fill: INK.new, stroke: "#fff" });
  if (kind === "missing") return svg("circle", { cx: x, cy: y, r: 4.5, fill: "#fff", stroke: INK.muted });
  return svg("circle", { cx: x, cy: y, r: 5.5, fill: INK.known, stroke: "#fff" });
}

/** Returns a drawing of the parts, which lie within the box, above a key of pairs of a kind and its text. */
export function canvas(label, { left, right, top, bottom }, key, ...parts) {
  const keySize = 10.5;
  const widths = key.map(([, text]) => textWidth(text, keySize) + 28);
  const keyWidth = widths.reduce((sum, width) => sum + width, 0);
  const width = Math.ceil(Math.max(right - left, keyWidth));
  const height = Math.ceil(bottom - top + (key.length > 0 ? 24 : 0));
  let x = (left + right - keyWidth) / 2;
  const entries = key.map(([kind, text], i) => {
    const start = x;
    x += widths[i];
    const name = svg("text", { x: start + 22, y: bottom + 18, "font-size": keySize, fill: INK.muted }, text);
    return [mark(kind, start + 12, bottom + 14), name];
  });
  const viewBox = `${(left + right - width) / 2} ${top} ${width} ${height}`;
  const look = { "font-family": FONT, "font-size": FONT_SIZE, fill: INK.text };
  return svg("svg", { viewBox, width, height, role: "img", "aria-label": label, ...look }, parts, entries);
}
