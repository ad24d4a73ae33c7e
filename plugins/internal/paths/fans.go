package paths

import "github.com/ppilab/ppilab/interfaces"

// A Fan is pairs that share a protein, with their places in the list that they came from.
type Fan struct {
	Source          int32
	Targets, Places []int32
}

// Fans groups pairs by their better-connected protein. A source is paid for
// once, and a target for every pair, so this is the cheap way round.
func Fans(network *interfaces.Sparse, pairs []interfaces.Pair) []Fan {
	return group(network.Size(), pairs, network.HubFirst)
}

// group gathers the pairs by the protein that turn puts first.
func group(n int, pairs []interfaces.Pair, turn func(interfaces.Pair) interfaces.Pair) []Fan {
	start := make([]int32, n+1)
	for _, pair := range pairs {
		start[turn(pair).A+1]++
	}
	targets, places := make([]int32, len(pairs)), make([]int32, len(pairs))
	var fans []Fan
	for x := range int32(n) {
		start[x+1] += start[x]
		if from, to := start[x], start[x+1]; from < to {
			fans = append(fans, Fan{x, targets[from:to], places[from:to]})
		}
	}
	for i, pair := range pairs {
		pair = turn(pair)
		targets[start[pair.A]], places[start[pair.A]] = pair.B, int32(i)
		start[pair.A]++
	}
	return fans
}
