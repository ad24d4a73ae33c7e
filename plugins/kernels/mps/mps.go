// Package mps is the topological score of the maximum-proximity method, MPS(T).
// With J the Jaccard similarity of two neighbour sets,
//
//	MPS(x, y) = max J(x, v) over v in N(y)  +  max J(u, y) over u in N(x)
//
// Wang et al., Nature Communications 14:1582, 2023.
package mps

import (
	"context"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/paths"
)

// Plugin is the kernel "mps".
var Plugin = interfaces.Define[Kernel](interfaces.Description{
	Name:    "mps",
	Summary: "How closely each protein resembles a partner of the other",
	Details: "The largest Jaccard similarity of x to a partner of y, plus the largest of y to a partner of x. " +
		"Ties go to the pair that the kernel degree prefers, by a term below 1e-8. Weights are ignored.",
	Citation: "Wang et al., Assessment of community efforts to advance network-based prediction of protein–protein interactions, " +
		"Nature Communications 14:1582, 2023",
})

// Kernel has no parameters.
type Kernel struct{ interfaces.Env }

// Similarity implements [interfaces.Kernel].
func (k Kernel) Similarity(_ context.Context, data *interfaces.Dataset) (interfaces.Matrix, error) {
	network, n := data.Network, data.Network.Size()
	tieBreak := paths.ByDegree(network, func(k float64) float64 { return k + 0.5 })
	largest := slices.Max(tieBreak)
	f, hubs := formula{network, tieBreak, 1e-8 / (largest * largest)}, newHubRows(network)
	scores := paths.Matrix(network, func() paths.Scorer { return &scorer{f, hubs, paths.NewReach(n), make([]float64, n)} })
	return matrix{scores, f, k.Env}, nil
}

// A formula puts a pair's two maxima together.
type formula struct {
	network  *interfaces.Sparse
	tieBreak []float64
	tieScale float64
}

func (f *formula) score(x, y int32, forth, back float64) float64 {
	return forth + back + float64(f.tieScale*(f.tieBreak[x]*f.tieBreak[y])) // not fused, so that a bound rounds alike
}

type scorer struct {
	formula
	hubs  hubRows
	reach *paths.Reach
	back  []float64 // for each y, the largest J(u, y) over the partners u of x
}

func (s *scorer) Row(x, first int32, row []float64) {
	clear(row[first:])
	similarities(s.network, s.reach, x, 0)
	for _, v := range s.reach.Proteins {
		similarity, partners := s.reach.Value[v], s.network.Neighbors(v)
		for i := len(partners) - 1; i >= 0 && partners[i] >= first; i-- {
			raise(&row[partners[i]], similarity)
		}
	}
	s.lookBack(x, first)
	for y := first; int(y) < len(row); y++ {
		row[y] = s.score(x, y, row[y], s.back[y])
	}
}

func (s *scorer) lookBack(x, first int32) {
	clear(s.back[first:])
	for _, u := range s.network.Neighbors(x) {
		if known := s.hubs[u]; known != nil {
			back := s.back[first:]
			for i, similarity := range known()[first:] {
				raise(&back[i], similarity)
			}
			continue
		}
		similarities(s.network, s.reach, u, first)
		for _, y := range s.reach.Proteins {
			raise(&s.back[y], s.reach.Value[y])
		}
	}
}

// Some looks back from x or forth from each target, whichever has fewer steps.
func (s *scorer) Some(x int32, targets []int32, dst []float64) {
	steps := func(sources []int32) (sum int) {
		for _, p := range sources {
			sum += paths.Volume(s.network, s.network.Neighbors(p))
		}
		return sum
	}
	if steps(s.network.Neighbors(x))+len(s.back) < steps(targets) {
		s.lookBack(x, 0)
	} else {
		for _, y := range targets {
			similarities(s.network, s.reach, y, 0)
			s.back[y] = s.mostSimilarPartner(x)
		}
	}
	similarities(s.network, s.reach, x, 0)
	for i, y := range targets {
		dst[i] = s.score(x, y, s.mostSimilarPartner(y), s.back[y])
	}
}

func (s *scorer) mostSimilarPartner(of int32) (most float64) {
	for _, partner := range s.network.Neighbors(of) {
		raise(&most, s.reach.Value[partner])
	}
	return most
}
