package cocomplex

import (
	"cmp"
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/sets"
)

// mostListed keeps a cell readable.
const mostListed = 3

// evidence returns the columns that the given inputs allow.
func evidence(data *interfaces.Dataset, in *interactome, t *ties, chosen []interfaces.Complex) interfaces.Table {
	table := networkEvidence(data, t, chosen)
	if data.Has(interfaces.GO) {
		table = append(table, termEvidence(in.annotations, chosen)...)
	}
	if data.Has(interfaces.Known) {
		table = append(table, knownEvidence(data, chosen)...)
	}
	return table
}

func networkEvidence(data *interfaces.Dataset, t *ties, chosen []interfaces.Complex) interfaces.Table {
	n, network, tied := len(chosen), graph.NewScanner(data.Network), graph.NewScanner(t.Sparse)
	edges, density, loosest, partners := make([]int64, n), make([]float64, n), make([]string, n), make([][]string, n)
	for i, c := range chosen {
		edges[i] = int64(network.Induced(c.Members).EdgeCount())
		density[i] = graph.Density(float64(edges[i]), len(c.Members))
		strengths := graph.Strengths(tied.Induced(c.Members))
		loosest[i] = data.Proteins[c.Members[slices.Index(strengths, slices.Min(strengths))]]
		outsiders := network.Outsiders(c.Members, len(c.Members)/2+1)
		slices.SortStableFunc(outsiders, func(a, b graph.Outsider) int { return cmp.Compare(b.Weight, a.Weight) })
		for _, o := range outsiders[:min(len(outsiders), mostListed)] {
			partners[i] = append(partners[i], data.Proteins[o.Protein])
		}
	}
	return interfaces.Table{
		{Name: "interactions", Values: edges}, {Name: "density", Values: density},
		{Name: "loosest_member", Values: loosest}, {Name: "shared_partners", Values: partners},
	}
}

// termEvidence names the term whose proteins are most like each set.
func termEvidence(a *annotations, chosen []interfaces.Complex) interfaces.Table {
	n, hits := len(chosen), newTally(len(a.terms))
	ids, names, members := make([]string, n), make([]string, n), make([]int64, n)
	for i, c := range chosen {
		a.count(c.Members, hits)
		best := 0.0
		for _, id := range hits.used {
			t, shared := a.terms[id], int(hits.sum[id])
			if fit := sets.Affinity(shared, len(c.Members), len(t.holders)); shared > 1 && fit > best {
				best, ids[i], names[i], members[i] = fit, t.ID, t.Name, int64(shared)
			}
		}
		hits.clear()
	}
	return interfaces.Table{{Name: "term", Values: ids}, {Name: "term_name", Values: names}, {Name: "term_members", Values: members}}
}

func knownEvidence(data *interfaces.Dataset, chosen []interfaces.Complex) interfaces.Table {
	n, index := len(chosen), metrics.NewComplexIndex(data.Complexes)
	nearest, affinity, isNew := make([]string, n), make([]float64, n), make([]bool, n)
	for i, c := range chosen {
		best, found := index.BestMatch(c.Members)
		if affinity[i], isNew[i] = math.NaN(), !best.Matches(); found {
			nearest[i], affinity[i] = data.Complexes[best.Complex].Name, best.Affinity
		}
	}
	return interfaces.Table{{Name: "nearest_known", Values: nearest}, {Name: "known_affinity", Values: affinity}, {Name: "new", Values: isNew}}
}
