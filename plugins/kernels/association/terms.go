package association

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// termSteps leads from proteins to their GO terms or domains.
type termSteps struct {
	*interfaces.TermSets
	name    string
	holders [][]int32
	has     walk.Step
}

// newTermSteps weights a term of c proteins by c^−¼, and scales each protein's terms to length 1.
func newTermSteps(input interfaces.Input, given *interfaces.TermSets) termSteps {
	const mostProteins = 500 // a broader term says little, and would make the walks slow
	t := termSteps{TermSets: given, name: string(input), holders: sets.Holders(given.Direct, len(given.Terms))}
	rows := make([][]walk.Entry, len(given.Direct))
	for x, terms := range given.Direct {
		var squares float64
		for _, term := range terms {
			if size := float64(len(t.holders[term])); size > 1 && size <= mostProteins {
				rows[x] = append(rows[x], walk.Entry{Column: term, Value: float32(math.Pow(size, -0.25))})
				squares += 1 / math.Sqrt(size)
			}
		}
		for i := range rows[x] {
			rows[x][i].Value /= float32(math.Sqrt(squares))
		}
	}
	t.has = walk.OfRows(rows, len(given.Terms))
	return t
}

// addTo adds the terms that A shares with B and with B's partners, and how well
// each protein has been studied.
func (t termSteps) addTo(f *features.Family) {
	f.Add(t.name+"_shared_terms", walk.New(t.has, t.has.Reversed()))
	f.MarkHard()
	f.AddBothWays(t.name+"_partner_terms", walk.New(t.has, t.has.Reversed(), f.Partners))
	f.AddNode(t.name+"_terms", lengths(t.Direct))
	f.AddNode(t.name+"_propagated_terms", lengths(t.Propagated))
	f.AddNode(t.name+"_term_degree", t.typicalDegree(f.Partners.Out))
}

func lengths(lists [][]int32) []float64 {
	counts := make([]float64, len(lists))
	for x, list := range lists {
		counts[x] = float64(len(list))
	}
	return counts
}

// typicalDegree returns about the geometric mean of the degrees of the other proteins that have each one's terms.
func (t termSteps) typicalDegree(network *interfaces.Sparse) []float64 {
	const doubt = 0.1 // others that weigh less than this together say little
	logs, back := paths.ByDegree(network, math.Log1p), t.has.Reversed()
	typical, weights := t.has.Times(back.Times(logs)), t.has.Times(back.RowSums())
	for x := range typical {
		// A protein with any term meets itself with the weight 1.
		own := float64(min(t.has.Out.Degree(int32(x)), 1))
		typical[x] = math.Expm1(max(0, typical[x]-own*logs[x]) / (weights[x] - own + doubt))
	}
	return typical
}

// shared names the rarest terms that both proteins of each pair are annotated with.
func (t termSteps) shared(pairs []interfaces.Pair) interfaces.Column {
	const mostNamed = 5
	return interfaces.ColumnOf("shared_"+t.name, pairs, func(pair interfaces.Pair) (names []string) {
		both := sets.Intersection(t.Direct[pair.A], t.Direct[pair.B])
		slices.SortStableFunc(both, func(a, b int32) int { return len(t.holders[a]) - len(t.holders[b]) })
		for _, term := range both[:min(len(both), mostNamed)] {
			names = append(names, cmp.Or(t.Terms[term].Name, t.Terms[term].ID))
		}
		return names
	})
}
