package leak

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

const (
	// mostCases give an AUROC to about ±0.02. A large network gets fewer, since each costs a pass over its edges.
	mostCases, leastCases, edgeVisits = 1600, 200, 2e8
	controlsEach                      = 3
	// mostUses keeps the few listed negatives that are well supported from speaking for hundreds of cases.
	mostUses = 8
	// caliper is how far a control's support may fall short of its interaction's, as [gap] measures it.
	caliper = 0.25
)

// A contrast is a hidden interaction and then its controls.
type contrast []interfaces.Pair

// support is what the rest of the network says for a pair: its common neighbours,
// its paths of length three, and its proteins' degrees.
type support struct{ twoSteps, threeSteps, degree float64 }

// gap is the relative difference of two counts, from -1 to 1.
func gap(a, b float64) float64 { return (a - b) / (a + b + 1) }

func (s support) distance(control support) float64 {
	two, three := gap(s.twoSteps, control.twoSteps), gap(s.threeSteps, control.threeSteps)
	if max(two, three) > caliper {
		return math.Inf(1)
	}
	return math.Abs(two) + math.Abs(three) + math.Abs(gap(s.degree, control.degree))
}

// contrasts returns the less supported half of a sample of the hidden interactions, the least first, as far as they
// have controls. Those are some of the negatives or, without any, pairs that keep the interaction's first protein.
func (t Task) contrasts(ctx context.Context, env interfaces.Env, whole *interfaces.Sparse, negatives []interfaces.Pair) (cases []contrast, err error) {
	rng := interfaces.Env{}.Rand(0)
	count := min(max(int(edgeVisits)/(whole.EdgeCount()+1), leastCases), mostCases)
	hidden := sample(t.hiddenPairs(rng), count, rng)
	negatives = sample(slices.Clone(negatives), count, rng)
	pairs := slices.Concat(hidden, negatives)

	supports, found := make([]support, len(pairs)), make([]contrast, len(hidden))
	walkers := make([]walker, env.Workers())
	err = env.Parallel(ctx, len(pairs), func(worker, i int) error {
		w, pair := &walkers[worker], pairs[i]
		w.walk(whole, pair)
		if supports[i] = w.support(pair.B); len(negatives) == 0 {
			// Of equally good controls, those after a random protein are taken.
			first, canStandIn := interfaces.Env{}.Rand(i+1).IntN(whole.Size()), t.controlTest(w, pair.A)
			found[i] = nearest(pair, supports[i], whole.Size(), func(k int) (interfaces.Pair, support, bool) {
				other := int32((first + k) % whole.Size())
				return interfaces.Pair{A: pair.A, B: other}, w.support(other), canStandIn(other)
			})
		}
		return nil
	})
	order := rng.Perm(len(hidden))
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(supports[a].twoSteps, supports[b].twoSteps), cmp.Compare(supports[a].threeSteps, supports[b].threeSteps))
	})
	uses := map[interfaces.Pair]int{}
	for _, i := range order[:(len(order)+1)/2] {
		if len(negatives) > 0 {
			found[i] = nearest(hidden[i], supports[i], len(negatives), func(k int) (interfaces.Pair, support, bool) {
				return negatives[k], supports[len(hidden)+k], uses[negatives[k]] < mostUses
			})
		}
		for _, pair := range found[i] {
			uses[pair]++
		}
		if len(found[i]) > 1 {
			cases = append(cases, found[i])
		}
	}
	return cases, err
}

// hiddenPairs takes only a few of each complex, or the ribosome would decide.
func (t Task) hiddenPairs(rng *rand.Rand) (pairs []interfaces.Pair) {
	const membersEach = 4
	for _, c := range t.complexes {
		order := rng.Perm(len(c.Members))
		for i := 1; i < min(len(order), membersEach); i++ {
			pairs = append(pairs, interfaces.Pair{A: c.Members[order[i-1]], B: c.Members[order[i]]})
		}
	}
	if t.complexes == nil {
		for e := range t.Hidden.Edges() {
			pairs = append(pairs, e.Pair)
		}
	}
	return pairs
}

// controlTest returns whether a protein can stand in for the partner of a, whose paths w has counted.
func (t Task) controlTest(w *walker, a int32) func(int32) bool {
	if t.complexes != nil {
		return func(other int32) bool { return other != a && !t.Hidden.Has(a, other) }
	}
	return func(other int32) bool { return other != a && w.network.Degree(other) > 0 && !w.isPartner[other] }
}

// sample returns some of the pairs, each either way round.
func sample(pairs []interfaces.Pair, count int, rng *rand.Rand) []interfaces.Pair {
	count = min(count, len(pairs))
	for i := range count {
		other := i + rng.IntN(len(pairs)-i)
		if pairs[i], pairs[other] = pairs[other], pairs[i]; rng.IntN(2) == 0 {
			pairs[i].A, pairs[i].B = pairs[i].B, pairs[i].A
		}
	}
	return pairs[:count]
}

// nearest adds to an interaction the eligible candidates whose support is most like its own.
func nearest(pair interfaces.Pair, own support, candidates int, candidate func(int) (interfaces.Pair, support, bool)) contrast {
	found, distances := contrast{pair}, []float64{-1}
	for k := range candidates {
		control, its, eligible := candidate(k)
		distance := own.distance(its)
		if !eligible || math.IsInf(distance, 1) || len(found) > controlsEach && distance >= distances[controlsEach] {
			continue
		}
		at, _ := slices.BinarySearch(distances, distance)
		found, distances = slices.Insert(found, at, control), slices.Insert(distances, at, distance)
		found, distances = found[:min(len(found), controlsEach+1)], distances[:min(len(found), controlsEach+1)]
	}
	return found
}

// A walker counts the paths from one protein to every other.
type walker struct {
	network    *interfaces.Sparse
	from       int32
	two, three []float64
	isPartner  []bool
}

// walk starts from the pair's first protein, as if the pair were not in the network.
func (w *walker) walk(network *interfaces.Sparse, pair interfaces.Pair) {
	if w.network == nil {
		n := network.Size()
		*w = walker{network: network, two: make([]float64, n), three: make([]float64, n), isPartner: make([]bool, n)}
	}
	w.from = pair.A
	clear(w.two)
	clear(w.three)
	clear(w.isPartner)
	for _, u := range network.Neighbors(pair.A) {
		if w.isPartner[u] = true; u == pair.B {
			continue
		}
		for _, v := range network.Neighbors(u) {
			w.two[v]++
		}
	}
	w.two[pair.A] = 0
	for v, paths := range w.two {
		if paths == 0 {
			continue
		}
		for _, p := range network.Neighbors(int32(v)) {
			w.three[p] += paths
		}
	}
}

func (w *walker) support(to int32) support {
	return support{w.two[to], w.three[to], float64(w.network.Degree(w.from) * w.network.Degree(to))}
}
