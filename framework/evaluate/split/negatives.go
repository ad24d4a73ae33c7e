package split

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/framework/evaluate/metrics"
	"github.com/ppilab/ppilab/interfaces"
)

// A Sampling is a way of drawing negatives.
type Sampling string

// The samplings.
const (
	Uniform  Sampling = "random" // any candidate pair, at most once
	ByDegree Sampling = "degree" // proteins with about as many partners as those of a test interaction
	Hard     Sampling = "hard"   // a test interaction with one protein replaced by one close to the other
)

// Sample lists about count negatives, or as many as can be found, in place of all pairs.
func (l *Links) Sample(ctx context.Context, env interfaces.Env, how Sampling, count int, rng *rand.Rand) (err error) {
	each := (count + l.Test.EdgeCount() - 1) / l.Test.EdgeCount()
	switch how {
	case Uniform:
		l.Negatives = l.uniform(count, rng)
	case ByDegree:
		l.Negatives = l.byDegree(each, rng)
	case Hard:
		l.Negatives, err = l.hard(ctx, env, each, rng)
	}
	if err == nil && len(l.Negatives) == 0 {
		return interfaces.Invalidf("every candidate pair is an interaction, so no negative can be drawn")
	}
	return err
}

// A collection holds distinct negatives, in the order in which they came.
type collection struct {
	metrics.HeldOut
	taken map[interfaces.Pair]bool
	list  []metrics.Negative
}

func (c *collection) offer(a, b int32) (accepted bool) {
	pair := interfaces.Pair{A: a, B: b}.Sorted()
	if accepted = !c.taken[pair] && c.CanBeNegative(pair); accepted {
		c.taken[pair], c.list = true, append(c.list, metrics.Negative{Pair: pair})
	}
	return accepted
}

func (l *Links) uniform(count int, rng *rand.Rand) []metrics.Negative {
	groups := l.Groups()
	all := slices.Concat(groups[:]...)
	ends := [][2][]int32{{all, all}, {groups[1], all}, {groups[1], groups[1]}}[l.LeastUnseen]
	found := collection{HeldOut: l.HeldOut, taken: map[interfaces.Pair]bool{}}
	if 2*int64(count) > l.CountNegatives() {
		for _, a := range ends[0] {
			for _, b := range ends[1] {
				found.offer(a, b)
			}
		}
		shuffle(found.list, rng)
		return found.list[:min(count, len(found.list))]
	}
	for len(found.list) < count {
		// A pair that can be drawn in both orders counts in only one.
		if a, b := ends[0][rng.IntN(len(ends[0]))], ends[1][rng.IntN(len(ends[1]))]; a < b || l.LeastUnseen == 1 && l.Group(b) == 0 {
			found.offer(a, b)
		}
	}
	return found.list
}

// byDegree replaces both proteins of each test interaction by others that stand
// near them in the order of degree: the one that a method sees or, of a protein
// without one, the one in the whole network.
func (l *Links) byDegree(each int, rng *rand.Rand) []metrics.Negative {
	// The reach grows with each miss, as it must among the few hubs, until a search is given up.
	const firstReach, mostMisses = 8, 2000
	degree := func(p int32) [2]int {
		if l.Train.Degree(p) == 0 {
			return [2]int{0, l.Degree[p]}
		}
		return [2]int{l.Train.Degree(p)}
	}
	groups, place := l.Groups(), make([]int, len(l.Candidate))
	for _, members := range groups {
		shuffle(members, rng)
		slices.SortStableFunc(members, func(a, b int32) int {
			return cmp.Or(degree(a)[0]-degree(b)[0], degree(a)[1]-degree(b)[1])
		})
		for at, p := range members {
			place[p] = at
		}
	}
	like := func(p int32, reach int) int32 {
		members := groups[l.Group(p)]
		first, last := max(place[p]-reach, 0), min(place[p]+reach, len(members)-1)
		return members[first+rng.IntN(last-first+1)]
	}
	found := collection{HeldOut: l.HeldOut, taken: map[interfaces.Pair]bool{}}
	for e := range l.Test.Edges() {
		for drawn, misses := 0, 0; drawn < each && misses < mostMisses; {
			if reach := firstReach + misses; found.offer(like(e.A, reach), like(e.B, reach)) {
				drawn, misses = drawn+1, misses/2
			} else {
				misses++
			}
		}
	}
	return found.list
}
