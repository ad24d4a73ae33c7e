package graph

import (
	"slices"

	"github.com/ppilab/ppilab/interfaces"
)

// Growth is ClusterONE's greedy search for a set of locally greatest cohesiveness,
//
//	f(V) = inner / (inner + boundary + Penalty·|V|)
//
// where inner is the weight of the edges within V and boundary that of the edges
// that leave it. Each step adds the neighbour, or removes the member, that raises
// f most. Neighbours that tie are added together, and a removal never cuts the
// set in two.
//
// Nepusz, Yu and Paccanaro, Nature Methods 9:471, 2012.
type Growth struct {
	// Penalty stands for the edges that each protein is thought to have unseen.
	Penalty float64
	// MinDensity is the weighted density below which no addition may bring a
	// set of four or more.
	MinDensity float64
	// MaxSize ends additions; 0 is no limit.
	MaxSize int
}

const (
	// Smaller sets are free of MinDensity, so that growth can get started.
	densityFromSize = 4
	// Of more ties than this, such as the leaves of a hub, only one is added.
	maxTies = 100
	// A step must beat rounding errors, or it might be undone and redone for ever.
	leastGain = 1 + 1e-12
)

// A Grower runs a [Growth] on one network. It is not safe for concurrent use.
type Grower struct {
	Growth
	g       *interfaces.Sparse
	scanner *Scanner
	place   []int32 // for each protein, 1 + its place in near
	total   []float64

	near         []candidate // all that are, or were, in the set or next to it
	members      []int32
	step         []int32
	inner, reach float64 // reach is inner + boundary
}

type candidate struct {
	protein, edges int32
	inside         bool
	weight, total  float64 // of its edges into the set, and of all
}

// NewGrower returns a grower on the network, which may have any positive weights.
func NewGrower(g *interfaces.Sparse, growth Growth) *Grower {
	return &Grower{Growth: growth, g: g, scanner: NewScanner(g), place: make([]int32, g.Size()), total: Strengths(g)}
}

// Grow returns the set that a seed of distinct proteins grows into, scored by
// its cohesiveness. The seed's own proteins may be lost on the way.
func (r *Grower) Grow(seed []int32) interfaces.Complex {
	r.start(seed)
	for step := r.bestStep(); len(step) > 0; step = r.bestStep() {
		for _, v := range step {
			r.toggle(v)
		}
	}
	return r.Score(slices.Clone(r.members))
}

// Score returns a sorted set with its cohesiveness.
func (r *Grower) Score(members []int32) interfaces.Complex {
	inner, total := r.scanner.InnerWeight(members), 0.0
	for _, v := range members {
		total += r.total[v]
	}
	return interfaces.Complex{Members: members, Score: r.cohesiveness(inner, total-inner, len(members))}
}

func (r *Grower) cohesiveness(inner, reach float64, size int) float64 {
	if inner <= 0 || size < 2 {
		return 0
	}
	return inner / (reach + r.Penalty*float64(size))
}

func (r *Grower) start(seed []int32) {
	for _, c := range r.near {
		r.place[c.protein] = 0
	}
	r.near, r.members, r.inner, r.reach = r.near[:0], r.members[:0], 0, 0
	for _, v := range seed {
		r.toggle(v)
	}
}

// bestStep returns the proteins to add or the one to remove, or none if nothing
// raises cohesiveness.
func (r *Grower) bestStep() []int32 {
	size := len(r.members)
	step, best := r.bestAdditions(r.cohesiveness(r.inner, r.reach, size) * leastGain)
	for _, v := range r.members {
		c := r.candidate(v)
		score := r.cohesiveness(r.inner-c.weight, r.reach-c.total+c.weight, size-1)
		if score > best && !r.holdsTogether(v) {
			step, best = append(step[:0], v), score*leastGain
		}
	}
	r.step = step
	return step
}

// bestAdditions returns the neighbours that tie for the greatest cohesiveness
// above a bar, and that cohesiveness; or none and the bar.
func (r *Grower) bestAdditions(bar float64) (tied []int32, best float64) {
	size := len(r.members)
	room := maxTies
	if r.MaxSize > 0 {
		room = min(room, r.MaxSize-size)
	}
	tied, best = r.step[:0], bar
	if room <= 0 {
		return tied, best
	}
	leastWeight, reach := 0.0, r.reach+r.Penalty*float64(size+1)
	if size >= densityFromSize {
		leastWeight = r.MinDensity*float64(size*(size+1)/2) - r.inner
	}
	for i := range r.near {
		c := &r.near[i]
		inner, all := r.inner+c.weight, reach+c.total-c.weight
		if inner < bar*all || c.inside || c.edges == 0 || c.weight < leastWeight {
			continue
		}
		if score := inner / all; len(tied) == 0 || score > best*leastGain {
			tied, best, bar = tied[:0], score, score/leastGain
		}
		tied = append(tied, c.protein)
	}
	if len(tied) > room {
		tied = tied[:1]
	}
	return tied, best
}

// holdsTogether reports whether the set would fall into more pieces without v.
func (r *Grower) holdsTogether(v int32) bool {
	if r.candidate(v).edges < 2 {
		return false
	}
	_, with := r.scanner.Induced(r.members).Components()
	at, _ := slices.BinarySearch(r.members, v)
	_, without := r.scanner.Induced(slices.Concat(r.members[:at], r.members[at+1:])).Components()
	return without > with
}

// toggle moves a protein into the set or out of it.
func (r *Grower) toggle(v int32) {
	c, sign := r.candidate(v), 1.0
	if at, inside := slices.BinarySearch(r.members, v); inside {
		r.members, sign = slices.Delete(r.members, at, at+1), -1
	} else {
		r.members = slices.Insert(r.members, at, v)
	}
	c.inside = !c.inside
	r.inner += sign * c.weight
	r.reach += sign * (c.total - c.weight)
	weights := r.g.Weights(v)
	for k, u := range r.g.Neighbors(v) {
		partner := r.candidate(u)
		partner.edges += int32(sign)
		partner.weight += sign * weights[k]
	}
}

func (r *Grower) candidate(v int32) *candidate {
	if r.place[v] == 0 {
		r.near = append(r.near, candidate{protein: v, total: r.total[v]})
		r.place[v] = int32(len(r.near))
	}
	return &r.near[r.place[v]-1]
}
