// Package leak tells whether a side input has seen the interactions that an evaluation hides.
//
// It judges the data, whatever file it came in. Real evidence, such as shared function
// or sequence, says much about the interactions that the rest of the network makes
// likely too, and little about the others. An input that was made from the network
// knows those as well. So each poorly supported interaction is set against pairs that
// do not interact but have the same support, and the input is asked to pick it out.
package leak

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/ppilab/ppilab/interfaces"
)

// A Task is what an evaluation may hide.
type Task struct {
	// Network holds the known interactions, and Hidden those to be found. They may be the same.
	Network, Hidden *interfaces.Sparse
	// Negatives, if there are any, are the only pairs that Hidden is ranked against.
	Negatives []interfaces.Pair
	// complexes, if there are any, are what Hidden stands for; see [OfComplexes].
	complexes []interfaces.Complex
}

// OfComplexes is the task of finding which proteins share a reference. Real
// evidence knows much of that, so only an input that is next to perfect leaks.
func OfComplexes(network *interfaces.Sparse, references []interfaces.Complex) Task {
	var inside []interfaces.Edge
	for _, c := range references {
		for i, a := range c.Members {
			for _, b := range c.Members[:i] {
				inside = append(inside, interfaces.Edge{Pair: interfaces.Pair{A: a, B: b}})
			}
		}
	}
	return Task{Network: network, Hidden: interfaces.NewSparse(network.Size(), inside), complexes: references}
}

// A Finding is the reading of an input that best picks out the hidden interactions.
type Finding struct {
	Input interfaces.Input
	View  string
	AUROC float64
	// Cases counts the interactions that it was judged on.
	Cases int
	limit float64
}

// Leaks reports whether the AUROC is above its limit, and could not be a chance
// result of an input that is as good as the best real evidence.
func (f Finding) Leaks() bool {
	const realAUROC, deviations = 0.7, 3
	return f.AUROC >= f.limit && f.AUROC >= realAUROC+deviations*math.Sqrt(realAUROC*(1-realAUROC)/float64(f.Cases))
}

// Examine returns a finding for each of data's inputs that scores pairs. Those that
// hold the network's own observations are masked by a split, and need none.
func (t Task) Examine(ctx context.Context, env interfaces.Env, data *interfaces.Dataset) (findings []Finding, err error) {
	whole := t.whole()
	matched := func(negatives []interfaces.Pair) func() ([]contrast, error) {
		return sync.OnceValues(func() ([]contrast, error) { return t.contrasts(ctx, env, whole, negatives) })
	}
	amongAll := matched(nil)
	amongListed := amongAll
	if len(t.Negatives) > 0 {
		amongListed = matched(t.Negatives)
	}
	for _, in := range data.Inputs() {
		views, limit := viewsOf(data, in, whole)
		if len(views) == 0 {
			continue
		}
		if t.complexes != nil {
			limit = complexesLimit
		}
		// Pairs may have been scored for a benchmark's rows alone, which is no leak among those.
		contrasts := amongAll
		if data.Pairs[in] != nil || data.Tables[in] != nil {
			contrasts = amongListed
		}
		cases, err := contrasts()
		if err != nil {
			return nil, err
		}
		best := Finding{Input: in, limit: limit}
		for _, v := range views {
			scores := v.score(cases)
			// In a dense network even the less supported half has much support.
			for _, least := range []int{len(cases), len(cases) / 4} {
				found := Finding{Input: in, View: v.name, limit: limit}
				found.AUROC, found.Cases = auroc(scores[:least])
				if found.Leaks() && !best.Leaks() || found.Leaks() == best.Leaks() && found.AUROC > best.AUROC {
					best = found
				}
			}
		}
		findings = append(findings, best)
	}
	return findings, nil
}

// whole returns the network with its hidden interactions.
func (t Task) whole() *interfaces.Sparse {
	if t.Hidden == t.Network || t.complexes != nil {
		return t.Network
	}
	return interfaces.NewSparse(t.Network.Size(), slices.AppendSeq(slices.Collect(t.Network.Edges()), t.Hidden.Edges()))
}

// auroc takes, for each case, the score of the interaction and then those of its
// controls. NaN stands for a protein without data.
func auroc(scores [][]float64) (mean float64, cases int) {
	var sum float64
	for _, own := range scores {
		var wins, compared float64
		for _, control := range own[1:] {
			switch {
			case own[0] > control:
				wins++
			case own[0] == control:
				wins += 0.5
			case math.IsNaN(own[0]) || math.IsNaN(control):
				continue
			}
			compared++
		}
		if compared > 0 {
			sum, cases = sum+wins/compared, cases+1
		}
	}
	return sum / float64(max(cases, 1)), cases
}
