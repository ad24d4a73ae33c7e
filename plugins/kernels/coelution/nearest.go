package coelution

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/linalg"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

const (
	// nearInRun neighbours show how alike profiles usually are around a protein.
	nearInRun = 20
	// blockRows proteins are compared with all others at a time, so that nothing holds all pairs.
	blockRows = 192
)

// similarity is Fisher's z of a correlation, which spreads out the values near 1 that
// matter here. Noise keeps true partners from doing better than about 0.99.
func similarity(correlation float64) float64 {
	const noise = 0.01
	return math.Log((1+noise+correlation)/(1+noise-correlation)) / 2
}

// vote is a cheap stand-in for [similarity], which also ignores correlations below about 0.5.
func vote(correlation float64) float64 {
	positive := (correlation + math.Abs(correlation)) / 2
	squared := positive * positive
	return squared * squared
}

// findNearest notes each profile's nearest neighbours in its run. It returns the
// pairs of each protein with the count others that elute most like it over all runs, and
// with its very nearest in each.
func findNearest(ctx context.Context, env interfaces.Env, runs []*run, n, count int) (*interfaces.Sparse, error) {
	type buffers struct {
		votes, correlations []float64
		best                shortlist.List
	}
	edges, workers := make([][]interfaces.Edge, n), make([]buffers, env.Workers())
	seenIn := make([]float64, n)
	for _, r := range runs {
		for _, v := range r.proteins {
			seenIn[v]++
		}
	}
	err := env.ParallelRanges(ctx, n, blockRows, func(worker, start, end int) error {
		b := &workers[worker]
		if b.votes == nil {
			b.votes, b.correlations = make([]float64, blockRows*n), make([]float64, blockRows*n)
		}
		clear(b.votes)
		for _, r := range runs {
			from, _ := slices.BinarySearch(r.proteins, int32(start))
			to, _ := slices.BinarySearch(r.proteins, int32(end))
			if from == to {
				continue
			}
			block := mat.NewDense(to-from, len(r.proteins), b.correlations[:(to-from)*len(r.proteins)])
			if err := linalg.Mul(ctx, interfaces.Env{}, block, r.smooth.Slice(from, to, 0, r.smooth.RawMatrix().Cols), r.smooth.T()); err != nil {
				return err
			}
			for i := from; i < to; i++ {
				r.takeRow(i, block.RawRowView(i-from), b.votes[(int(r.proteins[i])-start)*n:][:n], &b.best)
			}
		}
		for v := start; v < end; v++ {
			b.best.ResetFrom(count, math.SmallestNonzeroFloat32)
			for u, votes := range b.votes[(v-start)*n:][:n] {
				// Agreement in many runs counts for more than in few, though not in proportion.
				b.best.Offer(int32(u), float32(votes*votes/(seenIn[u]+1)))
			}
			edges[v] = candidates.Edges(int32(v), &b.best)
		}
		env.Progress("comparing profiles", end, n)
		return nil
	})
	// The runs share out twice as many again, since one good run can see what the others blur.
	for _, r := range runs {
		for i, p := range r.profiles {
			for _, j := range p.nearest[:min(len(p.nearest), 2*count/len(runs))] {
				edges[r.proteins[i]] = append(edges[r.proteins[i]], interfaces.Edge{Pair: interfaces.Pair{A: r.proteins[i], B: r.proteins[j]}, Weight: 1})
			}
		}
	}
	return interfaces.NewSparse(n, slices.Concat(edges...)), err
}

// takeRow reads the correlations of one profile with all, and adds them to its votes by protein.
func (r *run) takeRow(i int, correlations, votes []float64, best *shortlist.List) {
	correlations[i] = -1
	best.Reset(min(nearInRun, len(correlations)-1))
	for j, c := range correlations {
		best.Offer(int32(j), float32(c))
		votes[r.proteins[j]] += vote(c)
	}
	p := &r.profiles[i]
	for _, item := range best.Ranked() {
		p.nearest = append(p.nearest, item.ID())
		p.usual += similarity(float64(item.Value())) / float64(len(best.Items()))
	}
}
