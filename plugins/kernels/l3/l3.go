// Package l3 scores a pair by its paths of length three, x-u-v-y:
//
//	L3(x, y) = Σ 1/√(k_u·k_v)
//
// Kovács et al., Nature Communications 10:1240, 2019.
package l3

import (
	"context"
	"math"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "l3".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "l3",
	Summary: "Paths of length three, discounted for the hubs on them",
	Details: "Σ 1/√(k_u·k_v) over the paths x-u-v-y. A protein tends to bind the partners of the proteins " +
		"that resemble it, not those proteins themselves. Weights are ignored.",
	Citation: "Kovács et al., Network-based prediction of protein interactions, Nature Communications 10:1240, 2019",
})

// Kernel has no parameters.
type Kernel struct{}

// Similarity implements [interfaces.Kernel].
func (Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	weight := paths.ByDegree(data.Network, func(k float64) float64 { return 1 / math.Sqrt(k) })
	newScorer := func() scorer { return scorer{data.Network, weight, paths.NewReach(data.Network.Size())} }
	m := paths.Matrix(data.Network, func() paths.Scorer { return newScorer() })
	sample := newScorer()
	if paths.Crowded(data.Network.Size(), len(data.Network.Index), func(x int32) int { return paths.Volume(data.Network, sample.walk(x).Proteins) }) {
		return crowded{m, graph.Unweighted(data.Network), newScorer}, nil
	}
	return m, nil
}

// crowded is the matrix of a network in which two steps reach much of it.
type crowded struct {
	interfaces.Matrix
	last      *interfaces.Sparse // the network of the third step, without weights
	newScorer func() scorer
}

func (m crowded) Rows(ctx context.Context, block interfaces.Block, dst []float64) error {
	return paths.LastStep(ctx, block, dst, m.last, m.Size(), m.newScorer().walk)
}

type scorer struct {
	network *interfaces.Sparse
	weight  []float64
	reach   *paths.Reach
}

// walk leaves, at each v, the sum of 1/√(k_u·k_v) over the paths x-u-v.
func (s scorer) walk(x int32) *paths.Reach {
	s.reach.TwoSteps(s.network, x, 0, s.weight)
	for _, v := range s.reach.Proteins {
		s.reach.Value[v] *= s.weight[v]
	}
	return s.reach
}

func (s scorer) Row(x, first int32, row []float64) {
	s.walk(x)
	clear(row[first:])
	for _, v := range s.reach.Proteins {
		arrived, onward := s.reach.Value[v], s.network.Neighbors(v)
		for i := len(onward) - 1; i >= 0 && onward[i] >= first; i-- {
			row[onward[i]] += arrived
		}
	}
}

func (s scorer) Some(x int32, targets []int32, dst []float64) {
	s.walk(x)
	for i, y := range targets {
		dst[i] = s.reach.Sum(s.network.Neighbors(y))
	}
}
