// The proteins of a result: their names and known partners. A protein is a position in ids.
import { button, html } from "./dom.js";

const SUGGESTIONS = 8;

export class Proteins {
  constructor({ ids, geneNames, otherNames, degrees, partners, weights, pulledDown, companions }) {
    Object.assign(this, { ids, geneNames, degrees, partners, weights, pulledDown, companions });
    this.partnerKind = pulledDown ? "pull-down partner" : "known partner";
    this.positions = new Map(ids.map((id, protein) => [id, protein]));
    // Elution profiles alone come without any known interaction.
    this.haveNetwork = degrees.some((degree) => degree > 0);
    this.byName = new Map();
    ids.forEach((id, protein) => {
      const names = [id, geneNames?.[protein], ...(otherNames?.[protein] ?? [])].filter(Boolean);
      for (const name of new Set(names.map((name) => name.toLowerCase()))) {
        if (!this.byName.has(name)) this.byName.set(name, []);
        this.byName.get(name).push(protein);
      }
    });
  }

  /** Returns the proteins of those ids that are here. */
  of(ids) {
    return ids.map((id) => this.positions.get(id)).filter((protein) => protein !== undefined);
  }

  label(protein) {
    return this.geneNames?.[protein] || this.ids[protein];
  }

  /** Returns the id where the label is not that already. */
  idBeside(protein) {
    return this.label(protein) === this.ids[protein] ? "" : this.ids[protein];
  }

  hasAllPartners(protein) {
    return this.partners[protein].length === this.degrees[protein];
  }

  named(name) {
    return this.positions.has(name) ? [this.positions.get(name)] : (this.byName.get(name.toLowerCase()) ?? []);
  }

  /** Finds a whole name, or else a list of names. It returns the proteins, and the names that are nobody's. */
  find(text) {
    const whole = this.named(text);
    if (whole.length > 0) return { found: whole, unknown: [] };
    const names = text.split(/[\s,;]+/).filter(Boolean);
    return {
      found: [...new Set(names.flatMap((name) => this.named(name)))],
      unknown: names.filter((name) => this.named(name).length === 0),
    };
  }

  /** Returns a few proteins with a name that begins with the text, or else holds it. */
  suggest(text) {
    const part = text.toLowerCase();
    const beginning = [];
    const holding = [];
    for (const name of this.byName.keys()) {
      const at = name.indexOf(part);
      if (at >= 0) (at === 0 ? beginning : holding).push(name);
    }
    const first = [...beginning.sort(), ...holding].slice(0, SUGGESTIONS);
    return [...new Set(first.flatMap((name) => this.byName.get(name)))].slice(0, SUGGESTIONS);
  }

  /** Returns the text that finds this protein and no other. */
  query(protein) {
    const found = this.named(this.label(protein));
    return found.length === 1 && found[0] === protein ? this.label(protein) : this.ids[protein];
  }

  /** Returns the protein's name as a button that looks it up. */
  link(protein, lookUp, { withID = false } = {}) {
    const beside = withID && this.idBeside(protein);
    const name = button(this.label(protein), () => lookUp(protein), { class: "protein", title: this.ids[protein] });
    return beside ? html("span", {}, name, " ", html("small", { class: "id" }, beside)) : name;
  }
}
