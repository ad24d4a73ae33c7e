package metrics

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// matchAffinity is the neighbourhood affinity above which two sets match.
const matchAffinity = 0.25

// An Overlap is what a set has in common with one complex of a [ComplexIndex].
type Overlap struct {
	Complex  int     // the position of the complex
	Shared   int     // |A∩B|
	Affinity float64 // the neighbourhood affinity NA = |A∩B|²/(|A||B|)
	Jaccard  float64 // |A∩B|/|A∪B|
}

// Matches reports whether the two sets count as the same complex.
func (o Overlap) Matches() bool { return o.Affinity > matchAffinity }

// A ComplexIndex finds the complexes that meet a set without visiting the
// others. The zero value is empty. Searches may run concurrently.
type ComplexIndex struct {
	sizes   []int
	holding [][]int32 // the complexes of each protein
}

// NewComplexIndex returns the index of the given complexes.
func NewComplexIndex(complexes []interfaces.Complex) *ComplexIndex {
	index := &ComplexIndex{}
	for _, c := range complexes {
		index.Add(c.Members)
	}
	return index
}

// Add appends a complex.
func (x *ComplexIndex) Add(members []int32) {
	for _, protein := range members {
		if lacking := int(protein) + 1 - len(x.holding); lacking > 0 {
			x.holding = append(x.holding, make([][]int32, lacking)...)
		}
		x.holding[protein] = append(x.holding[protein], int32(len(x.sizes)))
	}
	x.sizes = append(x.sizes, len(members))
}

// Overlaps returns, in the complexes' order, those that share a protein with the set.
func (x *ComplexIndex) Overlaps(members []int32) []Overlap {
	met := make([]int32, 0, 128)
	for _, protein := range members {
		if int(protein) < len(x.holding) {
			met = append(met, x.holding[protein]...)
		}
	}
	slices.Sort(met)
	overlaps := make([]Overlap, 0, len(met))
	for start, end := 0, 0; start < len(met); start = end {
		for end < len(met) && met[end] == met[start] {
			end++
		}
		shared, size := end-start, x.sizes[met[start]]
		overlaps = append(overlaps, Overlap{
			Complex:  int(met[start]),
			Shared:   shared,
			Affinity: float64(shared*shared) / float64(size*len(members)),
			Jaccard:  float64(shared) / float64(size+len(members)-shared),
		})
	}
	return overlaps
}

// BestMatch returns the first complex of the highest affinity with the set. It
// reports false if none shares a protein with it.
func (x *ComplexIndex) BestMatch(members []int32) (best Overlap, found bool) {
	for _, overlap := range x.Overlaps(members) {
		if overlap.Affinity > best.Affinity {
			best = overlap
		}
	}
	return best, best.Shared > 0
}

// ComplexGroups numbers from 0 the groups of complexes that a chain of matches
// joins, and returns each complex's number and their count.
func ComplexGroups(complexes []interfaces.Complex) (group []int32, count int) {
	var earlier ComplexIndex
	var matches []interfaces.Edge
	for i, c := range complexes {
		for _, overlap := range earlier.Overlaps(c.Members) {
			if overlap.Matches() {
				matches = append(matches, interfaces.Edge{Pair: interfaces.Pair{A: int32(i), B: int32(overlap.Complex)}})
			}
		}
		earlier.Add(c.Members)
	}
	return interfaces.NewSparse(len(complexes), matches).Components()
}
