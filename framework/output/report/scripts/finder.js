// The box in which a reader looks up proteins.
import { labelled, textBox } from "./controls.js";
import { fill, html } from "./dom.js";
import { listed, rounded } from "./words.js";

export class Finder {
  /** example is the id of a protein that is in the result, if any is. */
  constructor(state, proteins, label, example) {
    Object.assign(this, { state, proteins });
    const keydown = (event) => {
      if (event.key === "Enter") this.hint.querySelector("button")?.click();
    };
    const [protein = 0] = proteins.of([example]);
    const placeholder = `Such as ${[proteins.label(protein), proteins.idBeside(protein)].filter(Boolean).join(" or ")}`;
    this.box = textBox(state, "find", { type: "search", placeholder, keydown });
    this.control = labelled(label, this.box);
    this.control.className = "finder";
    this.hint = html("p", { class: "hint", role: "status" });
  }

  /** Shows a protein, and brings the reader to it. */
  lookUp = (protein) => {
    this.state.set("find", this.proteins.query(protein));
    // The button that was pressed is gone. Focus on the box itself would raise a phone's keyboard.
    const controls = this.box.closest(".controls");
    controls.focus({ preventScroll: true });
    controls.scrollIntoView({ block: "start" });
  };

  /** Returns the text in the box, the proteins that it names, and the names in it that are nobody's. */
  read() {
    const text = this.state.get("find").trim();
    return { text, ...this.proteins.find(text) };
  }

  /** Says what is wrong with the text in the box, if anything. */
  explain({ text, found, unknown }) {
    if (found.length > 0 || text === "") {
      const names = listed(unknown.map((name) => `“${name}”`));
      return fill(this.hint, unknown.length > 0 && ["No protein here is called ", names, "."]);
    }
    const near = this.proteins
      .suggest(text)
      .map((protein) => this.proteins.link(protein, this.lookUp, { withID: true }));
    if (near.length > 0) return fill(this.hint, "Did you mean ", html("span", { class: "suggestions" }, near));
    const { ids, geneNames } = this.proteins;
    return fill(
      this.hint,
      `None of the ${rounded(ids.length)} proteins is called “${text}”. Their ids look like ${ids[0]}.`,
      !geneNames && " To search by gene name, make the report with --gene-names.",
    );
  }
}
