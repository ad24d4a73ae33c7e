package networks

import (
	"regexp"
	"slices"

	"github.com/ppilab/ppilab/framework/input/table"
)

// Headings by their [table.Key]: those of proteins, and those of facts about a row.
var (
	proteinHeading = regexp.MustCompile(`protein|gene($|s$|id|name|symbol|\d)|interactor|partner|bait|prey|node|symbol|uniprot|entrez|ensembl|` +
		`accession|locus|target|kinase|substrate|ligand|receptor|regulator|^(orf|tf|hit)$`)
	factHeading = regexp.MustCompile(`pmid|pubmed|publication|reference|author|doi$|year|date$|^exp$|experiment|method|assay|system$|evidence|` +
		`type$|^interaction(id)?$|relation|database|db$|organism|species|taxon|taxid|tissue|cellline|condition|sample|replicate|` +
		`description|comment|^notes?$|count|length|^suid$|^selected$`)
)

// How much speaks for a pair of columns. Either two headings or an overlap is enough.
const (
	perHeading = 2
	perOverlap = 3
)

// A candidate is a column that may name proteins.
type candidate struct {
	column         int
	named, numeric bool
	values         map[string]int
}

// likeliestEnds chooses, of more than two columns, the two whose headings name
// proteins or whose values overlap, as a protein is met on either side.
func likeliestEnds(r *table.Reader, usable []int) (ends [2]int, found bool) {
	sample := r.Sample()
	var candidates []candidate
	for _, column := range usable {
		if key := table.Key(r.Header()[column]); !factHeading.MatchString(key) && !sample.MostIn(column, table.IsFraction) {
			candidates = append(candidates, candidate{column, proteinHeading.MatchString(key), sample.MostIn(column, table.IsNumber), sample.Values(column)})
		}
	}
	best, tied := 0, false
	for j, b := range candidates {
		for _, a := range candidates[:j] {
			if points := a.pointsWith(b, sample, j == 1); points > best {
				ends, best, tied = [2]int{a.column, b.column}, points, false
			} else if points == best {
				tied = true
			}
		}
	}
	// Two pairs with both signs are the same proteins under two kinds of names.
	if best >= perOverlap {
		return ends, !tied || best == 2*perHeading+perOverlap
	}
	ends = [2]int(usable)
	return ends, len(candidates) >= 2 && candidates[1].column == ends[1] && onlyNumbersFollow(r, candidates)
}

// onlyNumbersFollow reports whether the first two candidates are the only ones for names.
func onlyNumbersFollow(r *table.Reader, candidates []candidate) bool {
	rest := candidates[2:]
	if slices.ContainsFunc(rest, func(c candidate) bool { return !c.numeric || c.named }) {
		return false
	}
	return !candidates[0].numeric && !candidates[1].numeric || len(rest) == 0 ||
		len(rest) == 1 && unnamed.MatchString(table.Key(r.Header()[rest[0].column]))
}

func (a candidate) pointsWith(b candidate, sample table.Rows, leading bool) int {
	if len(sample) > 1 && sample.Most(func(row table.Row) bool { return row.Cell(a.column) == row.Cell(b.column) }) {
		return 0 // one is a copy of the other
	}
	points := 0
	for _, c := range []candidate{a, b} {
		if c.named {
			points += perHeading
		}
	}
	// Counts overlap by chance, and so do columns of a few words such as yes and no.
	telling := a.named && b.named ||
		(!a.numeric && !b.numeric || leading && a.named == b.named) && 4*distinctPairs(sample, [2]int{a.column, b.column}) > len(sample)
	if telling && sample.AnyIn(b.column, func(cell string) bool {
		return a.values[cell] > 0 && !table.IsMissing(cell) && truthOf(cell) == unclear
	}) {
		points += perOverlap
	}
	return points
}
