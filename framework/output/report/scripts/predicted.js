// The predicted complexes of a result: their members, names and families.
import { Proteins } from "./proteins.js";
import { Result } from "./result.js";
import { listed } from "./words.js";

const MEMBERS_IN_NAME = 3;

/** It also has the page's families, terms, circular and elution. */
export class Predicted {
  constructor({ proteins, table, ...others }) {
    Object.assign(this, { proteins: new Proteins(proteins), result: new Result(table), ...others });
  }

  /** Returns known, variant or new, or undefined if no known complexes were given. */
  status(row) {
    return this.result.value("status", row);
  }

  proteinsIn(column, row) {
    return this.proteins.of(this.result.list(column, row));
  }

  /** Whether the complex has a known one to be compared with, member by member. */
  hasRelative(row) {
    return this.result.has("added") && Boolean(this.result.value("nearest_known", row));
  }

  /** Returns the members, each with its kind and any score: the known ones first, and the best first among those. */
  members(row) {
    const added = new Set(this.proteinsIn("added", row));
    const scores = this.result.list("member_scores", row).map(Number);
    const isNew = (protein) => (this.hasRelative(row) ? added.has(protein) : this.status(row) === "new");
    return this.proteinsIn("members", row)
      .map((protein, i) => ({ protein, kind: isNew(protein) ? "new" : "known", score: scores[i] }))
      .sort((a, b) => (a.kind === "new") - (b.kind === "new") || b.score - a.score || 0);
  }

  /** Names a complex by its function, or else by the known complex that it matches, or else by its members. */
  name(row) {
    const term = this.terms?.[row]?.[0];
    const named = term?.name || this.result.value("term_name", row) || term?.id;
    // A word such as mRNA keeps its small letter.
    if (named) return named.replace(/^[a-z](?=[a-z]*(?:[ ,-]|$))/, (letter) => letter.toUpperCase());
    const nearest = this.status(row) !== "new" && this.result.value("nearest_known", row);
    // A name such as complex_12 says less than the members do.
    if (nearest && !/^[a-z]*[\s_-]?\d+$/i.test(nearest)) return nearest;
    const labels = this.members(row).map(({ protein }) => this.proteins.label(protein));
    const others = labels.length - MEMBERS_IN_NAME;
    return listed(others > 1 ? [...labels.slice(0, MEMBERS_IN_NAME), `${others} more`] : labels).join("");
  }

  /** Returns what a search for words looks through, in lower case. */
  description(row) {
    const names = ["complex", "nearest_known", "term", "term_name"].map(
      (column) => this.result.value(column, row) ?? "",
    );
    return [...names, ...(this.terms?.[row] ?? []).flatMap((term) => [term.id, term.name])].join(" ").toLowerCase();
  }
}
