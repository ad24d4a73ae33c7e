package simd

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

// Lanes is the number of columns that are sorted and searched side by side.
const Lanes = 8

// Keys holds one key for each lane.
type Keys = [Lanes]int32

// FloatKey maps values to whole numbers in the same order, and both zeros to one.
func FloatKey(value float32) int32 {
	bits := int32(math.Float32bits(value))
	sign := bits >> 31
	return (bits&math.MaxInt32 ^ sign) - sign
}

// KeyFloat undoes [FloatKey].
func KeyFloat(key int32) float32 {
	return math.Float32frombits(uint32(max(key, -key) | key&math.MinInt32))
}

// WeightBits is the number of low bits of a key that hold a sample's weight. Its
// class comes next, and the rank of its value above that.
const WeightBits = 4

// A Sample is a row with its class and weight.
type Sample struct {
	Start   uint32 // where its ranks begin
	Payload int32  // the low bits of its keys
}

// GatherKeys joins each sample's payload to its shifted ranks in the features.
func GatherKeys(keys []Keys, ranks []int32, samples []Sample, features *Keys) {
	keys = keys[:len(samples)]
	if useVector {
		gatherKeysAVX2(&keys[0], &ranks[0], (*byte)(unsafe.Pointer(&samples[0])), len(samples), features)
		return
	}
	for i, sample := range samples {
		row := ranks[sample.Start:]
		for lane, feature := range features {
			keys[i][lane] = row[feature] | sample.Payload
		}
	}
}

// NewKeys returns n rows of keys, with the spare capacity that [SortLanes] needs.
func NewKeys(n int) []Keys { return make([]Keys, n, paddedKeys(n)) }

func paddedKeys(n int) int { return 1 << bits.Len(uint(max(n, 8)-1)) }

// SortLanes sorts each lane apart. The keys are a prefix of [NewKeys]'s result,
// the rest of which is overwritten.
func SortLanes(keys []Keys) {
	if !useVector {
		sortLanesPortable(keys)
		return
	}
	const top = math.MaxInt32
	padded := keys[:paddedKeys(len(keys))]
	for i := len(keys); i < len(padded); i++ {
		padded[i] = Keys{top, top, top, top, top, top, top, top}
	}
	bitonicSort(padded, len(keys))
}

func sortLanesPortable(keys []Keys) {
	var small [64]int32
	column := slices.Grow(small[:0], len(keys))[:len(keys)]
	for lane := range Lanes {
		for i := range keys {
			column[i] = keys[i][lane]
		}
		slices.Sort(column)
		for i, key := range column {
			keys[i][lane] = key
		}
	}
}

// cachedKeys is how many rows of keys the fastest cache holds.
const cachedKeys = 1024

// bitonicSort sorts with a network, which never branches on the keys. It skips
// the blocks that lie wholly in the padding after the first n.
func bitonicSort(keys []Keys, n int) {
	first := 16
	if half := len(keys) / 2; len(keys) > cachedKeys {
		bitonicSort(keys[:half], min(n, half))
		first = len(keys)
		if n > half {
			bitonicSort(keys[half:], n-half)
		}
	} else {
		sortEightsAVX2(&keys[0], (n+7)>>3)
	}
	for size := first; size/2 < n; size *= 2 {
		blocks := (n + size/2 - 1) >> bits.TrailingZeros(uint(size))
		flipBlocksAVX2(&keys[0], size/8, blocks)
		cleanBlocks(keys, min(n, blocks*size), size/8)
	}
}

// cleanBlocks sorts the bitonic blocks of a size that hold the first n keys.
func cleanBlocks(keys []Keys, n, size int) {
	if span := max(size, cachedKeys); n > span {
		for start := 0; start < n; start += span {
			cleanBlocks(keys[start:], min(n-start, span), size)
		}
		return
	}
	switch size {
	case 2:
		cleanTwosAVX2(&keys[0], (n+7)>>3)
	case 4:
		cleanFoursAVX2(&keys[0], (n+7)>>3)
	case 8:
		cleanEightsAVX2(&keys[0], (n+7)>>3)
	default:
		cleanBlocksAVX2(&keys[0], size/8, (n+size-1)>>bits.TrailingZeros(uint(size)))
		cleanBlocks(keys, n, size/8)
	}
}

// Leaders holds each lane's largest value, and the first step that gave it.
type Leaders struct {
	Values [Lanes]float32
	Steps  [Lanes]int32
}

func (l *Leaders) pointer() *byte { return (*byte)(unsafe.Pointer(l)) }

// A Tally describes the samples of a node, and one class among them.
type Tally struct {
	Payload           int32 // the bits of a key that are no rank
	Class             int32
	Total, ClassTotal float32 // summed weights
	LeastSide         int     // fewest samples on a side; at most half of them
}

// ScoreSplits finds in each lane of sorted keys the best key to split after, or
// gives the value 0. With L and R the weights of the sides, and C the class's
// weight on the left, the score is (C·Total − L·ClassTotal)²/(L·R), kept above 0.
// If scores is not nil, it carries the sum from one class to the next.
func ScoreSplits(best *Leaders, keys []Keys, scores [][Lanes]float32, t Tally) {
	n, class := len(keys)-t.LeastSide, t.Class<<WeightBits
	if useVector {
		scoreSplitsAVX2(best.pointer(), &keys[0], unsafe.SliceData(scores), n, int32(t.LeastSide-1), t.Payload, class, t.Total, t.ClassTotal)
		return
	}
	*best = Leaders{}
	var left, classLeft Keys
	for i := range n {
		for lane, key := range &keys[i] {
			weight := key & (1<<WeightBits - 1)
			left[lane] += weight
			classLeft[lane] += weight & ((key&t.Payload ^ weight ^ class - 1) >> 31)
			l := float32(left[lane])
			imbalance := float32(classLeft[lane])*t.Total - l*t.ClassTotal
			score := (imbalance*imbalance + 1e-3) / (l * (t.Total - l))
			if scores != nil {
				score += scores[i][lane]
				scores[i][lane] = score
			}
			if score > best.Values[lane] && keys[i+1][lane] > key|t.Payload && i+1 >= t.LeastSide {
				best.Values[lane], best.Steps[lane] = score, int32(i)
			}
		}
	}
}

// A Branch is an inner node of a deep tree.
type Branch struct {
	Threshold int32
	Column    int32 // where its feature's values begin
	// Children holds the child for values up to the threshold, then the other.
	// A branch is twice its index, which suits addressing, and a leaf is negative.
	Children [2]int32
}

// Descend finds the leaf of each row i, whose values are columns[Column+i]. The
// walkers are scratch space, one a row.
func Descend(leaves []int32, walkers []uint64, branches []Branch, columns []int32) {
	walkers = walkers[:len(leaves)]
	for row := range walkers {
		walkers[row] = uint64(row)
	}
	if useVector {
		descendAVX2(&leaves[0], &walkers[0], len(walkers), (*byte)(unsafe.Pointer(&branches[0])), &columns[0])
		return
	}
	for len(walkers) > 0 {
		kept := 0
		for _, walker := range walkers {
			row, branch, side := uint32(walker), &branches[walker>>33], 0
			if columns[uint32(branch.Column)+row] > branch.Threshold {
				side = 1
			}
			next := branch.Children[side]
			leaves[row], walkers[kept] = next, uint64(next)<<32|uint64(row)
			kept += int(uint32(^next) >> 31)
		}
		walkers = walkers[:kept]
	}
}
