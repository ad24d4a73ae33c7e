package enrich

import (
	"math"
	"slices"
	"strings"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A row is one term of one complex.
type row struct {
	complex *Complex
	hit     Hit
	match   match
}

// A match is the known complex that is most like a tested one.
type match struct {
	name     string
	shared   int
	affinity float64
}

// Table returns a row for each of the complexes' hits. A complex without any
// gets one row, with no term and no p. The columns are:
//
//	complex, aspect, term, name
//	p, p_corrected
//	circular     whether the complex was predicted with GO; no value if unknown
//	count        members with the term
//	annotated    members in the population
//	size         members in the background, annotated or not
//	term_size    proteins of the population with the term
//	background   proteins of the population
//	tested       terms that the correction is over
//	proteins     the members with the term
//
// If the dataset has known complexes, match, match_affinity and match_shared
// follow, for the one with the highest affinity |A∩B|²/(|A||B|).
func (r *Result) Table(origin Origin) interfaces.Table {
	rows := r.rows()
	circular := interfaces.ColumnOf("circular", rows, func(row) bool { return origin == WithGO })
	if origin == Unknown {
		circular = interfaces.ColumnOf("circular", rows, func(row) float64 { return math.NaN() }) // only numbers can be missing
	}
	table := interfaces.Table{
		interfaces.ColumnOf("complex", rows, func(x row) string { return x.complex.Name }),
		interfaces.ColumnOf("aspect", rows, func(x row) string { return x.hit.Term.Aspect }),
		interfaces.ColumnOf("term", rows, func(x row) string { return x.hit.Term.ID }),
		interfaces.ColumnOf("name", rows, func(x row) string { return x.hit.Term.Name }),
		interfaces.ColumnOf("p", rows, func(x row) float64 { return x.hit.P }),
		interfaces.ColumnOf("p_corrected", rows, func(x row) float64 { return x.hit.Corrected }),
		circular,
		interfaces.ColumnOf("count", rows, func(x row) int64 { return int64(len(x.hit.Members)) }),
		interfaces.ColumnOf("annotated", rows, func(x row) int64 { return int64(x.complex.Annotated) }),
		interfaces.ColumnOf("size", rows, func(x row) int64 { return int64(len(x.complex.Members)) }),
		interfaces.ColumnOf("term_size", rows, func(x row) int64 { return int64(x.hit.Carriers) }),
		interfaces.ColumnOf("background", rows, func(row) int64 { return int64(r.Population) }),
		interfaces.ColumnOf("tested", rows, func(x row) int64 { return int64(x.complex.Tested) }),
		interfaces.ColumnOf("proteins", rows, func(x row) []string { return r.data.Names(x.hit.Members) }),
	}
	if !r.data.Has(interfaces.Known) {
		return table
	}
	return append(table,
		interfaces.ColumnOf("match", rows, func(x row) string { return x.match.name }),
		interfaces.ColumnOf("match_affinity", rows, func(x row) float64 { return x.match.affinity }),
		interfaces.ColumnOf("match_shared", rows, func(x row) int64 { return int64(x.match.shared) }),
	)
}

func (r *Result) rows() (rows []row) {
	known := metrics.NewComplexIndex(r.data.Complexes)
	for i := range r.Complexes {
		c := &r.Complexes[i]
		var best match
		if overlap, found := known.BestMatch(c.Members); found {
			best = match{r.data.Complexes[overlap.Complex].Name, overlap.Shared, overlap.Affinity}
		}
		if len(c.Hits) == 0 {
			rows = append(rows, row{c, Hit{P: math.NaN(), Corrected: math.NaN()}, best})
		}
		// Process, function, component: the customary order, which is alphabetical backwards.
		for _, hit := range slices.SortedStableFunc(slices.Values(c.Hits), func(a, b Hit) int {
			return strings.Compare(b.Term.Aspect, a.Term.Aspect)
		}) {
			rows = append(rows, row{c, hit, best})
		}
	}
	return rows
}
