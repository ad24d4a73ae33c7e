package graph

import "github.com/ppilab/ppilab/interfaces"

// Warm reads the ends of the proteins' rows, for a loop that is about to go through
// them. In a large network each row misses the cache, and here the misses overlap.
// The result means nothing; it keeps the reads from being compiled away.
//
//go:noinline
func Warm(g *interfaces.Sparse, proteins []int32) (sum float64) {
	const fitsInCache = 1 << 19
	if len(g.Index) < fitsInCache {
		return 0
	}
	for _, v := range proteins {
		first, last := min(g.Start[v], len(g.Index)-1), max(g.Start[v+1]-1, 0)
		sum += float64(g.Index[first]+g.Index[last]) + g.Value[first] + g.Value[(first+last)/2] + g.Value[last]
	}
	return sum
}
