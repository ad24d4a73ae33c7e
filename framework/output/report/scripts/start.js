// Brings the page to life.
import { showComplexes } from "./complexes.js";
import { enlivenPlot, enlivenTable } from "./given.js";
import { showLinks } from "./links.js";
import { State } from "./state.js";

function readContent({ type, textContent }) {
  if (type === "application/json") return JSON.parse(textContent);
  const packed = Uint8Array.from(atob(textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** Following the link itself would replace the state in the address, and would leave a notebook's frame. */
function goToSection(event) {
  event.preventDefault();
  const section = document.querySelector(event.currentTarget.getAttribute("href"));
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

export async function start() {
  for (const link of document.querySelectorAll("nav a")) link.addEventListener("click", goToSection);
  document.querySelectorAll("table.given").forEach(enlivenTable);
  document.querySelectorAll("figure.plot").forEach(enlivenPlot);
  for (const view of document.querySelectorAll(".view")) {
    const show = { links: showLinks, complexes: showComplexes }[view.dataset.kind];
    show(view, await readContent(view.querySelector("script")), new State(view.dataset.kind));
    view.removeAttribute("aria-busy");
  }
}
