package graphtest

import (
	"fmt"

	"github.com/ppilab/ppilab/interfaces"
)

// Complexes returns a network like that of a thorough pull-down screen: n
// proteins in overlapping complexes of 12, of whose pairs it holds two in three.
func Complexes(n int, seed uint64) *interfaces.Dataset {
	const size, perProtein = 12, 1.5
	rng, data := interfaces.Env{Seed: seed}.Rand(0), &interfaces.Dataset{}
	for x := range n {
		data.Proteins = append(data.Proteins, fmt.Sprintf("P%05d", x))
	}
	var edges []interfaces.Edge
	for range int(perProtein * float64(n) / size) {
		members := rng.Perm(n)[:size]
		for i, a := range members {
			for _, b := range members[:i] {
				if rng.IntN(3) > 0 {
					edges = append(edges, interfaces.Edge{Pair: interfaces.Pair{A: int32(a), B: int32(b)}, Weight: 1})
				}
			}
		}
	}
	data.Network = interfaces.NewSparse(n, edges)
	return data
}
