package stack

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/features"
	"github.com/ppilab/ppilab/plugins/kernels/shortpaths"
)

// The classes of pairs, by how many of the two proteins have no partner (Park and
// Marcotte 2012). What tells interactions apart differs so much among them that
// each has its own classifier.
const (
	noneUnseen = iota
	oneUnseen
	twoUnseen
	classes
)

func classOf(network *interfaces.Sparse, pair interfaces.Pair) int {
	return twoUnseen - min(network.Degree(pair.A), 1) - min(network.Degree(pair.B), 1)
}

const (
	// pathWorth is the odds that a unit of resource allocation or L3 adds to the prior.
	pathWorth = 0.03
	// screenDegreeWorth leaves the degrees only to break ties, where the prior alone ranks a
	// screen. Its hubs are its baits, whose pairs have been tested.
	screenDegreeWorth = 0.001
	// halfPartner is added to both degrees of a pair with an isolated protein, as the kernel degree does.
	halfPartner = 0.5
	// unseenOdds scales such a pair's prior, so that an isolated protein is expected
	// to gain somewhat fewer partners than one that has a single partner.
	unseenOdds = 0.1
)

// A prior is the log odds that the model starts from and is drawn back to: the
// edges that the degrees alone would give the pair, plus some for its short paths
// if they are among the features. It alone ranks a network too small to learn from.
type prior struct {
	network *interfaces.Sparse
	paths   []int // places in a row
	// degreeWorth scales what the degrees give two connected proteins.
	degreeWorth float64
}

func newPrior(table *features.Table) prior {
	p := prior{network: table.Network(), degreeWorth: 1}
	for _, column := range []string{shortpaths.ResourceAllocation, shortpaths.L3} {
		if place := slices.Index(table.Names(), features.Name(shortpaths.Plugin.Name, column)); place >= 0 {
			p.paths = append(p.paths, place)
		}
	}
	return p
}

// logOdds is the prior of a pair with the given row.
func (p *prior) logOdds(row []float32, pair interfaces.Pair) float64 {
	a, b, ends := float64(p.network.Degree(pair.A)), float64(p.network.Degree(pair.B)), float64(max(len(p.network.Index), p.network.Size()))
	if a*b == 0 {
		return math.Log(unseenOdds * ((a + halfPartner) * (b + halfPartner)) / ends)
	}
	odds := p.degreeWorth * a * b / ends
	for _, place := range p.paths {
		odds += pathWorth * float64(row[place])
	}
	return math.Log(odds)
}
