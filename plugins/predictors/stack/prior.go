package stack

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/internal/paths"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
)

const (
	// pathWorth is the odds that a unit of resource allocation or L3 adds to the prior.
	pathWorth = 0.03
	// isolationPenalty is taken from the log odds for each protein without a partner.
	// It is scored as a least connected protein otherwise, and should not outrank one.
	isolationPenalty = 0.8
)

// A prior is the log odds that the model starts from and is drawn back to: the
// edges that the degrees alone would give the pair, plus some for its short paths
// if they are among the features. It alone ranks a network too small to learn from.
type prior struct {
	network *interfaces.Sparse
	shares  []float64 // whose product is the edges that a pair is expected to have
	paths   []int     // places in a row
}

func newPrior(table *features.Table) prior {
	network := table.Network()
	share := func(degree float64) float64 { return max(degree, 1) / math.Sqrt(float64(len(network.Index)+1)) }
	p := prior{network: network, shares: features.ForIsolated(network, paths.ByDegree(network, share))}
	for _, column := range []string{shortpaths.ResourceAllocation, shortpaths.L3} {
		if place := slices.Index(table.Names(), features.Name(shortpaths.Plugin.Name, column)); place >= 0 {
			p.paths = append(p.paths, place)
		}
	}
	return p
}

// logOdds is the prior of a pair with the given row.
func (p *prior) logOdds(row []float32, pair interfaces.Pair) float64 {
	odds := p.shares[pair.A] * p.shares[pair.B]
	for _, place := range p.paths {
		odds += pathWorth * float64(row[place])
	}
	return math.Log(odds)
}

// start is what the model's log odds are added to when a pair is scored.
func (p *prior) start(row []float32, pair interfaces.Pair) float64 {
	odds := p.logOdds(row, pair)
	if p.network.Degree(pair.A) == 0 {
		odds -= isolationPenalty
	}
	if p.network.Degree(pair.B) == 0 {
		odds -= isolationPenalty
	}
	return odds
}
