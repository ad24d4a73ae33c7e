package plugins

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const frozenProteins, frozenGroup = 120, 5

// frozenData must never change, which is why it is not the demo's. Every five proteins form a group.
func frozenData() *interfaces.Dataset {
	const n, dim = frozenProteins, 6
	rng := rand.New(rand.NewPCG(2, 2))
	data, terms := &interfaces.Dataset{}, &interfaces.TermSets{}
	var edges, hits []interfaces.Edge
	vectors, expression := interfaces.NewVectors(n, dim), interfaces.NewVectors(n, dim)
	for a := range int32(n) {
		group := a / frozenGroup
		if a%frozenGroup == 0 {
			terms.Terms = append(terms.Terms, interfaces.Term{ID: fmt.Sprintf("T%02d", group), Aspect: "PFC"[group%3:][:1]})
			data.Complexes = append(data.Complexes, interfaces.Complex{Name: fmt.Sprint(group), Members: []int32{a, a + 1, a + 2, a + 3, a + 4}[:3+group%3]})
		}
		data.Proteins = append(data.Proteins, fmt.Sprintf("P%03d", a))
		terms.Direct = append(terms.Direct, slices.Compact([]int32{rng.Int32N(group + 1), group}))
		for b := range a {
			edge, chance := interfaces.Edge{Pair: interfaces.Pair{A: b, B: a}, Weight: 1}, rng.Float64()
			if b/frozenGroup == group && chance < 0.8 || chance < 0.02 {
				edges = append(edges, edge)
			}
			if edge.Weight = 50 + 100*rng.Float64(); rng.IntN(60) == 0 {
				hits = append(hits, edge)
			}
		}
		for d := range int32(dim) {
			vectors.Row(int(a))[d], expression.Row(int(a))[d] = float32(group>>d&1)+rng.Float32(), float32(group>>d&1)+2*rng.Float32()-0.5
		}
	}
	terms.Propagated, data.Complexes, data.Network = terms.Direct, data.Complexes[:16], interfaces.NewSparse(n, edges)
	data.Terms = map[interfaces.Input]*interfaces.TermSets{interfaces.GO: terms, interfaces.Domains: terms}
	data.Vectors = map[interfaces.Input]*interfaces.Vectors{interfaces.GivenVectors: vectors, interfaces.Expression: expression}
	data.Pairs = map[interfaces.Input]*interfaces.Sparse{interfaces.BLAST: interfaces.NewSparse(n, hits)}
	return data
}

// frozenExperiments is frozenData with the other inputs, for the methods that require one.
func frozenExperiments() *interfaces.Dataset {
	data, rng := frozenData(), rand.New(rand.NewPCG(3, 3))
	var pairs []interfaces.Pair
	for edge := range data.Network.Edges() {
		pairs = append(pairs, edge.Pair)
	}
	table := func(columns ...interfaces.PairColumn) *interfaces.PairTable {
		return &interfaces.PairTable{Pairs: pairs, Columns: columns}
	}
	column := func(name string, labels []string, value func(interfaces.Pair) int32) interfaces.PairColumn {
		made := interfaces.PairColumn{Name: name, Labels: labels}
		for _, pair := range pairs {
			made.Values = append(made.Values, float32(value(pair)))
		}
		return made
	}
	count := func(interfaces.Pair) int32 { return 1 + rng.Int32N(9) }
	first, none := func(pair interfaces.Pair) int32 { return pair.A }, func(interfaces.Pair) int32 { return 0 }
	data.Tables = map[interfaces.Input]*interfaces.PairTable{
		interfaces.Baits:    table(),
		interfaces.Studies:  table(column("study", data.Proteins, first)),
		interfaces.Sources:  table(column("one", nil, count), column("two", nil, count)),
		interfaces.Evidence: table(column("score", nil, count)),
		interfaces.Interologs: table(column("weight", nil, count), column("source", []string{"other"}, none),
			column("from_a", data.Proteins, first), column("from_b", data.Proteins, first)),
		interfaces.Purifications: table(column("purification", data.Proteins, first), column("count", nil, count), column("control", nil, none)),
	}
	profiles := interfaces.NewVectors(frozenProteins, 12)
	for i := range profiles.Data {
		profiles.Data[i] = rng.Float32() + float32(i/profiles.Dim/frozenGroup>>(i%profiles.Dim/2)&1)
	}
	profiles.Groups = []interfaces.Group{{Name: "run", Dim: profiles.Dim}}
	data.Vectors[interfaces.Elution] = profiles
	return data
}
