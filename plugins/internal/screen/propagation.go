package screen

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ppilab/ppilab/interfaces"
)

// This is belief propagation for a degree-corrected block model of two groups
// (Decelle et al. 2011), in which the preys hardly ever bind each other. A
// message goes along an edge, and is the chance that its sender is only a prey,
// judged by the sender's other edges. Messages are stored as the network's values are.

const (
	sweeps = 20
	// preyAffinity is how often two preys bind, against what their degrees predict.
	// It is not zero, so that a stray edge is no contradiction.
	preyAffinity = 0.003
)

// affinities are how often each kind of pair binds, against what the degrees predict.
type affinities struct{ preys, mixed, baits float64 }

// affinitiesOf returns those that keep every degree, if the preys have the given share of the ends.
func affinitiesOf(share float64) affinities {
	mixed := (1 - share*preyAffinity) / (1 - share)
	return affinities{preyAffinity, mixed, (1 - share*mixed) / (1 - share)}
}

// given returns the affinity of a prey, and of a bait, to a protein with the given chance of being a prey.
func (a affinities) given(chance float64) (prey, bait float64) {
	return a.preys*chance + a.mixed*(1-chance), a.mixed*chance + a.baits*(1-chance)
}

// reverseEdges returns, for the place of each (x, y), the place of (y, x).
func reverseEdges(network *interfaces.Sparse) []int32 {
	reverse, next := make([]int32, len(network.Index)), slices.Clone(network.Start)
	for place, y := range network.Index {
		reverse[place] = int32(next[y])
		next[y]++
	}
	return reverse
}

// byDegree returns messages in which the least connected proteins are the likeliest preys.
func byDegree(network *interfaces.Sparse, share float64) []float32 {
	weights := make([]float64, 0, len(network.Index))
	for x := range int32(network.Size()) {
		for range network.Degree(x) {
			weights = append(weights, 1/math.Sqrt(float64(network.Degree(x))))
		}
	}
	messages, scale := make([]float32, len(weights)), share*float64(len(weights))/floats.Sum(weights)
	for place, weight := range weights {
		messages[place] = float32(min(weight*scale, 0.95))
	}
	return messages
}

func atRandom(network *interfaces.Sparse, share float64, rng *rand.Rand) []float32 {
	messages := make([]float32, len(network.Index))
	for place := range messages {
		messages[place] = float32(share + 0.1*(rng.Float64()-0.5))
	}
	return messages
}

// propagate updates the messages, and returns the division that they come to.
func propagate(ctx context.Context, network *interfaces.Sparse, reverse []int32, messages []float32, share float64) Division {
	n, affinity := network.Size(), affinitiesOf(share)
	ratios, logOdds, chances := make([]float32, len(messages)), make([]float64, n), make([]float64, n)
	var field float64
	for sweep := 0; sweep < sweeps && ctx.Err() == nil; sweep++ {
		for place, from := range reverse {
			prey, bait := affinity.given(float64(messages[from]))
			ratios[place] = float32(prey / bait)
		}
		for x := range n {
			logOdds[x] = math.Log(share/(1-share)) + logProduct(ratios[network.Start[x]:network.Start[x+1]])
		}
		field = balance(network, logOdds, share, field, chances)
		for x, chance := range chances {
			for place := network.Start[x]; place < network.Start[x+1]; place++ {
				// Each message leaves out what its receiver said, and moves only halfway, or it would swing.
				without := chance / (chance + (1-chance)*float64(ratios[place]))
				messages[place] = (messages[place] + float32(without)) / 2
			}
		}
	}
	for place, from := range reverse {
		prey, bait := affinity.given(float64(messages[from]))
		ratios[place] = float32(prey*float64(messages[place]) + bait*(1-float64(messages[place])))
	}
	return Division{chances, logProduct(ratios) / float64(len(ratios))}
}

// logProduct takes one logarithm for as many factors as cannot overflow.
func logProduct(factors []float32) (sum float64) {
	for some := range slices.Chunk(factors, 64) {
		product := 1.0
		for _, factor := range some {
			product *= float64(factor)
		}
		sum += math.Log(product)
	}
	return sum
}

// balance writes each protein's chance of being a prey. The pairs that are no
// edges act on it as a field in proportion to its degree, which Newton's method
// moves until the preys hold their share of the ends. It returns that field.
func balance(network *interfaces.Sparse, logOdds []float64, share, field float64, chances []float64) float64 {
	const steps, longestStep, mostLogOdds = 3, 0.1, 30
	for range steps {
		excess, slope := -share*float64(len(network.Index)), 1.0
		for x := range chances {
			degree := float64(network.Degree(int32(x)))
			chances[x] = 1 / (1 + math.Exp(-max(-mostLogOdds, min(logOdds[x]+field*degree, mostLogOdds))))
			excess, slope = excess+degree*chances[x], slope+degree*degree*chances[x]*(1-chances[x])
		}
		field -= max(-longestStep, min(excess/slope, longestStep))
	}
	return field
}
