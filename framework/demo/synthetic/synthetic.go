// Package synthetic generates an interactome with planted complexes, for the
// demo and for tests. None of it is biology.
package synthetic

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	proteinsPerComplex = 12 // about half of the proteins end up in a complex
	smallestComplex    = 3
	largestComplex     = 10
	detectionRate      = 0.7 // the share of a complex's pairs that the network shows
	annotationRate     = 0.6 // the share of a complex's members that carry its term
	dimensions         = 16
)

// Interactome returns n proteins, at least ten, with the usual side data. Its
// Complexes are all the planted ones. The network holds most of their pairs, and
// as many again between random proteins, some of which are hubs. The side data
// are noisy signs of the same complexes.
func Interactome(n int, seed uint64) *interfaces.Dataset {
	rng := interfaces.Env{Seed: seed}.Rand(0)
	data := &interfaces.Dataset{Proteins: make([]string, n), Complexes: plant(n, rng)}
	for i := range n {
		data.Proteins[i] = fmt.Sprintf("SYN%07d", i)
	}
	inside := pairsInside(data.Complexes, detectionRate, 1, rng)
	data.Network = interfaces.NewSparse(n, append(inside, background(n, len(inside), rng)...))
	data.Terms = map[interfaces.Input]*interfaces.TermSets{
		interfaces.GO:      annotate(n, data.Complexes, "GO:9%06d", []string{"P", "F", "C"}, rng),
		interfaces.Domains: annotate(n, data.Complexes, "PF9%04d", []string{""}, rng),
	}
	data.Vectors = map[interfaces.Input]*interfaces.Vectors{
		interfaces.Expression:   profiles(n, data.Complexes, rng),
		interfaces.GivenVectors: profiles(n, data.Complexes, rng),
	}
	data.Pairs = map[interfaces.Input]*interfaces.Sparse{
		interfaces.BLAST: interfaces.NewSparse(n, pairsInside(data.Complexes, 0.1, 200, rng)),
	}
	data.Tables, data.Sequences = map[interfaces.Input]*interfaces.PairTable{}, map[interfaces.Input][]string{}
	return data
}

func plant(n int, rng *rand.Rand) []interfaces.Complex {
	complexes := make([]interfaces.Complex, max(1, n/proteinsPerComplex))
	for i := range complexes {
		var members []int32
		for size := smallestComplex + rng.IntN(largestComplex-smallestComplex+1); len(members) < size; {
			if protein := rng.Int32N(int32(n)); !slices.Contains(members, protein) {
				members = append(members, protein)
			}
		}
		slices.Sort(members)
		complexes[i] = interfaces.Complex{Name: fmt.Sprintf("planted_%d", i+1), Members: members}
	}
	return complexes
}

func pairsInside(complexes []interfaces.Complex, share, weight float64, rng *rand.Rand) []interfaces.Edge {
	var edges []interfaces.Edge
	for _, c := range complexes {
		for i, a := range c.Members {
			for _, b := range c.Members[i+1:] {
				if rng.Float64() < share {
					edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}, Weight: weight})
				}
			}
		}
	}
	return edges
}

func background(n, count int, rng *rand.Rand) []interfaces.Edge {
	byStickiness := rng.Perm(n)
	var edges []interfaces.Edge
	for len(edges) < count {
		sticky := int32(byStickiness[int(float64(n)*math.Pow(rng.Float64(), 3))])
		if other := rng.Int32N(int32(n)); other != sticky {
			edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: sticky, B: other}, Weight: 1})
		}
	}
	return edges
}

// annotate gives each complex a term, and each protein one more at random.
func annotate(n int, complexes []interfaces.Complex, idFormat string, aspects []string, rng *rand.Rand) *interfaces.TermSets {
	terms, direct := make([]interfaces.Term, len(complexes)), make([][]int32, n)
	for t, c := range complexes {
		terms[t] = interfaces.Term{
			ID:     fmt.Sprintf(idFormat, t),
			Name:   fmt.Sprintf("synthetic term %d", t+1),
			Aspect: aspects[t%len(aspects)],
		}
		for _, member := range c.Members {
			if rng.Float64() < annotationRate {
				direct[member] = append(direct[member], int32(t))
			}
		}
	}
	for i := range direct {
		direct[i] = append(direct[i], rng.Int32N(int32(len(terms))))
		slices.Sort(direct[i])
		direct[i] = slices.Compact(direct[i])
	}
	return &interfaces.TermSets{Terms: terms, Direct: direct, Propagated: direct}
}

// profiles adds a signal that a complex's members share to noise of equal strength.
func profiles(n int, complexes []interfaces.Complex, rng *rand.Rand) *interfaces.Vectors {
	vectors := interfaces.NewVectors(n, dimensions)
	for i := range vectors.Data {
		vectors.Data[i] = float32(rng.NormFloat64())
	}
	for _, c := range complexes {
		for d := range dimensions {
			signal := float32(rng.NormFloat64())
			for _, member := range c.Members {
				vectors.Row(int(member))[d] += signal
			}
		}
	}
	return vectors
}
