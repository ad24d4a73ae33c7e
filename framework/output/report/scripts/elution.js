// Draws the members' co-fractionation profiles, one panel for each run.
import { canvas, INK } from "./canvas.js";
import { svg } from "./dom.js";
import { savableFigure } from "./save.js";

const PEAK_HEIGHT = 100; // a profile's bytes run up to this; a higher one is a gap
const DRAWN_RUNS = 4;
const PANEL = { width: 320, height: 46, heading: 17, gap: 16 };

/** Returns the runs that saw most of the members, each with those members' profiles. */
function bestRuns({ runs, profiles }, members) {
  const measured = members.filter(({ protein }) => profiles[protein]);
  const bytes = measured.map(({ protein }) =>
    Uint8Array.from(atob(profiles[protein]), (letter) => letter.charCodeAt(0)),
  );
  let end = 0;
  const all = runs.map((run, order) => {
    end += run.dim;
    const lines = measured.map((member, i) => ({ ...member, heights: bytes[i].subarray(end - run.dim, end) }));
    return { ...run, order, lines: lines.filter(({ heights }) => heights.includes(PEAK_HEIGHT)) };
  });
  const seen = all.filter((run) => run.lines.length > 0).sort((a, b) => b.lines.length - a.lines.length);
  return seen.slice(0, DRAWN_RUNS).sort((a, b) => a.order - b.order);
}

/** The line breaks at a gap, and a lone value between gaps is a dot. */
function profilePath(heights) {
  const steps = [...heights].map((height, i) => {
    if (height > PEAK_HEIGHT) return "";
    const x = (PANEL.width * i) / Math.max(1, heights.length - 1);
    const point = `${x.toFixed(1)} ${((-PANEL.height * height) / PEAK_HEIGHT).toFixed(1)}`;
    return heights[i - 1] <= PEAK_HEIGHT ? `L${point}` : `M${point}h0`;
  });
  return steps.join("");
}

function runPanel(proteins, run, baseline) {
  const small = { "font-size": 10, fill: INK.muted };
  const look = { fill: "none", "stroke-width": 1.2, "stroke-opacity": 0.7, "stroke-linecap": "round" };
  const line = ({ protein, kind, heights }) =>
    svg(
      "path",
      { class: "profile", d: profilePath(heights), stroke: INK[kind], ...look },
      svg("title", {}, proteins.label(protein)),
    );
  return svg(
    "g",
    { transform: `translate(0 ${baseline})` },
    svg("text", { y: -PANEL.height - 5, ...small }, run.name),
    svg("path", { d: `M0 0h${PANEL.width}`, stroke: INK.line }),
    run.lines.map(line),
    svg("text", { y: 11, ...small }, "1"),
    svg("text", { x: PANEL.width, y: 11, "text-anchor": "end", ...small }, `fraction ${run.dim}`),
  );
}

export function elutionFigure({ elution, proteins }, members, name) {
  const runs = elution ? bestRuns(elution, members) : [];
  if (runs.length === 0) return null;
  const step = PANEL.heading + PANEL.height + PANEL.gap;
  const panels = runs.map((run, i) => runPanel(proteins, run, (i + 1) * step - PANEL.gap));
  const box = { left: -2, right: PANEL.width + 2, top: 0, bottom: runs.length * step };
  const which = runs.length < elution.allRuns && ` ${runs.length} of ${elution.allRuns} runs are drawn.`;
  const caption = ["Elution: a line for each member, scaled to its peak.", which];
  return savableFigure(`${name} elution`, canvas(`Elution of ${name}`, box, [], panels), caption);
}
