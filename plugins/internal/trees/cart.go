package trees

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ppilab/ppilab/plugins/internal/simd"
)

// A deepTree is a classification tree with exact splits. Its leaf -1-c holds only
// class c, and the leaves after those are mixed.
type deepTree struct {
	branches []simd.Branch
	mixed    []float32 // the share of each class in each mixed leaf
	gains    []float64 // the impurity that each feature removes
}

// A cart grows one [deepTree] after another (Breiman et al. 1984). It sorts and
// searches a node's rows in eight features at once.
type cart struct {
	Forest
	*ranked
	ended func() error // says that the tree is no longer wanted
	rng   *rand.Rand
	tree  deepTree

	features       []int32
	samples, moved []simd.Sample
	draws          []uint8
	keys           []simd.Keys
	scores         [][simd.Lanes]float32
	totals         []int32 // a stack of each class's weight in the open nodes
}

// A cut parts the ranks of a feature: keys up to last go left, from next on right.
type cut struct {
	feature    int32
	last, next int32
	score      float32
}

func newCart(ctx context.Context, f Forest, data *ranked) *cart {
	n := len(data.y)
	c := &cart{Forest: f, ranked: data, ended: ctx.Err, features: make([]int32, data.dim), draws: make([]uint8, n), keys: simd.NewKeys(n)}
	c.samples, c.moved = make([]simd.Sample, n), make([]simd.Sample, n)
	if data.classes > 2 {
		c.scores = make([][simd.Lanes]float32, n)
	}
	return c
}

func (c *cart) grow(rng *rand.Rand) deepTree {
	c.rng = rng
	c.tree = deepTree{branches: c.tree.branches[:0], gains: make([]float64, c.dim)}
	for i := range c.features {
		c.features[i] = int32(i)
	}
	samples := c.drawSamples()
	c.totals = c.totals[:0]
	if root := c.growNode(samples, c.pushTotals(samples), 0); root < 0 {
		c.tree.branches = append(c.tree.branches, simd.Branch{Children: [2]int32{root, root}})
	}
	tree := c.tree
	tree.branches = slices.Clone(tree.branches)
	return tree
}

// drawSamples returns the tree's rows, weighted by how often each was drawn.
func (c *cart) drawSamples() []simd.Sample {
	const heaviest = 1<<simd.WeightBits - 1 // exceeded by one row in 10¹³
	clear(c.draws)
	for row := range c.draws {
		if c.Bootstrap {
			row = c.rng.IntN(len(c.draws))
		}
		c.draws[row] = min(c.draws[row]+1, heaviest)
	}
	count := 0
	for row, weight := range c.draws {
		c.samples[count] = simd.Sample{Start: uint32(row * c.dim), Payload: int32(c.y[row])<<simd.WeightBits | int32(weight)}
		count += int(min(weight, 1))
	}
	return c.samples[:count]
}

func (c *cart) pushTotals(samples []simd.Sample) []int32 {
	c.totals = append(c.totals, make([]int32, c.classes)...)
	totals := c.totals[len(c.totals)-c.classes:]
	for _, sample := range samples {
		totals[sample.Payload>>simd.WeightBits] += sample.Payload & (1<<simd.WeightBits - 1)
	}
	return totals
}

