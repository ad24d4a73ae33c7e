package synthetic

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	aminoAcids     = "ACDEFGHIKLMNPQRSTVWY"
	sequenceLength = 60
	fractions      = 24
	stickyPreys    = 5 // which turn up in most purifications, controls too
	controls       = 3
	studies        = 6
)

var gap = float32(math.NaN())

// WithEveryInput returns an [Interactome] with the inputs that it lacks: sequences,
// evidence, interologs, elution profiles and purifications, and the baits, sources
// and studies of its network, whatever that is by now.
func WithEveryInput(data *interfaces.Dataset, seed uint64) *interfaces.Dataset {
	rng, n := interfaces.Env{Seed: seed}.Rand(1), len(data.Proteins)
	full := *data
	full.Vectors = maps.Clone(data.Vectors)
	full.Vectors[interfaces.Elution] = elution(n, data.Complexes, rng)
	full.Sequences = map[interfaces.Input][]string{interfaces.Sequences: sequences(n, rng)}
	full.Tables = map[interfaces.Input]*interfaces.PairTable{
		interfaces.Evidence:      evidence(n, data.Complexes, rng),
		interfaces.Interologs:    interologs(n, data.Complexes, rng),
		interfaces.Purifications: purifications(n, data.Complexes, rng),
		interfaces.Baits:         {},
		interfaces.Sources:       {Columns: []interfaces.PairColumn{{Name: "pulldown"}, {Name: "two_hybrid"}}},
		interfaces.Studies:       {Columns: []interfaces.PairColumn{{Name: "study", Labels: numbered("study_%d", studies)}}},
	}
	for edge := range data.Network.Edges() {
		directed := data.Network.HubFirst(edge.Pair)
		addRow(full.Tables[interfaces.Baits], directed)
		addRow(full.Tables[interfaces.Studies], edge.Pair, float32(directed.A%studies))
		weights := [][]float32{{1 - rng.Float32(), gap}, {gap, 1}, {1 - rng.Float32(), 1}}
		addRow(full.Tables[interfaces.Sources], edge.Pair, weights[rng.IntN(len(weights))]...)
	}
	for in, table := range full.Tables {
		full.Tables[in] = table.Sorted()
	}
	return &full
}

func addRow(table *interfaces.PairTable, pair interfaces.Pair, values ...float32) {
	table.Pairs = append(table.Pairs, pair)
	for c, value := range values {
		table.Columns[c].Values = append(table.Columns[c].Values, value)
	}
}

func numbered(format string, count int) []string {
	labels := make([]string, count)
	for i := range labels {
		labels[i] = fmt.Sprintf(format, i+1)
	}
	return labels
}

// sequences are random, and every twentieth protein has none.
func sequences(n int, rng *rand.Rand) []string {
	all := make([]string, n)
	for p := range all {
		if p%20 == 19 {
			continue
		}
		residues := make([]byte, sequenceLength+rng.IntN(sequenceLength))
		for i := range residues {
			residues[i] = aminoAcids[rng.IntN(len(aminoAcids))]
		}
		all[p] = string(residues)
	}
	return all
}

// evidence scores some pairs inside complexes high and as many others low. Its second column is noise, with gaps.
func evidence(n int, complexes []interfaces.Complex, rng *rand.Rand) *interfaces.PairTable {
	const inComplex = 2
	inside := pairsInside(complexes, 0.3, inComplex, rng)
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{{Name: "iptm"}, {Name: "noise"}}}
	for edge := range interfaces.NewSparse(n, append(inside, background(n, len(inside), rng)...)).Edges() {
		score, noise := 0.6*rng.Float32(), []float32{rng.Float32(), gap}
		if edge.Weight == inComplex {
			score += 0.3
		}
		addRow(table, edge.Pair, score, noise[rng.IntN(len(noise))])
	}
	return table
}

// interologs come from a species with one orthologue for each protein.
func interologs(n int, complexes []interfaces.Complex, rng *rand.Rand) *interfaces.PairTable {
	theirs := numbered("KIN%07d", n)
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{
		{Name: "weight"}, {Name: "source", Labels: []string{"relative"}}, {Name: "from_a", Labels: theirs}, {Name: "from_b", Labels: theirs},
	}}
	inside := pairsInside(complexes, 0.3, 1, rng)
	for edge := range interfaces.NewSparse(n, append(inside, background(n, len(inside), rng)...)).Edges() {
		addRow(table, edge.Pair, 1, 0, float32(edge.A), float32(edge.B))
	}
	return table
}

// purifications pull down each complex by two of its members.
func purifications(n int, complexes []interfaces.Complex, rng *rand.Rand) *interfaces.PairTable {
	table := &interfaces.PairTable{Columns: []interfaces.PairColumn{
		{Name: "purification", Labels: append(numbered("control_%d", controls), numbered("pulldown_%d", 2*len(complexes))...)},
		{Name: "count"}, {Name: "control"},
	}}
	sticky := rng.Perm(n)[:stickyPreys]
	for run := range controls + 2*len(complexes) {
		counts := map[int32]int{rng.Int32N(int32(n)): 1}
		for _, prey := range sticky {
			counts[int32(prey)] = 5 + rng.IntN(10)
		}
		if run < controls {
			for _, prey := range slices.Sorted(maps.Keys(counts)) {
				addRow(table, interfaces.Pair{A: prey, B: prey}, float32(run), float32(counts[prey]), 1)
			}
			continue
		}
		members := complexes[(run-controls)/2].Members
		bait := members[(run-controls)%2]
		for _, prey := range members {
			if prey == bait || rng.Float64() < detectionRate {
				counts[prey] += 5 + rng.IntN(30)
			}
		}
		for _, prey := range slices.Sorted(maps.Keys(counts)) {
			addRow(table, interfaces.Pair{A: bait, B: prey}, float32(run), float32(counts[prey]), 0)
		}
	}
	return table
}

// elution has two runs, in which a complex's members share a peak. Faint values are gaps.
func elution(n int, complexes []interfaces.Complex, rng *rand.Rand) *interfaces.Vectors {
	const faint = 0.02
	profiles := interfaces.NewVectors(n, 2*fractions)
	profiles.Groups = []interfaces.Group{{Name: "run_1", Dim: fractions}, {Name: "run_2", Dim: fractions}}
	for run := range profiles.Groups {
		apex := make([]float64, n)
		for p := range apex {
			apex[p] = fractions * rng.Float64()
		}
		for _, c := range complexes {
			for _, member := range c.Members {
				apex[member] = apex[c.Members[0]]
			}
		}
		for p := range n {
			abundance := math.Exp(10 + rng.NormFloat64())
			for f := range fractions {
				value, distance := gap, float64(f)-apex[p]
				if height := math.Exp(-distance * distance / 4); height > faint {
					value = float32(abundance * height * math.Exp(0.1*rng.NormFloat64()))
				}
				profiles.Row(p)[run*fractions+f] = value
			}
		}
	}
	return profiles
}
