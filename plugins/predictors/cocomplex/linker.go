package cocomplex

import (
	"math"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
	"github.com/ppilab/ppilab/plugins/internal/candidates"
	"github.com/ppilab/ppilab/plugins/internal/graph"
	"github.com/ppilab/ppilab/plugins/internal/shortlist"
)

const (
	smallSet        = 4 // most complexes are no larger, so each such set is kept
	seedsPerProtein = 2 // a protein of two complexes can start both
	// A protein's linkage to a set is its mean probability with the members.
	leastSum    = 0.1 // of those probabilities, below which no protein is worth adding
	notableDrop = 0.7 // of the next protein's linkage against the last one's, which suggests a border
	endingDrop  = 0.2 // of the same against the linkage within the set, which surely is one
	sizeStep    = 1.5 // a set is kept at least at each such growth, so that every size has a match
)

// A linker grows sets by average linkage.
type linker struct {
	g    *interfaces.Sparse
	best shortlist.List

	// The proteins that the set has reached, in that order. The first place is a blank.
	proteins []int32
	sums     []float64 // of each one's probabilities with the members; −∞ for a member
	place    []int32   // by protein; 0 if it is not reached

	// Only the places whose sums reach the bar are searched for the next member.
	leaders []int32
	bar     float64
}

func newLinker(g *interfaces.Sparse) *linker {
	const spare = 2 // the blank, and one to write past the end
	return &linker{g: g, proteins: make([]int32, 1, g.Size()+spare), sums: make([]float64, g.Size()+spare), place: make([]int32, g.Size())}
}

// from grows a set from a protein and each of its best partners.
func (l *linker) from(i int) (found [][]int32) {
	v := int32(i)
	graph.Warm(l.g, l.g.Neighbors(v))
	l.best.Reset(seedsPerProtein)
	for k, u := range l.g.Neighbors(v) {
		l.best.Offer(u, float32(l.g.Weights(v)[k]))
	}
	for _, seed := range candidates.Edges(v, &l.best) {
		found = l.grow(found, seed.A, seed.B)
	}
	return found
}

// grow keeps adding the protein of the highest linkage. Of the sets on the way it appends
// the small ones, those after which linkage drops, and enough others that no size is far from one.
func (l *linker) grow(found [][]int32, first, next int32) [][]int32 {
	members, inner, lastKept := append(make([]int32, 0, largestSet), first), 0.0, 0
	l.start(first)
	for ends, sum := false, l.sums[l.place[next]]; !ends; {
		linkage := sum / float64(len(members))
		at, _ := slices.BinarySearch(members, next)
		inner, members = inner+sum, slices.Insert(members, at, next)
		l.add(next)
		next, sum = l.closest()
		size := len(members)
		nextLinkage := sum / float64(size)
		ends = sum == 0 || size == largestSet || size > 2 && (sum < leastSum || nextLinkage < endingDrop*graph.Density(inner, size))
		if ends || size <= smallSet || nextLinkage < notableDrop*linkage || float64(size) >= sizeStep*float64(lastKept) {
			found, lastKept = append(found, slices.Clone(members)), size
		}
	}
	return found
}

// start makes a set of one protein.
func (l *linker) start(v int32) {
	for _, u := range l.proteins {
		l.place[u] = 0
	}
	clear(l.sums[:len(l.proteins)])
	l.proteins, l.place[v], l.leaders, l.bar = append(l.proteins[:1], v), 1, l.leaders[:0], math.Inf(1)
	l.add(v)
}

// add makes a member of a protein that is reached.
func (l *linker) add(v int32) {
	partners, weights := l.g.Neighbors(v), l.g.Weights(v)
	proteins, reached, sums, place, bar := l.proteins[:cap(l.proteins)], len(l.proteins), l.sums, l.place, l.bar
	leaders, leading := slices.Grow(l.leaders, len(partners))[:len(l.leaders)+len(partners)], len(l.leaders)
	sums[place[v]] = math.Inf(-1)
	for k, u := range partners {
		isNew := oneIf(place[u] == 0)
		at := place[u] + int32(isNew*reached)
		proteins[reached], place[u], reached = u, at, reached+isNew
		before := sums[at]
		sums[at] += weights[k]
		leaders[leading], leading = at, leading+oneIf(before < bar)&oneIf(sums[at] >= bar)
	}
	l.proteins, l.leaders = proteins[:reached], leaders[:leading]
}

// closest returns the outsider with the greatest sum, and of several the first that was reached.
func (l *linker) closest() (v int32, sum float64) {
	best := int32(0)
	for _, at := range l.leaders {
		if l.sums[at] >= sum && (l.sums[at] > sum || at < best) {
			best, sum = at, l.sums[at]
		}
	}
	if best > 0 {
		return l.proteins[best], sum
	}
	sums := l.sums[:len(l.proteins)]
	for at, own := range sums {
		if own > sum {
			best, sum = int32(at), own
		}
	}
	const share = 0.6 // of the greatest sum, which few reach and which lasts for some steps
	leaders, leading, bar := slices.Grow(l.leaders[:0], len(sums))[:len(sums)], 0, share*sum
	for at, own := range sums {
		leaders[leading], leading = int32(at), leading+oneIf(own >= bar)
	}
	l.leaders, l.bar = leaders[:leading], bar
	return l.proteins[best], sum
}