// growNode returns the subtree of the samples as a child of a [simd.Branch]. It
// uses up totals, their weight in each class.
func (c *cart) growNode(samples []simd.Sample, totals []int32, depth int) int32 {
	var weight int32
	for _, total := range totals {
		weight += total
	}
	if class := slices.Index(totals, weight); class >= 0 {
		return int32(^class)
	}
	var best cut
	if depth < c.MaxDepth && len(samples) >= max(c.MinSplit, 2*c.MinLeaf) && c.ended() == nil {
		best = c.bestCut(samples, totals, weight)
	}
	if best.score == 0 {
		leaf := c.classes + len(c.tree.mixed)/c.classes
		for _, total := range totals {
			c.tree.mixed = append(c.tree.mixed, float32(total)/float32(weight))
		}
		return int32(^leaf)
	}
	c.tree.gains[best.feature] += float64(best.score) / float64(weight)
	values, index := c.values[best.feature], len(c.tree.branches)
	threshold := between(values[best.last>>c.shift], values[best.next>>c.shift])
	c.tree.branches = append(c.tree.branches, simd.Branch{Threshold: simd.FloatKey(threshold), Column: best.feature * columnStride})

	// The smaller side is counted, and the larger keeps what remains.
	sides, smaller := c.divide(samples, best), 0
	if len(sides[1]) < len(sides[0]) {
		smaller = 1
	}
	part := c.pushTotals(sides[smaller])
	for class, total := range part {
		totals[class] -= total
	}
	var children [2]int32
	children[smaller] = c.growNode(sides[smaller], part, depth+1)
	c.totals = c.totals[:len(c.totals)-c.classes]
	children[1-smaller] = c.growNode(sides[1-smaller], totals, depth+1)
	c.tree.branches[index].Children = children
	return int32(2 * index)
}

// bestCut returns the cut that lowers Gini impurity most among MaxFeatures random
// features or, if none of those can be cut, in the first other one that can.
func (c *cart) bestCut(samples []simd.Sample, totals []int32, weight int32) (best cut) {
	keys := c.keys[:len(samples)]
	wanted := func(drawn int) bool { return drawn < c.MaxFeatures || best.score == 0 }
	for drawn := 0; drawn < c.dim && wanted(drawn); drawn += simd.Lanes {
		var features simd.Keys
		lanes := copy(features[:], c.drawFeatures(drawn))
		simd.GatherKeys(keys, c.ranks, samples, &features)
		simd.SortLanes(keys)
		var leaders simd.Leaders
		c.score(&leaders, keys, totals, weight)
		for lane := 0; lane < lanes && wanted(drawn+lane); lane++ {
			if score, step := leaders.Values[lane], leaders.Steps[lane]; score > best.score {
				best = cut{features[lane], keys[step][lane] | c.payload(), keys[step+1][lane], score}
			}
		}
	}
	return best
}

// drawFeatures goes on with a shuffle of the features, for up to eight more.
func (c *cart) drawFeatures(drawn int) []int32 {
	rest := c.features[drawn:]
	count := min(simd.Lanes, len(rest))
	var random uint64
	for i := range count {
		if random >>= 32; i%2 == 0 {
			random = c.rng.Uint64()
		}
		j := i + int(uint64(uint32(random))*uint64(len(rest)-i)>>32)
		rest[i], rest[j] = rest[j], rest[i]
	}
	return rest[:count]
}

// score sums the classes' scores, which gives weight² times the fall in impurity.
func (c *cart) score(leaders *simd.Leaders, keys []simd.Keys, totals []int32, weight int32) {
	tally := simd.Tally{Payload: c.payload(), Total: float32(weight), LeastSide: c.MinLeaf}
	if c.classes == 2 {
		totals = totals[:1] // the other class scores the same
	} else {
		clear(c.scores[:len(keys)])
	}
	for class, total := range totals {
		if total > 0 {
			tally.Class, tally.ClassTotal = int32(class), float32(total)
			simd.ScoreSplits(leaders, keys, c.scores, tally)
		}
	}
}

// divide shares the samples between the sides of a cut, keeping their order.
func (c *cart) divide(samples []simd.Sample, at cut) [2][]simd.Sample {
	ranks, moved, left := c.ranks[at.feature:], c.moved[:len(samples)], 0
	for i, sample := range samples {
		samples[left], moved[i-left] = sample, sample
		left += int(uint32(ranks[sample.Start]-at.last) >> 31)
	}
	copy(samples[left:], moved)
	return [2][]simd.Sample{samples[:left], samples[left:]}
}
