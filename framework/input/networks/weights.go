package networks

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/framework/input/tally"
	"github.com/ppilab/ppilab/interfaces"
)

// unrated is the score of a row that has none. Any score of the same pair beats it.
var unrated = math.Inf(-1)

// underflowBelow tells p-values from confidences. No program prints a confidence
// this small, and among such numbers 0 is one that was too small to print.
const underflowBelow = 1e-6

// usualCutoff is the p-value below which most rows of a list of significant pairs lie.
const usualCutoff = 0.05

// settleZeros decides what a score of 0 means in a column of unknown kind, and
// returns the pairs that interact. Among 0 and 1, or -1 and 1, it is a label.
// Among signed scores and p-values it is a score like any other.
func (b *builder) settleZeros(edges []interfaces.Edge) []interfaces.Edge {
	if b.isConfidence || b.SmallerIsBetter {
		return edges
	}
	isBinary, isScore, small := true, false, 0
	for _, e := range edges {
		isBinary = isBinary && (e.Weight == 0 || math.Abs(e.Weight) == 1)
		isScore = isScore || e.Weight != unrated && e.Weight != 0 && e.Weight < underflowBelow
		if e.Weight > 0 && e.Weight <= usualCutoff {
			small++
		}
	}
	if b.isUnheaded && 2*small >= len(edges) && small > 0 {
		b.tally.Remarkf("its weights are as small as p-values; if smaller is better, give --weight-order smaller")
		return edges
	}
	if isScore && !isBinary {
		return edges
	}
	return slices.DeleteFunc(edges, func(e interfaces.Edge) bool {
		if e.Weight > 0 || e.Weight == unrated {
			return false
		}
		b.rows[e.A]--
		b.nodes[e.A].lost, b.nodes[e.B].lost = true, true
		switch {
		case isBinary && b.KeepNegatives:
			b.addNegative(e.Pair)
		case e.Weight == 0:
			b.zero++
		default:
			b.tally.Drop("rows with a score of -1", 1)
		}
		return true
	})
}

// weigh makes the network's graph. It uses the scores only if every pair has one.
func (b *builder) weigh(network *Network, edges []interfaces.Edge) {
	missing, least := 0, math.Inf(1)
	for _, e := range edges {
		if e.Weight < least {
			least = e.Weight
		}
		if e.Weight == unrated {
			missing++
		}
	}
	if b.MinScore > 0 && b.MinScore <= 1 && least > 1 && len(edges) > 0 && b.low == 0 {
		b.tally.Remarkf("--min-score %g drops nothing: the least score here is %g", b.MinScore, least)
	}
	if missing > 0 {
		if missing < len(edges) {
			b.tally.Remarkf("read no weights, as some pairs (%s) have no score; --min-score keeps those that do", tally.Number(missing))
		}
		for i := range edges {
			edges[i].Weight = 1
		}
	}
	network.Graph = interfaces.NewSparse(len(network.Proteins), edges)
	network.Scores = network.Graph.Value
	if missing > 0 {
		return
	}
	network.OrderKnown = b.isConfidence || b.SmallerIsBetter
	if least <= 0 || b.SmallerIsBetter {
		network.Graph.Value = quantiles(network.Scores)
	}
	if b.SmallerIsBetter {
		for i := range network.Scores {
			network.Scores[i] = -network.Scores[i]
		}
	} else if least < 0 {
		b.tally.Remarkf("pairs with a negative score stay, as the weakest interactions; --min-score drops them")
	}
}

// quantiles returns, for each value, the share of the values that are no larger.
func quantiles(values []float64) []float64 {
	sorted, shares := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		shares[i] = float64(upTo) / float64(len(values))
	}
	return shares
}
