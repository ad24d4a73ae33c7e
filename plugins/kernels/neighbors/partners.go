package neighbors

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/nearest"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/internal/walk"
)

// partnerSets compares proteins by their partners, of which one of degree k is worth 1/√k.
type partnerSets struct {
	network *interfaces.Sparse
	worth   []float64
	totals  []float64 // the worth of each protein's partners
}

func newPartnerSets(partners walk.Step) partnerSets {
	worth := paths.ByDegree(partners.Out, func(k float64) float64 { return 1 / math.Sqrt(k) })
	return partnerSets{partners.Out, worth, partners.Times(worth)}
}

// nearest links each protein to those with the most similar partners. The weight
// is the squared cosine of the two sets, shrunk so that one shared partner is not
// yet a perfect match.
func (s partnerSets) nearest(ctx context.Context, env interfaces.Env) (walk.Step, error) {
	// Every set is taken to have this many more partners, which are not shared.
	const shrinkage = 3
	network := s.network
	unseen, inverse := shrinkage*floats.Sum(s.totals)/float64(max(len(network.Index), 1)), make([]float64, network.Size())
	telling := make([]float64, network.Size())
	for v, total := range s.totals {
		if network.Degree(int32(v)) < nearest.Promiscuous {
			inverse[v], telling[v] = 1/(total+unseen), s.worth[v]
		}
	}
	return nearest.BySpread(ctx, env, network.Size(), nearest.Count, func(x int32, reach *paths.Reach) {
		reach.TwoSteps(network, x, 0, telling)
		own := 1 / (s.totals[x] + unseen)
		for _, v := range reach.Proteins {
			reach.Value[v] *= reach.Value[v] * own * inverse[v]
		}
	})
}

// regress weights each protein's nearest neighbours so that their partners add
// up to its own, by ridge regression without negative weights. Neighbours that
// tell the same story then share one vote.
func (s partnerSets) regress(ctx context.Context, env interfaces.Env, neighbors walk.Step) (walk.Step, error) {
	const sweeps, ridge = 2, 20 // of coordinate descent; the penalty is worth this many partners
	network, n := s.network, s.network.Size()
	rows, err := graph.Map(ctx, nearest.Quiet(env), "", n, func() []float64 { return make([]float64, n) }, func(residual []float64, i int) []walk.Entry {
		x := int32(i)
		alike := neighbors.Out.Neighbors(x)
		for _, u := range network.Neighbors(x) {
			residual[u] = s.worth[u]
		}
		row := make([]walk.Entry, len(alike))
		for range sweeps {
			for j, v := range alike {
				var fit float64
				residual[x] = 0 // x is not expected to be its own partner
				for _, u := range network.Neighbors(v) {
					fit += residual[u]
				}
				old := float64(row[j].Value)
				row[j] = walk.Entry{Column: v, Value: float32(max(0, fit/s.totals[v]+old) / (1 + ridge/float64(network.Degree(v))))}
				if change := float64(row[j].Value) - old; change != 0 {
					for _, u := range network.Neighbors(v) {
						residual[u] -= change * s.worth[u]
					}
				}
			}
		}
		for _, v := range append(alike, x) {
			for _, u := range network.Neighbors(v) {
				residual[u] = 0
			}
		}
		return row
	})
	return walk.OfRows(rows, n), err
}
