package cocomplex

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// mostListed keeps a cell readable.
const mostListed = 3

// evidence returns the columns that the given inputs allow, for a list that is best first.
func (s *search) evidence(chosen []interfaces.Complex, calibration *interfaces.Calibration) (table interfaces.Table) {
	if calibration != nil {
		table = append(table, interfaces.ColumnOf("probability", chosen, func(c interfaces.Complex) float64 { return calibration.Probability(c.Score) }))
	}
	table = slices.Concat(table, interfaces.Table{{Name: "family", Values: families(chosen)}}, s.networkEvidence(chosen))
	if s.data.Has(interfaces.GO) {
		table = append(table, s.termEvidence(chosen)...)
	}
	return table
}

// families numbers the complexes from 1. One that matches the best of an earlier
// family joins the nearest such, so no two families' best match each other.
func families(chosen []interfaces.Complex) []int64 {
	var heads metrics.ComplexIndex
	family, count := make([]int64, len(chosen)), int64(0)
	for i, c := range chosen {
		if best, _ := heads.BestMatch(c.Members); best.Matches() {
			family[i] = int64(best.Complex) + 1
			continue
		}
		heads.Add(c.Members)
		count++
		family[i] = count
	}
	return family
}

func (s *search) networkEvidence(chosen []interfaces.Complex) interfaces.Table {
	n, network, coComplex := len(chosen), graph.NewScanner(s.network.Sparse), graph.NewScanner(s.learned)
	edges, density, loosest := make([]int64, n), make([]float64, n), make([]string, n)
	scores, partners := make([][]string, n), make([][]string, n)
	for i, c := range chosen {
		edges[i] = int64(network.Induced(c.Members).EdgeCount())
		density[i] = graph.Density(float64(edges[i]), len(c.Members))
		sums := graph.Strengths(coComplex.Induced(c.Members))
		loosest[i] = s.data.Proteins[c.Members[slices.Index(sums, slices.Min(sums))]]
		for _, sum := range sums {
			scores[i] = append(scores[i], strconv.FormatFloat(sum/float64(len(sums)-1), 'f', 3, 64))
		}
		outsiders := network.Outsiders(c.Members, len(c.Members)/2+1)
		slices.SortStableFunc(outsiders, func(a, b graph.Outsider) int { return cmp.Compare(b.Weight, a.Weight) })
		for _, o := range outsiders[:min(len(outsiders), mostListed)] {
			partners[i] = append(partners[i], s.data.Proteins[o.Protein])
		}
	}
	return interfaces.Table{
		{Name: "member_scores", Values: scores}, {Name: "interactions", Values: edges}, {Name: "density", Values: density},
		{Name: "loosest_member", Values: loosest}, {Name: "shared_partners", Values: partners},
	}
}

// termEvidence names the term whose proteins are most like each set.
func (s *search) termEvidence(chosen []interfaces.Complex) interfaces.Table {
	n, hits := len(chosen), paths.NewReach(len(s.terms.Terms))
	ids, names, members := make([]string, n), make([]string, n), make([]int64, n)
	for i, c := range chosen {
		s.countTerms(c.Members, hits)
		best := 0.0
		for _, id := range hits.Proteins {
			term, shared := s.terms.Terms[id], int(hits.Value[id])
			if fit := sets.Affinity(shared, len(c.Members), len(s.terms.Holders[id])); shared > 1 && fit > best {
				best, ids[i], names[i], members[i] = fit, term.ID, term.Name, int64(shared)
			}
		}
	}
	return interfaces.Table{{Name: "term", Values: ids}, {Name: "term_name", Values: names}, {Name: "term_members", Values: members}}
}
