package simd

import (
	"math"
	"sort"
	"unsafe"
)

//go:generate go run ./gen/classifiers -out classifiers_amd64.s -stubs classifiers_amd64.go -pkg simd

const (
	// Bins is the most bins that a feature has, and the most leaves of a tree.
	Bins = 256
	// BlockRows is the number of rows that pass through a tree together.
	BlockRows = 256
	// PanelWidth is the number of features whose histograms fit the fastest cache.
	PanelWidth = 16
)

// Cuts are the ascending borders between the bins of a feature.
type Cuts struct {
	pivots [16]float32 // every sixteenth cut
	cuts   [Bins]float32
}

// NewCuts takes fewer than [Bins] ascending borders.
func NewCuts(borders []float32) *Cuts {
	c := &Cuts{}
	for i := copy(c.cuts[:], borders); i < Bins; i++ {
		c.cuts[i] = float32(math.Inf(1))
	}
	for i := range c.pivots {
		c.pivots[i] = c.cuts[16*i+15]
	}
	return c
}

// Bin sets bins[i] to the number of cuts below values[i*stride], less 128.
func (c *Cuts) Bin(bins []int8, values []float32, stride int) {
	if useVector && len(bins) > 0 {
		_ = values[(len(bins)-1)*stride]
		binValuesAVX2(&bins[0], &values[0], len(bins), stride, &c.pivots, &c.cuts)
		return
	}
	for i := range bins {
		value := values[i*stride]
		bins[i] = int8(sort.Search(Bins-1, func(cut int) bool { return !(value > c.cuts[cut]) }) - 128)
	}
}

// A Histogram holds for each bin a gradient in the high half and a weight, not
// negative, in the low half. Its padding keeps neighbours in different cache sets.
type Histogram = [Bins + 8]int64

// FillHistograms adds sums[i] to the bin that each feature has in panel[rows[i]].
func FillHistograms(histograms *[PanelWidth]Histogram, panel [][PanelWidth]uint8, rows []int32, sums []int64) {
	sums = sums[:len(rows)]
	if useVector && len(rows) > 0 {
		fillHistogramsAVX2(histograms, &panel[0], &rows[0], &sums[0], len(rows))
		return
	}
	for i, row := range rows {
		for feature, bin := range &panel[row] {
			histograms[feature][bin] += sums[i]
		}
	}
}

// SubtractHistograms takes part from whole.
func SubtractHistograms(whole, part *[PanelWidth]Histogram) {
	if useVector {
		subtractHistogramsAVX2(whole, part)
		return
	}
	for feature := range whole {
		for bin, sum := range &part[feature] {
			whole[feature][bin] -= sum
		}
	}
}

// SplitGains adds G²/(H+lambda) of both sides of a split after bin b to gains[b],
// unless a side's weight H is below least. It returns the largest of gains.
func SplitGains(gains *[Bins]float32, histogram *Histogram, lambda float32, least int32) (best float32) {
	if useVector {
		return splitGainsAVX2(gains, histogram, lambda, least)
	}
	var left, right int64
	for _, sum := range histogram[:Bins] {
		right += sum
	}
	for bin, sum := range histogram[:Bins] {
		left, right = left+sum, right-sum
		if min(int32(left), int32(right)) >= least {
			gains[bin] += SideGain(left, lambda) + SideGain(right, lambda)
		}
		best = max(best, gains[bin])
	}
	return best
}

// SideGain returns G²/(H+lambda) for a sum of [Histogram] entries.
func SideGain(sum int64, lambda float32) float32 {
	g := float32(int32(sum >> 32))
	return g * g / (float32(int32(sum)) + lambda)
}

// A Fork is an inner node of a tree whose leaves are numbered from the left. It
// moves the rows at leaf From, its leftmost, to leaf To, the leftmost of its
// right side, if their Feature is in Bin or above.
type Fork struct {
	Feature  int32
	Bin      int8
	From, To uint8
}

// RouteBlock finds the leaf of each row i, whose bins are bins[feature*stride+i].
// It takes a tree's forks with parents before children. Trying every fork on
// every row is faster than walking down a small tree, since nothing branches.
func RouteBlock(leaves *[BlockRows]uint8, bins []int8, stride int, forks []Fork) {
	if useVector && len(forks) > 0 {
		routeBlockAVX2(leaves, &bins[0], stride, (*byte)(unsafe.Pointer(&forks[0])), len(forks))
		return
	}
	clear(leaves[:])
	for _, fork := range forks {
		// Eight rows a word, with each test's answer in the top bit of a byte.
		const ones, tops = 0x0101010101010101, 0x8080808080808080
		words := (*[BlockRows / 8]uint64)(unsafe.Pointer((*[BlockRows]int8)(bins[int(fork.Feature)*stride:])))
		current := (*[BlockRows / 8]uint64)(unsafe.Pointer(leaves))
		bin, from, change := ones*uint64(uint8(fork.Bin)), ones*uint64(fork.From), uint64(fork.From^fork.To)
		for i, x := range words {
			differs := current[i] ^ from
			elsewhere := (differs&^tops + ^uint64(tops)) | differs
			atLeast := bin&^x | ((x|tops)-bin&^tops)&^(x^bin)
			current[i] ^= (atLeast &^ elsewhere & tops) >> 7 * change
		}
	}
}

// LeafValues holds one number for each leaf of a tree.
type LeafValues struct {
	values []float32
	groups [][4][16]uint8 // the bytes of sixteen values, by significance
}

// NewLeafValues takes from 1 to [Bins] values.
func NewLeafValues(values []float32) LeafValues {
	groups := make([][4][16]uint8, (len(values)+15)/16)
	for leaf, value := range values {
		for plane := range 4 {
			groups[leaf/16][plane][leaf%16] = uint8(math.Float32bits(value) >> (8 * plane))
		}
	}
	return LeafValues{values, groups}
}

// AddTo adds the value of leaves[i] to sums[i].
func (v LeafValues) AddTo(sums *[BlockRows]float32, leaves *[BlockRows]uint8) {
	if useVector {
		addLeavesAVX2(sums, leaves, &v.groups[0], len(v.groups))
		return
	}
	for i, leaf := range leaves {
		sums[i] += v.values[leaf]
	}
}
