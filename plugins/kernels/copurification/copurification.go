// Package copurification scores pairs from affinity purifications: a bait with its
// prey (the spoke model), and two proteins that come down together (the matrix model).
package copurification

import (
	"context"
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

// Plugin is the kernel copurification.
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "copurification",
	Summary: "Evidence from pull-downs that two proteins bind or come down together",
	Details: "A bait's replicates are taken together. A prey's weight rises with its counts, and falls unless it is well above its " +
		"level in the controls and with the other baits. The score is a rough probability from weighted_cosine, the likeness of " +
		"two proteins' weights over the baits, for each protein's nearest neighbours, and else 0. Co-purification also gives " +
		"shared (baits), its surprise against chance, discounted (by the purifications' sizes), cosine (unweighted) and smallest " +
		"(1 over the least size). Where one is the other's prey, reciprocal counts the directions, and each adds its enrichment " +
		"over the controls, specificity to the bait, recurrence in replicates and log count; low_spoke and high_spoke are their " +
		"weights, scaled by size and frequency. The others say how many of the two are baits, and how often each is a prey.",
	Requires:       []interfaces.Input{interfaces.Purifications},
	IgnoresNetwork: true,
})

// Kernel is copurification.
type Kernel struct {
	interfaces.Env
	Neighbors int `param:"neighbors" default:"30" range:"[1,1000]" help:"partners of each protein that get a score"`
}

const (
	// baitPart is what a bait counts for in its own purifications, where it is by design.
	baitPart = 0.6
	// shrinkage is added to a squared length, or two preys seen once together would have a cosine of 1.
	shrinkage = 0.25
	// doubt times a prey's greatest square is added too, so that one purification alone is never sure.
	doubt = 1
	// evenCosine is that at which a pair is as likely to share a complex as not.
	evenCosine = 0.3
)

// A model describes each protein by a vector over the baits, whose cosines are the scores.
type model struct {
	*screen
	discount []float64 // by bait: a large purification says less about each of its pairs
	length   []float64 // by protein
	chance   float64   // the baits that two proteins share by chance, for each product of their frequencies
}

func (x *sighting) part() float64 {
	if x.bait == x.prey {
		return baitPart
	}
	return x.weight
}

func newModel(s *screen) *model {
	m := &model{screen: s, discount: make([]float64, len(s.size)), length: make([]float64, len(s.size))}
	var sum, squares float64
	for bait, size := range s.size {
		m.discount[bait] = 1 / math.Sqrt(size+1)
		sum, squares = sum+size, squares+size*size
	}
	m.chance = graph.Ratio(squares, sum*sum)
	for v, own := range s.byPrey {
		squares, greatest := shrinkage, 0.0
		for _, x := range own {
			square := m.discount[x.bait] * x.part() * x.part()
			if squares += square; x.bait != x.prey {
				greatest = max(greatest, square)
			}
		}
		m.length[v] = math.Sqrt(squares + doubt*greatest)
	}
	return m
}

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(ctx context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	n := len(data.Proteins)
	m := newModel(readScreen(n, data.Tables[interfaces.Purifications]))
	type buffers struct {
		sums *paths.Reach
		best shortlist.List
	}
	parts := &interfaces.Sparse{Start: []int{0}} // a row for each bait
	for _, own := range m.byBait {
		for _, x := range own {
			parts.Index, parts.Value = append(parts.Index, x.prey), append(parts.Value, x.part()/m.length[x.prey])
		}
		parts.Start = append(parts.Start, len(parts.Index))
	}
	edges, err := graph.Map(ctx, k.Env, "comparing purifications", n, func() *buffers { return &buffers{sums: paths.NewReach(n)} }, func(b *buffers, v int) []interfaces.Edge {
		b.sums.Clear()
		for _, x := range m.byPrey[v] {
			b.sums.AddRow(parts, x.bait, m.discount[x.bait]*x.part()/m.length[v])
		}
		b.best.Reset(k.Neighbors)
		for _, u := range b.sums.Proteins {
			if u != int32(v) {
				b.best.Offer(u, float32(b.sums.Value[u]))
			}
		}
		return candidates.Edges(int32(v), &b.best)
	})
	if err != nil {
		return nil, err
	}
	scored := interfaces.NewSparse(n, slices.Concat(edges...))
	for at, c := range scored.Value {
		scored.Value[at] = c * c / (c*c + evenCosine*evenCosine)
	}
	return paths.Describe(scored, linalg.FromSparse(scored), interfaces.Features{Pair: names[:]}, func() paths.Describer {
		return &describer{model: m, ofA: make([]*sighting, n)}
	}), nil
}
