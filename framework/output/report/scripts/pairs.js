// The listed pairs of a result, by row and by protein.
import { Result } from "./result.js";

export class Pairs {
  /**
   * event is what a pair's probability is the chance of, and ofKnown says that it also applies to pairs
   * that the network has. In an audit, the lowest scores come first.
   */
  constructor(proteins, table, { event, ofKnown, audit }) {
    Object.assign(this, { proteins, result: new Result(table), event, ofKnown, audit });
    this.rowsOf = this.proteins.ids.map(() => []);
    for (const row of this.result.rows) {
      for (const protein of new Set(this.ends(row))) this.rowsOf[protein]?.push(row);
    }
  }

  /** Returns the row's two proteins. One that the network lacks, which only a user's list can name, is undefined. */
  ends(row) {
    return ["protein_a", "protein_b"].map((column) => this.proteins.positions.get(this.result.value(column, row)));
  }

  other(row, protein) {
    const [a, b] = this.ends(row);
    return a === protein ? b : a;
  }

  isKnown(row) {
    const [a, b] = this.ends(row);
    return this.result.value("known", row) === true || (this.proteins.partners[a]?.includes(b) ?? false);
  }

  /** Returns the rows with any of the proteins, those between two of them first. A pair that is listed both ways comes once. */
  rowsWith(proteins) {
    const wanted = new Set(proteins);
    const byPair = new Map();
    for (const row of proteins.flatMap((protein) => this.rowsOf[protein])) {
      const pair = this.ends(row).sort().join();
      if (!byPair.has(pair) || wanted.has(this.ends(row)[0])) byPair.set(pair, row);
    }
    const within = (row) => this.ends(row).every((protein) => wanted.has(protein));
    const score = (row) => (this.audit ? -1 : 1) * (this.result.value("score", row) ?? -Number.MAX_VALUE);
    return [...byPair.values()].sort((a, b) => within(b) - within(a) || score(b) - score(a) || a - b);
  }

  /** Returns the partners that a row's proteins share, the least connected first, or null if the page cannot tell. */
  shared(row) {
    const { partners, degrees } = this.proteins;
    const ends = this.ends(row);
    if (!this.proteins.haveNetwork) return null;
    if (!ends.every((protein) => protein !== undefined && this.proteins.hasAllPartners(protein))) return null;
    const ofFirst = new Set(partners[ends[0]]);
    return partners[ends[1]].filter((partner) => ofFirst.has(partner)).sort((a, b) => degrees[a] - degrees[b]);
  }
}
