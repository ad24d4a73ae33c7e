// Package sets works on sets of proteins, held as sorted and distinct positions.
// No function changes a set that it is given.
package sets

import (
	"encoding/binary"
	"slices"
)

// searchRatio is how much longer one set must be before searching it beats
// walking through it.
const searchRatio = 16

// All returns the set of the numbers below n.
func All(n int) []int32 {
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// Contains reports whether x is in the set.
func Contains(set []int32, x int32) bool {
	_, found := slices.BinarySearch(set, x)
	return found
}

// Intersection returns a ∩ b.
func Intersection(a, b []int32) (both []int32) {
	Match(a, b, func(i, _ int) { both = append(both, a[i]) })
	return both
}

// Match calls found(i, j) for each a[i] == b[j], in order. A much longer set,
// such as a hub's partners, costs only the logarithm of its length.
func Match(a, b []int32, found func(i, j int)) {
	switch {
	case len(b) > searchRatio*len(a):
		search(a, b, found)
	case len(a) > searchRatio*len(b):
		search(b, a, func(j, i int) { found(i, j) })
	default:
		for i, j := 0, 0; i < len(a) && j < len(b); {
			x, y := a[i], b[j]
			if x == y {
				found(i, j)
			}
			if x <= y {
				i++
			}
			if y <= x {
				j++
			}
		}
	}
}

func search(short, long []int32, found func(i, j int)) {
	for i, x := range short {
		if j, ok := slices.BinarySearch(long, x); ok {
			found(i, j)
		}
	}
}

// Union returns a ∪ b.
func Union(a, b []int32) []int32 {
	union := make([]int32, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		x, y := a[0], b[0]
		union = append(union, min(x, y))
		if x <= y {
			a = a[1:]
		}
		if y <= x {
			b = b[1:]
		}
	}
	return append(append(union, a...), b...)
}

// Difference returns the members of a that are not in b.
func Difference(a, b []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(a), func(x int32) bool { return Contains(b, x) })
}

// With returns the set and x.
func With(set []int32, x int32) []int32 { return Union(set, []int32{x}) }

// Pick returns the members of set at the given places.
func Pick(set, places []int32) []int32 {
	picked := make([]int32, len(places))
	for i, place := range places {
		picked[i] = set[place]
	}
	return picked
}

// Key returns a map key that equal sets, and only those, share.
func Key(set []int32) string {
	key := make([]byte, 0, 4*len(set))
	for _, x := range set {
		key = binary.LittleEndian.AppendUint32(key, uint32(x))
	}
	return string(key)
}

// An Overlap scores how alike two sets are, from the sizes of their
// intersection and of each. Neither set is empty.
type Overlap func(shared, a, b int) float64

// Jaccard is |A ∩ B| / |A ∪ B|.
func Jaccard(shared, a, b int) float64 { return float64(shared) / float64(a+b-shared) }

// Affinity is the neighbourhood affinity, NA = |A ∩ B|² / (|A|·|B|).
func Affinity(shared, a, b int) float64 { return float64(shared*shared) / float64(a*b) }
